"""Readers of the public corpora that our models learn from."""
