"""Words, synsets and the graph between them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from wsd_service.errors import InvalidInputError
from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.lexical import Sense, Synset
from wsd_service.types.lookups import (
    Paths,
    Senses,
    SensesBatch,
    SynsetDetail,
    SynsetPage,
    Synsets,
    WordPage,
    Words,
)

# More than WordNet has of synsets or of words, so a page of this size holds everything.
EVERYTHING = 200_000
LONGEST_WORD = 1_000

Word = Annotated[
    str,
    Meta(max_length=LONGEST_WORD, description="As typed: inflected, multiword, any case.", examples=["bank"]),
]
Id = Annotated[
    str,
    Meta(
        min_length=1,
        max_length=LONGEST_WORD,
        description="02084071-n, n02084071, 2084071n, wn:02084071n, dog.n.01 or a sense key.",
        examples=["dog.n.01"],
    ),
]
PartOfSpeech = Annotated[str, Meta(description="n, v, a or r; also s, noun, NOUN, NN and so on.")]
Exact = Annotated[bool, Meta(description="This lemma only, no base forms.")]
Depth = Annotated[int, Meta(ge=1)] | Literal["all"]
Instances = Annotated[bool, Meta(description="Follow instance links, as from Einstein to physicist.")]
Few = Annotated[int, Meta(ge=1, le=1_000)]


class WordRequest(Request):
    word: Word
    pos: PartOfSpeech | None = None
    exact: Exact = False


class WordsRequest(Request):
    words: list[WordRequest]


class SearchRequest(Request):
    prefix: Annotated[str, Meta(max_length=LONGEST_WORD, examples=["ice c"])]
    limit: Few = 10


class SuggestRequest(Request):
    word: Word
    limit: Few = 5


class SynsetRequest(Request):
    id: Id


class PageRequest(SynsetRequest, kw_only=True):
    limit: Annotated[int, Meta(ge=0, le=EVERYTHING)] = 1_000
    offset: Annotated[int, Meta(ge=0)] = 0


class ClosureRequest(PageRequest):
    depth: Depth = 1
    instances: Instances = True


class RelatedRequest(PageRequest):
    relation: Annotated[
        str, Meta(description="An unknown name lists the valid ones.", examples=["part_meronym"])
    ]
    depth: Depth = 1


class WordListRequest(PageRequest):
    mfs_only: Annotated[bool, Meta(description="Keep a word only if its first sense lies below.")] = False
    instances: Instances = True


class PairRequest(Request):
    a: Id
    b: Id


_TOPIC = "lookups"
_SYNSET = "/v1/synsets/{id}"
SENSES = Operation(_TOPIC, "GET", "/v1/senses", WordRequest, Senses, "The senses of a word")
SENSES_BATCH = Operation(
    _TOPIC, "POST", "/v1/senses/batch", WordsRequest, SensesBatch, "The senses of many words"
)
MFS = Operation(_TOPIC, "GET", "/v1/mfs", WordRequest, Sense, "The most frequent sense of a word")
SEARCH = Operation(_TOPIC, "GET", "/v1/search", SearchRequest, Words, "Words by prefix, commonest first")
SUGGEST = Operation(
    _TOPIC, "GET", "/v1/suggest", SuggestRequest, Words, "Did you mean: words spelled nearly so"
)
SYNSET = Operation(_TOPIC, "GET", _SYNSET, SynsetRequest, SynsetDetail, "A synset with its relations")
HYPERNYMS = Operation(
    _TOPIC, "GET", f"{_SYNSET}/hypernyms", ClosureRequest, SynsetPage, "More general synsets"
)
HYPONYMS = Operation(
    _TOPIC, "GET", f"{_SYNSET}/hyponyms", ClosureRequest, SynsetPage, "More specific synsets"
)
RELATED = Operation(
    _TOPIC, "GET", f"{_SYNSET}/related", RelatedRequest, SynsetPage, "Synsets by any relation"
)
PATHS = Operation(_TOPIC, "GET", f"{_SYNSET}/paths", SynsetRequest, Paths, "Every path from a root")
WORDS = Operation(_TOPIC, "GET", f"{_SYNSET}/words", WordListRequest, WordPage, "The words below a synset")
LOWEST_COMMON_HYPERNYMS = Operation(
    _TOPIC, "GET", "/v1/lowest-common-hypernyms", PairRequest, Synsets, "The deepest synsets above two others"
)


class Lookups(Caller):
    """Words, synsets and the graph between them. These methods page only when asked to."""

    def senses(self, word: str, pos: str | None = None, *, exact: bool = False) -> list[Sense]:
        """The senses of `word` and its base forms, the commonest lemma first. Empty for an unknown word."""
        return self._call(SENSES, word=word, pos=pos, exact=exact).senses

    def senses_many(
        self, words: Iterable[str | Mapping[str, object]], pos: str | None = None
    ) -> list[list[Sense]]:
        """`senses` for each item: a word, or `{"word": ..., "pos": ...}`."""
        if isinstance(words, str):
            raise InvalidInputError("`words` must be a list of words, not one string")
        items = [
            {"pos": pos, **item} if isinstance(item, Mapping) else {"word": item, "pos": pos}
            for item in words
        ]
        return [result.senses for result in self._call(SENSES_BATCH, words=items).results]

    def mfs(self, word: str, pos: str | None = None, *, exact: bool = False) -> Sense:
        """WordNet's first sense of the commonest lemma and part of speech. Raises NotFoundError."""
        return self._call(MFS, word=word, pos=pos, exact=exact)

    def search(self, prefix: str, limit: int = 10) -> list[str]:
        """Words that begin with `prefix`, commonest first."""
        return self._call(SEARCH, prefix=prefix, limit=limit).words

    def suggest(self, word: str, limit: int = 5) -> list[str]:
        """Words that `word` may be a misspelling of, closest first."""
        return self._call(SUGGEST, word=word, limit=limit).words

    def synset(self, id: str) -> SynsetDetail:
        """The synset for any form of id. Raises NotFoundError."""
        return self._call(SYNSET, id=id)

    def hypernyms(
        self, id: str, depth: Depth = 1, *, instances: bool = True, limit: int = EVERYTHING, offset: int = 0
    ) -> SynsetPage:
        """The synsets up to `depth` links above, or "all" of them, nearest first."""
        return self._call(HYPERNYMS, id=id, depth=depth, instances=instances, limit=limit, offset=offset)

    def hyponyms(
        self, id: str, depth: Depth = 1, *, instances: bool = True, limit: int = EVERYTHING, offset: int = 0
    ) -> SynsetPage:
        """The synsets up to `depth` links below, or "all" of them, nearest first."""
        return self._call(HYPONYMS, id=id, depth=depth, instances=instances, limit=limit, offset=offset)

    def related(
        self, id: str, relation: str, depth: Depth = 1, *, limit: int = EVERYTHING, offset: int = 0
    ) -> SynsetPage:
        """The synsets reached by `relation`. With a sense key as `id`, other lemmas' links are left out."""
        return self._call(RELATED, id=id, relation=relation, depth=depth, limit=limit, offset=offset)

    def paths(self, id: str) -> list[list[Synset]]:
        """Every chain of hypernyms from a root down to the synset itself."""
        return self._call(PATHS, id=id).paths

    def words(
        self,
        id: str,
        *,
        mfs_only: bool = False,
        instances: bool = True,
        limit: int = EVERYTHING,
        offset: int = 0,
    ) -> WordPage:
        """The distinct words below a synset; with `mfs_only`, those whose first sense lies there."""
        return self._call(WORDS, id=id, mfs_only=mfs_only, instances=instances, limit=limit, offset=offset)

    def lowest_common_hypernyms(self, a: str, b: str) -> list[Synset]:
        """The deepest synsets that are above, or are, both `a` and `b`."""
        return self._call(LOWEST_COMMON_HYPERNYMS, a=a, b=b).synsets
