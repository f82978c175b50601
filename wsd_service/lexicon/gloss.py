"""Splitting a gloss into its definition and examples."""

import re

# A quotation mark opens the examples when it follows a separator, outside brackets. So does a clause
# whose opening mark was forgotten.
_EXAMPLES_START = re.compile(r'(?:[;:,.)]|\be\.g\.,?)\s*"(?![^(]*\)[^"]*(?:;|$))|;(?=[^";(]*"\s*(?:;|$))')
_QUOTED = re.compile(r'"([^"]*)"')


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """The definition and the examples, without quotation marks or the credits that follow some."""
    start = _EXAMPLES_START.search(gloss)
    cut = start.start() + (gloss[start.start()] == ")") if start else len(gloss)
    definition, rest = gloss[:cut], gloss[cut:]
    if rest.count('"') % 2:
        examples = [part.strip(' ":') for part in rest.split(";") if '"' in part]
    else:
        examples = _QUOTED.findall(rest)
    return definition.replace('"', "").strip("; "), [
        text for example in examples if (text := example.strip())
    ]
