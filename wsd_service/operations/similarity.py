"""How close two meanings are."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.operations.lookups import LONGEST_WORD, PartOfSpeech
from wsd_service.types.similarity import Scores, Similarity

WordOrId = Annotated[
    str, Meta(max_length=LONGEST_WORD, description="A word or an id.", examples=["dog.n.01"])
]


class MeasureRequest(Request, kw_only=True):
    measure: Annotated[str, Meta(description="path, wup, lch, res, lin or jcn.")] = "path"
    pos: PartOfSpeech | None = None
    ic: Annotated[
        str, Meta(description="The corpus behind res, lin and jcn, such as semcor or bnc-add1.")
    ] = "brown"


class SimilarityRequest(MeasureRequest):
    a: WordOrId
    b: WordOrId


class SimilarityBatchRequest(MeasureRequest):
    pairs: list[tuple[WordOrId, WordOrId]]


SIMILARITY = Operation(
    "similarity", "GET", "/v1/similarity", SimilarityRequest, Similarity, "How close two synsets or words are"
)
SIMILARITY_BATCH = Operation(
    "similarity",
    "POST",
    "/v1/similarity/batch",
    SimilarityBatchRequest,
    Scores,
    "The similarity of many pairs",
)


class Similarities(Caller):
    """How close two meanings are."""

    def similarity(
        self, a: str, b: str, measure: str = "path", *, pos: str | None = None, ic: str = "brown"
    ) -> Similarity:
        """Compare two ids or words; words by their best pair of senses, within `pos` if it is given."""
        return self._call(SIMILARITY, a=a, b=b, measure=measure, pos=pos, ic=ic)

    def similarity_many(
        self,
        pairs: Iterable[Sequence[str]],
        measure: str = "path",
        *,
        pos: str | None = None,
        ic: str = "brown",
    ) -> list[float | None]:
        """The score of each pair; None where there is no comparison or a word is unknown."""
        return self._call(SIMILARITY_BATCH, pairs=list(pairs), measure=measure, pos=pos, ic=ic).scores
