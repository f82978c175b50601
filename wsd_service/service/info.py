"""Versions, methods and limits."""

import msgspec

from wsd_service.disambiguation.methods import available_methods
from wsd_service.operations.info import INFO, InfoRequest
from wsd_service.service.parts import Parts, handles
from wsd_service.types.info import Info, Limits
from wsd_service.version import __version__


@handles(INFO)
def info(parts: Parts, request: InfoRequest) -> Info:
    return Info(
        version=__version__,
        wordnet="3.0",
        methods=list(available_methods()),
        default_method=parts.settings.method,
        limits=msgspec.convert(parts.settings, Limits, from_attributes=True),
    )
