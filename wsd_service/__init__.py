"""What an English word means in its sentence."""

from wsd_service.errors import WSDError
from wsd_service.service import WSD
from wsd_service.settings import Settings

__all__ = ["WSD", "Settings", "WSDError"]
