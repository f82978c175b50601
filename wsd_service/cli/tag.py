"""`wsd tag`."""

import math
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Literal

import click

from wsd_service.batch.destination import Destination, Folder, OneFile
from wsd_service.batch.formats import FORMATS
from wsd_service.batch.inputs import KINDS, STDIN, describe, find_files
from wsd_service.batch.manifest import Plan
from wsd_service.batch.model import model_of
from wsd_service.batch.pools import cluster_pool, local_pool
from wsd_service.batch.progress import Progress
from wsd_service.batch.reading import Corpus, Layout, document_items
from wsd_service.batch.run import tag_to_files, tag_to_stream
from wsd_service.batch.work import CHUNK_CHARACTERS, Item, Job, chunks
from wsd_service.display import printable
from wsd_service.files import suffix
from wsd_service.resources import announce
from wsd_service.settings import Settings
from wsd_service.version import __version__

SOME_REJECTED = 3


@click.command()
@click.argument("paths", nargs=-1, metavar="[FILE|FOLDER|-]...")
@click.option("--text", help="Tag this text instead of files.")
@click.option("--method", metavar="M", help="mfs, random, lesk, neural or large. [default: WSD_METHOD]")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS), case_sensitive=False),
    help="[default: table; with --output, by its suffix, or jsonl]",
)
@click.option("--json", "as_json", is_flag=True, help="The same as --format jsonl.")
@click.option("--top-k", type=click.IntRange(0, 100), default=0, help="Add this many ranked senses.")
@click.option("--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Give no sense below it.")
@click.option("--explain", is_flag=True, help="Add the context words that decided (lesk).")
@click.option(
    "--input-format",
    type=click.Choice(list(dict.fromkeys(KINDS.values())), case_sensitive=False),
    help="csv covers TSV too. [default: by suffix, or text]",
)
@click.option(
    "--unit",
    type=click.Choice(["paragraph", "line"]),
    default="paragraph",
    show_default=True,
    help="What a document is in plain text.",
)
@click.option("--field", metavar="NAME", help="The JSON field or CSV column to tag. [default: text]")
@click.option("--id-field", metavar="NAME", help="The field or column with the id. [default: id]")
@click.option("--output", "-o", metavar="PATH", help="A file, or FOLDER/ for shards. Resumes if stopped.")
@click.option("--overwrite", is_flag=True, help="Start again, replacing the output.")
@click.option("--workers", type=click.IntRange(1, 1024), help="Tag in this many processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Tag on the Dask cluster at this address.")
@click.option("--progress/--no-progress", default=None, help="Show a bar on stderr. [default: in long runs]")
def tag(
    paths: tuple[str, ...],
    text: str | None,
    method: str | None,
    output_format: str | None,
    as_json: bool,
    top_k: int,
    min_confidence: float,
    explain: bool,
    input_format: str | None,
    unit: Literal["paragraph", "line"],
    field: str | None,
    id_field: str | None,
    output: str | None,
    overwrite: bool,
    workers: int | None,
    scheduler: str | None,
    progress: bool | None,
) -> None:
    """Give each content word its sense, in a text, in files and folders, or on stdin.

    Reads plain text, JSON Lines, CSV and CoNLL-U, gzipped or not. Exits with 3 if records were rejected.
    """
    if text is not None and paths:
        raise click.UsageError("give either files or --text, not both")
    if workers and scheduler:
        raise click.UsageError("give either --workers or --scheduler, not both")
    if math.isnan(min_confidence):
        raise click.UsageError("--min-confidence must be a number from 0 to 1")
    # The models run their own threads; a second pool inside numpy would only compete with them.
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(name, "1")

    output = None if output in (STDIN, "/dev/stdout") else output
    on_terminal = output is None and sys.stdout.isatty()
    settings = Settings.load(method=method)
    job = Job(
        version=__version__,
        method=settings.method,
        model=model_of(settings.method),
        seed=settings.seed,
        top_k=top_k,
        min_confidence=min_confidence,
        explain=explain,
        format=output_format or ("jsonl" if as_json else _usual_format(output)),
        compressed=(output or "").rstrip("/").lower().endswith(".gz"),
        width=shutil.get_terminal_size().columns if on_terminal else None,
    )
    place = _destination(output, job)
    arguments = paths or ([STDIN] if text is None else [])
    found = [find_files(each, input_format, place.owns if place else _is_stdout) for each in arguments]
    files = [file for each in found for file in each]
    if (field or id_field) and not any(file.kind in ("jsonl", "csv") for file in files):
        raise click.UsageError(
            "--field and --id-field need JSON Lines or CSV: add --input-format jsonl or csv"
        )

    layout = Layout(unit, field, id_field)
    corpus = Corpus(files, layout)
    items: Iterable[Item] = corpus if text is None else document_items("--text", 1, None, [text])
    # Someone who types wants each answer at once.
    typed = place is None and STDIN in arguments and sys.stdin.isatty()
    if typed:
        announce("type text, then an empty line; Ctrl-D ends")
    work = chunks(items, corpus.position, 1 if typed else CHUNK_CHARACTERS)
    with (
        cluster_pool(scheduler, settings.threads)
        if scheduler
        else local_pool(workers, settings.threads) as pool,
        closing(Progress(corpus.size, _bar_delay(progress, on_terminal, place is not None))) as bar,
    ):
        if place:
            plan = Plan(job, layout, list(map(describe, arguments, found)))
            totals = tag_to_files(work, plan, pool, place, overwrite, bar)
        elif output:
            with Path(output).open("wb") as device:
                totals = tag_to_stream(work, job, pool, device, bar)
        else:
            totals = tag_to_stream(work, job, pool, sys.stdout.buffer, bar)
    if place:
        announce(
            printable(f"{place.path} is complete; documents: {totals.documents:,}, words: {totals.words:,}")
        )
    if totals.rejects:
        announce(
            printable(f"rejected records: {totals.rejects:,}{f'; see {place.rejects}' if place else ''}")
        )
        raise click.exceptions.Exit(SOME_REJECTED)


def _usual_format(output: str | None) -> str:
    if output is None:
        return "table"
    return named if (named := suffix(output).removeprefix(".")) in FORMATS else "jsonl"


def _destination(output: str | None, job: Job) -> Destination | None:
    """None for stdout, a pipe or a device."""
    if output is None:
        return None
    if not output:
        raise click.UsageError("--output is empty")
    path = Path(output)
    if output.endswith(("/", os.sep)) or path.is_dir():
        return Folder(path, job)
    return None if path.exists() and not path.is_file() else OneFile(path)


def _is_stdout(path: Path) -> bool:
    """`wsd tag . > tagged.txt` must not read what it writes."""
    return path.is_file() and os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))


def _bar_delay(wanted: bool | None, results_on_terminal: bool, to_files: bool) -> float | None:
    if wanted is not None:
        return 0 if wanted else None
    if sys.stderr.isatty():
        return None if results_on_terminal else 1
    return 10 if to_files else None
