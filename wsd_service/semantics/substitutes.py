"""The words that WordNet relates to a sense in context, most usual first."""

from collections.abc import Iterable

from wsd_service.disambiguation.analysis import Judgement
from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.errors import InvalidInputError
from wsd_service.lexicon import Lexicon
from wsd_service.lexicon.graph import follow
from wsd_service.semantics.slot import Slot
from wsd_service.text.passage import Passage
from wsd_service.text.sources import passage_from
from wsd_service.types.documents import Source, Target
from wsd_service.types.semantics import Substitute, Substitutes


def find_substitutes(
    lexicon: Lexicon, pipeline: Pipeline, text: str, target: Target, limit: int
) -> Substitutes:
    passage, word = _judge(pipeline, text, target)
    if not word.senses:
        return Substitutes(word.start, word.end, None, 0.0, [], [], [], [], word.reason)
    sense = word.senses[0]
    synset = lexicon.sense_synset[sense]
    slot = Slot(lexicon, passage, word)

    def fill(*tiers: Iterable[int]) -> list[Substitute]:
        spellings = (
            lexicon.sense_spellings(s)[0] for tier in tiers for s in _most_usual_first(lexicon, tier)
        )
        own = lexicon.sense(sense).lemma
        lemmas = [lemma for lemma in dict.fromkeys(spellings) if lemma.lower() != own]
        return [Substitute(lemma, slot.fill(lemma)) for lemma in lemmas[:limit]]

    def related(relation: str) -> list[int]:
        steps = follow(lexicon, synset, relation, depth=1)
        return [member for step in steps for member in lexicon.synset_senses(step.synset)]

    return Substitutes(
        word.start,
        word.end,
        lexicon.sense(sense),
        round(word.probabilities[0], 6),
        synonyms=fill(lexicon.synset_senses(synset)),
        hypernyms=fill(related("hypernym") + related("instance_hypernym")),
        hyponyms=fill(related("hyponym")),
        antonyms=fill(lexicon.related_senses(sense, "antonym"), related("antonym")),
    )


def _judge(pipeline: Pipeline, text: str, target: Target) -> tuple[Passage, Judgement]:
    """The target's first occurrence. A verb brings its particle: "looked" in "looked it up" is look up."""
    try:
        passage = passage_from(Source(text=text, targets=[target]))
    except InvalidInputError as error:
        raise InvalidInputError(str(error).replace("targets[0]", "target", 1), error.code) from None
    span = (passage.targets or [])[0]
    passage.targets = None
    for word in pipeline.analyse([passage])[0].judgements:
        covers = word.first == span.first and (
            word.stop == span.stop or (word.pos == "v" and word.stop > span.stop)
        )
        if covers and word.senses and span.pos in (None, word.pos) and span.lemma in (None, word.lemma):
            return passage, word
    passage.targets = [span]
    return passage, pipeline.analyse([passage])[0].judgements[0]


def _most_usual_first(lexicon: Lexicon, senses: Iterable[int]) -> list[int]:
    """By the count of the word in that sense; then a synset's first lemmas, and a word's first senses."""

    def unusualness(sense: int) -> tuple[int, int, int]:
        place = list(lexicon.synset_senses(lexicon.sense_synset[sense])).index(sense)
        return (
            -lexicon.sense_count[sense],
            place,
            sense - lexicon.entry_senses(lexicon.sense_entry[sense]).start,
        )

    return sorted(senses, key=unusualness)
