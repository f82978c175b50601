"""How many cores this process may really use."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """The cores of the affinity mask, cut down to a container's CPU quota."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *(math.ceil(quota) for quota in _quotas(root))])


def _quotas(root: Path) -> Iterator[float]:
    """The quota, in cores, of each control group above this process."""
    membership = root / "proc/self/cgroup"
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, path = line.split(":", 2)
        if controllers and "cpu" not in controllers.split(","):
            continue
        # Version 2 has one unnamed hierarchy and one file; version 1 has a folder per controller.
        names = ("cpu.cfs_quota_us", "cpu.cfs_period_us") if controllers else ("cpu.max",)
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            folder = root / "sys/fs/cgroup" / ("cpu" if controllers else "") / group
            with suppress(OSError):
                quota, period = " ".join((folder / name).read_text() for name in names).split()
                if quota.isdigit():  # No limit is written as "max" or -1.
                    yield int(quota) / int(period)
