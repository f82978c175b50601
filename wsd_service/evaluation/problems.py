"""Faults in the input that scoring can work around. Each is counted and named, never dropped in silence."""

from wsd_service.types.scoring import Occurrence, Problem, ProblemKind

NAMED = 100
_MESSAGES: dict[ProblemKind, str] = {
    "skipped_line": "lines above the first key, skipped as a title or header",
    "duplicate_id": "repeated ids, each scored as one instance",
    "duplicate_sentence": "repeated ids, each scored apart under a new id",
    "unknown_id": "ids that are not in the gold file, not scored",
    "unknown_key": "keys that are not in WordNet 3.0 (from another version?), compared as written",
    "no_answer": "rows without an answer, scored as unanswered",
    "no_gold": "instances without a gold key, not scored",
    "no_text": "gold ids that are not in the text, scored as unanswered",
    "similar_labels": "labels that differ only in case, a full stop or number format, kept apart",
    "unbalanced_bracket": "unbalanced or malformed brackets, whose mentions are not scored",
    "repeated_mention": "repeated mentions, kept only in their first cluster",
    "duplicate_document": "repeated document names, of which only the first is scored",
    "unknown_document": "documents that are not in the key, not scored",
    "missing_document": "documents that are not in the response, scored as empty",
    "different_length": "documents with another number of tokens than in the key, so spans may not line up",
}


class Problems:
    """A running list, with one entry for each kind of problem in each file."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, ProblemKind], Problem] = {}

    def add(self, kind: ProblemKind, file: str, line: int | None, value: str) -> None:
        if (file, kind) not in self._found:
            self._found[file, kind] = Problem(kind, file, _MESSAGES[kind], 0, [])
        problem = self._found[file, kind]
        problem.count += 1
        if problem.count <= NAMED:
            problem.occurrences.append(Occurrence(line, value[:200]))

    def found(self) -> list[Problem]:
        return list(self._found.values())


def describe(problem: Problem, limit: int = NAMED) -> str:
    """One line for people, naming the first `limit` occurrences."""
    shown = problem.occurrences[:limit]
    places = [f"line {each.line}: {each.value!r}" if each.line else repr(each.value) for each in shown]
    if problem.count > len(shown):
        places.append(f"and {problem.count - len(shown):,} more")
    return f"{problem.file}: {problem.message}: {problem.count:,} ({'; '.join(places)})"
