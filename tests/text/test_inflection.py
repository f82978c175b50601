import subprocess
import sys

import pytest

from wsd_service.text.inflection import indefinite_article, inflect, may_be_uncountable


@pytest.mark.parametrize(
    ("lemma", "tag", "form"),
    [
        ("go", "VBD", "went"),
        ("go", "VB", "go"),
        ("be", "VBP", "are"),
        ("stop", "VBN", "stopped"),
        ("give up", "VBG", "giving up"),
        ("lip-sing", "VBN", "lip-sung"),
        ("blorify", "VBZ", "blorifies"),
        ("blorify", "VBD", "blorified"),
        ("blorgle", "VBG", "blorgling"),
        ("ice cream", "NNS", "ice creams"),
        ("attorney general", "NNS", "attorneys general"),
        ("mother-in-law", "NNS", "mothers-in-law"),
        ("Frenchman", "NNS", "Frenchmen"),
        ("CEO", "NNS", "CEOs"),
        ("good", "JJR", "better"),
        ("beautiful", "JJS", "most beautiful"),
        ("well off", "JJR", "more well off"),
    ],
)
def test_forms(lemma, tag, form):
    assert inflect(lemma, tag) == form


@pytest.mark.parametrize(
    "phrase",
    ["an hour", "a house", "a union", "an uninvited guest", "an umbrella", "a European", "a one-off",
     "an onerous task", "an MRI", "a UFO", "a NATO ally", "an X-ray", "an 8", "a user", "an Italian"],
)  # fmt: skip
def test_article(phrase):
    article, rest = phrase.split(" ", 1)
    assert indefinite_article(rest) == article


def test_uncountable_uses():
    assert may_be_uncountable("language") and not may_be_uncountable("idea")


def test_inflecting_does_not_import_spacy():
    code = "import sys, wsd_service.text.inflection as i; i.inflect('go', 'VBD'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "spacy" not in modules.split()
