"""Taking files out of a conda-forge package, for machines that reach a package mirror but not GitHub."""

import os
import shutil
import subprocess
from pathlib import Path

from wsd_service.errors import UnavailableError
from wsd_service.resources.cache import announce, heartbeat

_PROGRAMS = ("micromamba", "mamba", "conda")


def unpacked(spec: str, scratch: Path) -> Path:
    """Install one package, without its dependencies, under `scratch`, and return its prefix.

    The package cache lies in `scratch` too, so deleting that folder frees all the space.
    """
    program = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if program is None:
        raise UnavailableError(f"none of {', '.join(_PROGRAMS)} is on PATH")
    prefix = scratch / "prefix"
    announce(f"fetching {spec} from conda-forge with {Path(program).name}")
    options = ("--yes", "--quiet", "--no-deps", "--override-channels", "--channel", "conda-forge")
    private = {
        "CONDA_PKGS_DIRS": str(scratch / "packages"),
        "MAMBA_ROOT_PREFIX": str(scratch / "root"),
        "CONDA_REGISTER_ENVS": "false",
    }
    with heartbeat(f"still fetching {spec}"):
        result = subprocess.run(
            [program, "create", "--prefix", prefix, *options, spec],
            env=os.environ | private,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    if result.returncode:
        raise UnavailableError(f"{Path(program).name} failed: {' '.join(result.stdout.split())[-400:]}")
    return prefix
