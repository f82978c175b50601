"""Words, synsets and the graph between them."""

from wsd_service.operations.base import Caller


class Lookups(Caller):
    """Words, synsets and the graph between them."""
