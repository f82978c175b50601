"""`wsd train`."""

import logging
from importlib.util import find_spec
from pathlib import Path

import click

from wsd_service.errors import missing_extra
from wsd_service.settings import Settings

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_EPOCHS = click.IntRange(1)


@click.command()
@click.argument("work", type=click.Path(file_okay=False, path_type=Path))
@click.option("--ewt", type=_FOLDER, required=True, help="The folder with en_ewt-ud-train.conllu.gz.")
@click.option("--glosses", type=_FOLDER, help="The folder with the gloss corpus; fetched if not given.")
@click.option(
    "--semeval", type=_FOLDER, help="The folder with SemEval-2007's two files; fetched if not given."
)
@click.option("--unlabelled", type=_FOLDER, help="A folder of plain text files for the small model to read.")
@click.option("--large-epochs", type=_EPOCHS, default=3, show_default=True)
@click.option("--neural-epochs", type=_EPOCHS, default=3, show_default=True)
def train(
    work: Path,
    ewt: Path,
    glosses: Path | None,
    semeval: Path | None,
    unlabelled: Path | None,
    large_epochs: int,
    neural_epochs: int,
) -> None:
    """Train `large` and `neural` into WORK/weights. Run it again to resume."""
    if not all(map(find_spec, ("torch", "transformers", "onnx"))):
        raise missing_extra("train", "training")
    from wsd_service.training.neural.recipe import Recipe

    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("wsd_service").setLevel(logging.INFO)
    texts = sorted(path for path in unlabelled.rglob("*") if path.is_file()) if unlabelled else []
    recipe = Recipe(Settings.load(), work, ewt, glosses, semeval)
    teacher, table = recipe.large(large_epochs)
    recipe.neural(teacher, table, texts, neural_epochs)
    recipe.calibrate()
    click.echo(recipe.output)
