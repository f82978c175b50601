"""The manual is true: its `python` and `bash` blocks run, their JSON answers hold, and its links resolve.

The blocks of one page run in order in one scratch folder, and share their variables.
Fence what must not run as `sh`.
"""

import json
import os
import re
import subprocess
import sys
import textwrap
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import pytest

from wsd_service.client import Client

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
FENCE = re.compile(r"^( *)```(\w*)[^\n]*\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
DEFAULT_SERVER = re.compile(r"(127\.0\.0\.1|localhost):8000\b")

# A failure anywhere in a pipe counts, so `head` must not break the pipe, and an HTTP error must fail curl.
SHELL = """
set -aeo pipefail
head() { command head "$@" && cat >/dev/null; }
curl() { command curl --no-progress-meter $CURL_OPTIONS "$@"; }
[ ! -f "$STATE" ] || source "$STATE"
CURL_OPTIONS=$1
eval "$2"
{ export -p; printf 'cd %q\\n' "$PWD"; } >"$STATE"
"""


class Block(NamedTuple):
    language: str
    code: str
    line: int
    answer: object  # the JSON shown right below it, if any


def blocks(page):
    text = page.read_text(encoding="utf-8")
    fences = list(FENCE.finditer(text))
    for fence, following in zip(fences, [*fences[1:], None], strict=False):
        adjacent = following and following[2] == "json" and not text[fence.end() : following.start()].strip()
        if fence[2] in ("python", "bash"):
            line = text.count("\n", 0, fence.start()) + 1
            yield Block(fence[2], textwrap.dedent(fence[3]), line, parsed(following[3]) if adjacent else None)


def parsed(text):
    try:
        return json.loads(text)
    except ValueError:
        return None


def abridges(shown, actual):
    """Whether `shown` is `actual` with things left out. Fractions are rounded, and move with every model."""
    match shown, actual:
        case dict(), dict():
            return all(key in actual and abridges(value, actual[key]) for key, value in shown.items())
        case list(), list():
            rest = iter(actual)
            return all(any(abridges(item, other) for other in rest) for item in shown)
        case float(), float() | int():
            return True
        case str(), _ if shown.endswith(("…", "...")):
            return str(actual).startswith(shown.rstrip("…. "))
    return shown == actual


def run_bash(block, code, place, state):
    shows_error = isinstance(block.answer, dict) and {"status", "code"} <= block.answer.keys()
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        ["bash", "-c", SHELL, place, "" if shows_error else "--fail-with-body", code],
        env=os.environ | {"PATH": path, "STATE": str(state)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == 0, f"{place}\n{code}\n{result.stdout[-1000:]}\n{result.stderr[-2000:]}"
    actual = parsed(result.stdout)
    if block.answer is not None and actual is not None:
        assert abridges(block.answer, actual), f"{place} shows another answer than\n{result.stdout[:3000]}"


@pytest.mark.parametrize("page", [page for page in PAGES if any(blocks(page))], ids=lambda page: page.name)
def test_examples_run(page, server_url, tmp_path, monkeypatch):
    if page.name == "presuppositions.md" and find_spec("spacy") is None:
        pytest.skip("the pragmatics extra is not installed")
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(Client.__init__, "__defaults__", (server_url,))
    host = urlsplit(server_url).netloc
    variables = {"__name__": "__main__"}
    for block in blocks(page):
        place = f"{page.relative_to(ROOT)}:{block.line}"
        code = DEFAULT_SERVER.sub(host, block.code)
        others = set(re.findall(r"\b(?:https?|tcp)://([^/\s'\"]+)", code)) - {host}
        assert not others, f"{place} names another server than 127.0.0.1:8000; fence it as sh"
        if block.language == "bash":
            run_bash(block, code, place, tmp_path / "state")
        else:
            # The padding makes a traceback point at the page's own line.
            exec(compile("\n" * block.line + code, page, "exec"), variables)


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.strip().lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    broken = []
    for link in re.findall(r"""(?:\]\(|\b(?:src|href)=")([^)"\s]+)""", text):
        parts = urlsplit(link)
        target = page.parent / unquote(parts.path) if parts.path else page
        if parts.scheme:
            continue
        if not target.exists() or (
            parts.fragment and target.suffix == ".md" and parts.fragment not in anchors(target)
        ):
            broken.append(link)
    assert broken == []


@pytest.mark.parametrize(
    ("shown", "holds"),
    [
        ({"words": [{"text": "river"}]}, True),
        ({"words": [{"text": "ba…", "confidence": 0.9}, {"text": "river"}]}, True),
        ({"words": [{"text": "river"}, {"text": "bank"}]}, False),
        ({"words": [{"text": "bank", "start": 1}]}, False),
        ({"method": "lesk"}, False),
    ],
)
def test_a_shown_answer_may_leave_things_out_but_not_change_them(shown, holds):
    actual = {"words": [{"text": "bank", "start": 0, "confidence": 0.8731}, {"text": "river", "start": 9}]}
    assert abridges(shown, actual) is holds
