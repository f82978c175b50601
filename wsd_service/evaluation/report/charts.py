"""The report's pictures. Each is an SVG image in a data address, so its labels can never become markup."""

import base64
import io
import warnings
from collections.abc import Mapping
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from wsd_service.evaluation.summary import Summary
from wsd_service.types.scoring import Confidence, SystemScore

_BASELINE = "#8a919c"
_COLOURS = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#cc79a7",
    "#e69f00",
)  # Okabe and Ito's, safe for colour blindness
_LONGEST_NAME = 26


class Chart(NamedTuple):
    title: str
    caption: str
    address: str


def draw(summary: Summary) -> list[Chart]:
    names = [name for name in summary.systems or summary.confidences if name != "mfs"]
    colours = {name: _COLOURS[at % len(_COLOURS)] for at, name in enumerate(names)} | {"mfs": _BASELINE}
    # A $ in a user's label is not mathematics; a fixed salt makes the same figures give the same page.
    with matplotlib.rc_context({"text.parse_math": False, "svg.hashsalt": "report", "svg.fonttype": "none"}):
        charts = [_bars(summary.bars)] if summary.bars else []
        if summary.systems:
            charts += [_intervals(summary.systems, colours), _by_senses(summary.systems, colours)]
        if summary.confidences:
            charts += [_trade_off(summary.confidences, colours), _calibration(summary.confidences, colours)]
        return charts


def _bars(values: Mapping[str, float]) -> Chart:
    axes = _axes("", "")
    bars = axes.barh(range(len(values)), list(values.values()), 0.6, color=_COLOURS[0])
    axes.bar_label(bars, [f"{100 * value:.1f}" for value in values.values()], padding=4)
    _name_rows(axes, list(values))
    axes.set_xlim(0, 1.1)
    return _chart(axes, "At a glance", "The headline figures of the table above.")


def _intervals(systems: Mapping[str, SystemScore], colours: dict[str, str]) -> Chart:
    axes = _axes("F1", "")
    axes.axvline(systems["mfs"].f1, color=_BASELINE, linestyle=":")
    for row, (name, system) in enumerate(systems.items()):
        axes.plot(system.ci95, [row, row], color=colours[name], linewidth=3)
        axes.plot(system.f1, row, "o", color=colours[name], markersize=9)
        label = f"{100 * system.f1:.1f}"
        axes.annotate(
            label, (system.f1, row), (0, 9), textcoords="offset points", horizontalalignment="center"
        )
    _name_rows(axes, list(systems))
    return _chart(
        axes, "F1 with 95% intervals", "Each system alone. The paired interval in the table tests a gap."
    )


def _by_senses(systems: Mapping[str, SystemScore], colours: dict[str, str]) -> Chart:
    axes = _axes("Senses of the lemma", "F1")
    for name, system in systems.items():
        axes.plot([part.f1 for part in system.by_senses.values()], "o-", color=colours[name])
    bands = list(systems["mfs"].by_senses)
    axes.set_xticks(range(len(bands)), bands)
    _legend(axes, list(systems))
    return _chart(axes, "F1 by ambiguity", "The more senses a lemma has, the more context must decide.")


def _trade_off(confidences: Mapping[str, Confidence], colours: dict[str, str]) -> Chart:
    axes = _axes("Recall", "Precision")
    for name, each in confidences.items():
        recalls, precisions = zip(*((point.recall, point.precision) for point in each.curve), strict=True)
        axes.plot(recalls, precisions, "o-", color=colours[name], markevery=[len(recalls) - 1])
    axes.set_xlim(0, 1)
    _legend(axes, list(confidences))
    return _chart(
        axes, "Precision and recall", "As the confidence threshold falls. The dot keeps every answer."
    )


def _calibration(confidences: Mapping[str, Confidence], colours: dict[str, str]) -> Chart:
    axes = _axes("Confidence", "Share that is right")
    for name, each in confidences.items():
        claimed, right, counts = zip(
            *((b.confidence, b.accuracy, b.count) for b in each.calibration), strict=True
        )
        axes.plot(claimed, right, color=colours[name])
        axes.scatter(
            claimed, right, [10 + 300 * count / sum(counts) for count in counts], colours[name], clip_on=False
        )
    _legend(axes, list(confidences))
    axes.plot([0, 1], [0, 1], ":", color=_BASELINE)
    return _chart(
        axes, "Calibration", "Honest confidences lie on the diagonal. Larger dots hold more answers."
    )


def _axes(across: str, up: str) -> Axes:
    axes = Figure(figsize=(5.2, 3.5), layout="constrained").subplots()
    axes.set(xlabel=across, ylabel=up, axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e8eb")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, symbol=""))
    return axes


def _name_rows(axes: Axes, names: list[str]) -> None:
    axes.set_yticks(range(len(names)), _shown(names))
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.grid(False, axis="y")


def _legend(axes: Axes, names: list[str]) -> None:
    axes.legend(axes.get_lines(), _shown(names), frameon=False)


def _shown(names: list[str]) -> list[str]:
    plain = ("".join(filter(str.isprintable, name)) for name in names)
    return [name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…" for name in plain]


def _chart(axes: Axes, title: str, caption: str) -> Chart:
    image, figure = io.BytesIO(), axes.figure
    assert isinstance(figure, Figure)
    with warnings.catch_warnings():
        # The browser draws the text, with fonts of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure.savefig(image, format="svg", metadata={"Date": None})
    return Chart(title, caption, f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}")
