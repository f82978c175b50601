"""Senses in context."""

from wsd_service.operations.base import Caller


class Disambiguation(Caller):
    """Senses in context."""
