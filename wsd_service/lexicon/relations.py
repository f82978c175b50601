"""The names of WordNet's relations."""

from wsd_service.errors import InvalidInputError

# The pointer symbols of WordNet's data files.
POINTERS = {
    "@": "hypernym",
    "@i": "instance_hypernym",
    "~": "hyponym",
    "~i": "instance_hyponym",
    "%p": "part_meronym",
    "#p": "part_holonym",
    "%m": "member_meronym",
    "#m": "member_holonym",
    "%s": "substance_meronym",
    "#s": "substance_holonym",
    "!": "antonym",
    "&": "similar_to",
    "+": "derivation",
    "\\": "pertainym",
    "<": "participle",
    "=": "attribute",
    "*": "entailment",
    ">": "cause",
    "^": "also_see",
    "$": "verb_group",
    ";c": "topic_domain",
    "-c": "topic_member",
    ";r": "region_domain",
    "-r": "region_member",
    ";u": "usage_domain",
    "-u": "usage_member",
}
RELATIONS = tuple(POINTERS.values())
# The taxonomy: plain links, then instance links.
UP = ("hypernym", "instance_hypernym")
DOWN = ("hyponym", "instance_hyponym")

_PAIRS = (
    ("hypernym", "hyponym"),
    ("instance_hypernym", "instance_hyponym"),
    ("part_meronym", "part_holonym"),
    ("member_meronym", "member_holonym"),
    ("substance_meronym", "substance_holonym"),
    ("topic_domain", "topic_member"),
    ("region_domain", "region_member"),
    ("usage_domain", "usage_member"),
    ("antonym", "antonym"),
    ("similar_to", "similar_to"),
    ("derivation", "derivation"),
    ("attribute", "attribute"),
    ("verb_group", "verb_group"),
)
# Relations that hold both ways, although WordNet's files sometimes record only one.
INVERSES = dict(_PAIRS) | {second: first for first, second in _PAIRS}

INDIRECT_ANTONYM = "indirect_antonym"
# Names that stand for several relations at once.
GROUPS = {
    "meronym": ("part_meronym", "member_meronym", "substance_meronym"),
    "holonym": ("part_holonym", "member_holonym", "substance_holonym"),
    "domain": ("topic_domain", "region_domain", "usage_domain"),
}
RELATION_NAMES = (*RELATIONS, INDIRECT_ANTONYM, *GROUPS)
# Plain English, and NLTK's names where they differ.
_ALIASES = {
    "part": "part_meronym",
    "member": "member_meronym",
    "substance": "substance_meronym",
    "troponym": "hyponym",
    "similar": "similar_to",
    "derivationally_related_form": "derivation",
    "in_topic_domain": "topic_member",
    "in_region_domain": "region_member",
    "in_usage_domain": "usage_member",
}


def parse_relation(text: str) -> str:
    """The name in `RELATION_NAMES` for one in any case, singular or plural, with hyphens or spaces."""
    name = "_".join(text.lower().replace("-", " ").split()).removesuffix("s")
    name = _ALIASES.get(name, name)
    if name not in RELATION_NAMES:
        raise InvalidInputError(
            f"relation: unknown relation {text[:40]!r}; use one of {', '.join(RELATION_NAMES)}",
            "unknown_relation",
        )
    return name
