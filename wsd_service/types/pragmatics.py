"""What a text takes for granted."""

from typing import Literal

from msgspec import Struct

TriggerType = Literal[
    "definite",
    "implicative",
    "iterative",
    "temporal",
    "comparison",
    "factive",
    "change_of_state",
    "cleft",
    "question",
    "numeric",
]


class Trigger(Struct, gc=False):
    """The words that carry a presupposition: `text` is the source from `start` to `end`."""

    text: str
    start: int
    end: int


class Presupposition(Struct, omit_defaults=True, gc=False):
    """One assumption. `reason` says why it holds or is cancelled.

    `entails` is what an implicative verb commits the speaker to, where the sentence settles that.
    """

    type: TriggerType
    trigger: Trigger
    statement: str
    status: Literal["holds", "cancelled"]
    reason: str
    entails: str | None = None


class Presuppositions(Struct):
    presuppositions: list[Presupposition]
