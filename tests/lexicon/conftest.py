import pytest

from wsd_service import Settings, resources
from wsd_service.lexicon.reader import Reader


@pytest.fixture(scope="package")
def nltk_wordnet(tmp_path_factory):
    """NLTK's own reader, as the oracle."""
    wordnet = resources.corpus("wordnet", Settings.load())
    return Reader.from_copy(wordnet, tmp_path_factory.mktemp("nltk_data"))
