"""Methods scored against the most frequent sense."""

from typing import TYPE_CHECKING

from wsd_service.errors import TooLargeError
from wsd_service.evaluation.problems import Problems
from wsd_service.operations.evaluation import DATASETS, EVALUATE, DatasetsRequest, EvaluateRequest
from wsd_service.service.disambiguation import pipeline
from wsd_service.service.lookups import lexicon
from wsd_service.service.parts import Parts, handles
from wsd_service.service.scoring import sense_options
from wsd_service.types.evaluation import KnownDatasets, Report

if TYPE_CHECKING:
    from wsd_service.evaluation.gold import Dataset


@handles(EVALUATE)
def evaluate(parts: Parts, request: EvaluateRequest) -> Report:
    from wsd_service.evaluation import run

    _check_size(parts, request)
    names = dict.fromkeys(["mfs", *(request.methods or [parts.settings.method])])
    pipelines = [pipeline(parts, name) for name in names]
    problems = Problems()
    dataset = _dataset(parts, request, problems)
    options = sense_options(parts, request)
    return run.evaluate(
        dataset,
        pipelines,
        lexicon(parts),
        options,
        problems,
        raw=request.raw,
        predictions=request.predictions,
    )


@handles(DATASETS)
def datasets(parts: Parts, request: DatasetsRequest) -> KnownDatasets:
    from wsd_service.evaluation.datasets import known_datasets

    return KnownDatasets(known_datasets(parts.settings))


def _check_size(parts: Parts, request: EvaluateRequest) -> None:
    size = len(request.data.text) if request.data else sum(len(each.text) for each in request.instances or ())
    if size > (limit := parts.settings.max_dataset_characters):
        raise TooLargeError(
            f"the data set has {size:,} characters; the limit is {limit:,} (WSD_MAX_DATASET_CHARACTERS)"
        )


def _dataset(parts: Parts, request: EvaluateRequest, problems: Problems) -> "Dataset":
    from wsd_service.evaluation.datasets import load_files, load_named
    from wsd_service.evaluation.datasets.sentences import from_sentences
    from wsd_service.evaluation.gold import Dataset

    if request.data:
        return load_files(request.data, request.gold, lexicon(parts), problems)
    if request.instances is not None:
        sentences = ((None, sentence) for sentence in request.instances)
        return Dataset("instances", from_sentences("instances", sentences, lexicon(parts), problems))
    name = "sample" if request.dataset is None else request.dataset
    return load_named(name, lexicon(parts), parts.settings, problems)
