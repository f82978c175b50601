"""Data sets by name, and users' own files by their format."""

import re
from pathlib import Path

from wsd_service import resources
from wsd_service.errors import InvalidInputError, NotFoundError
from wsd_service.evaluation.datasets.semcor import heldout
from wsd_service.evaluation.datasets.sentences import read_sentences
from wsd_service.evaluation.datasets.streusle import read_streusle
from wsd_service.evaluation.datasets.unified import read_unified
from wsd_service.evaluation.gold import Dataset
from wsd_service.evaluation.problems import Problems
from wsd_service.files import TextFile, read_text, suffix
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings
from wsd_service.types.evaluation import KnownDataset

SAMPLE = Path(__file__).with_name("sample.tsv")
_PUBLIC = {row.group: row.licence for row in resources.DOWNLOADS.values() if row.file.endswith(".data.xml")}
NAMES = ("sample", "semcor-heldout", *_PUBLIC)
_DESCRIPTIONS = {
    "sample": "Model-labelled sentences of our own: a smoke test, not a benchmark",
    "semcor-heldout": "The twentieth of SemCor that no model of ours is trained on",
    "ALL": "The five Senseval and SemEval sets together: the standard benchmark",
    "senseval2": "Senseval-2, English all-words",
    "senseval3": "Senseval-3, English all-words",
    "semeval2007": "SemEval-2007: nouns and verbs, the usual tuning set",
    "semeval2013": "SemEval-2013: nouns",
    "semeval2015": "SemEval-2015: all parts of speech",
    "42D": "Rare senses from many domains",
    "ALLamended": "ALL with its annotation corrected",
    "S10amended": "SemEval-2010 with its annotation corrected",
    "hardEN": "Instances that leading systems all get wrong",
    "softEN": "Instances that some leading system gets right",
}
_SAMPLE_NOTE = "A smoke test, not a benchmark: the sample's sentences were written and labelled by a model."


def known_datasets(settings: Settings) -> list[KnownDataset]:
    ready = {
        "sample": True,
        "semcor-heldout": resources.find_corpus("semcor", settings) is not None,
        **{name: all(resources.find_download(file, settings) for file in _files(name)) for name in _PUBLIC},
    }
    licences = {"sample": "MIT", "semcor-heldout": "Princeton's SemCor licence", **_PUBLIC}
    return [KnownDataset(name, _DESCRIPTIONS[name], licences[name], ready[name]) for name in NAMES]


def load_named(name: str, lexicon: Lexicon, settings: Settings, problems: Problems) -> Dataset:
    known = next((each for each in NAMES if each.lower() == name.lower()), None)
    if known is None:
        raise NotFoundError(
            f"dataset: no data set is called {name[:200]!r}; use {', '.join(NAMES)}, or give a file",
            "unknown_dataset",
        )
    if known == "sample":
        return Dataset(known, read_sentences(read_text(SAMPLE), lexicon, problems), [_SAMPLE_NOTE])
    if known == "semcor-heldout":
        return heldout(resources.corpus("semcor", settings), lexicon)
    # Under their own names: messages must not show where a server keeps its cache.
    data, gold = (
        TextFile(file, read_text(resources.download(file, settings)).text) for file in _files(known)
    )
    return Dataset(known, read_unified(data, gold, lexicon, problems))


def load_files(data: TextFile, gold: TextFile | None, lexicon: Lexicon, problems: Problems) -> Dataset:
    name = re.sub(r"(?i)(\.data)?\.\w+(\.gz)?$", "", Path(data.name).name)
    if suffix(data) == ".xml" or (suffix(data) in ("", ".txt") and gold is not None):
        if gold is None:
            raise InvalidInputError(f"{data.name}: XML needs its key file; give it as `gold` (--gold)")
        return Dataset(name, read_unified(data, gold, lexicon, problems))
    if gold is not None:
        raise InvalidInputError(f"gold: only XML has a separate key file, and {data.name} is not XML")
    if suffix(data) == ".conllulex":
        return read_streusle(name, data)
    return Dataset(name, read_sentences(data, lexicon, problems))


def _files(name: str) -> tuple[str, str]:
    return f"{name}.data.xml", f"{name}.gold.key.txt"
