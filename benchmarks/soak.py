"""Mixed load from many connections, with one worker killed half-way. Exits 1 unless the server held."""

import http.client
import random
import statistics
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from urllib.parse import quote

import click
import msgspec

from benchmarks.servers import Server, wsd_server
from wsd_service import WSD

Ask = tuple[str, bytes | None]

_GROWTH_ALLOWED = 1.1
# A connection that the killed worker held fails on its next use, which comes at once.
_AFTERMATH_SECONDS = 3


def workload() -> list[Ask]:
    """Lookups, sentences, batches and long texts, made from WordNet's own words and examples."""
    wsd, chance = WSD(), random.Random(0)
    words = chance.sample(wsd.words("entity.n.01", limit=10_000).words, 600)
    synsets = [sense.synset for word in words for sense in wsd.senses(word)]
    examples = [example for synset in synsets for example in synset.examples]
    ids = [synset.id for synset in synsets]
    asks: list[Ask] = [(f"/v1/senses?word={quote(word)}", None) for word in words]
    asks += [(f"/v1/synsets/{id}/hypernyms?depth=all", None) for id in ids[:100]]
    asks += [
        (f"/v1/similarity?a={a}&b={b}&measure=wup", None) for a, b in zip(ids[:100], ids[100:], strict=False)
    ]
    for method in sorted({"lesk", "mfs", wsd.info().default_method}):
        bodies = [{"text": text, "top_k": 2} for text in chance.choices(examples, k=80)]
        bodies += [{"text": ". ".join(chance.choices(examples, k=400))} for _ in range(2)]
        asks += [("/v1/disambiguate", msgspec.json.encode({**body, "method": method})) for body in bodies]
        for _ in range(4):
            batch = {
                "documents": [{"text": text} for text in chance.choices(examples, k=30)],
                "method": method,
            }
            asks.append(("/v1/disambiguate/batch", msgspec.json.encode(batch)))
    return asks


def _ask(connection: http.client.HTTPConnection, ask: Ask) -> tuple[int, bytes]:
    connection.request("POST" if ask[1] else "GET", *ask)
    response = connection.getresponse()
    deliberate = response.status != 503 or response.getheader("Retry-After")
    return response.status if deliberate else 500, response.read()


@dataclass
class Load:
    server: Server
    serial: dict[Ask, tuple[int, bytes]]
    stop: threading.Event = field(default_factory=threading.Event)
    killed_at: float = float("inf")

    def drive(self, seed: int) -> Counter[str]:
        chance, asks, outcomes = random.Random(seed), list(self.serial), Counter[str]()
        with closing(http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=120)) as connection:
            while not self.stop.is_set():
                ask = chance.choice(asks)
                try:
                    answer = _ask(connection, ask)
                except (OSError, http.client.HTTPException):
                    connection.close()
                    in_flight = 0 <= time.monotonic() - self.killed_at < _AFTERMATH_SECONDS
                    outcomes["in flight" if in_flight and not outcomes["in flight"] else "lost"] += 1
                else:
                    outcomes[
                        "equal" if answer == self.serial[ask] else "busy" if answer[0] == 503 else "wrong"
                    ] += 1
        return outcomes


@click.command(help=__doc__)
@click.option("--seconds", default=300, type=click.IntRange(8), show_default=True)
@click.option("--connections", default=32, type=click.IntRange(1), show_default=True)
@click.option("--workers", default=2, type=click.IntRange(2), show_default=True)
def main(seconds: int, connections: int, workers: int) -> None:
    asks = workload()
    with wsd_server(f"--workers={workers}") as server, ThreadPoolExecutor(connections) as pool:
        with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
            load = Load(server, {ask: _ask(connection, ask) for ask in asks})
        if refused := [answer for status, answer in load.serial.values() if status != 200]:
            raise click.ClickException(f"the serial run was refused: {refused[0].decode()}")
        drivers = [pool.submit(load.drive, seed) for seed in range(connections)]
        memory: dict[int, list[int]] = {}
        try:
            for second in range(seconds):
                time.sleep(1)
                for worker in server.workers():
                    memory.setdefault(worker.pid, []).append(worker.memory_info().rss)
                if second == seconds // 2:
                    load.killed_at = time.monotonic()
                    # The busiest, since connections do not spread evenly.
                    max(server.workers(), key=lambda worker: worker.cpu_times().user).kill()
        finally:
            load.stop.set()
        outcomes = sum((driver.result() for driver in drivers), Counter[str]())
        replaced = len(server.workers()) == workers

    # A survivor takes over the dead worker's connections, so each life is judged by its own second half.
    lives = [samples[len(samples) // 2 :] for samples in memory.values()]
    growth = max(
        statistics.mean(life[len(life) // 2 :]) / statistics.mean(life[: len(life) // 2]) for life in lives
    )
    rows = {
        "Seconds, connections, workers": f"{seconds}, {connections}, {workers}",
        "Answers equal to the serial ones": f"{outcomes['equal']:,}",
        "Different answers, or 5xx other than a deliberate 503": outcomes["wrong"],
        "Deliberate 503s": outcomes["busy"],
        "Lost in flight on the killed worker": outcomes["in flight"],
        "Lost otherwise": outcomes["lost"],
        "Killed worker replaced": "yes" if replaced else "no",
        "Largest worker": f"{max(map(max, memory.values())) / 1e6:.0f} MB",
        "Memory, last quarter of a worker's life over its third": f"{growth:.3f}",
    }
    click.echo("| Soak | |\n|---|---|\n" + "\n".join(f"| {name} | {value} |" for name, value in rows.items()))
    if outcomes["wrong"] or outcomes["lost"] or not replaced or growth > _GROWTH_ALLOWED:
        raise click.ClickException("the server did not hold")


if __name__ == "__main__":
    main()
