"""What an English word means in its sentence."""

import os

from wsd_service.errors import WSDError
from wsd_service.service import WSD
from wsd_service.settings import Settings

__all__ = ["WSD", "Settings", "WSDError"]

# Unless it finds this as it loads, ONNX Runtime keeps a device id and reports its use to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
