"""Where in a sentence a more general word keeps it true, where a more specific one does, and where neither.

Scopes are found from word classes alone, so that no parser is needed.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from wsd_service.semantics.forms import BE, DO, HAVE, MODALS, PERSONAL_SUBJECTS, word_set
from wsd_service.text.reading import ADJECTIVE, ADVERB, NOUN, PROPER, VERB

UPWARD, NEITHER, DOWNWARD = 1, 0, -1
Scope = tuple[int, int, int]  # first token, stop, and the factor on their polarity

_AUXILIARIES = (BE | HAVE | DO | MODALS) - word_set("be been being having")
_NEGATIONS = word_set("not never hardly scarcely barely rarely seldom")
_NEGATIVE_QUANTIFIERS = word_set("no none nobody nothing nowhere neither few")
_UNIVERSALS = word_set("every all each everyone everybody everything")
_FREE_CHOICE = word_set("any anyone anybody anything whoever")
_CONDITIONALS = word_set("if whenever wherever")
_NEGATIVE_VERBS = word_set("deny doubt lack avoid prevent forbid prohibit ban")
_NEGATIVE_BEFORE_TO = word_set("fail refuse forget neglect decline unable impossible illegal unlikely")
_QUESTIONING = word_set("ask wonder know see check")
_NOT_MONOTONE = word_set("most exactly precisely only former fake first last favorite favourite")
_RELATIVES = word_set("who whom whose which that where")
_CLAUSE_BREAKS = word_set(
    "; : . ! ? ( ) — -- but because although though whereas while since unless until when"
)
_CONJUNCTIONS = word_set("and so yet")
_DETERMINERS = word_set("a an the some this these those my your his her its our their no every")
_ATTACHED = word_set("of in on at with without from near under inside")
_NOMINAL = (NOUN, PROPER)


class Clauses:
    """One sentence or more: each token's plain word, lemma, word class and Penn tags."""

    def __init__(
        self,
        words: Sequence[str],
        lemmas: Sequence[str],
        classes: Sequence[int],
        tags: Sequence[Sequence[str]],
    ) -> None:
        self._words, self._lemmas, self._classes, self._tags = words, lemmas, classes, tags
        # Every operator's scope asks these of the same tokens again.
        self._breaks = cache(self._is_break)
        self._starts_predicate = cache(self._is_predicate_start)

    def polarities(self) -> list[int]:
        """Two downward scopes cancel out."""
        polarities = [UPWARD] * len(self._words)
        for at in range(len(polarities)):
            for first, stop, factor in self._scopes(at):
                polarities[first:stop] = [polarity * factor for polarity in polarities[first:stop]]
        return polarities

    def _scopes(self, at: int) -> Iterator[Scope]:
        word, lemma, after = self._words[at], self._lemmas[at], at + 1
        previous, following = self._word(at - 1), self._word(after)
        if word in _NEGATIONS:
            if following not in ("only", "just"):
                yield after, self._negation_end(at), DOWNWARD
        elif self._is_negative_quantifier(at):
            yield self._governing_verb(at), at, DOWNWARD
            modifies = previous in _ATTACHED and self._verb_follows(at)
            yield after, self._phrase_end(at) if modifies else self._clause_end(at), DOWNWARD
        elif word == "without":
            yield after, self._modifier_end(at) if self._is_verb(after) else self._phrase_end(at), DOWNWARD
        elif word in _UNIVERSALS or (word in _FREE_CHOICE and self._opens_clause(at)):
            if previous != "at" and not (word in ("all", "each") and self._floats(at)):
                yield after, self._phrase_end(at), DOWNWARD
        elif word in _CONDITIONALS or word == "whether":
            asked = word == "whether" or any(
                each in _QUESTIONING for each in self._lemmas[max(at - 2, 0) : at]
            )
            yield after, self._clause_end(at), NEITHER if asked else DOWNWARD
        elif (lemma in _NEGATIVE_BEFORE_TO and following == "to") or (
            lemma in _NEGATIVE_VERBS and self._is_verb(at)
        ):
            yield after, self._clause_end(at), DOWNWARD
        elif word == "too" and self._word(at + 2) == "to":
            yield at + 2, self._clause_end(at), DOWNWARD
        elif word in _NOT_MONOTONE or "JJS" in self._tags[at]:
            yield from self._exclusive(at)
        elif self._is_generic_subject(at):
            yield self._clause_start(at), after, NEITHER

    def _exclusive(self, at: int) -> Iterator[Scope]:
        """The tallest dog need not be the tallest animal, nor the tallest poodle."""
        word, previous = self._words[at], self._word(at - 1)
        if previous in ("at", "not") or self._classes[at] == VERB or (word == "first" and previous != "the"):
            return
        end = self._clause_end(at) if word in ("exactly", "precisely") else self._phrase_end(at)
        yield at + 1, end, NEITHER
        if word == "only" and self._opens_clause(at):
            yield end, self._clause_end(at), DOWNWARD

    def _is_negative_quantifier(self, at: int) -> bool:
        word, previous, following = self._words[at], self._word(at - 1), self._word(at + 1)
        if word in _NEGATIVE_QUANTIFIERS:
            return following != "," and not (word == "few" and previous in _DETERMINERS | {"last", "next"})
        return (previous, word) in (("at", "most"), ("less", "than"), ("fewer", "than"))

    def _is_generic_subject(self, at: int) -> bool:
        """A claim about a kind, such as "dogs bark", says nothing about a wider one."""
        verb = at + 1
        if self._tags[at] != ["NNS"] or any(
            c != ADJECTIVE for c in self._classes[self._clause_start(at) : at]
        ):
            return False
        if self._word(verb) == "are":
            return verb + 1 < len(self._words) and self._classes[verb + 1] in (ADJECTIVE, NOUN)
        return self._is_verb(verb) and self._tags[verb] == ["VB"]

    def _negation_end(self, at: int) -> int:
        """With no auxiliary, only a modifier is denied: "a man not wearing a hat is sitting"."""
        modifies = self._words[at] == "not" and at > 0 and not self._follows_auxiliary(at)
        return self._modifier_end(at) if modifies else self._clause_end(at)

    def _follows_auxiliary(self, at: int) -> bool:
        return any(word in _AUXILIARIES for word in self._words[max(at - 2, 0) : at])

    def _modifier_end(self, at: int) -> int:
        verbs = (
            i for i in range(at + 2, self._clause_end(at)) if self._starts_predicate(i, participles=True)
        )
        return next(verbs, self._clause_end(at))

    def _clause_end(self, at: int) -> int:
        """A relative clause or an if-clause ends at the first verb that is not its own."""
        start = self._clause_start(at)
        marks = [i for i in range(start, at + 1) if self._is_relative(i) or self._words[i] in _CONDITIONALS]
        verbs_left = len(self._words)
        if marks:
            verbs_left = 1 - sum(map(self._starts_predicate, range(marks[-1] + 1, at + 1)))
            verbs_left += self._words[at] == "that" or self._word(at + 1) == "that"
        for i in range(at + 1, len(self._words)):
            if self._breaks(i) or (marks and self._words[i] == "then"):
                return i
            verbs_left += self._is_relative(i) - self._starts_predicate(i)
            if verbs_left < 0:
                return i
        return len(self._words)

    def _phrase_end(self, at: int) -> int:
        """The end of the noun phrase that `at` opens, with the phrases and relative clauses on its noun."""
        has_noun = self._words[at].endswith(("one", "body", "thing"))
        end = self._clause_end(at)
        for i in range(at + 1, end):
            word, previous = self._words[i], self._words[i - 1]
            if has_noun and self._is_relative(i):
                return self._clause_end(i)
            if has_noun and self._starts_predicate(i):
                return i
            is_linked = previous in _ATTACHED or previous in ("or", "and") or self._is_verb(i - 1)
            if has_noun and (word in ("to", "for", "as") or (word in _DETERMINERS and not is_linked)):
                return i
            has_noun = has_noun or self._classes[i] in _NOMINAL
        return end

    def _clause_start(self, at: int) -> int:
        return next((i + 1 for i in range(at - 1, -1, -1) if self._breaks(i)), 0)

    def _governing_verb(self, at: int) -> int:
        """The verb that an object's "no" denies too: "he ate no meat"."""
        verb = at - 1 - (self._word(at - 1) in ("at", "to") or self._words[at] == "than")
        verb -= self._word(verb) in ("at", "less", "fewer")
        return verb if self._is_verb(verb) else at

    def _is_break(self, at: int) -> bool:
        word = self._words[at]
        if word == ",":
            return not self._is_in_list(at)
        if word in _CONJUNCTIONS:
            # A second predicate starts a clause; a second noun or infinitive does not.
            ahead = range(at + 1, min(at + 6, len(self._words)))
            verb = next((i for i in ahead if self._starts_predicate(i) or self._words[i] in (",", ".")), None)
            has_verb_before = any(map(self._starts_predicate, range(at)))
            return has_verb_before and verb is not None and self._words[verb] not in (",", ".")
        return word in _CLAUSE_BREAKS

    def _is_in_list(self, comma: int) -> bool:
        if comma + 1 < len(self._words) and self._classes[comma - 1] == self._classes[comma + 1] == ADJECTIVE:
            return True
        for i in range(comma + 1, min(comma + 10, len(self._words))):
            if self._words[i] in ("or", "nor", "and"):
                return self._classes[comma - 1] in _NOMINAL and (i > comma + 1 or self._words[i] != "and")
            if self._starts_predicate(i) or self._words[i] in PERSONAL_SUBJECTS:
                break
        return False

    def _is_predicate_start(self, at: int, participles: bool = False) -> bool:
        """Whether a verb group with a tense starts here, or with `participles` also an -ing form."""
        if self._words[at] not in _AUXILIARIES and not self._is_verb(at):
            return False
        if self._words[at] == "'s" and self._word(at - 1) not in PERSONAL_SUBJECTS | {"there", "that", "who"}:
            return False
        before = at - 1
        while before >= 0 and (self._classes[before] == ADVERB or self._words[before] in _NEGATIONS):
            before -= 1
        if self._word(before) in _AUXILIARIES | word_set("to be been being a an the or"):
            return False
        if self._words[at] in _AUXILIARIES:
            return True
        return participles or not (set(self._tags[at]) <= {"VBG", "VBN"} or self._word(at + 1) == "by")

    def _is_relative(self, at: int) -> bool:
        follows_noun = at > 0 and (
            self._classes[at - 1] in _NOMINAL or self._words[at - 1] in _UNIVERSALS | _FREE_CHOICE
        )
        return self._words[at] in _RELATIVES and follows_noun

    def _verb_follows(self, at: int) -> bool:
        return not any(map(self._starts_predicate, range(self._clause_start(at), at)))

    def _opens_clause(self, at: int) -> bool:
        return self._clause_start(at) == at

    def _floats(self, at: int) -> bool:
        """Whether a quantifier stands after its noun: "they all ate", "they were all tired"."""
        previous = self._word(at - 1)
        return previous in PERSONAL_SUBJECTS | BE or self._is_verb(at + 1) or self._word(at + 1) == "other"

    def _is_verb(self, at: int) -> bool:
        return 0 <= at < len(self._words) and self._classes[at] == VERB

    def _word(self, at: int) -> str:
        return self._words[at] if 0 <= at < len(self._words) else ""
