import pytest

from wsd_service import Settings, resources
from wsd_service.corpora.glosses import read_glosses
from wsd_service.corpora.semcor import SemcorDocument, SemcorToken, read_semcor
from wsd_service.text.reading import FIRST, LATER, OTHER, PROPER
from wsd_service.training.neural.running_text import count_senses, semcor_text
from wsd_service.training.neural.texts import NAME


def test_about_a_twentieth_of_semcor_is_held_out():
    folder = resources.corpus("semcor", Settings.load())
    heldout, train = (
        {document.id for document in read_semcor(folder, split)} for split in ("heldout", "train")
    )
    assert (len(heldout), len(train), heldout & train) == (18, 334, set())


def test_a_semcor_sentence_labels_names_function_words_and_split_verbs(lexicon):
    tokens = [
        SemcorToken(("Ada", "Quill"), "NNP", None, (), "person", False),
        SemcorToken(("looked",), "VB", "look_up", ("look_up%2:32:00::",), None, False),
        SemcorToken(("it",), "PRP", None, (), None, True),
        SemcorToken(("up",), "RB", None, (), None, True),
    ]
    document = SemcorDocument("own", False, [tokens])
    (sentence,) = semcor_text(lexicon, document, count_senses(lexicon, [document])).sentences
    assert sentence.names[:2] == [NAME, NAME]
    assert (sentence.classes[0], sentence.classes[3]) == (1 << PROPER, 1 << OTHER)
    assert (sentence.links[2], sentence.links[4]) == (1 << FIRST, 1 << LATER)
    (mention,) = sentence.mentions
    assert mention.words == (2, 4)
    assert mention.prior[0] == pytest.approx(0), "a document's own tags must not count in its prior"


def test_every_tag_of_the_gloss_corpus_has_its_words(shared_data):
    glosses = list(read_glosses(shared_data / "gloss-corpus/adv.xml.gz"))
    tags = [(gloss, tag) for gloss in glosses for tag in gloss.tags]
    assert sum(gloss.is_definition for gloss in glosses) == 3621
    assert any(len(tag.words) > 1 for _, tag in tags)
    assert all(tag.keys and max(tag.words) < len(gloss.words) for gloss, tag in tags)
