"""One module for each type of trigger. A rule looks at one word and finds a presupposition or nothing."""

from collections.abc import Callable

from wsd_service.pragmatics.claims import Finding
from wsd_service.pragmatics.knowledge import Knowledge
from wsd_service.pragmatics.rules.change_of_state import change_of_state, continuation
from wsd_service.pragmatics.rules.cleft import cleft, pseudo_cleft
from wsd_service.pragmatics.rules.comparison import comparison, contrast
from wsd_service.pragmatics.rules.definite import definite
from wsd_service.pragmatics.rules.factive import factive
from wsd_service.pragmatics.rules.implicative import implicative
from wsd_service.pragmatics.rules.iterative import addition, repeated_verb, repetition
from wsd_service.pragmatics.rules.numeric import numeric
from wsd_service.pragmatics.rules.question import question
from wsd_service.pragmatics.rules.temporal import temporal
from wsd_service.pragmatics.tree import Node

Rule = Callable[[Node, Knowledge], Finding | None]

# By the first two letters of the word's tag.
RULES: dict[str, tuple[Rule, ...]] = {
    "NN": (definite, factive, repetition),
    "VB": (implicative, factive, change_of_state, repeated_verb),
    "JJ": (factive, contrast),
    "RB": (repetition, addition, continuation, contrast, temporal),
    "RP": (contrast,),
    "IN": (temporal, comparison, contrast),
    "DT": (numeric,),
    "PD": (numeric,),
    "CC": (numeric,),
    "CD": (numeric,),
    "PR": (cleft,),
    "WP": (question, pseudo_cleft),
    "WD": (question,),
    "WR": (question, temporal),
}
