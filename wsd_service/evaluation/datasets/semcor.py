"""The documents of SemCor that no model of ours is trained on."""

from pathlib import Path

from wsd_service.corpora.semcor import read_semcor
from wsd_service.evaluation.datasets.prose import prose
from wsd_service.evaluation.gold import Dataset, Instance
from wsd_service.lexicon import Lexicon
from wsd_service.text.passage import Span

_NOTE = "WordNet's sense order was counted on SemCor, these documents included, which flatters mfs here."


def heldout(folder: Path, lexicon: Lexicon) -> Dataset:
    instances, outdated = [], 0
    for document in read_semcor(folder, "heldout"):
        passage = prose([[word for token in each for word in token.words] for each in document.sentences])
        part, stop = "verbs_only" if document.verbs_only else "all_words", 0
        for number, sentence in enumerate(document.sentences):
            for place, token in enumerate(sentence):
                first, stop = stop, stop + len(token.words)
                senses = [sense for key in token.keys if (sense := lexicon.sense_by_key(key)) is not None]
                if senses:
                    entry = lexicon.sense_entry[senses[0]]
                    span = Span(first, stop, lexicon.entry_lemma(entry), lexicon.entry_pos(entry))
                    id = f"{document.id}.s{number:03}.t{place:03}"
                    instances.append(Instance(id, tuple(map(lexicon.sense_key, senses)), part, passage, span))
                elif token.keys:
                    outdated += 1
    left_out = f"{outdated:,} tags that name no sense of WordNet 3.0 are left out."
    return Dataset("semcor-heldout", instances, [_NOTE, left_out])
