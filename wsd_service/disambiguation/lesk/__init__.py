"""The method `lesk`: overlap between a word's context and what WordNet and SemCor say about each sense."""

from wsd_service.disambiguation.lesk.method import WEIGHTS, Lesk
from wsd_service.disambiguation.lesk.signatures import Signatures
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.text.storage import load_weights


def load(lexicon: Lexicon, settings: Settings) -> Lesk:
    return Lesk(Signatures(lexicon, settings), load_weights(WEIGHTS))
