"""The results of lookups in WordNet's words and graph."""

from collections.abc import Iterator

from msgspec import Struct

from wsd_service.types.lexical import Sense, Synset


class Senses(Struct):
    """The senses of one word, likeliest first."""

    senses: list[Sense]


class SensesBatch(Struct):
    """One result for each word, in order."""

    results: list[Senses]


class Words(Struct):
    """Lemmas in lower case, best first."""

    words: list[str]


class SynsetDetail(Synset, frozen=True):
    """A synset with its senses' keys, the ids it is related to, and each verb lemma's sentence frames."""

    keys: list[str]
    relations: dict[str, list[str]]
    frames: dict[str, list[str]]


class WordLink(Struct, frozen=True):
    """The two lemmas between which a relation such as antonymy holds."""

    source: str
    target: str


class RelatedSynset(Synset, frozen=True):
    """A synset `depth` links away. `instance` says that the last of them is an instance link."""

    depth: int
    instance: bool
    links: tuple[WordLink, ...]


class SynsetPage(Struct):
    """Some of `total` synsets, nearest first. In Python it also reads as a sequence of them."""

    total: int
    synsets: list[RelatedSynset]

    def __iter__(self) -> Iterator[RelatedSynset]:
        return iter(self.synsets)

    def __len__(self) -> int:
        return len(self.synsets)

    def __getitem__(self, index: int) -> RelatedSynset:
        return self.synsets[index]


class WordPage(Struct):
    """Some of `total` words, in alphabetical order. In Python it also reads as a sequence of them."""

    total: int
    words: list[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, index: int) -> str:
        return self.words[index]


class Paths(Struct):
    """Every chain of hypernyms that ends in a synset, each with its root first."""

    paths: list[list[Synset]]


class Synsets(Struct):
    """Synsets in WordNet's order."""

    synsets: list[Synset]
