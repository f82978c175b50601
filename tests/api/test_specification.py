"""schemathesis against our own specification, on our own loopback server."""

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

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


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.path)
def test_no_server_error_and_no_mismatch(schema, operation):
    route = schema[operation.path][operation.method]

    @settings(max_examples=20, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(route.as_strategy(), st.sampled_from([None, "dog.n.01", "km/h%1:28:00::", "02202047-s"]))
    def check(case, known_id):
        if known_id and "id" in (case.path_parameters or {}):  # Random ids would only ever meet the 404.
            case.path_parameters["id"] = requests.utils.quote(known_id, safe="")
        case.call_and_validate(checks=CHECKS)

    check()
