"""How the likely senses of two phrases are linked in WordNet."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from wsd_service.lexicon import Lexicon
from wsd_service.lexicon.relations import INVERSES, UP
from wsd_service.types.semantics import StepRelation

Path = tuple[tuple[str | None, int], ...]  # synsets, each with the relation that leads to it
_BACKWARDS = INVERSES | {"entailment": "entailed_by"}


class Relation(NamedTuple):
    name: StepRelation
    probability: float
    path: Path


UNRELATED = Relation("unrelated", 0.0, ())


class Taxonomy:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.person = [lexicon.synset_by_id("person.n.01")]
        self.thing = [lexicon.synset_by_id("entity.n.01")]
        self.above = lru_cache(1 << 12)(self._above)

    def relate(self, first: Mapping[int, float], second: Mapping[int, float]) -> Relation:
        """The likeliest relation between the two, with the path of its likeliest pair of senses."""
        found: dict[StepRelation, list[tuple[float, Path]]] = {}
        for one, one_chance in first.items():
            for other, other_chance in second.items():
                if link := self._link(one, other):
                    found.setdefault(link[0], []).append((one_chance * other_chance, link[1]))
        relations = [
            Relation(name, sum(chance for chance, _ in pairs), max(pairs, key=lambda pair: pair[0])[1])
            for name, pairs in found.items()
        ]
        return max(relations, key=lambda relation: relation.probability, default=UNRELATED)

    def _link(self, one: int, other: int) -> tuple[StepRelation, Path] | None:
        if one == other:
            return "synonym", ((None, one),)
        if other in self.above(one):
            return "hypernym", self.above(one)[other]
        if one in self.above(other):
            return "hyponym", _reversed(self.above(other)[one])
        for path in self._opposites(one):
            opposite = path[-1][1]
            if opposite == other or opposite in self._heads(other):
                return "antonym", (*path, *_reversed(self.above(other)[opposite])[1:])
        return None

    def _opposites(self, synset: int) -> Iterator[Path]:
        """An adjective is opposed to its antonym's near synonyms too: happy, unhappy, sad."""
        for own in (synset, *self._heads(synset)):
            for antonym in self._lexicon.related(own, "antonym"):
                path = (*self.above(synset)[own], ("antonym", antonym))
                yield path
                if self._lexicon.synset_pos(antonym) == "a":
                    yield from (
                        (*path, ("also_see", near)) for near in self._lexicon.related(antonym, "also_see")
                    )

    def _above(self, synset: int) -> dict[int, Path]:
        """All that a synset implies, itself included, each by a shortest path."""
        paths: dict[int, Path] = {synset: ((None, synset),)}
        queue = [synset]
        for current in queue:
            for relation, parent in self._parents(current):
                if parent not in paths:
                    paths[parent] = (*paths[current], (relation, parent))
                    queue.append(parent)
        return paths

    def _parents(self, synset: int) -> Iterator[tuple[str, int]]:
        for relation in (*UP, "entailment"):
            yield from ((relation, parent) for parent in self._lexicon.related(synset, relation))
        yield from (("similar_to", head) for head in self._heads(synset))

    def _heads(self, synset: int) -> Sequence[int]:
        """The head of a satellite adjective's cluster: large for huge."""
        return self._lexicon.related(synset, "similar_to") if self._lexicon.is_satellite(synset) else ()


def _reversed(path: Path) -> Path:
    relations = [None, *(_BACKWARDS[relation] for relation, _ in reversed(path) if relation)]
    return tuple(zip(relations, (synset for _, synset in reversed(path)), strict=True))
