"""schemathesis against our own specification, on our own loopback server."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from wsd_service.api import examples
from wsd_service.operations import OPERATIONS

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture(scope="module")
def schema(server_url):
    return schemathesis.openapi.from_url(f"{server_url}/openapi.json")


def test_the_specification_is_valid_openapi(schema, server_url):
    schema.validate()
    paths = requests.get(f"{server_url}/openapi.json").json()["paths"]
    assert paths.keys() == {operation.path for operation in OPERATIONS} | {"/health", "/metrics"}


each_operation = pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.path)


@each_operation
def test_the_example_works(schema, operation):
    if operation.method == "POST":
        request = {"body": examples.BODIES[operation.path], "media_type": "application/json"}
    else:
        query = {
            name: examples.PARAMETERS[name]
            for name in operation.request.__struct_fields__
            if name in examples.PARAMETERS
        }
        request = {"path_parameters": {"id": query.pop("id")} if "id" in query else None, "query": query}
    response = (
        schema[operation.path][operation.method]
        .Case(**request)
        .call_and_validate(checks=CHECKS, timeout=None)
    )
    if response.status_code == 409:
        pytest.skip(response.json()["detail"])
    assert response.status_code == 200, response.text


@each_operation
def test_generated_requests_meet_no_server_error_and_no_mismatch(schema, operation):
    @settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(schema[operation.path][operation.method].as_strategy())
    def check(case):
        case.call_and_validate(checks=CHECKS, timeout=None)

    check()
