"""A real Dask scheduler and two workers, all on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from wsd_service.batch.tagging import tag_chunk
from wsd_service.batch.work import Job
from wsd_service.errors import UnavailableError

distributed = pytest.importorskip("distributed", reason="needs the extra 'cluster'")

# Even without a dashboard, each process serves HTTP, by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:

        def start(program, *arguments):
            command = [sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments, *LOOPBACK]
            process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        card = tmp_path / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", card)
        while not card.exists() or not card.read_text().endswith("}"):
            assert scheduler.poll() is None
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", tmp_path]
        workers = [start("worker", address, *options) for _ in range(2)]
        with distributed.Client(address) as client:
            client.wait_for_workers(2, timeout=120)
        yield SimpleNamespace(address=address, scheduler=scheduler, workers=workers)


def test_a_killed_worker_driver_and_scheduler(cluster, driver, corpus, undisturbed):
    first = driver("--scheduler", cluster.address)
    first.feed(corpus[:330_000], until_shards=1)
    cluster.workers[0].kill()
    first.feed(corpus[330_000:-10_000], until_shards=3)
    first.kill()
    assert not first.output.exists()

    second = driver("--scheduler", cluster.address)
    assert second.finish(corpus) == 3
    assert "resuming after shard" in second.errors
    assert second.files() == undisturbed

    third = driver("--scheduler", cluster.address, "--overwrite")
    third.process.stdin.write(corpus[:330_000])  # More than a pipe holds, so the driver is at work.
    cluster.scheduler.kill()
    assert third.finish(corpus[330_000:]) == 1
    assert "lost the Dask scheduler" in third.errors


def test_a_worker_with_other_weights_refuses():
    with pytest.raises(UnavailableError, match="install the same on every machine"):
        tag_chunk(Job(version="0.1.0", method="mfs", model="other"), 1, b"[]")
