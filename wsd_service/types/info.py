"""What the service says about itself, and about a request that failed."""

from msgspec import Struct


class Limits(Struct, frozen=True):
    """The most that one request may hold."""

    max_body_bytes: int
    max_characters: int
    max_documents: int
    max_items: int


class Info(Struct, frozen=True):
    """Versions, the methods that can run here, and the limits."""

    version: str
    wordnet: str
    methods: list[str]
    default_method: str
    limits: Limits


class Problem(Struct, frozen=True, kw_only=True):
    """An RFC 9457 problem document. `code` is stable; `detail` names the cause."""

    type: str
    title: str
    status: int
    code: str
    detail: str
