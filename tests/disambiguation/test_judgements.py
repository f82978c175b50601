"""Rates over the model-written, model-labelled sentences in sentences/, where [brackets] mark the target."""

import csv
from pathlib import Path

import pytest

# The least share of each set that a method must get right.
FLOORS = {
    "mfs": {"unknown_names": 0.9, "known_names": 0.9, "capitals": 0.85, "multiwords": 0.85},
    "lesk": {"unknown_names": 0.9, "known_names": 0.9, "capitals": 0.85, "multiwords": 0.85, "twice": 0.3},
    "neural": {"unknown_names": 0.9, "known_names": 0.9, "capitals": 0.85, "multiwords": 0.85, "twice": 0.7},
}


def marked_word(facade, method, marked):
    """The word that covers the first marked letter, if any, and the marked span."""
    start, end = marked.index("["), marked.index("]") - 1
    words = facade.disambiguate(marked.replace("[", "").replace("]", ""), method=method).words
    return next((word for word in words if word.start <= start < word.end), None), (start, end)


def unknown_names(facade, method, text):
    word, span = marked_word(facade, method, text)
    return word and (word.start, word.end) == span and word.sense is None and word.reason == "unknown_name"


def known_names(facade, method, text, synsets):
    word, _ = marked_word(facade, method, text)
    return word and word.sense and word.sense.synset.id in synsets.split()


def capitals(facade, method, text):
    word, _ = marked_word(facade, method, text)
    if not (word and word.sense):
        return False
    return not any(above.instance for above in facade.hypernyms(word.sense.synset.id))


def multiwords(facade, method, text, lemma):
    word, _ = marked_word(facade, method, text)
    return word and word.lemma == lemma


def twice(facade, method, text, word, first, second):
    one, other = facade.disambiguate(text, targets=[{"word": word}], method=method).words
    return all(w.sense and w.sense.synset.id in ids.split() for w, ids in ((one, first), (other, second)))


JUDGES = {judge.__name__: judge for judge in (unknown_names, known_names, capitals, multiwords, twice)}


@pytest.mark.parametrize(("method", "kind"), [(method, kind) for method in FLOORS for kind in FLOORS[method]])
def test_rate(facade, method, kind):
    with (Path(__file__).parent / "sentences" / f"{kind}.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    missed = [row["text"] for row in rows if not JUDGES[kind](facade, method, **row)]
    print(f"{method}, {kind}: {len(rows) - len(missed)} of {len(rows)}", *missed, sep="\n  ")
    assert len(rows) >= 30
    assert 1 - len(missed) / len(rows) >= FLOORS[method][kind]


def test_lesk_on_the_standard_benchmark(facade, shared_data):
    report = facade.evaluate(shared_data / "raganato" / "ALL" / "ALL.data.xml", methods=["lesk"])
    assert report.systems["lesk"].f1 >= 0.70
    assert report.systems["lesk"].confidence.ece <= 0.05
