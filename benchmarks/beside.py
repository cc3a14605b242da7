"""Times Sprouts beside another build of grundy, such as an earlier release.

The two search at the same time, on one thread each, so that a busy machine slows both alike. The
guide was trained on none of these positions. The exit status is 1 if the outcomes differ.
"""

import argparse
import gzip
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import geometric_mean

from measure import measure

NORMAL = ["24", "31", "37", "43", "44", "46", "53", "0*24.12", "0*30.12", "0*23.1a1a", "0*29.1a1a"]
MISERE = ["15", "16", "17", "0*7.AB|0*7.AB", "0*13.1a1a"]


def compare(pythons: list[str], positions: list[str], *options: str) -> None:
    def solved(python: str, position: str) -> dict:
        command = [python, "-m", "grundy", "sprouts", "solve", position, "--threads=1", "--json"]
        run = measure([*command, "--memory=4G", *options])
        return json.loads(run.output) | {"peak": run.peak}

    ratios = []
    for position in positions:
        with ThreadPoolExecutor(2) as pool:
            other, own = pool.map(solved, pythons, [position] * 2)
        if other["outcome"] != own["outcome"]:
            sys.exit(f"{position}: a {other['outcome']} there, and a {own['outcome']} here")
        ratios.append(other["cpu_seconds"] / own["cpu_seconds"])
        figures = "".join(
            f"{each['cpu_seconds']:9.1f}{each['expansions']:12,}{each['peak'] >> 20:7,}"
            for each in (other, own)
        )
        print(f"{position:18}{figures}{ratios[-1]:8.2f}", flush=True)
    print(f"{'geometric mean':74}{geometric_mean(ratios):8.2f}")


def weigh_facts(pythons: list[str], store: Path) -> None:
    """What a process grows by when it reads a store, for each fact."""
    with gzip.open(store / "normal.facts.gz") as lines:
        facts = sum(1 for _ in lines) - 1

    def grown(python: str) -> int:
        command = [python, "-m", "grundy", "sprouts", "solve", "1", "--memory=16G"]
        return measure([*command, f"--store={store}"]).peak - measure(command).peak

    other, own = (grown(python) / facts for python in pythons)
    print(f"{facts:,} facts: {other:.0f} and {own:.0f} bytes each")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="the interpreter that has the other build")
    parser.add_argument("--normal", nargs="*", default=NORMAL, metavar="POSITION")
    parser.add_argument("--misere", nargs="*", default=MISERE, metavar="POSITION")
    parser.add_argument("--check", metavar="FILE", help="a certificate for each to check, in turn")
    parser.add_argument("--store", type=Path, help="a store for each to read, in turn")
    options = parser.parse_args()
    pythons = [options.python, sys.executable]
    print(f"{'':18}{'other: s  expansions     MB':>28}{'this: s  expansions     MB':>28}   ratio")
    if options.normal:
        compare(pythons, options.normal)
    if options.misere:
        compare(pythons, options.misere, "--misere")
    if options.store:
        weigh_facts(pythons, options.store)
    if options.check:
        command = ["-m", "grundy", "check", options.check, "--checker=native"]
        other, own = (measure([python, *command]).wall for python in pythons)
        print(f"the check: {other:.0f} s and {own:.0f} s, a ratio of {other / own:.2f}")


if __name__ == "__main__":
    main()
