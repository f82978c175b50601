"""Fixtures that every topic shares: real WordNet, one real server, and the command line."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.servers import wsd_server
from wsd_service import WSD
from wsd_service.client import Client

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def facade():
    return WSD()


@pytest.fixture(scope="session")
def lexicon(facade):
    from wsd_service.service import lookups

    return lookups.lexicon(facade.parts)


@pytest.fixture(scope="session")
def server():
    with wsd_server("--workers", "1") as running:
        yield running


@pytest.fixture(scope="session")
def server_url(server):
    return server.url


@pytest.fixture(scope="session")
def client(server_url):
    with Client(server_url) as connected:
        yield connected


@pytest.fixture(scope="session", params=["facade", "client"])
def wsd(request):
    """Each test that takes this runs twice: in this process, and over HTTP."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def shared_data():
    folder = os.environ.get("WSD_TEST_DATA")
    if not folder:
        pytest.skip("WSD_TEST_DATA does not name the folder of public data sets")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def cli():
    """Run `wsd` as a process of its own. With `check`, it must succeed; it must never print a traceback."""

    def run(*arguments, input=None, env=None, cwd=None, check=True):
        result = subprocess.run(
            [sys.executable, "-m", "wsd_service", *map(str, arguments)],
            input=input or "",
            env=os.environ | (env or {}),
            cwd=cwd,
            capture_output=True,
            encoding="utf-8",
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert not (check and result.returncode), result.stderr
        return result

    return run
