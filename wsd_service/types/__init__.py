"""Result types, each defined once for Python, JSON and OpenAPI; one module per topic."""
