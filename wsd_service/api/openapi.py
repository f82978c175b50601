"""OpenAPI 3.1, generated from the same types that validate requests and encode answers."""

from typing import Any

import msgspec

from wsd_service.api import examples, problems
from wsd_service.api.inputs import fields_holding
from wsd_service.files import TextFile
from wsd_service.operations import OPERATIONS
from wsd_service.operations.base import Operation
from wsd_service.settings import Settings
from wsd_service.types.info import Problem
from wsd_service.version import __version__

Json = dict[str, Any]

_REFUSALS = {
    "400": "A field is wrong, or the body is not JSON.",
    "401": "The API key is missing or wrong.",
    "404": "There is no such word, id or data set.",
    "409": "Data or an extra is not installed on the server.",
    "413": "The input is past a limit; /v1/info lists them.",
    "503": "The server is busy; try again after Retry-After seconds.",
}


def specification(settings: Settings) -> Json:
    types = [Problem, *(kind for operation in OPERATIONS for kind in (operation.request, operation.result))]
    references, schemas = msgspec.json.schema_components(types, ref_template="#/components/schemas/{name}")
    reference: dict[object, Json] = dict(zip(types, references, strict=True))
    problem = {problems.CONTENT_TYPE: {"schema": reference[Problem]}}
    paths = {
        operation.path: {operation.method.lower(): _describe(operation, reference, schemas)}
        for operation in OPERATIONS
    }
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "wsd-service",
            "version": __version__,
            "description": "What an English word means in its sentence. Senses are those of WordNet 3.0. "
            "Offsets count Unicode code points, end exclusive.",
            "license": {"name": "MIT", "identifier": "MIT"},
        },
        "paths": paths
        | {
            "/health": _probe("health", "Answers once the server is warm", "application/json"),
            "/metrics": _probe("metrics", "Prometheus metrics, summed over the workers", "text/plain"),
        },
        "components": {
            "schemas": schemas,
            "responses": {
                code: {"description": text, "content": problem} for code, text in _REFUSALS.items()
            },
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
        "security": [{"key": []}] if settings.api_key else [],
    }


def _describe(operation: Operation[Any, Any], reference: dict[object, Json], schemas: Json) -> Json:
    request = schemas[reference[operation.request]["$ref"].rpartition("/")[2]]
    answer = {
        "description": "The answer.",
        "content": {"application/json": {"schema": reference[operation.result]}},
    }
    described: Json = {
        "operationId": operation.path.removeprefix("/v1/").replace("/{id}", "").replace("/", "_"),
        "summary": operation.summary,
        "tags": [operation.topic],
        "responses": {"200": answer}
        | {code: {"$ref": f"#/components/responses/{code}"} for code in _REFUSALS},
    }
    if operation.method == "GET":
        described["parameters"] = [
            {
                "name": name,
                "in": "path" if f"{{{name}}}" in operation.path else "query",
                "required": name in request["required"],
                "schema": _without_null(schema),
            }
            | ({"example": examples.PARAMETERS[name]} if name in examples.PARAMETERS else {})
            for name, schema in request["properties"].items()
        ]
        return described
    body = {"schema": reference[operation.request], "example": examples.BODIES[operation.path]}
    content = {"application/json": body}
    if files := fields_holding(operation.request, TextFile):
        content["multipart/form-data"] = {"schema": _form(request, files)}
    return described | {"requestBody": {"required": True, "content": content}}


def _form(request: Json, files: list[str]) -> Json:
    """The request as a form: its files, and the fields that plain text can hold."""
    plain = {
        name: _without_null(schema)
        for name, schema in request["properties"].items()
        if b"$ref" not in msgspec.json.encode(schema)
    }
    return {
        "type": "object",
        "properties": plain | {name: {"type": "string", "format": "binary"} for name in files},
        "required": request["required"],
    }


def _without_null(schema: Json) -> Json:
    """Outside JSON there is no null: an optional field is left out."""
    kept = {key: value for key, value in schema.items() if value is not None}
    options = [option for option in kept.pop("anyOf", ()) if option != {"type": "null"}]
    return kept | ({"anyOf": options} if len(options) > 1 else options[0] if options else {})


def _probe(name: str, summary: str, content_type: str) -> Json:
    responses = {"200": {"description": summary, "content": {content_type: {}}}}
    described: Json = {"operationId": name, "summary": summary, "tags": ["info"], "responses": responses}
    if name == "health":
        described["security"] = []
    return {"get": described}
