"""How far a run has come, on stderr."""

import sys
import time
from typing import TYPE_CHECKING, Any

from wsd_service.batch.work import Chunk
from wsd_service.resources import announce

if TYPE_CHECKING:
    from tqdm import tqdm


class Progress:
    """A bar over the bytes of the input. It appears after `delay` seconds, or never if that is None."""

    def __init__(self, size: int | None, delay: float | None) -> None:
        self._size = size
        self._due = None if delay is None else time.monotonic() + delay
        self._bar: tqdm[Any] | None = None

    def advance(self, chunk: Chunk, documents: int) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        if self._bar is None:
            from tqdm import tqdm

            # Without a size, as from a pipe, the bar counts documents.
            self._bar = tqdm(
                desc="tagging",
                total=self._size,
                initial=chunk.position if self._size else documents,
                unit="B" if self._size else " documents",
                unit_scale=True,
                smoothing=0,
                mininterval=0.2 if sys.stderr.isatty() else 10,
                dynamic_ncols=True,
            )
        self._bar.update((chunk.position if self._size else documents) - self._bar.n)

    def say(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        announce(message)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
