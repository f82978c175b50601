"""From text to presuppositions: parse, find the triggers, then ask what cancels each."""

from collections.abc import Iterator, Sequence

from wsd_service.pragmatics.claims import Finding
from wsd_service.pragmatics.discourse import Discourse, Verdict
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.parser import Parser
from wsd_service.pragmatics.rules import RULES
from wsd_service.pragmatics.tree import Sentence
from wsd_service.types.pragmatics import Presupposition, Trigger

_UNCONTESTED = Verdict(True, "Nothing in the text or its context denies this or leaves it open.")


class Analyser:
    def __init__(self, parser: Parser, knowledge: Knowledge) -> None:
        self._parser = parser
        self._knowledge = knowledge

    def presuppositions(self, text: str, context: Sequence[str] = ()) -> list[Presupposition]:
        discourse = Discourse(self._knowledge)
        for sentence in self._parser.parse(context):
            discourse.assume(sentence)
        results = []
        for sentence in self._parser.parse([text]):
            discourse.hear(sentence)
            results += [_result(text, finding, discourse) for finding in self._findings(sentence)]
        return sorted(results, key=lambda result: result.trigger.start)

    def _findings(self, sentence: Sentence) -> Iterator[Finding]:
        for node in sentence:
            for rule in RULES.get(node.tag[:2], ()):
                if finding := rule(node, self._knowledge):
                    yield finding


def _result(text: str, finding: Finding, discourse: Discourse) -> Presupposition:
    verdict = Verdict(False, finding.defeat) if finding.defeat else discourse.judge(finding) or _UNCONTESTED
    start, end = min(node.start for node in finding.trigger), max(node.end for node in finding.trigger)
    return Presupposition(
        type=finding.type,
        trigger=Trigger(text[start:end], start, end),
        statement=finding.statement,
        status="holds" if verdict.holds else "cancelled",
        reason=verdict.reason,
        entails=finding.entails,
    )
