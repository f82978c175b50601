"""Whatever stops a run, the same command ends with the same bytes, and nothing else is overwritten."""

import json
import resource
import signal
from pathlib import Path

import psutil
import pytest


def test_a_killed_worker_then_a_killed_driver(driver, corpus, undisturbed):
    first = driver("--workers", "2")
    first.feed(corpus[:400_000], until_shards=1)
    psutil.Process(first.process.pid).children()[-1].kill()
    assert first.finish(corpus[400_000:]) == 1
    assert "a worker process was killed" in first.errors

    second = driver("--workers", "2")
    second.feed(corpus[:-10_000], until_shards=3)
    rival = driver()
    assert rival.finish(corpus) == 1
    assert "another `wsd tag` is writing" in rival.errors
    second.kill()  # This returns when stderr closes, so the workers have gone too.
    assert not second.output.exists()

    last = driver("--workers", "3")
    assert last.finish(corpus) == 3
    assert "resuming after shard" in last.errors
    assert last.files() == undisturbed


def test_a_full_disk_then_ctrl_c_then_a_damaged_shard(driver, corpus, undisturbed):
    limit = len(undisturbed[0]) // 2
    full = driver(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert full.finish(corpus) == 1
    assert "out.jsonl: File too large. Once that is mended, the same command resumes" in full.errors

    stopped = driver(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    stopped.feed(corpus[:-10_000], until_shards=4)
    stopped.process.send_signal(signal.SIGINT)
    assert stopped.finish(None) == 130

    with stopped.output.with_name("out.jsonl.partial").open("r+b") as draft:
        draft.seek(limit)
        draft.write(b"damage")
    last = driver()
    assert last.finish(corpus) == 3
    assert "damaged" in last.errors
    assert last.files() == undisturbed


def test_a_folder_holds_shards_that_are_whole_files(tag, prose):
    Path("a.txt").write_text("\n\n".join(prose(size) for size in (104_000, 300, 300)))
    tag("a.txt", "--output", "out/", "--format", "tsv")
    assert sorted(each.name for each in Path("out").iterdir()) == [
        "manifest.json",
        "part-00000.tsv",
        "part-00001.tsv",
    ]
    header, *rows = Path("out/part-00001.tsv").read_text().splitlines(keepends=True)
    whole = Path("out/part-00000.tsv").read_text()
    assert whole.startswith(header)
    assert {row.split("\t")[0] for row in rows} == {"a.txt:3", "a.txt:5"}
    assert whole + "".join(rows) == tag("a.txt", "--format", "tsv").out


def edit_manifest(change):
    path = Path("out.jsonl.manifest.json")
    manifest = json.loads(path.read_text())
    change(manifest)
    path.write_text(json.dumps(manifest))


@pytest.mark.parametrize(
    ("change", "flags", "message"),
    [
        (None, ["--method", "lesk"], "method was mfs and is now lesk"),
        (None, ["--unit", "line"], "unit was paragraph and is now line"),
        (None, ["a.txt"], "input 2 was absent"),
        (lambda: edit_manifest(lambda m: m["plan"]["job"].update(model="0")), [], "model was 0"),
        (lambda: edit_manifest(lambda m: m.update(manifest_version=9)), [], "manifest version 9"),
        (lambda: Path("a.txt").write_text("A cat."), [], "the input has changed"),
        (lambda: Path("a.txt").write_text("A dog. A cat."), [], "bytes: 13"),
        (lambda: Path("out.jsonl").write_text("mine"), [], "changed since"),
        (lambda: Path("out.jsonl.manifest.json").write_text("{}"), [], "not a manifest"),
        (lambda: Path("out.jsonl.manifest.json").unlink(), [], "out.jsonl exists"),
    ],
)
def test_refusals_touch_nothing_and_overwrite_starts_again(tag, change, flags, message):
    Path("a.txt").write_text("A dog.")
    command = ["a.txt", "--output", "out.jsonl"]
    tag(*command)
    if change:
        change()
    before = {each: each.read_bytes() for each in Path().iterdir()}
    assert message in tag(*command, *flags, status=1).err
    assert {each: each.read_bytes() for each in Path().iterdir()} == before
    tag(*command, *flags, "--overwrite")
    assert Path("out.jsonl").read_text() == tag("a.txt", *flags, "--json").out


def test_a_finished_run_is_left_alone_and_a_deleted_one_is_forgotten(tag):
    Path("a.txt").write_text("A dog.")
    tag("a.txt", "--output", "out.jsonl")
    written = Path("out.jsonl").stat().st_mtime_ns
    tag("a.txt", "--output", "out.jsonl")
    assert Path("out.jsonl").stat().st_mtime_ns == written
    Path("out.jsonl").unlink()
    tag("a.txt", "--output", "out.jsonl", "--method", "lesk")
    assert json.loads(Path("out.jsonl").read_text())["method"] == "lesk"


def test_an_input_is_never_the_output(tag):
    Path("a.txt").write_text("A dog.")
    Path("link.txt").symlink_to("a.txt")
    for name in ("a.txt", "link.txt"):
        assert "both an input" in tag(name, "--output", "./a.txt", "--overwrite", status=1).err
    assert Path("a.txt").read_text() == "A dog."


def test_an_empty_input_gives_an_empty_table(tag):
    Path("a.txt").touch()
    tag("a.txt", "--output", "out.tsv")
    assert Path("out.tsv").read_text() == tag("a.txt", "--format", "tsv").out
    assert Path("out.tsv").read_text().count("\n") == 1
