"""How close two meanings are."""

from wsd_service.operations.base import Caller


class Similarities(Caller):
    """How close two meanings are."""
