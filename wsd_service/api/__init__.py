"""The HTTP API: `app.create_app` builds the Flask application, and `server.run` serves it."""
