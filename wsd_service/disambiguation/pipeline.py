"""The steps that all methods share, and the one place where candidates are ranked and ties broken."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, chain, pairwise

import numpy as np

from wsd_service.disambiguation.analysis import Analysis, Judgement
from wsd_service.disambiguation.groups import owners, ranges
from wsd_service.disambiguation.protocol import Candidates, Explaining, Method, Reader
from wsd_service.errors import InvalidInputError
from wsd_service.lexicon import WORDNET_VERSION
from wsd_service.text.choices import Mention
from wsd_service.text.passage import Batch, Passage
from wsd_service.text.reading import Reading
from wsd_service.text.sources import passage_from
from wsd_service.text.tagged import Tagged
from wsd_service.text.tagger import Tagger
from wsd_service.text.targets import TargetFinder
from wsd_service.text.vocabulary import Vocabulary
from wsd_service.types.documents import Document, Evidence, Source

# A batch's arrays stay within the processor's cache, and its memory flat.
_BATCH_TOKENS = 2500
_BATCH_PASSAGES = 256

_Ranking = tuple[list[int], list[float], list[Evidence] | None]


class Pipeline:
    def __init__(
        self,
        name: str,
        method: Method,
        vocabulary: Vocabulary,
        finder: TargetFinder,
        tagger: Callable[[], Tagger],
    ) -> None:
        self.name = name
        self.method = method
        self._reader = method if isinstance(method, Reader) else None
        self._vocabulary = vocabulary
        self._finder = finder
        self._tagger = tagger

    def documents(
        self, sources: Sequence[Source], top_k: int = 0, min_confidence: float = 0.0, explain: bool = False
    ) -> list[Document]:
        batches = _batches(_passages(sources))
        analyses = chain.from_iterable(self._analyse(batch, explain, max(top_k, 1)) for batch in batches)
        return [
            Document(
                id=source.id,
                method=self.name,
                wordnet=WORDNET_VERSION,
                words=analysis.words(self._vocabulary.lexicon, top_k, min_confidence),
            )
            for source, analysis in zip(sources, analyses, strict=True)
        ]

    def analyse(self, passages: Iterable[Passage], explain: bool = False) -> list[Analysis]:
        """Every candidate's probability for every target. No limit applies."""
        return [analysis for batch in _batches(passages) for analysis in self._analyse(batch, explain)]

    def _analyse(self, batch: Batch, explain: bool, most: int | None = None) -> list[Analysis]:
        reading = self._reader.read(batch) if self._reader and batch.words else None

        @cache
        def tag() -> Tagged:
            return Tagged(batch, reading or Reading(self._tagger().classes(batch)), self._vocabulary)

        found = self._finder.find(batch, tag)
        rankings = self._rank(batch, reading, gather_candidates(found), explain, most)
        analyses = []
        for passage, base, mentions in zip(batch.passages, batch.bounds, found, strict=False):
            starts, ends, judgements = passage.starts, passage.ends, []
            for first, stop, particle, (lemma, pos, senses, _, reason) in mentions:
                first, stop, particle = first - base, stop - base, particle - base if particle >= 0 else -1
                ranked, probabilities, evidence = next(rankings) if senses else ([], [], None)
                judgements.append(
                    Judgement(
                        starts[first], ends[stop - 1], first, stop, particle,
                        lemma, pos, ranked, probabilities, reason, evidence,
                    )
                )  # fmt: skip
            analyses.append(Analysis(passage, judgements, tag, base))
        return analyses

    def _rank(
        self, batch: Batch, reading: Reading | None, candidates: Candidates, explain: bool, most: int | None
    ) -> Iterator[_Ranking]:
        """For each target, its `most` likeliest senses, or all."""
        # Each kind of method gets back what it gave: a Reader its reading, a Scorer None.
        probabilities = self.method.score(batch, reading, candidates)  # type: ignore[arg-type]
        # The sort is stable, so a tie goes to the earlier sense.
        order = np.lexsort((-probabilities, candidates.target))
        starts, sizes = candidates.bounds[:-1], np.minimum(np.diff(candidates.bounds), most or len(order))
        evidence: Sequence[list[Evidence] | None] = [None] * len(starts)
        if explain and isinstance(self.method, Explaining):
            evidence = self.method.explain(batch, candidates, order[starts])
        kept = order[ranges(starts, sizes)]
        senses, chances = candidates.senses[kept].tolist(), probabilities[kept].tolist()
        bounds = accumulate(sizes.tolist(), initial=0)
        for (start, stop), words in zip(pairwise(bounds), evidence, strict=True):
            yield senses[start:stop], chances[start:stop], words


def gather_candidates(found: Sequence[Sequence[Mention]]) -> Candidates:
    """The mentions of each passage that have senses, as flat arrays."""
    rows = [
        (passage, first, stop, particle, len(choice.senses))
        for passage, mentions in enumerate(found)
        for first, stop, particle, choice in mentions
        if choice.senses
    ]
    passages, firsts, stops, particles, sizes = np.array(rows, np.intp).reshape(-1, 5).T
    choices = [mention.choice for mentions in found for mention in mentions]
    return Candidates(
        passage=passages,
        first=firsts,
        stop=stops,
        particle=particles,
        bounds=np.concatenate(([0], np.cumsum(sizes))),
        target=owners(sizes),
        senses=np.fromiter(chain.from_iterable([choice.senses for choice in choices]), np.intp),
        bias=np.fromiter(chain.from_iterable([choice.bias for choice in choices]), np.float64),
    )


def _passages(sources: Sequence[Source]) -> Iterator[Passage]:
    for number, source in enumerate(sources):
        try:
            yield passage_from(source)
        except InvalidInputError as error:
            if len(sources) == 1 and source.id is None:
                raise
            place = f"documents[{number}]" if source.id is None else f"document {source.id!r}"
            raise InvalidInputError(f"{place}: {error}", error.code) from None


def _batches(passages: Iterable[Passage]) -> Iterator[Batch]:
    batch: list[Passage] = []
    tokens = 0
    for passage in passages:
        if batch and (tokens + len(passage.words) > _BATCH_TOKENS or len(batch) == _BATCH_PASSAGES):
            yield Batch(batch)
            batch, tokens = [], 0
        batch.append(passage)
        tokens += len(passage.words)
    if batch:
        yield Batch(batch)
