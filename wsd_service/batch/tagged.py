"""What the output formats are given."""

from typing import TYPE_CHECKING, NamedTuple

from wsd_service.batch.work import Piece
from wsd_service.types.documents import Word

if TYPE_CHECKING:
    from wsd_service.disambiguation.analysis import Analysis


class TaggedPiece(NamedTuple):
    piece: Piece
    words: list[Word]  # one for each judgement of the analysis
    analysis: "Analysis"
    tokens: range  # those of the analysis that are the piece's own
    shift: int  # from offsets in the analysis to offsets in the document
