"""A whole evaluation: reading, `mfs` and `lesk`, every breakdown and the bootstrap."""

from collections.abc import Iterator

from benchmarks.harness import Bench, Case


def cases(bench: Bench) -> Iterator[Case]:
    yield _case("sample", "sample")
    if bench.data:
        yield _case("ALL", str(bench.data / "raganato/ALL/ALL.data.xml"))


def _case(size: str, dataset: str) -> Case:
    command = ["evaluate", dataset, "--method", "lesk"]
    return Case("evaluate lesk", size, lambda wsd: wsd.evaluate(dataset, ["lesk"]), command)
