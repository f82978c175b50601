"""Methods scored against the most frequent sense."""

from wsd_service.operations.base import Caller


class Evaluation(Caller):
    """Methods scored against the most frequent sense."""
