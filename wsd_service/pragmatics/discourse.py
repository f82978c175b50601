"""What has been asserted, denied or left open so far, and what that does to a presupposition."""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from wsd_service.pragmatics import projection, syntax
from wsd_service.pragmatics.claims import Claim, Finding, claim_of, existence, is_indefinite
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.reference import Referent, corefer, referent
from wsd_service.pragmatics.tree import Node, Sentence
from wsd_service.pragmatics.wording import trim

_REMEMBERED = 16  # facts for each predicate and subject, which keeps the work linear in the text
_LONGEST_QUOTATION = 240
_PRONOUN_REACH = 3  # sentences
_LOCAL_REASONS = {
    "condition": "The sentence only supposes this, in an if-clause",
    "alternative": "The sentence gives this as only one of two alternatives",
    "doubt": "The sentence itself leaves this open",
    None: "The sentence itself denies this",
}


class Fact(NamedTuple):
    claim: Claim
    subject: Referent | None
    verb: Node
    opener: str | None  # how it was left open; None if it was asserted
    position: int | None  # the number of its sentence; None in the context


class Verdict(NamedTuple):
    holds: bool
    reason: str


class Discourse:
    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        # By whether they are context, their predicate, and their subject's lemma or "" for any subject.
        self._facts: dict[tuple[bool, str, str], deque[Fact]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._position = 0

    def assume(self, sentence: Sentence) -> None:
        """Take in a background fact."""
        self._remember(sentence, None)

    def hear(self, sentence: Sentence) -> None:
        """Move on to the text's next sentence."""
        self._position += 1
        self._remember(sentence, self._position)

    def judge(self, finding: Finding) -> Verdict | None:
        """What the sentence last heard, the context or else the latest earlier sentence makes of it."""
        anchor = next(iter(finding.trigger))
        for claim in finding.claims:
            subject = self._referent(claim)
            for fact in sorted(self._candidates(claim, subject), key=self._precedence, reverse=True):
                holds = self._weigh(claim, fact)
                if holds is None or not self._same_subject(subject, fact):
                    continue
                is_local = fact.position == self._position
                if not (is_local and (holds or _contains(fact, anchor))):
                    return Verdict(True, _cite(fact, "says so")) if holds else self._cancel(fact)
        return None

    def _remember(self, sentence: Sentence, position: int | None) -> None:
        for verb in sentence:
            if not verb.is_verb or verb.dep in ("aux", "auxpass", "amod"):
                continue
            opener = projection.opener(verb)
            truth = None if opener else projection.truth(verb)
            if (opener or truth is not None) and not projection.is_presupposed(verb):
                stated = claim_of(verb)._replace(positive=bool(truth))
                subject = self._referent(stated)
                for claim in (stated, *self._implied(stated, verb)):
                    for owner in _keys(subject):
                        fact = Fact(claim, subject, verb, opener, position)
                        self._facts[position is None, claim.predicate, owner].append(fact)

    def _referent(self, claim: Claim) -> Referent | None:
        return referent(claim.subject, self._knowledge) if claim.subject else None

    def _candidates(self, claim: Claim, subject: Referent | None) -> Iterator[Fact]:
        predicates = sorted(self._knowledge.broader(claim.predicate, claim.pos))
        for key in product((True, False), predicates, _keys(subject)):
            yield from self._facts.get(key, ())

    def _precedence(self, fact: Fact) -> tuple[float, int]:
        if fact.position is None:
            # What is known outranks what an earlier sentence wonders or denies.
            return (0 if fact.opener else self._position - 0.5), 0
        return fact.position, fact.verb.index

    def _weigh(self, claim: Claim, fact: Fact) -> bool | None:
        """Whether the fact, if it is about the same subject, confirms the claim or cancels it."""
        known = fact.claim
        if (known.pos == "n") != (claim.pos == "n"):
            return None
        is_same = known.details == claim.details
        if fact.opener:
            is_nested = claim.pos == "n" and (known.details < claim.details or claim.details < known.details)
            return False if is_same or is_nested else None
        if claim.earlier and not _covers_the_past(fact):
            return None
        if known.positive != claim.positive:
            denial, affirmation = (claim, known) if known.positive else (known, claim)
            is_denied = denial.details <= affirmation.details and denial.number in (None, affirmation.number)
            return False if is_denied else None
        if claim.positive and claim.number and known.number and claim.number != known.number:
            return False if is_same else None
        is_implied = is_same or (claim.positive and claim.details < known.details)
        return True if is_implied and claim.predicate == known.predicate else None

    def _same_subject(self, subject: Referent | None, fact: Fact) -> bool:
        if fact.subject is None or subject is None:
            # "Nobody left" denies that anyone did; "Sue left" confirms that someone did.
            is_settled = fact.opener is None and fact.claim.positive == (subject is None)
            return fact.subject is subject or is_settled
        near = fact.position is None or self._position - fact.position <= _PRONOUN_REACH
        return corefer(subject, fact.subject, self._knowledge, near=near)

    def _cancel(self, fact: Fact) -> Verdict:
        if fact.position == self._position:
            nodes = fact.verb.subtree(*fact.verb.dependents("conj", "ccomp", "advcl"))
            clause = list(takewhile(lambda node: node.tag != "CC" or node.index < fact.verb.index, nodes))
            return Verdict(False, f"{_LOCAL_REASONS[fact.opener]}: “{_quotation(trim(clause))}”.")
        return Verdict(False, _cite(fact, "leaves this open" if fact.opener else "denies this"))

    def _implied(self, claim: Claim, verb: Node) -> Iterator[Claim]:
        if claim.pos == "a" and claim.positive:
            for opposite in self._knowledge.antonyms(claim.predicate):
                yield claim._replace(predicate=opposite, positive=False)
            if claim.predicate.endswith("less"):
                yield claim._replace(predicate=claim.predicate.removesuffix("less"), pos="n", positive=False)
        thing = verb.child("dobj")
        # Who had no car and bought one has a car.
        if claim.pos == "v" and claim.positive and thing and thing.is_noun and is_indefinite(thing):
            yield existence(thing, claim.subject)


def _contains(fact: Fact, anchor: Node) -> bool:
    """Whether the trigger is in the fact's own clause, rather than in one that is joined to it."""
    between = anchor.sentence[fact.verb.index : anchor.index]
    is_joined = any(node.tag == "CC" or node.word in (";", ":") for node in between)
    return not is_joined and fact.verb in (anchor, *anchor.ancestors())


def _covers_the_past(fact: Fact) -> bool:
    """States change, so only "never", "always" and the context's past speak of the time before an event."""
    is_timeless = any(child.word in ("never", "always", "ever", "before") for child in fact.verb.children)
    return is_timeless or (fact.position is None and syntax.tense_of(fact.verb) == "past")


def _keys(subject: Referent | None) -> tuple[str, ...]:
    return ("", subject.noun.lemma) if subject else ("",)


def _cite(fact: Fact, does: str) -> str:
    source = "The context" if fact.position is None else "An earlier sentence"
    return f"{source} {does}: “{_quotation(fact.verb.sentence)}”"


def _quotation(nodes: list[Node]) -> str:
    gaps = ["", *(" " if second.start > first.end else "" for first, second in pairwise(nodes))]
    text = "".join(gap + node.text for gap, node in zip(gaps, nodes, strict=False))
    return text if len(text) <= _LONGEST_QUOTATION else text[:_LONGEST_QUOTATION] + "…"
