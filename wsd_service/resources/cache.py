"""Making a cached file or folder once, whoever else is trying and whenever the process is killed."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wsd_service.errors import UnavailableError
from wsd_service.settings import Settings

_STDERR = 2


def check_may_download(name: str, settings: Settings) -> None:
    """Refuse, with the remedy, if the data called `name` must not be downloaded now."""
    if settings.offline:
        raise UnavailableError(f"{name} is not installed: run `wsd data fetch {name}`", "missing_data")
    if settings.data_source == "none":
        raise UnavailableError(
            f"{name} is not installed and WSD_DATA_SOURCE is none: run `wsd data fetch {name}` without it",
            "missing_data",
        )


def file_sha256(path: Path) -> str | None:
    """None if there is no such file."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def dispensable(consequence: str) -> Iterator[None]:
    """For data that a server can start without: say what will not work, and go on."""
    try:
        yield
    except UnavailableError as error:
        announce(f"{consequence}: {error}")


def announce(message: str) -> None:
    """Tell the user about a long step."""
    print(f"wsd: {message}", file=sys.stderr, flush=True)


@contextmanager
def heartbeat(message: str, every: float = 15) -> Iterator[None]:
    """Show that a step with no measurable progress is alive."""
    done = threading.Event()
    start = time.monotonic()

    def beat() -> None:
        while not done.wait(every):
            announce(f"{message} ({time.monotonic() - start:.0f} s)")

    thread = threading.Thread(target=beat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def workspace(folder: Path, name: str) -> Iterator[Path]:
    """Hold the lock `name` in `folder`, with an empty scratch folder on the same file system."""
    from filelock import FileLock, Timeout

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder / f".{name}.lock")
        try:
            lock.acquire(timeout=0)
        except Timeout:
            announce(f"waiting for another process that is preparing {name}")
            lock.acquire()
        try:
            prefix = f".{name}.partial-"
            for abandoned in folder.glob(f"{prefix}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=prefix, dir=folder) as scratch:
                yield Path(scratch)
        finally:
            lock.release()
    except OSError as error:
        raise UnavailableError(
            f"cannot prepare {name} in {folder}: {error}. WSD_HOME chooses another cache folder",
            "cache_unwritable",
        ) from error


def build_once(
    target: Path, build: Callable[[Path], object], usable: Callable[[Path], bool] = Path.exists
) -> Path:
    """Unless `target` is usable, have `build` write a file or folder at a scratch path and move it there."""
    if not usable(target):
        with workspace(target.parent, target.name) as scratch:
            if not usable(target):
                draft = scratch / target.name
                build(draft)
                install(draft, target)
    return target


def run_apart(module: str, *arguments: str | Path) -> None:
    """Run a compiler in a process of its own, so that its memory never weighs on a server.

    What it prints on stdout is shown as progress.
    """
    result = subprocess.run(
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        stdout=_STDERR,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    )
    if result.returncode:
        reason = result.stderr.strip().rpartition("\n")[2] or f"exit status {result.returncode}"
        raise UnavailableError(f"{module} failed on {arguments[0]}: {reason[:300]}", "build_failed")


def install(draft: Path, target: Path) -> None:
    """Move a finished file or folder into place in one step."""
    if target.is_dir():
        # A folder cannot be replaced in one step; the old one goes where scratch is cleared.
        target.rename(draft.with_name(f"{draft.name}.old"))
    draft.replace(target)
