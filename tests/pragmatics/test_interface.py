import json
import subprocess
import sys
from typing import get_args

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.service import pragmatics as service
from wsd_service.types.pragmatics import TriggerType

TEXT = "🙂 John didn’t\r\nmanage to stop. His son cried."
WORDS = """the his Sue it both all three what who how than as unlike not n't 's if or before after again too
that to did was has stopped managed regret died smoking better son ( ) , ? . " back reopened still more"""


def test_result(wsd):
    managed, son = wsd.presuppositions(TEXT, ["John has no children."])
    assert (managed.statement, managed.entails) == ("John tried to stop.", "John did not stop.")
    assert TEXT[managed.trigger.start : managed.trigger.end] == "manage"
    assert (son.status, son.entails) == ("cancelled", None)


def test_bad_input_names_its_field(wsd):
    with pytest.raises(InvalidInputError, match="context"):
        wsd.presuppositions("Hello.", "not a list")
    with pytest.raises(InvalidInputError, match="method"):
        wsd.presuppositions("Hello.", method="guess")
    with pytest.raises(TooLargeError, match="200,000"):
        wsd.presuppositions("a" * 150_000, ["b" * 60_000])


def test_command(cli, facade):
    printed = json.loads(cli("presuppositions", "-", "--json", input=TEXT.replace("\r", "")).stdout)
    assert printed == {"presuppositions": msgspec.to_builtins(facade.presuppositions(TEXT.replace("\r", "")))}
    output = cli("presuppositions", "His son cried.", "--context", "He has no son.").stdout
    assert output.startswith("cancelled") and "The context denies this" in output


def test_without_the_extra_the_error_names_the_install_command():
    code = "import sys; sys.modules['spacy'] = None; from wsd_service.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", code, "presuppositions", "Hi."], capture_output=True, text=True
    )
    assert result.stderr.startswith("wsd: error:") and "WSD_EXTRAS=pragmatics" in result.stderr


def test_a_full_vocabulary_stops_growing(facade, monkeypatch):
    from wsd_service.pragmatics import parser  # needs the extra

    monkeypatch.setattr(parser, "_KEPT_WORDS", 0)
    assert facade.presuppositions("The zorblatt slept.")[0].statement == "There is a zorblatt."
    assert "zorblatt" not in service.parser(facade.parts)._nlp.vocab.strings


def test_an_endless_sentence_is_read_to_its_end(facade):
    text = "he knows that " * 400 + "both cats slept"
    assert facade.presuppositions(text)[-1].trigger.text == "both"


@settings(max_examples=300)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=14).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_exact_spans_and_whole_sentences(facade, text):
    found = facade.presuppositions(text, [text[::-1]])
    assert [item.trigger.start for item in found] == sorted(item.trigger.start for item in found)
    for item in found:
        assert item.type in get_args(TriggerType)
        assert text[item.trigger.start : item.trigger.end] == item.trigger.text != ""
        assert item.statement.endswith(".") and item.reason
