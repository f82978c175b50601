"""From the corpora to the shipped files. Each stage resumes from what it left in the work folder."""

import functools
import gc
import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from wsd_service import resources
from wsd_service.corpora.ewt import read_ewt
from wsd_service.corpora.glosses import read_glosses
from wsd_service.corpora.semcor import read_semcor
from wsd_service.disambiguation import neural
from wsd_service.disambiguation.neural import large, shipped
from wsd_service.disambiguation.neural.backbone import FIRST_ADAPTED_LAYER, LARGE, SMALL, read_backbone
from wsd_service.disambiguation.neural.layout import Vocabulary
from wsd_service.disambiguation.neural.method import FEATURES
from wsd_service.evaluation.datasets import load_files, load_named
from wsd_service.evaluation.problems import Problems
from wsd_service.evaluation.signature import digest
from wsd_service.files import read_text
from wsd_service.lexicon import Lexicon
from wsd_service.resources.cache import file_sha256
from wsd_service.settings import Settings
from wsd_service.training.neural import export
from wsd_service.training.neural.batches import Batcher
from wsd_service.training.neural.calibration import fit_blend, run_trial
from wsd_service.training.neural.encoder import DEVICE, Encoder
from wsd_service.training.neural.running_text import count_senses, ewt_texts, plain_text, semcor_text
from wsd_service.training.neural.senses import SenseSide, embed_glosses, gloss_texts
from wsd_service.training.neural.student import Lessons, syllabus, train_student
from wsd_service.training.neural.teacher import RANK, train_teacher
from wsd_service.training.neural.texts import Text
from wsd_service.training.neural.wordnet_text import WordNetTexts

log = logging.getLogger(__name__)
_ROWS = 12  # of 96 pieces, in a batch


class Recipe:
    def __init__(
        self, settings: Settings, work: Path, ewt: Path, glosses: Path | None, semeval: Path | None
    ) -> None:
        """The paths are folders. A corpus without one is downloaded."""
        self.settings, self.work, self.output = settings, work, work / "weights"
        self.output.mkdir(parents=True, exist_ok=True)
        torch.set_flush_denormal(True)
        torch.manual_seed(0)
        self.lexicon = lexicon = Lexicon.open(settings)

        log.info("reading the corpora")
        semcor = resources.corpus("semcor", settings)
        heldout = list(read_semcor(semcor, "heldout"))
        all_counts = lexicon.arrays.sense_count.astype(np.int64)
        counts = np.maximum(all_counts - count_senses(lexicon, heldout), 0)
        files = [self._file(glosses, name) for name in ("adv.xml.gz", "verb.xml.gz")]
        data, gold = (
            read_text(self._file(semeval, f"semeval2007.{end}")) for end in ("data.xml", "gold.key.txt")
        )
        self.semeval = load_files(data, gold, lexicon, Problems())
        self.heldout = [semcor_text(lexicon, document, all_counts) for document in heldout]
        self.wordnet = WordNetTexts(lexicon, counts)
        self.texts: list[Text] = [
            *(semcor_text(lexicon, document, counts) for document in read_semcor(semcor, "train")),
            *ewt_texts(read_ewt(ewt, "train")),
            *self.wordnet.texts(gloss for file in files for gloss in read_glosses(file)),
        ]
        gc.freeze()  # millions of small objects, which each collection would otherwise walk

    def large(self, epochs: int) -> tuple[Encoder, torch.Tensor]:
        """Train and export the teacher and the sense vectors."""
        folder = LARGE.download()

        def write_glosses(draft: Path) -> None:
            log.info("encoding the glosses")
            np.save(draft, embed_glosses(gloss_texts(self.lexicon), folder))

        glosses = np.load(resources.build_once(self.work / "glosses.npy", write_glosses))
        encoder = Encoder(read_backbone(folder, LARGE.layers), FIRST_ADAPTED_LAYER, RANK).to(DEVICE)
        senses = SenseSide(self.lexicon, glosses).to(DEVICE)
        checkpoint = self.work / "large.pt"
        train_teacher(
            self.lexicon, batcher_for(folder), encoder, senses, self.texts, self.heldout, epochs, checkpoint
        )
        table = senses.table()
        export.export_adapter(encoder, self.output)
        export.export_senses(self.lexicon, table, self.output)
        return encoder, table

    def neural(self, teacher: Encoder, table: torch.Tensor, unlabelled: Sequence[Path], epochs: int) -> None:
        """Have the teacher read every text, then train and export the student."""
        texts = syllabus([*self.texts, *map(plain_text, unlabelled), *self.wordnet.rare_nouns()])
        # Another teacher or other texts make another student.
        run = digest([file_sha256(path) for path in (self.output / shipped.ADAPTER, *unlabelled)])
        lessons, checkpoint = (
            Lessons(texts, self.work / f"lessons-{run}.float16"),
            self.work / f"neural-{run}.pt",
        )
        if not checkpoint.exists():
            lessons.record(teacher, batcher_for(LARGE.download()))
        folder = SMALL.download()
        backbone, batcher = read_backbone(folder, SMALL.layers), batcher_for(folder)
        encoder = Encoder(backbone).to(DEVICE)
        train_student(self.lexicon, batcher, encoder, table, lessons, self.heldout, epochs, checkpoint)
        export.export_student(encoder, backbone, batcher.vocabulary, self.output)

    def calibrate(self) -> None:
        """Fit each method's blend from the exported files, and write the manifest."""
        methods = {"neural": neural.load, "large": large.load}
        blends = {name: dict.fromkeys(FEATURES, 1.0) for name in methods}
        shipped.write_manifest(self.output, blends)
        heldout = load_named("semcor-heldout", self.lexicon, self.settings, Problems())
        for name, load in methods.items():
            log.info("calibrating %s", name)
            method = load(self.lexicon, self.settings, self.output)
            blends[name] = fit_blend(
                run_trial(method, heldout, self.lexicon, counted=True),
                run_trial(method, self.semeval, self.lexicon, counted=False),
            )
        shipped.write_manifest(self.output, blends)

    def _file(self, folder: Path | None, name: str) -> Path:
        return folder / name if folder else resources.download(name, self.settings)


@functools.cache
def batcher_for(folder: Path) -> Batcher:
    return Batcher(Vocabulary(Tokenizer.from_file(str(folder / "tokenizer.json"))), _ROWS)
