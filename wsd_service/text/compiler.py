"""Compile what target finding needs to know of WordNet: `python -m wsd_service.text.compiler HOME PATH`."""

import sys
from array import array
from collections import Counter
from pathlib import Path

import msgspec

from wsd_service.lexicon import Lexicon
from wsd_service.lexicon.store import write_store
from wsd_service.settings import Settings
from wsd_service.text.tokenizer import tokenize
from wsd_service.text.vocabulary import CAPITALISED, COMMON, INDIVIDUAL, PERSON, Phrases, phrase_parts


def compile_phrases(lexicon: Lexicon, path: Path) -> None:
    kinds = array("B", [COMMON]) * lexicon.sense_total
    given_names: Counter[str] = Counter()
    for number in range(lexicon.synset_total):
        synset = lexicon.read_synset(number)
        lower_case = {lemma for lemma in synset.lemmas if lemma == lemma.lower()}
        kind = CAPITALISED
        if lexicon.related(number, "instance_hypernym"):
            kind = PERSON if synset.supersense == "noun.person" else INDIVIDUAL
        for sense in lexicon.synset_senses(number):
            if lexicon.entry_lemma(lexicon.sense_entry[sense]) not in lower_case:
                kinds[sense] = kind
        if kind == PERSON:
            # Jesus is no given name on account of "Jesus Christ": it names him by itself.
            firsts = {lemma.split()[0] for lemma in synset.lemmas if " " in lemma}.difference(synset.lemmas)
            given_names.update(name.lower() for name in firsts)
    phrases = Phrases(_openings(lexicon), dict(sorted(given_names.items())))
    write_store(path, {"kinds": kinds, "phrases": array("B", msgspec.msgpack.encode(phrases))})


def _openings(lexicon: Lexicon) -> dict[str, int]:
    longest: dict[str, int] = {}
    for lemma in lexicon.words():
        if not lemma.isalpha() and len(parts := phrase_parts(tokenize(lemma).words)) > 1:
            opening = f"{parts[0]} {parts[1]}"
            longest[opening] = max(len(parts), longest.get(opening, 0))
    return longest


if __name__ == "__main__":
    compile_phrases(Lexicon.open(Settings(home=sys.argv[1])), Path(sys.argv[2]))
