"""The whole index beside NLTK's reader. They may differ only where NLTK is known to be wrong."""

import math
import random
import re
from collections import Counter

import pytest

from wsd_service import Settings, resources
from wsd_service.lexicon.relations import INVERSES, POINTERS

RESTRAIN, INHIBIT = "02422663-v", "02423762-v"


def id_of(synset):
    return f"{synset.offset():08}-{synset.pos()}"


def test_every_synset(lexicon, nltk_wordnet):
    totals, mended_glosses, added_links = Counter(), 0, Counter()
    for theirs in nltk_wordnet.all_synsets():
        number = lexicon.synset_by_id(id_of(theirs))
        ours = lexicon.read_synset(number)
        totals[ours.pos] += 1
        assert (ours.id, ours.name, ours.supersense) == (id_of(theirs), theirs.name(), theirs.lexname())
        assert ours.lemmas == [name.replace("_", " ") for name in theirs.lemma_names()]
        assert lexicon.synset_by_id(ours.name) == number
        assert lexicon.synset_id(number) == ours.id

        assert ours.definition
        assert not re.search(r'"|; *;|[;:]$', ours.definition), ours
        if (ours.definition, ours.examples) != (theirs.definition(), [e.strip() for e in theirs.examples()]):
            mended_glosses += 1
            assert theirs.definition().startswith(ours.definition[:8])

        senses = lexicon.synset_senses(number)
        assert {lexicon.sense_key(sense) for sense in senses} <= {lemma.key() for lemma in theirs.lemmas()}
        assert {lexicon.sense_lemma(sense) for sense in senses} == {name.lower() for name in ours.lemmas}

        stated = {symbol: {offset for _, offset in targets} for symbol, targets in theirs._pointers.items()}
        for (_, symbol), targets in theirs._lemma_pointers.items():
            stated.setdefault(symbol, set()).update(offset for _, offset, _ in targets)
        if ours.id == RESTRAIN:
            stated["~"].remove(int(INHIBIT[:8]))
        for symbol, relation in POINTERS.items():
            found = lexicon.related(number, relation)
            if found or stated.get(symbol):
                offsets = {int(lexicon.synset_id(target)[:8]) for target in found}
                assert offsets >= stated.get(symbol, set()), (ours.id, relation)
                added_links[relation] += len(offsets - stated.get(symbol, set()))

    assert totals == {"n": 82_115, "v": 13_767, "a": 18_156, "r": 3_621}
    assert 624 <= mended_glosses < 850
    # Only pointers that WordNet records one way are added.
    assert set(+added_links) <= {"hyponym", "antonym", "derivation"} <= set(INVERSES)
    assert added_links["hyponym"] == 1
    assert added_links.total() < 50


def test_every_sense_agrees_with_index_sense(lexicon):
    lines = (resources.corpus("wordnet", Settings.load()) / "index.sense").read_text().splitlines()
    senses = map(lexicon.sense, range(lexicon.sense_total))
    assert sorted(f"{s.key} {s.synset.id[:8]} {s.rank} {s.count}" for s in senses) == sorted(lines)
    entries = Counter(map(lexicon.entry_pos, range(lexicon.entry_total)))
    assert entries == {"n": 117_798, "v": 11_529, "a": 21_479, "r": 4_481}


def test_relations_between_senses_and_verb_frames(lexicon, nltk_wordnet):
    for number in random.Random(0).sample(range(lexicon.sense_total), 3_000):
        lemma = nltk_wordnet.lemma_from_key(lexicon.sense_key(number))
        for relation, theirs in (
            ("antonym", lemma.antonyms()),
            ("derivation", lemma.derivationally_related_forms()),
            ("pertainym", lemma.pertainyms()),
        ):
            ours = {
                (lexicon.sense_lemma(sense), lexicon.sense(sense).synset.id)
                for sense in lexicon.related_senses(number, relation)
            }
            assert ours >= {(t.name().lower().replace("_", " "), id_of(t.synset())) for t in theirs}
        frames = {
            frame.replace("----s", "----").replace("----", lemma.name())
            for frame in lexicon.sense_frames(number)
        }
        assert frames == set(lemma.frame_strings())


def sample_pairs(lexicon, pos):
    """Distant pairs, close pairs, and a synset with its own ancestors."""
    generator = random.Random(1)
    synsets = lexicon.synsets_of(pos)
    for _ in range(300):
        a = above = generator.choice(synsets)
        yield a, generator.choice(synsets)
        for _ in range(generator.randint(1, 3)):
            above = generator.choice([*lexicon.related(above, "hypernym")] or [above])
        yield a, above
        yield a, generator.choice([*lexicon.related(above, "hyponym")] or [above])


@pytest.fixture(scope="module")
def brown(tmp_path_factory):
    import nltk
    from nltk.corpus.reader.wordnet import WordNetICCorpusReader

    folder = tmp_path_factory.mktemp("wordnet_ic")
    counts = (resources.corpus("wordnet_ic", Settings.load()) / "ic-brown.dat").read_bytes()
    (folder / "ic-brown.dat").write_bytes(counts)
    (folder / "ic-brown.dat").chmod(0o600)
    nltk.data.path.append(str(folder))
    return WordNetICCorpusReader(str(folder), ["ic-brown.dat"]).ic("ic-brown.dat")


@pytest.mark.parametrize("pos", ["n", "v"])
@pytest.mark.parametrize("measure", ["path", "wup", "lch", "res", "lin", "jcn"])
def test_similarity_agrees_wherever_nltk_is_symmetric_and_finite(
    facade, lexicon, nltk_wordnet, brown, measure, pos
):
    pairs = [
        (lexicon.synset(a).name, lexicon.synset(b).name) for a, b in sample_pairs(lexicon, pos) if a != b
    ]
    extra = (brown,) if measure in ("res", "lin", "jcn") else ()
    compared = 0
    for pair, ours in zip(pairs, facade.similarity_many(pairs, measure), strict=True):
        a, b = map(nltk_wordnet.synset, pair)
        if extra and a.res_similarity(b, brown) > 1e100:
            continue
        one_way, other_way = (getattr(x, f"{measure}_similarity")(y, *extra) for x, y in ((a, b), (b, a)))
        if one_way < 1e100:
            compared += 1
            assert any(math.isclose(ours, theirs, abs_tol=1e-9) for theirs in (one_way, other_way)), pair
    assert compared > 600


def test_paths_and_lowest_common_hypernyms(facade, lexicon, nltk_wordnet):
    for pair in (*sample_pairs(lexicon, "n"), *sample_pairs(lexicon, "v")):
        a, b = (nltk_wordnet.synset(lexicon.synset(number).name) for number in pair)
        lowest = facade.lowest_common_hypernyms(a.name(), b.name())
        assert {synset.id for synset in lowest} == set(map(id_of, a.lowest_common_hypernyms(b)))
        paths = [[synset.id for synset in path] for path in facade.paths(b.name())]
        assert sorted(paths) == sorted(list(map(id_of, path)) for path in b.hypernym_paths())
