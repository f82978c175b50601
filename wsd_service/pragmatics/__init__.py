"""Presuppositions: triggers found in a dependency parse, put into words, then projected or cancelled."""
