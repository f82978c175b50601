"""Telling one model from another."""

from wsd_service.disambiguation.methods import METHODS, check_method
from wsd_service.evaluation.signature import digest, model_digest


def model_of(method: str) -> str:
    """A hash of the method's weights and of those that find its targets."""
    return digest([model_digest(METHODS[check_method(method)]), model_digest("wsd_service.text")])
