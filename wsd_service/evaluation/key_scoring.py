"""Another system's key file, scored beside the most frequent sense."""

import msgspec

from wsd_service.evaluation.datasets.unified import join_keys, part_of
from wsd_service.evaluation.gold import Answer, Instance
from wsd_service.evaluation.keys import KeyFile, read_keys
from wsd_service.evaluation.problems import Problems
from wsd_service.evaluation.senses import Judge, Options, known_senses
from wsd_service.evaluation.signature import digest, signature
from wsd_service.files import TextFile
from wsd_service.lexicon import WORDNET_VERSION, Lexicon
from wsd_service.types.scoring import Keys, SenseScores


def score_senses(
    gold: TextFile | Keys,
    predicted: TextFile | Keys,
    against: TextFile | Keys | None,
    data: TextFile | None,
    lexicon: Lexicon,
    options: Options,
) -> SenseScores:
    """`data`, the XML that the ids refer to, only adds the sentences to the errors."""
    problems = Problems()
    truth = read_keys(gold, "gold", lexicon, problems)
    instances = [Instance(id, answer.keys, part_of(id)) for id, answer in truth.answers.items()]
    if data is not None:
        placed = {instance.id: instance for instance in join_keys(data, truth, Problems())}
        instances = [placed[instance.id] for instance in instances]
    answers = _in_order(read_keys(predicted, "predicted", lexicon, problems), truth, problems)
    others = (
        None
        if against is None
        else _in_order(read_keys(against, "against", lexicon, problems), truth, problems)
    )
    mfs = [_first_sense(instance, lexicon) for instance in instances]
    judge = Judge(instances, mfs, lexicon, options)
    systems = "+".join(digest(each) for each in (answers, others) if each)
    return SenseScores(
        **msgspec.structs.asdict(judge.score(answers)),
        mfs=judge.score(mfs),
        against=judge.score(others) if others else None,
        vs_against=judge.compare(answers, others) if others else None,
        signature=signature(
            data=digest(truth.answers), wordnet=WORDNET_VERSION, system=systems, seed=options.seed
        ),
        problems=problems.found(),
    )


def _in_order(system: KeyFile, truth: KeyFile, problems: Problems) -> list[Answer]:
    for id, line in system.lines.items():
        if id not in truth.answers:
            problems.add("unknown_id", system.name, line, id)
    return [system.answers.get(id, Answer()) for id in truth.answers]


def _first_sense(instance: Instance, lexicon: Lexicon) -> Answer:
    """A gold key names its lemma and part of speech, which is all that the baseline needs."""
    senses = known_senses(instance, lexicon)[:1]
    return Answer(
        tuple(lexicon.sense_key(lexicon.entry_senses(lexicon.sense_entry[each])[0]) for each in senses)
    )
