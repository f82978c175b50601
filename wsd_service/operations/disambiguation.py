"""Senses in context."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated

import msgspec

from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.operations.base import Caller, Operation, Request
from wsd_service.types.documents import Document, Documents, Filled, Source, Target, Token, check_content

# Far below the default limits: larger batches are no faster, and their first answer comes later.
BATCH_CHARACTERS = 32_000
BATCH_DOCUMENTS = 250


class Options(Request, kw_only=True):
    method: str | None = None
    top_k: Annotated[int, msgspec.Meta(ge=0, le=100)] = 0
    min_confidence: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0
    explain: bool = False


class DisambiguateRequest(Options):
    text: str | None = None
    tokens: list[Filled | Token] | None = None
    targets: list[Target] | None = None

    def __post_init__(self) -> None:
        check_content(self.text, self.tokens)


class DisambiguateBatchRequest(Options):
    documents: list[Source]


DISAMBIGUATE = Operation(
    "disambiguation", "POST", "/v1/disambiguate", DisambiguateRequest, Document, "Senses of a text's words"
)
DISAMBIGUATE_BATCH = Operation(
    "disambiguation",
    "POST",
    "/v1/disambiguate/batch",
    DisambiguateBatchRequest,
    Documents,
    "Senses of the words of many texts",
)


class Disambiguation(Caller):
    """Senses in context."""

    def disambiguate(
        self,
        text: str | None = None,
        *,
        tokens: Sequence[str | Token | Mapping[str, object]] | None = None,
        targets: Sequence[Target | Mapping[str, object]] | None = None,
        method: str | None = None,
        top_k: int = 0,
        min_confidence: float = 0.0,
        explain: bool = False,
    ) -> Document:
        """The sense of every content word of `text` or `tokens`, or of the `targets` alone.

        `top_k` adds that many ranked senses to each word. Below `min_confidence` a word gets no sense.
        `explain` adds the context words that decided, for methods that have them.
        """
        return self._call(
            DISAMBIGUATE,
            text=text,
            tokens=tokens,
            targets=targets,
            method=method,
            top_k=top_k,
            min_confidence=min_confidence,
            explain=explain,
        )

    def disambiguate_many(
        self,
        documents: Iterable[str | Source | Mapping[str, object]],
        *,
        method: str | None = None,
        top_k: int = 0,
        min_confidence: float = 0.0,
        explain: bool = False,
    ) -> Iterator[Document]:
        """One result for each text or `{id?, text or tokens, targets?}`, lazily and in order."""
        if isinstance(documents, str | Mapping) or not isinstance(documents, Iterable):
            raise InvalidInputError("`documents` must be an iterable of texts; for one, use `disambiguate`")
        options = {"method": method, "top_k": top_k, "min_confidence": min_confidence, "explain": explain}
        request = DISAMBIGUATE_BATCH.parse({"documents": [], **options})
        return (result for batch in _batches(documents) for result in self._run_batch(request, batch))

    def _run_batch(self, request: DisambiguateBatchRequest, batch: list[Source]) -> Iterator[Document]:
        try:
            results = self.execute(DISAMBIGUATE_BATCH, msgspec.structs.replace(request, documents=batch))
        except (TooLargeError, InvalidInputError):
            if len(batch) == 1:
                raise
        else:
            yield from results.documents
            return
        # Halving fits a server's lower limits, and answers every document before a bad one.
        yield from self._run_batch(request, batch[: len(batch) // 2])
        yield from self._run_batch(request, batch[len(batch) // 2 :])


def _batches(documents: Iterable[object]) -> Iterator[list[Source]]:
    batch: list[Source] = []
    characters = 0
    for number, document in enumerate(documents):
        try:
            source = msgspec.convert({"text": document} if isinstance(document, str) else document, Source)
        except msgspec.ValidationError as error:
            if batch:
                yield batch
            raise InvalidInputError(f"documents[{number}]: {error}") from None
        size = source.characters
        if batch and (characters + size > BATCH_CHARACTERS or len(batch) == BATCH_DOCUMENTS):
            yield batch
            batch, characters = [], 0
        batch.append(source)
        characters += size
    if batch:
        yield batch
