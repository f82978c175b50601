"""Disambiguation by every method that is installed, beside `nltk.wsd.lesk`."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from nltk.wsd import lesk

from benchmarks.harness import Bench, Case, Figure, once
from wsd_service import WSD
from wsd_service.disambiguation.methods import available_methods
from wsd_service.evaluation.datasets import load_files, load_named
from wsd_service.evaluation.gold import Dataset
from wsd_service.evaluation.problems import Problems
from wsd_service.files import read_text
from wsd_service.operations import Operations
from wsd_service.service.disambiguation import pipeline
from wsd_service.service.lookups import lexicon
from wsd_service.text.passage import Passage

SENTENCE = "Men at the steel plant went on strike today after the bank refused to give the firm a new loan."
_SLOW = "large"  # timed on fewer words


def _one(method: str, wsd: Operations) -> object:
    return wsd.disambiguate(SENTENCE, method=method)


def tag_texts(method: str, texts: Sequence[str], wsd: Operations) -> object:
    return sum(len(document.words) for document in wsd.disambiguate_many(texts, method=method))


def _nltk_on_text(texts: Sequence[str]) -> object:
    """NLTK finds no targets itself, so it gets every word, untagged."""
    return [lesk(words, word) for words in map(str.split, texts) for word in words]


def _nltk_on_targets(passages: Sequence[Passage]) -> None:
    for passage in passages:
        for span in passage.targets or ():
            sentence = bisect_right(passage.sentences, span.first)
            context = passage.words[passage.sentences[sentence - 1] : passage.sentences[sentence]]
            lesk(context, (span.lemma or "").replace(" ", "_"), span.pos)


def _sample(bench: Bench) -> Dataset:
    parts = bench.facade.parts
    return load_named("sample", lexicon(parts), parts.settings, Problems())


def cases(bench: Bench) -> Iterable[Case]:
    texts = [passage.text for passage, _ in _sample(bench).by_passage()][:100]
    file = bench.scratch / "sentences.txt"
    file.write_text("\n\n".join(texts), encoding="utf-8")
    bench.wordnet.ensure_loaded()
    for method in available_methods():
        feature, options = f"disambiguate, {method}", ("--method", method, "--format", "jsonl")
        for size, call, source, own in (
            ("20 words", partial(_one, method), ("--text", SENTENCE), [SENTENCE]),
            (f"{len(texts)} sentences", partial(tag_texts, method, texts), (str(file),), texts),
        ):
            if method != _SLOW or len(own) == 1:
                peer = partial(_nltk_on_text, own) if method == "lesk" else None
                yield Case(feature, size, call, ("tag", *source, *options), peer)


def fresh_facade(method: str) -> WSD:
    """A facade with its model loaded, but with no word of the data in its caches."""
    wsd = WSD()
    wsd.disambiguate("Hello there, world.", method=method)
    return wsd


def all_dataset(bench: Bench, folder: Path) -> Dataset:
    data, gold = (read_text(folder / "raganato/ALL" / name) for name in ("ALL.data.xml", "ALL.gold.key.txt"))
    return load_files(data, gold, lexicon(bench.facade.parts), Problems())


def figures(bench: Bench) -> Iterable[Figure]:
    if bench.data is None:
        return
    dataset = all_dataset(bench, bench.data)
    passages = [
        replace(passage, targets=[each.span for each in own]) for passage, own in dataset.by_passage()
    ]
    targets = len(dataset.instances)

    bench.wordnet._synset_offset_cache.clear()
    peer = once(partial(_nltk_on_targets, passages))
    ours = once(partial(pipeline(fresh_facade("lesk").parts, "lesk").analyse, passages))
    yield Figure("lesk on ALL's targets, first pass", targets / ours, "targets/s", targets / peer)

    texts = [passage.text for passage in passages]
    words = sum(len(text.split()) for text in texts)
    job = partial(tag_texts, "lesk", texts, fresh_facade("lesk"))
    yield Figure("lesk on ALL as raw text, one core, first pass", words / once(job), "words/s")
    yield Figure("lesk on ALL as raw text, one core, second pass", words / once(job), "words/s")
