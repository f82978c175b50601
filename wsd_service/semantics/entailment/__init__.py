"""Entailment between sentences that differ by substitution."""
