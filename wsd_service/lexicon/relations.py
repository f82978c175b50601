"""The names of WordNet's relations."""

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
