"""Tokens and sentences in the manner of the English Web Treebank, with exact offsets and in linear time."""

from collections.abc import Sequence

import regex

from wsd_service.text.passage import Passage

_ABBREVIATIONS = (
    "mr|mrs|ms|messrs|dr|prof|rev|hon|st|mt|ft|jr|sr|gen|gov|sen|rep|pres|capt|col|lt|sgt|maj|adm|inc|corp|ltd"
    "|co|bros|dept|univ|ave|blvd|rd|vs|etc|approx|cf|vol|jan|feb|aug|sept|oct|nov|dec|calif|fla|ph\\.d"
)
_PREFIXES = "e|x|re|co|un|de|ex|non|pre|pro|mid|sub|neo|anti|post|semi|multi|inter|ultra"
_ALNUM = r"[\p{L}\p{N}\p{M}]"
_END = rf"(?!{_ALNUM})"
_CLITIC = rf"['’](?i:s|re|ve|ll|d|m){_END}"
_NOT = rf"(?i:n['’]t){_END}"
_NO_APOSTROPHE = "do|does|did|is|are|was|were|has|have|had|could|would|should|ca|ai"
_UNMARKED = rf"(?i:(?:{_NO_APOSTROPHE})(?=nt\b)|can(?=not\b)|(?:gon|wan)(?=na\b)|got(?=ta\b)|i(?=(?:m|ve)\b))"

# Each look-ahead is bounded, or stays within the token that is then taken: that keeps the time linear.
_KINDS = (
    r"[A-Za-z][a-z]*+(?<!nt|not|nna|tta|\b[Ii]m|\b[Ii]ve)(?=,? )",  # most words: a short cut
    r"(?<!\S)\S{1000,}+",  # data, not prose: as thousands of tokens it would keep a model busy
    r"(?i:https?://|ftp://|www\.)[^\s<>\"]*[^\s<>\".,;:!?'’”)\]]",
    r"[A-Za-z0-9][\w.+-]{0,63}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+)*+",
    rf"(?:[A-Za-z0-9-]{{1,40}}+\.){{1,3}}(?:com|org|net|edu|gov|io|pdf|docx?|txt|html?|jpg|png){_END}"
    r"(?:/[\w/-]*+)?",
    rf"(?<!{_ALNUM})[@#]\p{{L}}\w*+",
    rf"(?i:{_ABBREVIATIONS})\.(?!\.)",
    rf"(?:[A-Za-z]\.){{2,6}}|[A-Za-z](?:\.[A-Za-z]){{1,5}}{_END}|[A-HJ-Z]\.(?= \p{{Lu}})",
    rf"\p{{N}}++(?:[.,:/]\p{{N}}++)++{_ALNUM}*+",
    rf"(?<={_ALNUM}|\.){_CLITIC}|{_NOT}|{_UNMARKED}",
    rf"{_ALNUM}+?(?={_NOT})",
    rf"(?:(?i:{_PREFIXES})-)?{_ALNUM}++(?:(?!{_CLITIC})['’_&\u00ad]{_ALNUM}++)*+",
    rf"(?:[:;=]-?[()DPp]|<3){_END}",
    r"[.!?…]++|-++|\*++|=++|_++|''|``",
    r"\p{RI}{2}|[^\s\p{Cc}\p{Cf}](?:[\p{M}\p{EMod}\U000e0020-\U000e007f]|\u200d\p{ExtPict})*+",
)
_TOKEN = regex.compile(f"(?! )(?:{'|'.join(_KINDS)})")
_STOPS = frozenset(".!?…")
_CLOSERS = frozenset(("'", '"', "''", "’", "”", ")", "]", "»"))
_FINAL_ABBREVIATION = regex.compile(r"(?i:etc|inc|corp|ltd|co|jr|[ap]\.m|u\.s|u\.k|d\.c)\.")
_OPENERS = frozenset(("The", "It", "He", "She", "They", "We", "I", "This", "But", "In", "A", "You", "There"))
_HEADING_LENGTH = 50  # a shorter line was ended by its writer, not wrapped by an editor


def tokenize(text: str) -> Passage:
    """Split clitics and most hyphens; keep each URL, e-mail address, number and emoji whole."""
    spans = [match.span() for match in _TOKEN.finditer(text)]
    return passage_of(text, spans)


def passage_of(text: str, spans: Sequence[tuple[int, int]]) -> Passage:
    """The passage whose tokens lie at `spans`, divided into sentences."""
    words = [text[start:end] for start, end in spans]
    passage = Passage(text, words, [start for start, _ in spans], [end for _, end in spans], [0])
    if words:
        passage.sentences = [0, *sorted({*_after_stops(passage), *_after_lines(passage)}), len(words)]
    return passage


def _after_stops(passage: Passage) -> list[int]:
    words, firsts = passage.words, []
    for index in [index for index, word in enumerate(words[:-1]) if word[-1] in _STOPS]:
        following = index + 1
        if words[index][0] not in _STOPS:
            if words[following] in _OPENERS and _FINAL_ABBREVIATION.fullmatch(words[index]):
                firsts.append(following)
            continue
        while (
            following < len(words)
            and words[following] in _CLOSERS
            and passage.starts[following] == passage.ends[following - 1]
        ):
            following += 1
        if following < len(words) and words[following] not in (",", ";"):
            trails_off = following > index + 1 or words[index] in ("...", "…")
            if not (trails_off and words[following][0].islower()):
                firsts.append(following)
    return firsts


def _after_lines(passage: Passage) -> list[int]:
    text, firsts, line_start = passage.text, [], 0
    if "\n" in text:
        for index, (end, start) in enumerate(zip(passage.ends, passage.starts[1:], strict=False), 1):
            if breaks := text.count("\n", end, start):
                if breaks > 1 or (end - line_start < _HEADING_LENGTH and not text[start].islower()):
                    firsts.append(index)
                line_start = start
    return firsts
