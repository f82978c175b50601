"""A package, so that the browser can close when its last test has run."""
