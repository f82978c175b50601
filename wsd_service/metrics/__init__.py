"""Scoring as pure functions: no files, no WordNet, no state."""
