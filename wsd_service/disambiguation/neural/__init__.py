"""The method `neural`: a small int8 encoder that ships in the package. `large` shares all but the encoder."""

from pathlib import Path

from wsd_service.disambiguation.neural import shipped
from wsd_service.disambiguation.neural.method import NeuralMethod
from wsd_service.disambiguation.neural.reader import Encoder
from wsd_service.lexicon import Lexicon
from wsd_service.settings import Settings


def load(lexicon: Lexicon, settings: Settings, folder: Path = shipped.FOLDER) -> NeuralMethod:
    weights = shipped.Shipped(folder)
    encoder = Encoder(weights.path(shipped.ENCODER), weights.path(shipped.TOKENIZER), settings.threads)
    return NeuralMethod(encoder, weights, "neural", lexicon)
