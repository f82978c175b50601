"""From query strings, JSON bodies and uploads to validated requests."""

import codecs
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic
from urllib.parse import parse_qsl

import msgspec
from flask import Request
from werkzeug.datastructures import FileStorage, MultiDict

from wsd_service.errors import InvalidInputError, TooLargeError
from wsd_service.files import TextFile, decode
from wsd_service.operations.base import Operation, RequestT
from wsd_service.settings import Settings


def query_fields(query: bytes) -> dict[str, str]:
    try:
        pairs = parse_qsl(query.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise InvalidInputError("the query string is not UTF-8") from None
    fields: dict[str, str] = {}
    for name, value in pairs:
        if name in fields:
            raise InvalidInputError(f"the query gives `{name}` more than once")
        fields[name] = value
    return fields


def fields_holding(request_type: type[msgspec.Struct], kind: type) -> list[str]:
    """The names of the fields that are, or may be, a `kind`: a struct such as TextFile, or `list`."""
    struct = msgspec.inspect.type_info(request_type)
    assert isinstance(struct, msgspec.inspect.StructType)
    return [field.encode_name for field in struct.fields if _holds(field.type, kind)]


def _holds(info: msgspec.inspect.Type, kind: type) -> bool:
    match info:
        case msgspec.inspect.Metadata():
            return _holds(info.type, kind)
        case msgspec.inspect.UnionType():
            return any(_holds(member, kind) for member in info.types)
        case msgspec.inspect.StructType():
            return info.cls is kind
    return kind is list and isinstance(info, msgspec.inspect.ListType)


class BodyReader(Generic[RequestT]):
    """Reads the bodies of one POST route."""

    def __init__(self, operation: Operation[RequestT, Any], settings: Settings) -> None:
        self._operation = operation
        self._settings = settings

    def read(self, request: Request) -> tuple[int, Callable[[], RequestT]]:
        """Receive the body. Returns its size and the step that parses it, which can wait for its turn."""
        limit = self._settings.max_body_bytes
        if (request.content_length or 0) > limit or len(body := request.get_data()) > limit:
            raise TooLargeError(f"the body is over the limit of {limit:,} bytes (WSD_MAX_BODY_BYTES)")
        if request.query_string:
            raise InvalidInputError(f"{self._operation.path} takes its fields in the body, not in the query")
        if request.mimetype == "multipart/form-data":
            form, files = request.form, request.files
            uploads = {name: (file.filename or name, file.read()) for name, file in _single(files).items()}
            return len(body), lambda: self._parse_form(form, uploads)
        # Any other content type is read as JSON, since `curl -d` calls it a form.
        return len(body), lambda: self._parse_json(body)

    def _parse_json(self, body: bytes) -> RequestT:
        try:
            parsed = msgspec.json.decode(body.removeprefix(codecs.BOM_UTF8), type=self._operation.request)
        except msgspec.ValidationError as error:
            raise InvalidInputError(str(error)) from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise InvalidInputError(f"the body is not valid JSON: {error}", "malformed_json") from None
        except RecursionError:
            raise InvalidInputError("the body is nested too deeply", "malformed_json") from None
        if self._operation.path.endswith("/batch"):
            name, limit = parsed.__struct_fields__[0], self._settings.max_items
            if len(getattr(parsed, name)) > limit:
                raise TooLargeError(f"`{name}` is over the limit of {limit:,} items (WSD_MAX_ITEMS)")
        return parsed

    def _parse_form(self, form: MultiDict[str, str], uploads: dict[str, tuple[str, bytes]]) -> RequestT:
        if not self._file_fields:
            raise InvalidInputError(f"{self._operation.path} takes a JSON body, not a form")
        fields: dict[str, object] = {name: decode(*upload) for name, upload in uploads.items()}
        for name, values in form.lists():
            if name in self._file_fields:
                fields[name] = TextFile(name, values[-1])
            elif name in self._list_fields:
                fields[name] = [item.strip() for value in values for item in value.split(",")]
            else:
                fields[name] = values[-1]
        return self._operation.parse(fields, strict=False)

    @cached_property
    def _file_fields(self) -> list[str]:
        return fields_holding(self._operation.request, TextFile)

    @cached_property
    def _list_fields(self) -> list[str]:
        return fields_holding(self._operation.request, list)


def _single(files: MultiDict[str, FileStorage]) -> dict[str, FileStorage]:
    for name, uploads in files.lists():
        if len(uploads) > 1:
            raise InvalidInputError(f"the form has more than one file called `{name}`")
    # A browser sends a part without a file name for a file input that was left empty.
    return {name: file for name, file in files.items() if file.filename}
