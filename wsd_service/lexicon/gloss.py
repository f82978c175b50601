"""Splitting a gloss into its definition and examples."""

import re

# Quotations that belong to the definition: (e.g., "he said"), as in "on the job", "lang syne" is Scottish.
_MENTION = re.compile(
    r'(?:\([^()"]*|\b(?:as in|as in e\.g\.|phrase|expression) )"[^"]*"(?:[^()";]*"[^";]*"(?=\)))?'
    r'|(?<=; )"[^";]*"(?= (?:is|means) )'
)
# The first quotation, or a clause whose opening mark was forgotten.
_EXAMPLES_START = re.compile(r'(?:e\.g\.,? *)?(?<![a-z])"|;[^";]*[a-z]"')
# Notes on the word, as against credits, that follow the examples.
_NOTE = re.compile(r'\((?:`[^()"]*|\d{4}-\d{4})\)(?=(?:[^"]*"[^"]*")*[^"]*$)')
_QUOTED = re.compile(r'"([^"]*)"')


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples, without quotation marks or the credits that follow some."""
    gloss = _MENTION.sub(_unquote, gloss)
    start = _EXAMPLES_START.search(gloss)
    if not start:
        return _tidy(gloss), []
    definition, rest = gloss[: start.start()], gloss[start.start() :]
    if rest.count('"') % 2:
        examples = [clause.strip(' ":') for clause in rest.split(";") if '"' in clause]
    else:
        examples = _QUOTED.findall(rest)
    examples = [text for example in examples if (text := example.strip())]
    return " ".join((_tidy(definition), *_NOTE.findall(rest))), examples


def _unquote(mention: re.Match[str]) -> str:
    inside_example = mention.string.count('"', 0, mention.start()) % 2
    return mention[0] if inside_example else mention[0].replace('"', "")


def _tidy(definition: str) -> str:
    return re.sub(r";[; ]*;", ";", definition.replace('"', "")).strip(";:, ")
