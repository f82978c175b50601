"""Running a step that topics may define: `prepare` for downloads and builds, `warm` for loading."""

from importlib import import_module
from typing import Literal

from wsd_service.operations import OPERATIONS
from wsd_service.service.parts import Parts


def each_topic(hook: Literal["prepare", "warm"], parts: Parts) -> None:
    for topic in dict.fromkeys(operation.topic for operation in OPERATIONS):
        if step := getattr(import_module(f"wsd_service.service.{topic}"), hook, None):
            step(parts)
