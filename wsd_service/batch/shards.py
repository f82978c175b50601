"""Writing output in shards, from which a stopped run goes on."""

import hashlib
import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec

from wsd_service.batch.destination import Destination, Folder, OneFile
from wsd_service.batch.formats import FORMATS, Joiner
from wsd_service.batch.manifest import (
    Manifest,
    Plan,
    Shard,
    differences,
    draft_of,
    load_manifest,
    refusal,
    sync,
)
from wsd_service.batch.work import Chunk, Result
from wsd_service.errors import UnavailableError
from wsd_service.resources import announce

# Shards grow with the work done: a stop costs little of it, and a huge corpus still makes few files.
_SMALLEST_SHARD, _LARGEST_SHARD, _SHARD_SHARE = 100_000, 16_000_000, 16


class Shards:
    """The writing side of a run with a manifest."""

    def __init__(self, destination: Destination, manifest: Manifest) -> None:
        self.manifest = manifest
        self._place = destination
        self._job = manifest.plan.job
        self._joiner = Joiner(self._job)
        self._file: IO[bytes] | None = None
        self._shard, self._input = Shard(), hashlib.sha256()
        self._goal = 0

    def skip_done(self, chunks: Iterator[Chunk]) -> None:
        """Read past what is on disk already, making sure that it is the same text."""
        for shard in self.manifest.shards:
            digest = hashlib.sha256()
            for chunk in islice(chunks, shard.chunks):
                digest.update(chunk.payload)
            if digest.hexdigest() != shard.input_sha256:
                raise refusal(f"the input has changed since it was tagged into {self._place.path}")
        if self.manifest.complete and next(chunks, None):
            raise refusal(f"the input has grown since it was tagged into {self._place.path}")
        # Drop what the shard that was never finished left behind.
        place, shards = self._place, self.manifest.shards
        if place.rejects.exists():
            os.truncate(place.rejects, sum(each.rejects_size for each in shards))
        if isinstance(place, Folder) and shards:
            place.draft.unlink(missing_ok=True)
        elif place.draft.exists():
            os.truncate(place.draft, sum(each.size for each in shards))

    def write(self, chunk: Chunk, result: Result) -> None:
        with _writing(self._place):
            if self._file is None:
                self._begin()
            self._append(self._joiner.join(result))
            shard = self._shard
            if result.rejects:
                lines = b"".join(msgspec.json.encode(each._asdict()) + b"\n" for each in result.rejects)
                with self._place.rejects.open("ab") as file:
                    shard.rejects_size += file.write(lines)
            self._input.update(chunk.payload)
            shard.chunks += 1
            shard.characters += chunk.characters
            shard.documents += result.documents
            shard.words += result.words
            shard.rejects += len(result.rejects)
            whole = self._joiner.between_documents or isinstance(self._place, OneFile)
            if shard.characters >= self._goal and whole and self._joiner.has_words:
                self._seal()

    def finish(self) -> None:
        place = self._place
        with _writing(place):
            if self._file is None and not self.manifest.shards:
                self._begin()
            if self._file:
                self._seal()
            if not self.manifest.complete:
                self.manifest.complete = True
                self.manifest.save(place.manifest)
            if isinstance(place, OneFile) and place.draft.exists():
                if os.path.lexists(place.path):
                    raise refusal(f"{place.path} was made by something else during the run")
                place.draft.rename(place.path)

    def close(self) -> None:
        if self._file:
            with suppress(OSError):  # Bytes that a full disk refused once are refused again.
                self._file.close()

    def _begin(self) -> None:
        shards = self.manifest.shards
        self._file = self._place.draft.open("ab")
        self._shard, self._input = Shard(), hashlib.sha256()
        share = sum(each.characters for each in shards) // _SHARD_SHARE
        self._goal = min(max(share, _SMALLEST_SHARD), _LARGEST_SHARD)
        if not shards or isinstance(self._place, Folder):
            self._append(self._job.encode(FORMATS[self._job.format].header(self._job)))

    def _append(self, data: bytes) -> None:
        assert self._file
        self._shard.size += self._file.write(data)
        self._shard.crc32 = zlib.crc32(data, self._shard.crc32)

    def _seal(self) -> None:
        assert self._file
        place, shards = self._place, self.manifest.shards
        sync(self._file)
        self._file.close()
        self._file = None
        if self._shard.rejects:
            with place.rejects.open("ab") as file:
                sync(file)
        if isinstance(place, Folder):
            place.draft.replace(place.locate(shards, len(shards))[0])
        self._shard.input_sha256 = self._input.hexdigest()
        shards.append(self._shard)
        self.manifest.save(place.manifest)


