"""Our triggers and statements against NOPE (Parrish et al. 2021) and IMPPRES (Jeretic et al. 2020)."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from statistics import fmean
from typing import Literal, NamedTuple

from msgspec import Struct

from wsd_service.errors import InvalidInputError
from wsd_service.files import read_json_lines, strict
from wsd_service.lexicon import Lexicon
from wsd_service.pragmatics.triggers import WORDS
from wsd_service.types.pragmatics import Presupposition

Finder = Callable[[str], list[Presupposition]]

# NOPE's clause_embedding_predicates are mostly not factive, and IMPPRES's "only" is not among our types.
_NOPE_TYPES = {
    "aspectual_verbs": "change_of_state",
    "clefts": "cleft",
    "comparatives": "comparison",
    "embedded_question": "question",
    "implicative_predicates": "implicative",
    "numeric_determiners": "numeric",
    "re_verbs": "iterative",
    "temporal_adverbs": "temporal",
    "change_of_state": "change_of_state",
}
_REPORTED_APART = "change_of_state"
_IMPPRES_TYPES = {
    "all_n_presupposition": "numeric",
    "both_presupposition": "numeric",
    "change_of_state": "change_of_state",
    "cleft_existence": "cleft",
    "cleft_uniqueness": "cleft",
    "possessed_definites_existence": "definite",
    "possessed_definites_uniqueness": "definite",
    "question_presupposition": "question",
}
_WORD = re.compile(r"n't|'\w+|\w+?(?=n't)|\w+")


class _NopeMetadata(Struct):
    target_sentence: str
    trigger_type: str
    type: Literal["original", "negated"]
    original_negated: bool = False


class _NopeRow(Struct):
    hypothesis: str
    label: Literal["E", "N", "C"]
    metadata: _NopeMetadata


class _ImppresRow(Struct):
    sentence1: str
    sentence2: str
    UID: str
    trigger: str = ""
    presupposition: str = ""


class Item(NamedTuple):
    group: str
    form: str
    type: str
    text: str
    reference: str


class Row(Struct):
    """`found` is the share of sentences with a trigger of the right type, for each form of the sentence.

    `f1` compares the content words of the first such trigger's statement with the reference's, and is 0
    where there is none; `copy_f1` does the same for the sentence itself.
    """

    name: str
    sentences: int
    found: dict[str, float]
    f1: float
    copy_f1: float


class _Outcome(NamedTuple):
    form: str
    found: bool
    f1: float
    copy_f1: float


def read_nope(path: Path) -> Iterator[Item]:
    """The sentences whose presupposition people judged to hold."""
    for _, row in strict(read_json_lines(path, _NopeRow)):
        about = row.metadata
        if row.label == "E" and about.trigger_type in _NOPE_TYPES:
            # NOPE calls the edited member of a pair "negated" even where the edit took a negation out.
            form = "negated" if (about.type == "negated") != about.original_negated else "affirmative"
            kind = _NOPE_TYPES[about.trigger_type]
            yield Item(about.trigger_type, form, kind, about.target_sentence, row.hypothesis)


def read_imppres(folder: Path) -> Iterator[Item]:
    """Each sentence with its presupposition, under each embedding."""
    for path in sorted(folder.glob("*.jsonl*")):
        for _, row in strict(read_json_lines(path, _ImppresRow)):
            if row.presupposition == "positive" and row.UID in _IMPPRES_TYPES:
                yield Item(row.UID, row.trigger, _IMPPRES_TYPES[row.UID], row.sentence1, row.sentence2)


def evaluate(items: Iterable[Item], find: Finder, lexicon: Lexicon) -> list[Row]:
    """One row for each class of trigger, then the total, then the open class of changes of state."""
    groups: dict[str, list[_Outcome]] = defaultdict(list)
    for item in items:
        ours = next((found.statement for found in find(item.text) if found.type == item.type), None)
        reference = _content(item.reference, lexicon)
        scores = (_f1(_content(text, lexicon), reference) for text in (ours or "", item.text))
        groups[item.group].append(_Outcome(item.form, ours is not None, *scores))
    if not groups:
        raise InvalidInputError("the data hold no sentence with a presupposition of a known type")
    apart = {_REPORTED_APART: groups.pop(_REPORTED_APART)} if _REPORTED_APART in groups else {}
    total = (
        {"all of the above": [outcome for group in groups.values() for outcome in group]} if groups else {}
    )
    return [_row(name, group) for name, group in (dict(sorted(groups.items())) | total | apart).items()]


def _row(name: str, outcomes: list[_Outcome]) -> Row:
    forms = sorted({outcome.form for outcome in outcomes})
    return Row(
        name,
        len(outcomes),
        {form: fmean(outcome.found for outcome in outcomes if outcome.form == form) for form in forms},
        fmean(outcome.f1 for outcome in outcomes),
        fmean(outcome.copy_f1 for outcome in outcomes),
    )


def _content(text: str, lexicon: Lexicon) -> Counter[str]:
    words = (word for word in _WORD.findall(text.lower().replace("’", "'")) if word not in WORDS["function"])
    return Counter(next(map(lexicon.entry_lemma, lexicon.entries(word)), word) for word in words)


def _f1(ours: Counter[str], reference: Counter[str]) -> float:
    shared = (ours & reference).total()
    return 2 * shared / (ours.total() + reference.total()) if shared else 0.0
