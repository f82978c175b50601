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
from wsd_service.text.vocabulary import CAPITALISED, COMMON, INDIVIDUAL, PERSON, Phrases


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


def _openings(lexicon: Lexicon) -> dict[str, bool]:
    openings: dict[str, bool] = {}
    for lemma in lexicon.words():
        if not lemma.isalpha():
            parts = [word.replace(".", "") for word in tokenize(lemma).words if word != "-"]
            for length in range(2, len(parts) + 1):
                opening = " ".join(parts[:length])
                openings[opening] = length == len(parts) or openings.get(opening, False)
    return openings


if __name__ == "__main__":
    compile_phrases(Lexicon.open(Settings(home=sys.argv[1])), Path(sys.argv[2]))
