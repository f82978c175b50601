"""Words, synsets and the graph between them."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import asdict

from wsd_service.errors import InvalidInputError
from wsd_service.lexicon import RELATIONS, Lexicon, graph, parse_pos
from wsd_service.lexicon.relations import DOWN, INDIRECT_ANTONYM, UP, parse_relation
from wsd_service.lexicon.search import WordSearch
from wsd_service.operations import lookups as routes
from wsd_service.service.parts import Parts, handles, part
from wsd_service.types.lexical import Pos, Sense, Synset
from wsd_service.types.lookups import (
    Paths,
    RelatedSynset,
    Senses,
    SensesBatch,
    SynsetDetail,
    SynsetPage,
    Synsets,
    WordLink,
    WordPage,
    Words,
)

if TYPE_CHECKING:
    from wsd_service.lexicon.taxonomy import Taxonomy


@part
def lexicon(parts: Parts) -> Lexicon:
    return Lexicon.open(parts.settings)


@part
def word_search(parts: Parts) -> WordSearch:
    return WordSearch(lexicon(parts))


@part
def taxonomy(parts: Parts) -> "Taxonomy":
    from wsd_service.lexicon.taxonomy import Taxonomy

    return Taxonomy(lexicon(parts))


def prepare(parts: Parts) -> None:
    Lexicon.open(parts.settings, verify=True)


def warm(parts: Parts) -> None:
    lexicon(parts).entries("warming")
    taxonomy(parts)


def optional_pos(text: str | None) -> Pos | None:
    """A form's empty field means any part of speech."""
    return parse_pos(text) if text else None


@handles(routes.SENSES)
def senses(parts: Parts, request: routes.WordRequest) -> Senses:
    return _senses(lexicon(parts), request)


@handles(routes.SENSES_BATCH)
def senses_batch(parts: Parts, request: routes.WordsRequest) -> SensesBatch:
    wordnet = lexicon(parts)
    results: list[Senses] = []
    try:
        results.extend(_senses(wordnet, item) for item in request.words)
    except InvalidInputError as error:
        raise InvalidInputError(f"words[{len(results)}].{error}", error.code) from None
    return SensesBatch(results)


@handles(routes.MFS)
def mfs(parts: Parts, request: routes.WordRequest) -> Sense:
    wordnet, pos = lexicon(parts), optional_pos(request.pos)
    if entries := wordnet.entries(request.word, pos, exact=request.exact):
        return wordnet.sense(wordnet.entry_senses(entries[0])[0])
    raise word_search(parts).not_found(request.word, pos)


@handles(routes.SEARCH)
def search(parts: Parts, request: routes.SearchRequest) -> Words:
    return Words(word_search(parts).starting_with(request.prefix, request.limit))


@handles(routes.SUGGEST)
def suggest(parts: Parts, request: routes.SuggestRequest) -> Words:
    return Words(word_search(parts).near(request.word, request.limit))


@handles(routes.SYNSET)
def synset(parts: Parts, request: routes.SynsetRequest) -> SynsetDetail:
    wordnet = lexicon(parts)
    number = wordnet.synset_by_id(request.id)
    members = wordnet.synset_senses(number)
    targets = {relation: wordnet.related(number, relation) for relation in RELATIONS}
    targets[INDIRECT_ANTONYM] = [step.synset for step in graph.indirect_antonyms(wordnet, number)]
    frames = {
        wordnet.sense_lemma(sense): found for sense in members if (found := wordnet.sense_frames(sense))
    }
    return SynsetDetail(
        **asdict(wordnet.synset(number)),
        keys=[wordnet.sense_key(sense) for sense in members],
        relations={name: list(map(wordnet.synset_id, found)) for name, found in targets.items() if found},
        frames=frames,
    )


@handles(routes.HYPERNYMS)
def hypernyms(parts: Parts, request: routes.ClosureRequest) -> SynsetPage:
    return _closure(lexicon(parts), request, UP)


