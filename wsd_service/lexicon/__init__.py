"""WordNet 3.0, compiled once and memory-mapped. Importing this loads neither numpy nor NLTK."""

from wsd_service.lexicon.index import WORDNET_VERSION, Lexicon
from wsd_service.lexicon.pos import POS_NAMES, POS_ORDER, find_pos, parse_pos
from wsd_service.lexicon.relations import RELATIONS
from wsd_service.lexicon.spelling import normalize

__all__ = [
    "POS_NAMES",
    "POS_ORDER",
    "RELATIONS",
    "WORDNET_VERSION",
    "Lexicon",
    "find_pos",
    "normalize",
    "parse_pos",
]
