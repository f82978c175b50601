from importlib.util import find_spec

import pytest


@pytest.fixture(autouse=True)
def _needs_spacy():
    if find_spec("spacy") is None:
        pytest.skip("the pragmatics extra is not installed")


@pytest.fixture
def only(facade):
    """The one presupposition of a type that a text has."""

    def find(text, kind, context=None):
        [found] = [item for item in facade.presuppositions(text, context) if item.type == kind]
        return found

    return find
