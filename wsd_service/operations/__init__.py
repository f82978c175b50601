"""The public methods, written once for the facade and the client, and the routes behind them."""

from typing import Any

from wsd_service.operations import (
    disambiguation,
    evaluation,
    info,
    lookups,
    pragmatics,
    scoring,
    semantics,
    similarity,
)
from wsd_service.operations.base import Operation

_TOPICS = (lookups, similarity, disambiguation, evaluation, scoring, semantics, pragmatics, info)

OPERATIONS: list[Operation[Any, Any]] = [
    value for topic in _TOPICS for value in vars(topic).values() if isinstance(value, Operation)
]


class Operations(
    lookups.Lookups,
    similarity.Similarities,
    disambiguation.Disambiguation,
    evaluation.Evaluation,
    scoring.Scoring,
    semantics.Semantics,
    pragmatics.Pragmatics,
    info.Information,
):
    """Every public method."""
