"""How close two meanings are."""

import math

from wsd_service import resources
from wsd_service.lexicon import graph
from wsd_service.lexicon.comparison import best_pair, best_scores, synsets_named
from wsd_service.lexicon.information import Information, parse_ic_corpus, read_information
from wsd_service.lexicon.measures import Measures, Scorer, parse_measure
from wsd_service.operations import similarity as routes
from wsd_service.resources.cache import dispensable
from wsd_service.service.lookups import lexicon, optional_pos, word_search
from wsd_service.service.parts import Parts, handles, part
from wsd_service.types.similarity import Scores, Similarity


@part
def measures(parts: Parts) -> Measures:
    return Measures(lexicon(parts))


@part
def information(parts: Parts, corpus: str) -> Information:
    return read_information(resources.corpus("wordnet_ic", parts.settings), corpus, lexicon(parts))


def prepare(parts: Parts) -> None:
    """Only three measures need these counts, so a server can start without them."""
    with dispensable("the measures res, lin and jcn will not be available"):
        resources.corpus("wordnet_ic", parts.settings)


def warm(parts: Parts) -> None:
    measures(parts)


@handles(routes.SIMILARITY)
def similarity(parts: Parts, request: routes.SimilarityRequest) -> Similarity:
    wordnet, pos, measure = lexicon(parts), optional_pos(request.pos), parse_measure(request.measure)
    sides = []
    for text in (request.a, request.b):
        if not (synsets := synsets_named(wordnet, text, pos)):
            raise word_search(parts).not_found(text, pos)
        sides.append(synsets)
    score, a, b = best_pair(sides[0], sides[1], _scorer(parts, request))
    if math.isnan(score):
        only_a, only_b = (wordnet.synset(side[0]) if len(side) == 1 else None for side in sides)
        return Similarity(measure, None, only_a, only_b, None, [])
    subsumer = next(map(wordnet.synset, graph.lowest_common_hypernyms(wordnet, a, b)), None)
    path = list(map(wordnet.synset, graph.connecting_path(wordnet, a, b)))
    return Similarity(measure, score, wordnet.synset(a), wordnet.synset(b), subsumer, path)


@handles(routes.SIMILARITY_BATCH)
def similarity_batch(parts: Parts, request: routes.SimilarityBatchRequest) -> Scores:
    scores = best_scores(lexicon(parts), request.pairs, optional_pos(request.pos), _scorer(parts, request))
    return Scores([None if math.isnan(score) else score for score in scores.tolist()])


def _scorer(parts: Parts, request: routes.MeasureRequest) -> Scorer:
    corpus = parse_ic_corpus(request.ic)
    return measures(parts).scorer(parse_measure(request.measure), lambda: information(parts, corpus))
