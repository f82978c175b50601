"""Words, synsets and the graph between them."""

from wsd_service.lexicon import Lexicon
from wsd_service.service.parts import Parts, part


@part
def lexicon(parts: Parts) -> Lexicon:
    return Lexicon.open(parts.settings)
