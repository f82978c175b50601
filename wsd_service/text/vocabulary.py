"""What WordNet says about the words of running text, worked out once for each distinct word."""

from functools import lru_cache

import msgspec

from wsd_service.lexicon import POS_ORDER, Lexicon, normalize
from wsd_service.settings import Settings
from wsd_service.text.storage import open_cache
from wsd_service.types.lexical import Pos

CACHED_WORDS = 1 << 13
# Kinds of sense: "bank"; "Tuesday" or "American"; "Paris"; "Einstein".
COMMON, CAPITALISED, INDIVIDUAL, PERSON = range(4)
_FORMAT = 2
_CLITICS = {"'s": "is", "s": "is", "'re": "are", "'m": "am", "m": "am", "'ve": "have", "ve": "have"}


class Phrases(msgspec.Struct):
    # The first two or more words of multiwords, without hyphens and full stops, and whether they are whole.
    openings: dict[str, bool]
    given_names: dict[str, int]  # how many of WordNet's people bear each


class Form(msgspec.Struct, frozen=True, gc=False):
    """A word as written."""

    plain: str  # in lower case, without accents
    entries: dict[Pos, tuple[int, ...]]  # likeliest first
    bases: tuple[str, ...]  # how it may be spelled as part of a multiword's lemma


class Vocabulary:
    def __init__(self, lexicon: Lexicon, settings: Settings) -> None:
        store = open_cache("phrases", _FORMAT, "wsd_service.text.compiler", settings)
        phrases = msgspec.msgpack.decode(store["phrases"], type=Phrases)
        self.lexicon = lexicon
        self.kinds = store["kinds"]
        self.openings = phrases.openings
        self.given_names = phrases.given_names
        self.form = lru_cache(CACHED_WORDS)(self._read_form)

    def _read_form(self, word: str) -> Form:
        lexicon, plain = self.lexicon, normalize(word)
        if plain != word and plain.isascii():
            return self.form(plain)
        entries: dict[Pos, tuple[int, ...]] = {}
        bases = {plain.replace(".", "")}
        for entry in lexicon.entries(plain):
            pos = lexicon.entry_pos(entry)
            entries[pos] = (*entries.get(pos, ()), entry)
            bases.add(lexicon.entry_lemma(entry))
        if plain in _CLITICS:
            entries["v"] = tuple(lexicon.entries(_CLITICS[plain], "v"))
        return Form(plain, entries, tuple(bases))

    def describe(self, form: Form) -> list[str]:
        """For the tagger: how usual the word is in each part of speech, and how much of a name it is."""
        lexicon, features = self.lexicon, []
        for pos in POS_ORDER:
            if entries := form.entries.get(pos):
                frequency = min(lexicon.entry_count(entries[0]).bit_length(), 7)
                features.append(
                    f"{pos}{frequency}{'=' if lexicon.entry_lemma(entries[0]) == form.plain else '+'}"
                )
            else:
                features.append(f"{pos}-")
        kinds = [
            self.kinds[sense] for entry in form.entries.get("n", ()) for sense in lexicon.entry_senses(entry)
        ]
        bearers = min(self.given_names.get(form.plain, 0).bit_length(), 3)
        return [*features, f"k{kinds[0]}{min(kinds)}{max(kinds)}" if kinds else "k", f"g{bearers}"]
