"""Create or update .venv for scripts/run and scripts/test. The one argument lists the extras."""

import fcntl
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
STATE = VENV / "wsd-state"  # environment.sh reads this too.


def main(listed: str) -> None:
    project = (ROOT / "pyproject.toml").read_bytes()
    known = tomllib.loads(project.decode())["project"]["optional-dependencies"].keys()
    wanted = set(listed.replace(",", " ").split())
    if unknown := wanted - known:
        sys.exit(f"wsd: error: WSD_EXTRAS has no {min(unknown)!r}; the extras are {', '.join(known)}")

    with (ROOT / ".venv.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("Waiting for another set-up to finish ...", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        present = {extra for extra in known if (STATE / f"extra-{extra}").exists()}
        # A killed pip may leave half a package that looks whole, and a moved environment has stale paths.
        spoiled = (STATE / "unfinished").exists() or recorded("root") not in (None, bytes(ROOT) + b"\n")
        sound = PYTHON.exists() and not spoiled
        if not (sound and wanted <= present and recorded("pyproject.toml") == project):
            install(wanted | present, project, rebuild=not sound, lock=lock.fileno())


def recorded(name: str) -> bytes | None:
    return (STATE / name).read_bytes() if (STATE / name).exists() else None


def install(extras: set[str], project: bytes, *, rebuild: bool, lock: int) -> None:
    def run(*command: str | Path) -> int:
        # The child keeps the lock, in case it outlives this process.
        return subprocess.run(command, cwd=ROOT, pass_fds=[lock]).returncode

    target = f".[{','.join(sorted(extras))}]" if extras else "."
    print(f"Installing {target} into {VENV}; this happens once ...", file=sys.stderr)
    if rebuild:
        (STATE / "pyproject.toml").unlink(missing_ok=True)
        if run(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV):
            sys.exit(f"wsd: error: cannot create {VENV}")
    STATE.mkdir(exist_ok=True)
    (STATE / "unfinished").touch()
    if not (VENV / "bin" / "pip3").exists() and run(PYTHON, "-m", "ensurepip"):
        sys.exit("wsd: error: this Python cannot set up pip; on Debian or Ubuntu, install python3-venv")
    status = run(PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "--editable", target)
    if status == 0:
        for extra in extras:
            (STATE / f"extra-{extra}").touch()
        (STATE / "root").write_bytes(bytes(ROOT) + b"\n")
        (STATE / "pyproject.toml").write_bytes(project)
    if status >= 0:  # pip ended by itself, so a failure (no network, say) leaves what worked before.
        (STATE / "unfinished").unlink()
    if status:
        sys.exit("wsd: error: pip could not install the dependencies; its messages are above")


if __name__ == "__main__":
    try:
        main(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"wsd: error: cannot set up {VENV}: {error}")
