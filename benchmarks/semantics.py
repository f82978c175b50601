"""Substitutes, entailment and linking. NLTK has none of them, so there is no peer."""

import json
from collections.abc import Iterable
from itertools import cycle, islice

from benchmarks.harness import Bench, Case, Figure, once
from wsd_service.operations import Operations
from wsd_service.semantics.evaluation import COARSEWSD_ENTRIES, PAIR_SAMPLES
from wsd_service.semantics.linking.entry_files import read_catalogue, read_entries

SENTENCE = "The crane lifted steel beams onto the roof."
GENERAL = "The device lifted steel beams onto the roof."
PAIRS = [json.loads(line) for path in PAIR_SAMPLES for line in path.read_text().splitlines()]
PARAGRAPH = " ".join([SENTENCE, *(pair["sentence1"] for pair in PAIRS[40:])])
LARGEST_FILE = 100_000


def entail_all(wsd: Operations) -> None:
    for pair in PAIRS:
        wsd.entailment(pair["sentence1"], pair["sentence2"])


def cases(bench: Bench) -> Iterable[Case]:
    for size, text in (("a sentence", SENTENCE), ("a paragraph", PARAGRAPH)):
        yield Case(
            "substitutes",
            size,
            lambda wsd, text=text: wsd.substitutes(text, "crane"),
            ["substitutes", text, "crane"],
        )
    yield Case(
        "entailment",
        "a pair",
        lambda wsd: wsd.entailment(SENTENCE, GENERAL),
        ["entailment", SENTENCE, GENERAL],
    )
    yield Case("entailment", f"{len(PAIRS)} pairs", entail_all)
    entries = [entry for _, entry in read_entries(COARSEWSD_ENTRIES)]
    lines = [
        pair["sentence1"] for pair in PAIRS if any(f" {e.forms[0]} " in pair["sentence1"] for e in entries)
    ]
    for method in ("neural", "lesk"):
        for size, text in (("a sentence", SENTENCE), ("100 mentions", " ".join(islice(cycle(lines), 100)))):
            yield Case(
                f"link, {method}",
                size,
                lambda wsd, text=text, method=method: wsd.link(text, entries, method=method),
                ["link", text, "--entries", str(COARSEWSD_ENTRIES), "--method", method],
            )


def figures(bench: Bench) -> Iterable[Figure]:
    path = bench.scratch / "entries.jsonl"
    rows = (
        {"id": n, "forms": [f"part {n}"], "description": "a spare part for pumps"}
        for n in range(LARGEST_FILE)
    )
    path.write_text("\n".join(map(json.dumps, rows)))
    yield Figure(
        f"load {LARGEST_FILE:,} entries", once(lambda: read_catalogue(path)), "s", higher_is_better=False
    )
