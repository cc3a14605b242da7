"""What Dask workers repeat on one start, and what their messages cost.

The last column is the most that 1,024 cores could gain, as threads of that many workers. A run
lasts at least as long as the coordinator works, and every worker must read every fact that is sent.
"""

import argparse
import gzip
import tempfile
import time
from pathlib import Path

from grundy.sprouts import Solver
from grundy.sprouts.solving.engine import Engine, Settings

CORES = 1024


def seconds_to_read(facts: bytes) -> float:
    engine, started = Engine(Settings(4 << 30)), time.thread_time()
    engine.learn(facts)
    return time.thread_time() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("spots", type=int)
    parser.add_argument("--workers", nargs="+", type=int, default=[1, 8, 32])
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    print("workers  expansions  ratio  facts sent  search s  coordinator s  reading s  most gain")
    first = None
    for workers in options.workers:
        with tempfile.TemporaryDirectory() as store:
            with Solver(workers=workers, store=store, seed=options.seed) as solver:
                started = time.process_time()  # a local scheduler is in this process too
                solution = solver.solve(options.spots)
                coordinating = time.process_time() - started
            log = gzip.decompress(Path(store, "normal.facts.gz").read_bytes())
        facts = log.partition(b"\n")[2]
        first, reading = first or solution, seconds_to_read(facts)
        least = max(coordinating, solution.cpu_seconds / CORES + reading)
        print(
            f"{workers:7}{solution.expansions:12,}{solution.expansions / first.expansions:7.2f}"
            f"{len(facts.splitlines()):12,}{solution.cpu_seconds:10.0f}{coordinating:15.1f}"
            f"{reading:11.1f}{first.cpu_seconds / least:11.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
