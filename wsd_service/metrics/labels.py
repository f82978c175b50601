"""Classification metrics from a confusion matrix."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from wsd_service.metrics.ratios import average, scores
from wsd_service.types.scoring import Baselines, ClassScores, LabelMetrics, Scores

NO_ANSWER = ""


def label_metrics(pairs: Mapping[tuple[str, str], int], zero_division: float = 0) -> LabelMetrics:
    """Score counts of (gold, predicted). Averages cover every label on either side, as in scikit-learn."""
    support: Counter[str] = Counter()
    given: Counter[str] = Counter()
    confusion: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for (gold, predicted), count in sorted(pairs.items()):
        support[gold] += count
        given[predicted] += count
        confusion[gold][predicted] = count
    del given[NO_ANSWER]
    total = support.total()
    classes = {
        label: _class(pairs.get((label, label), 0), given[label], support[label], total, zero_division)
        for label in sorted(support.keys() | given.keys())
    }
    correct = sum(each.tp for each in classes.values())
    return LabelMetrics(
        instances=total,
        accuracy=correct / total,
        error_rate=(total - correct) / total,
        classes=classes,
        micro=Scores(*scores(correct, given.total(), total, zero_division)),
        macro=average(classes.values()),
        weighted=average(classes.values(), [each.support for each in classes.values()]),
        confusion=dict(confusion),
        baselines=_baselines(support),
    )


def _class(correct: int, given: int, support: int, total: int, zero_division: float) -> ClassScores:
    errors = (given - correct, support - correct)
    figures = scores(correct, given, support, zero_division)
    return ClassScores(*figures, support, correct, *errors, total - correct - sum(errors))


def _baselines(support: Counter[str]) -> Baselines:
    total = support.total()
    label, count = support.most_common(1)[0]
    return Baselines(
        majority=count / total,
        random=1 / len(support),
        stratified=sum(each * each for each in support.values()) / total**2,
        majority_label=label,
        majority_macro_f1=scores(count, total, count)[2] / len(support),
    )
