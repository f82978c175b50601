"""A parsed sentence as plain objects, with Penn Treebank tags and the labels of spaCy's English models."""

from collections.abc import Iterator
from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Node:
    """One token. `word` is in lower case with contractions spelled out; a root is its own `head`."""

    index: int
    text: str
    word: str
    lemma: str
    tag: str
    dep: str
    start: int
    end: int
    sentence: list["Node"] = field(repr=False)
    head: "Node" = field(init=False, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def is_verb(self) -> bool:
        return self.tag.startswith("VB")

    @property
    def is_noun(self) -> bool:
        return self.tag.startswith("NN")

    @property
    def is_name(self) -> bool:
        return self.tag.startswith("NNP")

    @property
    def is_punctuation(self) -> bool:
        return self.dep == "punct" or not (self.tag[0].isalpha() or self.tag == "$")

    def child(self, *deps: str) -> "Node | None":
        """The first child with one of these labels."""
        for child in self.children:
            if child.dep in deps:
                return child
        return None

    def dependents(self, *deps: str) -> list["Node"]:
        return [child for child in self.children if child.dep in deps]

    def neighbour(self, distance: int) -> "Node | None":
        at = self.index + distance
        return self.sentence[at] if 0 <= at < len(self.sentence) else None

    def word_at(self, distance: int) -> str:
        """The word so many places away, or "" outside the sentence."""
        node = self.neighbour(distance)
        return node.word if node else ""

    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.head is not node:
            node = node.head
            yield node

    def subtree(self, *without: "Node | None") -> list["Node"]:
        """This node and all below it in the order of the text, leaving out the branches `without`."""
        nodes = [self]
        for node in nodes:
            nodes.extend(child for child in node.children if child not in without)
        return sorted(nodes, key=lambda node: node.index)


Sentence = list[Node]
