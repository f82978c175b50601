"""The one place that reads users' files, as people save them. Every error names the file and the line."""

from wsd_service.files.json_records import read_json, read_json_lines
from wsd_service.files.records import BadRecord, Record, strict
from wsd_service.files.tables import Columns, parse_fraction, read_columns, read_table
from wsd_service.files.text import (
    SOURCE_TYPES,
    OpenFile,
    Source,
    TextFile,
    decode,
    is_decoded,
    open_text,
    read_lines,
    read_text,
    source_name,
    suffix,
)

__all__ = [
    "SOURCE_TYPES",
    "BadRecord",
    "Columns",
    "OpenFile",
    "Record",
    "Source",
    "TextFile",
    "decode",
    "is_decoded",
    "open_text",
    "parse_fraction",
    "read_columns",
    "read_json",
    "read_json_lines",
    "read_lines",
    "read_table",
    "read_text",
    "source_name",
    "strict",
    "suffix",
]
