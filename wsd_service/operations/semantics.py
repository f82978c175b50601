"""Substitutes, entailment and linking."""

from wsd_service.operations.base import Caller


class Semantics(Caller):
    """Substitutes, entailment and linking."""
