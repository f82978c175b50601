"""Versions, methods and limits."""

from wsd_service.operations.base import Caller


class Information(Caller):
    """Versions, methods and limits."""
