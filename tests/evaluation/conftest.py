from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parents[2] / "data" / "samples"


@pytest.fixture(scope="session")
def problems_of():
    """A result's problems as {kind: [lines]}."""
    return lambda result: {each.kind: [place.line for place in each.occurrences] for each in result.problems}


@pytest.fixture(
    params=[
        lambda text, _: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text, separator: text.replace(separator, "\t"),
        lambda text, separator: text.replace(separator, ";").replace("\n", "\n;;\n"),
        lambda text, _: "Results, second run\n\n" + text.replace("\n", "\n\n"),
    ],
    ids=["bom-crlf", "tabs", "semicolons", "title-and-blank-rows"],
)
def resave(request, tmp_path):
    """A copy of a file, saved another way."""

    def save(path, separator):
        copy = tmp_path / path.name
        copy.write_bytes(request.param(path.read_text(encoding="utf-8"), separator).encode())
        return copy

    return save
