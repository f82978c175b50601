"""Senses as CoNLL-U: in the MISC column of the first token of each word."""

from collections.abc import Iterator
from itertools import count, pairwise

from wsd_service.batch.tagged import TaggedPiece
from wsd_service.batch.work import Job
from wsd_service.display import printable
from wsd_service.files.conllu import MISC, is_word

_UNIVERSAL_TAGS = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "_")  # by word class
_OUR_NAMES = ("Sense", "Synset", "SenseConfidence", "SenseReason", "SenseTokens", "SenseAlternatives")


def render_conllu(tagged: TaggedPiece, job: Job) -> bytes:
    lines = _annotated(tagged, tagged.piece.conllu) if tagged.piece.conllu else _sentences(tagged)
    return "".join([f"{line}\n" for line in lines]).encode()


def _annotated(tagged: TaggedPiece, lines: list[str]) -> Iterator[str]:
    """The caller's own lines, with our senses in place of any that we gave before."""
    starting, tokens = _starting(tagged), count()
    for line in lines:
        if is_word(line):
            cells = line.split("\t")
            kept = [
                each for each in cells[MISC].split("|") if each.partition("=")[0] not in ("_", *_OUR_NAMES)
            ]
            word = starting.get(next(tokens))
            cells[MISC] = "|".join(kept if word is None else kept + _notes(tagged, word, 0)) or "_"
            line = "\t".join(cells)
        yield line
    yield ""


def _sentences(tagged: TaggedPiece) -> Iterator[str]:
    passage, classes, starting = tagged.analysis.passage, tagged.analysis.classes, _starting(tagged)
    starts, ends, shift = passage.starts, passage.ends, tagged.shift
    id = "text" if tagged.piece.source.id is None else printable(str(tagged.piece.source.id))
    for first, stop in pairwise(passage.sentences):
        if first not in tagged.tokens:
            continue
        if first == tagged.tokens.start and tagged.piece.is_first:
            yield f"# newdoc id = {id}"
        # An offset names the sentence, since a piece cannot know how many came before it.
        yield f"# sent_id = {'_'.join(id.split())}@{starts[first] + shift}"
        yield f"# text = {' '.join(printable(passage.text[starts[first] : ends[stop - 1]]).split())}"
        for token in range(first, stop):
            lemma = "_"
            misc = ["SpaceAfter=No"] if token + 1 < len(starts) and ends[token] == starts[token + 1] else []
            misc.append(f"TokenRange={starts[token] + shift}:{ends[token] + shift}")
            if (word := starting.get(token)) is not None:
                misc += _notes(tagged, word, first)
                if len(_tokens(tagged, word)) == 1:
                    lemma = printable(tagged.words[word].lemma)
            form, tag = printable(passage.words[token]), _UNIVERSAL_TAGS[classes[token]]
            yield f"{token - first + 1}\t{form}\t{lemma}\t{tag}\t_\t_\t_\t_\t_\t{'|'.join(misc)}"
        yield ""


def _starting(tagged: TaggedPiece) -> dict[int, int]:
    """The word that starts at each token."""
    return {each.first: word for word, each in enumerate(tagged.analysis.judgements)}


def _tokens(tagged: TaggedPiece, word: int) -> list[int]:
    judgement = tagged.analysis.judgements[word]
    return [*range(judgement.first, judgement.stop), *[judgement.particle] * (judgement.particle >= 0)]


def _notes(tagged: TaggedPiece, index: int, sentence_start: int) -> list[str]:
    word, tokens = tagged.words[index], _tokens(tagged, index)
    values = (
        word.sense and word.sense.key,
        word.sense and word.sense.synset.id,
        word.confidence,
        word.reason,
        len(tokens) > 1 and ",".join(str(token - sentence_start + 1) for token in tokens),
        ",".join(f"{each.sense.synset.id}:{each.confidence}" for each in word.alternatives),
    )
    return [f"{name}={value}" for name, value in zip(_OUR_NAMES, values, strict=True) if value]