@contextmanager
def open_shards(place: Destination, plan: Plan, overwrite: bool) -> Iterator[Shards]:
    """Start a run, or take up one with the same plan. Only one process can hold it."""
    from filelock import FileLock, Timeout

    with ExitStack() as stack:
        with _writing(place):
            place.folder.mkdir(parents=True, exist_ok=True)
            try:
                # The workers of a driver that was just killed may take a moment to go.
                stack.enter_context(FileLock(place.lock, timeout=2))
            except Timeout:
                raise UnavailableError(f"another `wsd tag` is writing {place.path}", "output_busy") from None
            stack.callback(_unlock, place)
            earlier = None if overwrite else _earlier_run(place, plan)
            shards = Shards(place, earlier or Manifest(plan=plan))
            if not earlier:
                _clear(place, place.results())
                shards.manifest.save(place.manifest)
                place.draft.touch()
        try:
            yield shards
        except Exception:
            # A run that fails at once leaves nothing in the way of a corrected command.
            if not shards.manifest.shards:
                shards.close()
                _clear(place, [place.draft])
            raise
        finally:
            shards.close()


def _unlock(place: Destination) -> None:
    with suppress(OSError):
        place.lock.unlink()


def _clear(place: Destination, results: list[Path]) -> None:
    for path in (*results, place.rejects, place.manifest, draft_of(place.manifest)):
        path.unlink(missing_ok=True)


def _earlier_run(place: Destination, plan: Plan) -> Manifest | None:
    results = place.results()
    if not place.manifest.exists():
        if taken := [*results, *filter(os.path.lexists, [place.rejects])]:
            raise refusal(f"{taken[0]} exists, and no manifest says that `wsd tag` made it")
        return None
    manifest = load_manifest(place.manifest)
    if not results:
        return None
    if changes := differences(manifest.plan, plan):
        raise refusal(f"{place.path} was begun with other settings or inputs: {'; '.join(changes[:3])}")
    if isinstance(place, OneFile) and place.path in results and (len(results) > 1 or not manifest.complete):
        raise refusal(f"{place.path} exists, and this run did not make it")
    intact = _intact(place, manifest)
    if intact < len(manifest.shards):
        if manifest.complete:
            raise refusal(f"{place.path} or its rejects have changed since they were written")
        announce(f"shard {intact} of {place.path} is missing or damaged; tagging again from there")
        del manifest.shards[intact:]
    return manifest


def _intact(place: Destination, manifest: Manifest) -> int:
    """How many shards, from the first, are on disk as they were written."""
    rejects = place.rejects.stat().st_size if place.rejects.exists() else 0
    for number, shard in enumerate(manifest.shards):
        path, offset = place.locate(manifest.shards, number)
        rejects -= shard.rejects_size
        if rejects < 0 or not path.exists():
            return number
        crc, left = 0, shard.size
        with path.open("rb") as file:
            file.seek(offset)
            while block := file.read(min(left, 1 << 20)):
                crc, left = zlib.crc32(block, crc), left - len(block)
            ends_file = isinstance(place, Folder) or (manifest.complete and shard is manifest.shards[-1])
            if left or crc != shard.crc32 or (ends_file and file.read(1)):
                return number
    return len(manifest.shards)


@contextmanager
def _writing(place: Destination) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnavailableError(
            f"cannot write {place.path}: {error.strerror or error}. "
            "Once that is mended, the same command resumes",
            "output_unwritable",
        ) from None
