#!/usr/bin/env python3
"""`wsd evaluate`. Any Python will do: `scripts/run` sets up the environment if this one lacks the package."""

import os
import sys
from pathlib import Path

arguments = ["evaluate", *sys.argv[1:]]
try:
    from wsd_service.cli import main
except ImportError:
    run = Path(__file__).resolve().with_name("run")
    os.execv(run, [run, *arguments])
main(arguments)
