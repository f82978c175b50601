"""What a text takes for granted."""

from wsd_service.operations.base import Caller


class Pragmatics(Caller):
    """What a text takes for granted."""
