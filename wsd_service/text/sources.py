"""From a caller's text or tokens and targets to a passage, with every field checked."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.lexicon import find_pos, normalize, parse_pos
from wsd_service.text.passage import LONGEST_WORD, Hint, Passage, Span
from wsd_service.text.reading import OTHER, POS_CLASS, PROPER
from wsd_service.text.tokenizer import passage_of, tokenize
from wsd_service.types.documents import Source, Target, Token
from wsd_service.types.lexical import Pos

_NAME_TAGS = frozenset(("PROPN", "NNP", "NNPS"))
_OTHER_TAGS = frozenset(
    "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SYM X SPACE OTHER "  # noqa: SIM905
    "CC CD DT EX FW IN LS MD PDT POS PRP PRP$ RP TO UH WDT WP WP$ WRB ADD AFX GW HYPH NFP XX _SP "
    "-LRB- -RRB-".split()
)
_MOST_TARGET_TOKENS = 16


def passage_from(source: Source) -> Passage:
    passage = tokenize(source.text or "") if source.tokens is None else _from_tokens(source.tokens)
    if source.targets is None:
        return passage
    for number, target in enumerate(source.targets):
        _check(target, passage, f"targets[{number}]")
    if source.tokens is None:
        passage = _cut(passage, source.targets)
    passage.targets = _spans(passage, source.targets)
    return passage


def _from_tokens(tokens: Sequence[str | Token]) -> Passage:
    joined = Passage.from_sentences([[token if isinstance(token, str) else token.text for token in tokens]])
    passage = passage_of(joined.text, list(zip(joined.starts, joined.ends, strict=True)))
    for index, token in enumerate(tokens):
        if not isinstance(token, str) and (token.lemma or token.pos):
            passage.hints[index] = Hint(token.lemma, _word_class(token.pos, f"tokens[{index}]"))
    return passage


def _word_class(tag: str | None, field: str) -> int | None:
    if not tag or tag == "_":
        return None
    if tag.upper() in _NAME_TAGS:
        return PROPER
    if tag.upper() in _OTHER_TAGS or not any(map(str.isalnum, tag)):
        return OTHER
    return POS_CLASS[_pos(tag, field)]


def _pos(tag: str, field: str) -> Pos:
    try:
        return parse_pos(tag)
    except InvalidInputError as error:
        raise InvalidInputError(f"{field}.{error}", error.code) from None


def _check(target: Target, passage: Passage, field: str) -> None:
    if target.pos is not None:
        _pos(target.pos, field)
    length = len(target.word or "")
    if target.start is not None and target.end is not None:
        if not target.start < target.end <= len(passage.text):
            raise InvalidInputError(
                f"{field}: start {target.start} and end {target.end} are no span of the text, "
                f"which has {len(passage.text)} characters",
                "invalid_target",
            )
        length = target.end - target.start
    if target.token is not None and target.token >= len(passage.words):
        raise InvalidInputError(
            f"{field}.token: {target.token} is past the last of {len(passage.words)} tokens", "invalid_target"
        )
    if length > LONGEST_WORD:
        raise InvalidInputError(f"{field}: a target has at most {LONGEST_WORD} characters", "invalid_target")


def _cut(passage: Passage, targets: Sequence[Target]) -> Passage:
    """Split the tokens that a target begins or ends within: "bank" in "riverbank"."""
    cuts = sorted({edge for target in targets for edge in (target.start, target.end) if edge is not None})
    if not cuts:
        return passage
    if any(target.token is not None for target in targets):
        return passage  # Cuts would renumber the tokens.
    spans: list[tuple[int, int]] = []
    for start, end in zip(passage.starts, passage.ends, strict=True):
        spans += pairwise((start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end))
    return passage_of(passage.text, spans) if len(spans) > len(passage.words) else passage


def _spans(passage: Passage, targets: Sequence[Target]) -> list[Span]:
    occurrences = _occurrences(passage, {target.word for target in targets if target.word})
    spans: list[Span] = []
    for number, target in enumerate(targets):
        if target.word:
            places = occurrences[target.word]
        elif target.token is not None:
            places = [(target.token, target.token + 1)]
        else:
            first = bisect_right(passage.ends, target.start or 0)
            stop = bisect_left(passage.starts, target.end or 0)
            places = [(first, stop)] if first < stop else []
        if not places:
            problem = (
                f"{target.word!r} is not a word of the text" if target.word else "the span holds no word"
            )
            raise InvalidInputError(f"targets[{number}]: {problem}", "invalid_target")
        pos = find_pos(target.pos or "")
        spans += (Span(first, stop, target.lemma, pos) for first, stop in places)
        if len(spans) > 4 * len(passage.words) + 100:
            raise TooLargeError("targets: more than four for each token of the text")
    return spans


def _occurrences(passage: Passage, words: set[str]) -> dict[str, list[tuple[int, int]]]:
    """Where each word or phrase stands, in any case. One pass for each length, however many there are."""
    if not words:
        return {}
    plain = [normalize(word) for word in passage.words]
    # The caller's own tokens may hold what our tokeniser would split.
    spellings = {word: {tuple(map(normalize, tokenize(word).words)), (normalize(word),)} for word in words}
    wanted = {spelling for both in spellings.values() for spelling in both}
    found = defaultdict(list)
    for length in {len(spelling) for spelling in wanted if 0 < len(spelling) <= _MOST_TARGET_TOKENS}:
        for first, run in enumerate(zip(*(plain[at:] for at in range(length)), strict=False)):
            if run in wanted:
                found[run].append((first, first + length))
    return {
        word: sorted(place for spelling in both for place in found[spelling])
        for word, both in spellings.items()
    }
