"""Time every feature through every way in, beside its peer, and print Markdown tables."""

import pkgutil
import platform
import time
from collections.abc import Iterable, Sequence
from importlib import import_module

import click

import benchmarks
from benchmarks.harness import Bench, Case, Figure, time_case
from wsd_service.cores import usable_cores

_NOT_TOPICS = {"__main__", "harness", "servers", "peer_app", "soak"}
TOPICS = [
    module.name for module in pkgutil.iter_modules(benchmarks.__path__) if module.name not in _NOT_TOPICS
]


@click.command(help=__doc__)
@click.argument("topics", nargs=-1, type=click.Choice(TOPICS))
def main(topics: Sequence[str]) -> None:
    click.echo(f"Python {platform.python_version()}, {platform.machine()}, {usable_cores()} usable cores")
    with Bench() as bench:
        for topic in topics or TOPICS:
            module = import_module(f"benchmarks.{topic}")
            start = time.perf_counter()
            click.echo(f"\n### {topic.capitalize()}")
            if hasattr(module, "figures"):
                _table(("Measure", "Ours", "Peer", "Ratio"), map(_figure_row, module.figures(bench)))
            if hasattr(module, "cases"):
                _table(
                    ("Feature", "Input", "Python", "HTTP", "Client", "Command", "Peer", "Peer / Python"),
                    (_case_row(bench, case) for case in module.cases(bench)),
                )
            click.echo(f"{topic} took {time.perf_counter() - start:.0f} s", err=True)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    click.echo(f"\n| {' | '.join(headers)} |\n{'|---' * len(headers)}|")
    for row in rows:
        click.echo(f"| {' | '.join(row)} |")


def _case_row(bench: Bench, case: Case) -> list[str]:
    times = time_case(bench, case)
    ours, peer = times["Python"], times.pop("Peer")
    comparison = (
        [f"{_duration(peer)} ({case.peer_name})", f"{_number(peer / ours)}×"] if peer and ours else ["", ""]
    )
    return [case.feature, case.size, *map(_duration, times.values()), *comparison]


def _figure_row(figure: Figure) -> list[str]:
    row = [figure.name, f"{_number(figure.value)} {figure.unit}"]
    if figure.peer is None:
        return [*row, "", ""]
    ratio = figure.value / figure.peer if figure.higher_is_better else figure.peer / figure.value
    return [*row, f"{_number(figure.peer)} {figure.unit} ({figure.peer_name})", f"{_number(ratio)}×"]


def _duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{_number(seconds * scale)} {unit}"


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 99.5 else f"{value:.3g}"


if __name__ == "__main__":
    main()
