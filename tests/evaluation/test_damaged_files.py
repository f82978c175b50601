import pytest
from hypothesis import given
from hypothesis import strategies as st

from wsd_service import WSDError
from wsd_service.evaluation import summary
from wsd_service.files import TextFile

JOBS = {
    "sentences.csv": lambda wsd, file, _: summary.of_report(wsd.evaluate(file, ["mfs"], raw=True)),
    "sentences.jsonl": lambda wsd, file, _: summary.of_report(wsd.evaluate(file, ["mfs"])),
    "tiny.data.xml": lambda wsd, file, folder: summary.of_report(
        wsd.evaluate(file, ["mfs"], gold=folder / "tiny.gold.key.txt")
    ),
    "tiny.gold.key.txt": lambda wsd, file, folder: wsd.evaluate(
        folder / "tiny.data.xml", ["mfs"], gold=file, raw=True
    ),
    "tiny.system.key": lambda wsd, file, _: summary.of_senses(wsd.score_senses(file, file), "a", "b"),
    "labels.csv": lambda wsd, file, _: summary.of_labels(wsd.score_labels(file)),
    "story.key.conll": lambda wsd, file, _: summary.of_coref(wsd.score_coref(file, file)),
}
edits = st.tuples(
    st.integers(0, 900), st.integers(0, 12), st.text(' \t\r\n,;"%#()<>_0a\0\u200b²', max_size=3)
)


@pytest.mark.parametrize("name", JOBS)
@given(changes=st.lists(edits, min_size=1, max_size=3))
def test_a_damaged_file_gives_a_result_or_an_error_that_names_it(facade, samples, name, changes):
    text = (samples / name).read_text(encoding="utf-8")
    for place, removed, added in changes:
        place %= len(text)
        text = text[:place] + added + text[place + removed :]
    try:
        result = JOBS[name](facade, TextFile(name, text), samples)
    except WSDError as error:
        assert name in str(error)
    else:
        assert result.signature.startswith("data:")
