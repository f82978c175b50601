"""Raw text to senses by the neural methods, beside one pass of BERT-base if the extra train is there."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from itertools import pairwise

from benchmarks.disambiguation import all_dataset, fresh_facade, tag_texts
from benchmarks.harness import Bench, Figure, once
from wsd_service.cores import usable_cores
from wsd_service.disambiguation.methods import available_methods

_PEER = "google-bert/bert-base-uncased"
_PEER_BATCH = 16


def figures(bench: Bench) -> Iterator[Figure]:
    if bench.data is None:
        return
    passages = [passage for passage, _ in all_dataset(bench, bench.data).by_passage()]
    texts = [passage.text for passage in passages]
    words = sum(len(text.split()) for text in texts)
    sentences = [
        passage.text[passage.starts[first] : passage.ends[stop - 1]]
        for passage in passages
        for first, stop in pairwise(passage.sentences)
    ]
    peer = words / once(_bert_pass(sentences)) if find_spec("transformers") else None
    for method in ("neural", "large"):
        if method in available_methods():
            rate = words / once(partial(tag_texts, method, texts, fresh_facade(method)))
            yield Figure(f"{method} on ALL as raw text, first pass", rate, "words/s", peer, "BERT-base, fp32")


def _bert_pass(sentences: Sequence[str]) -> Callable[[], None]:
    """At its best: already tokenised, in batches of like length, on every core."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(usable_cores())
    tokenizer, model = AutoTokenizer.from_pretrained(_PEER), AutoModel.from_pretrained(_PEER).eval()
    ordered = sorted(sentences, key=lambda sentence: len(tokenizer(sentence).input_ids))
    batches = [
        tokenizer(ordered[start : start + _PEER_BATCH], padding=True, return_tensors="pt")
        for start in range(0, len(ordered), _PEER_BATCH)
    ]

    def run() -> None:
        with torch.inference_mode():
            for batch in batches:
                model(**batch)

    return run
