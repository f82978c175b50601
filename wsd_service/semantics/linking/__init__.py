"""Linking mentions in a text to the entries of a user's own concept database."""
