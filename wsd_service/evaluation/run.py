"""Our own methods, run over a data set and scored."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from wsd_service.disambiguation.analysis import Judgement
from wsd_service.disambiguation.methods import METHODS
from wsd_service.disambiguation.pipeline import Pipeline
from wsd_service.evaluation.gold import Answer, Dataset, Instance
from wsd_service.evaluation.problems import Problems
from wsd_service.evaluation.senses import Judge, Options, known_senses
from wsd_service.evaluation.signature import model_digest, signature
from wsd_service.lexicon import WORDNET_VERSION, Lexicon
from wsd_service.text.tokenizer import tokenize
from wsd_service.types.evaluation import Report

# Each instance with the word that answers for it, and whether that word spans all of it.
_Found = Iterator[tuple[Instance, Judgement, bool]]


def evaluate(
    dataset: Dataset,
    pipelines: Sequence[Pipeline],
    lexicon: Lexicon,
    options: Options,
    problems: Problems,
    *,
    raw: bool,
    predictions: bool,
) -> Report:
    """One of the pipelines is `mfs`."""
    answers = {pipeline.name: _answers(dataset, pipeline, lexicon, raw) for pipeline in pipelines}
    judge = Judge(dataset.instances, answers["mfs"], lexicon, options)
    methods = ("@".join(filter(None, (name, model_digest(METHODS[name])))) for name in answers)
    return Report(
        dataset=dataset.name,
        instances=len(dataset.instances),
        raw=raw,
        signature=signature(
            data=dataset.digest(),
            input="raw" if raw else "targets",
            wordnet=WORDNET_VERSION,
            methods="+".join(methods),
            seed=options.seed,
        ),
        notes=dataset.notes,
        problems=problems.found(),
        systems={name: judge.score(given) for name, given in answers.items()},
        predictions={name: _keys(dataset, given) for name, given in answers.items()} if predictions else None,
    )


def _keys(dataset: Dataset, answers: list[Answer]) -> dict[str, str]:
    return {
        each.id: answer.keys[0]
        for each, answer in zip(dataset.instances, answers, strict=True)
        if answer.keys
    }


def _answers(dataset: Dataset, pipeline: Pipeline, lexicon: Lexicon, raw: bool) -> list[Answer]:
    answers = {}
    for instance, word, covers in (_from_raw_text if raw else _from_targets)(dataset, pipeline):
        if not word.senses:
            continue
        sense = word.senses[0]
        if dataset.supersenses:
            key = lexicon.synset(lexicon.sense_synset[sense]).supersense
        elif raw or instance.span.lemma is None:
            # The lemma was the method's to find, so any lemma of a gold synset will do.
            same = (
                s
                for s in known_senses(instance, lexicon)
                if lexicon.sense_synset[s] == lexicon.sense_synset[sense]
            )
            key = lexicon.sense_key(next(same, sense) if covers else sense)
        else:
            key = lexicon.sense_key(sense)
        # A part of the instance can be a wrong answer, but never a right one.
        if covers or key not in instance.keys:
            answers[instance.id] = Answer((key,), min(word.probabilities[0], 1.0))
    return [answers.get(instance.id, Answer()) for instance in dataset.instances]


def _from_targets(dataset: Dataset, pipeline: Pipeline) -> _Found:
    groups = dataset.by_passage()
    passages = (replace(passage, targets=[each.span for each in instances]) for passage, instances in groups)
    for (_, instances), analysis in zip(groups, pipeline.analyse(passages), strict=True):
        for instance, word in zip(instances, analysis.judgements, strict=True):
            yield instance, word, True


def _from_raw_text(dataset: Dataset, pipeline: Pipeline) -> _Found:
    groups = dataset.by_passage()
    analyses = pipeline.analyse(tokenize(passage.text) for passage, _ in groups)
    for (_, instances), analysis in zip(groups, analyses, strict=True):
        tokens, words = analysis.passage, analysis.judgements
        owner = {token: word for word in words for token in (*range(word.first, word.stop), word.particle)}
        for instance in instances:
            start, end = instance.offsets()
            within = range(bisect_left(tokens.ends, start + 1), bisect_left(tokens.starts, end))
            if word := next((owner[token] for token in within if token in owner), None):
                yield instance, word, all(owner.get(token) is word for token in within)
