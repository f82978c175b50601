"""Anyone's senses, labels or coreference, scored."""

from wsd_service.operations.base import Caller


class Scoring(Caller):
    """Anyone's senses, labels or coreference, scored."""
