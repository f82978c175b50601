"""A worker's job: one chunk in, its output out. Only this module loads a model."""

from bisect import bisect_left
from functools import cache, lru_cache

import msgspec

from wsd_service.batch.formats import FORMATS
from wsd_service.batch.model import model_of
from wsd_service.batch.tagged import TaggedPiece
from wsd_service.batch.work import Cut, Item, Job, Piece, Result
from wsd_service.disambiguation.analysis import Analysis
from wsd_service.errors import InvalidInputError, TooLargeError, UnavailableError
from wsd_service.files import BadRecord
from wsd_service.files.conllu import DEPREL, FORM, LEMMA, UPOS, Sentence
from wsd_service.lexicon import Lexicon
from wsd_service.service.disambiguation import pipeline
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts
from wsd_service.settings import Settings
from wsd_service.text.passage import Passage
from wsd_service.text.sources import passage_from
from wsd_service.text.tokenizer import passage_of, tokenize
from wsd_service.types.documents import Source
from wsd_service.version import __version__

_ITEMS = msgspec.json.Decoder(list[Item])
_CACHED_SENSES = 4096


def tag_chunk(job: Job, threads: int | None, payload: bytes) -> Result:
    _check_model(job)
    parts = _parts(job.seed, threads)
    pieces, passages, rejects = [], [], []
    for item in _ITEMS.decode(payload):
        if isinstance(item, BadRecord):
            rejects.append(item)
            continue
        try:
            passages.append(_passage(item))
            pieces.append(item)
        except (InvalidInputError, TooLargeError, msgspec.ValidationError) as error:
            text = "\n".join(item.conllu) if item.conllu else msgspec.json.encode(item.source).decode()
            rejects.append(BadRecord(item.file, item.line, str(error), text))
    analyses = pipeline(parts, job.method).analyse(passages, job.explain)
    tagged = [_own(piece, each, lexicon(parts), job) for piece, each in zip(pieces, analyses, strict=True)]
    return Result(
        data=job.encode(b"".join([FORMATS[job.format].render(each, job) for each in tagged])),
        rejects=rejects,
        documents=sum(piece.is_last for piece in pieces),
        words=sum(len(each.words) for each in tagged),
        cut=pieces[0].cut if pieces else None,
    )


def _check_model(job: Job) -> None:
    if (__version__, model := model_of(job.method)) != (job.version, job.model):
        raise UnavailableError(
            f"a worker has wsd-service {__version__} with model {model}, but the driver has {job.version} "
            f"with {job.model}: install the same on every machine",
            "worker_mismatch",
        )


@cache
def _parts(seed: int, threads: int | None) -> Parts:
    """Each machine finds WordNet by its own settings."""
    parts = Parts(Settings.load(seed=seed, threads=threads))
    # A server's caches would grow for a long while, and a corpus seldom repeats its rare senses.
    index = lexicon(parts)
    index.sense = lru_cache(_CACHED_SENSES)(index.sense.__wrapped__)
    index.synset = lru_cache(_CACHED_SENSES)(index.read_synset)
    return parts


def _passage(piece: Piece) -> Passage:
    if piece.conllu:
        tokens = [_token(cells) for cells in Sentence(piece.conllu).words]
        passage = passage_from(msgspec.convert({"tokens": tokens}, Source))
        passage.sentences = sorted({0, len(tokens)})
        return passage
    return _in_context(piece.source.text or "", piece.cut) if piece.cut else passage_from(piece.source)


def _token(cells: list[str]) -> dict[str, str | None]:
    # Universal Dependencies calls the "be" of "it is red" an auxiliary; WordNet has a sense for it.
    pos = "VERB" if cells[DEPREL] == "cop" else cells[UPOS]
    return {"text": cells[FORM], "lemma": None if cells[LEMMA] in ("_", "") else cells[LEMMA], "pos": pos}


def _in_context(text: str, cut: Cut) -> Passage:
    """Tokens and sentences break at both cuts, so two pieces can never disagree about whose a word is."""
    spans: list[tuple[int, int]] = []
    breaks, base = set(), 0
    for stretch in (cut.before, text, cut.after):
        tokens = tokenize(stretch)
        spans += [(base + start, base + end) for start, end in zip(tokens.starts, tokens.ends, strict=True)]
        breaks.add(len(spans))
        base += len(stretch)
    passage = passage_of(cut.before + text + cut.after, spans)
    passage.sentences = sorted(breaks.union(passage.sentences))
    return passage


def _own(piece: Piece, analysis: Analysis, lexicon: Lexicon, job: Job) -> TaggedPiece:
    """The piece without its context, and with offsets that count from the start of its document."""
    passage = analysis.passage
    tokens, shift = range(len(passage.words)), 0
    if piece.cut:
        start = len(piece.cut.before)
        stop = len(passage.text) - len(piece.cut.after)
        tokens = range(bisect_left(passage.starts, start), bisect_left(passage.starts, stop))
        analysis.judgements = [each for each in analysis.judgements if each.first in tokens]
        shift = piece.offset - start
    words = analysis.words(lexicon, job.top_k, job.min_confidence)
    if shift:
        for word in words:
            word.start, word.end = word.start + shift, word.end + shift
            if word.particle:
                word.particle = word.particle[0] + shift, word.particle[1] + shift
    return TaggedPiece(piece, words, analysis, tokens, shift)
