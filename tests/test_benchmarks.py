"""Each benchmark runs, at a tiny size."""

import subprocess
import sys

import pytest
from support import ROOT


@pytest.mark.parametrize(
    ("command", "last_words"),
    [
        ("play.py drawing replies --games 3 --spots 3", "slowest"),
        ("compiler.py ratios --tiny --only split chomp ends dominoes", "strings, sets"),
        ("laws.py one_three_four", "1 proved, 0 conjectured, 0 missed, of 1"),
        (f"beside.py {sys.executable} --normal 9 --misere 5", "geometric mean"),
        ("workers.py 9 --workers 1", "1.00"),
        ("proofs.py 7", "    7 "),
        ("reach.py 6 --memory 1G", "6 theorems"),
        ("replay.py 11 --cores 2 --widths 1", "2 cores: a gain of"),
        ("scaling.py 5 --seeds 1", "two workers: median"),
        ("sprouts.py singles range table --spots 13 --repeats 1", "table, two threads"),
    ],
)
def test_it_runs(command, last_words):
    name, *arguments = command.split()
    script = ROOT / "benchmarks" / name
    output = subprocess.check_output([sys.executable, script, *arguments], text=True)
    assert last_words in output.splitlines()[-1]