@handles(routes.HYPONYMS)
def hyponyms(parts: Parts, request: routes.ClosureRequest) -> SynsetPage:
    wordnet = lexicon(parts)
    if request.depth == 1:
        return _closure(wordnet, request, DOWN)
    below = taxonomy(parts).below(
        wordnet.synset_by_id(request.id), _depth(request), instances=request.instances
    )
    rows = zip(*(column[_page(request)].tolist() for column in below), strict=True)
    return SynsetPage(
        len(below.synsets),
        [_reached(wordnet.read_synset(n), depth, instance, ()) for n, depth, instance in rows],
    )


@handles(routes.RELATED)
def related(parts: Parts, request: routes.RelatedRequest) -> SynsetPage:
    wordnet, relation = lexicon(parts), parse_relation(request.relation)
    start, sense = wordnet.synset_by_id(request.id), wordnet.sense_by_key(request.id)
    return _steps_page(
        wordnet, graph.follow(wordnet, start, relation, _depth(request), sense), request, sense
    )


@handles(routes.PATHS)
def paths(parts: Parts, request: routes.SynsetRequest) -> Paths:
    wordnet = lexicon(parts)
    found = graph.paths(wordnet, wordnet.synset_by_id(request.id))
    return Paths([list(map(wordnet.synset, path)) for path in found])


@handles(routes.WORDS)
def words(parts: Parts, request: routes.WordListRequest) -> WordPage:
    wordnet = lexicon(parts)
    top = wordnet.synset_by_id(request.id)
    numbers = taxonomy(parts).words_below(top, mfs_only=request.mfs_only, instances=request.instances)
    return WordPage(len(numbers), list(map(wordnet.word, numbers[_page(request)].tolist())))


@handles(routes.LOWEST_COMMON_HYPERNYMS)
def lowest_common_hypernyms(parts: Parts, request: routes.PairRequest) -> Synsets:
    wordnet = lexicon(parts)
    a, b = wordnet.synset_by_id(request.a), wordnet.synset_by_id(request.b)
    return Synsets(list(map(wordnet.synset, graph.lowest_common_hypernyms(wordnet, a, b))))


def _senses(wordnet: Lexicon, request: routes.WordRequest) -> Senses:
    entries = wordnet.entries(request.word, optional_pos(request.pos), exact=request.exact)
    return Senses([wordnet.sense(sense) for entry in entries for sense in wordnet.entry_senses(entry)])


def _depth(request: routes.ClosureRequest | routes.RelatedRequest) -> int | None:
    return None if request.depth == "all" else request.depth


def _page(request: routes.PageRequest) -> slice:
    return slice(request.offset, request.offset + request.limit)


def _reached(s: Synset, depth: int, instance: bool, links: tuple[WordLink, ...]) -> RelatedSynset:
    return RelatedSynset(
        s.id, s.name, s.pos, s.lemmas, s.definition, s.examples, s.supersense, depth, instance, links
    )


def _closure(wordnet: Lexicon, request: routes.ClosureRequest, relations: Sequence[str]) -> SynsetPage:
    start = wordnet.synset_by_id(request.id)
    steps = graph.walk(wordnet, start, relations if request.instances else relations[:1], _depth(request))
    return _steps_page(wordnet, steps, request)


def _steps_page(
    wordnet: Lexicon, steps: Sequence[graph.Step], request: routes.PageRequest, sense: int | None = None
) -> SynsetPage:
    def links(step: graph.Step) -> Iterable[WordLink]:
        for source, target in graph.sense_links(wordnet, step):
            if sense in (None, source) or step.depth > 1:
                yield WordLink(wordnet.sense_lemma(source), wordnet.sense_lemma(target))

    synsets = [
        _reached(
            wordnet.synset(step.synset),
            step.depth,
            step.relation.startswith("instance"),
            (*links(step),),
        )
        for step in steps[_page(request)]
    ]
    return SynsetPage(len(steps), synsets)
