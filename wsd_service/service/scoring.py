"""Anyone's senses, labels or coreference, scored. Each handler imports only what it needs."""

from typing import TYPE_CHECKING

from wsd_service.operations.scoring import (
    SCORE_COREF,
    SCORE_LABELS,
    SCORE_SENSES,
    ScoreCorefRequest,
    ScoreLabelsRequest,
    ScoreSensesRequest,
    SenseOptions,
)
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts, handles
from wsd_service.types.scoring import CorefScores, LabelScores, SenseScores

if TYPE_CHECKING:
    from wsd_service.evaluation.senses import Options


def sense_options(parts: Parts, request: SenseOptions) -> "Options":
    from wsd_service.evaluation.senses import Options

    return Options(
        parts.settings.seed if request.seed is None else request.seed, request.precision, request.errors
    )


@handles(SCORE_SENSES)
def score_senses(parts: Parts, request: ScoreSensesRequest) -> SenseScores:
    from wsd_service.evaluation import key_scoring

    return key_scoring.score_senses(
        request.gold_file or request.gold or {},
        request.predicted_file or request.predicted or {},
        request.against_file or request.against,
        request.data,
        lexicon(parts),
        sense_options(parts, request),
    )


@handles(SCORE_LABELS)
def score_labels(parts: Parts, request: ScoreLabelsRequest) -> LabelScores:
    from wsd_service.evaluation import labels

    if request.file:
        given = labels.read_labels(request.file)
    else:
        given = labels.labels_from_lists(request.gold or [], request.predicted or [], request.confidence)
    positive = None if request.positive is None else str(request.positive)
    return labels.score_labels(given, request.precision, positive, request.zero_division)


@handles(SCORE_COREF)
def score_coref(parts: Parts, request: ScoreCorefRequest) -> CorefScores:
    from wsd_service.evaluation import coreference

    key, response = request.key_file or request.key or [], request.response_file or request.response or []
    return coreference.score_coref(key, response, request.zero_division)
