"""The driver: it reads chunks, has a pool tag them, and writes the results in order."""

from collections.abc import Iterable, Iterator
from typing import IO

import msgspec

from wsd_service.batch.destination import Destination
from wsd_service.batch.formats import FORMATS, Joiner
from wsd_service.batch.manifest import Plan
from wsd_service.batch.pools import Pool
from wsd_service.batch.progress import Progress
from wsd_service.batch.shards import open_shards
from wsd_service.batch.work import Chunk, Job
from wsd_service.display import printable


class Totals(msgspec.Struct):
    documents: int = 0
    words: int = 0
    rejects: int = 0


def tag_to_stream(
    chunks: Iterable[Chunk], job: Job, pool: Pool, stream: IO[bytes], progress: Progress
) -> Totals:
    """Bad records are named on stderr."""
    totals, joiner = Totals(), Joiner(job)
    header = job.encode(FORMATS[job.format].header(job))
    for chunk, result in pool(job, chunks):
        stream.write(header + joiner.join(result))
        stream.flush()
        header = b""
        for reject in result.rejects:
            progress.say(f"rejected {printable(str(reject.error()))}")
        totals.documents += result.documents
        totals.words += result.words
        totals.rejects += len(result.rejects)
        progress.advance(chunk, totals.documents)
    stream.write(header)
    return totals


def tag_to_files(
    chunks: Iterator[Chunk], plan: Plan, pool: Pool, place: Destination, overwrite: bool, progress: Progress
) -> Totals:
    """The totals include what earlier runs of the same plan have done."""
    with open_shards(place, plan, overwrite) as shards:
        done = shards.manifest.shards
        documents = sum(shard.documents for shard in done)
        if done:
            progress.say(f"resuming after shard {len(done):,}; documents already tagged: {documents:,}")
        shards.skip_done(chunks)
        for chunk, result in pool(plan.job, chunks):
            shards.write(chunk, result)
            documents += result.documents
            progress.advance(chunk, documents)
        shards.finish()
    return Totals(documents, sum(shard.words for shard in done), sum(shard.rejects for shard in done))
