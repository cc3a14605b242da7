"""Helpers that several test files use."""

import gzip
import json
import re
import sys
from functools import cache
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import strategies as st

from grundy.checker import Rejected, check
from grundy.cli import main
from grundy.sprouts import Position
from grundy.sprouts.position import rules
from grundy.sprouts.position.position import reached

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "grundy"]


def oracle(name):
    """The path of a file of outside values. The test is skipped where there is none."""
    path = ROOT.parent / "shared" / "oracles" / name
    if not path.exists():
        pytest.skip(f"no file of outside values at {path}")
    return path


def run(*arguments, status=0):
    """Run the command in this process, and require an exit status."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def answers(*arguments, status=0):
    lines = run(*arguments, "--json", status=status).stdout.splitlines()
    return [json.loads(line) for line in lines]


def mex(values):
    values = set(values)
    return next(n for n in count() if n not in values)


@cache
def plain_nimber(position):
    """The nimber by its definition, over the Python rules. Only lands are told apart."""
    lands = position.lands
    if len(lands) == 1:
        return mex(map(plain_nimber, position.moves()))
    total = 0
    for land in lands:
        total ^= plain_nimber(land)
    return total


@cache
def plain_misere_win(position):
    moves = position.moves()
    return not moves or not all(map(plain_misere_win, moves))


@cache
def plain_misere_nimber(position):
    options = position.moves()
    return mex(map(plain_misere_nimber, options)) if options else 1


def check_with_both(path):
    """What the two checkers of Sprouts make of a certificate, which must be the same."""
    verdicts = []
    for checker in ("python", "native"):
        try:
            verdicts.append(check(path, checker=checker))
        except Rejected as error:
            verdicts.append(error)
    plain, native = verdicts
    if isinstance(plain, Rejected):
        assert isinstance(native, Rejected), plain
        assert re.match(r"(line \d+)?", str(plain))[0] == re.match(r"(line \d+)?", str(native))[0]
        raise Rejected(f"{plain}\n{native}")
    assert plain == native
    return plain


def check_claims(kind, claims, version=1):
    lines = [f"grundy-certificate {version} {kind}", *claims, "end", ""]
    Path("proof").write_bytes(gzip.compress("\n".join(lines).encode()))
    return check_with_both("proof")


def claims_of(path):
    return gzip.decompress(Path(path).read_bytes()).decode().splitlines()[1:-1]


def with_each_changed(claims, kind, change):
    """The claims with one of a kind changed, and the number of its line."""
    for at, line in enumerate(claims):
        if line.startswith(kind):
            yield at + 2, [*claims[:at], " ".join(change(line.split())), *claims[at + 1 :]]


def flip(index):
    return lambda words: [*words[:index], str(int(words[index]) ^ 1), *words[index + 1 :]]


@st.composite
def positions(draw, spots, lives):
    """A position that random play reaches from at most `spots`, with at most `lives` left."""
    rng = draw(st.randoms(use_true_random=True))
    regions = Position(draw(st.integers(1, spots))).regions
    most = lives - draw(st.integers(0, 2))
    while rules.lives(regions) > most:
        regions = rules.play(regions, rng.choice(list(rules.moves(regions))))
    return reached(regions)


def respelt(position, rng):
    """The notation of a position that is renamed, reordered, turned and mirrored at random."""
    letters = sorted({letter for region in position.regions for letter in region.letters})
    names = dict(zip(letters, rng.sample(range(1, 999), len(letters)), strict=True))

    def boundary(walk, step):
        turn = rng.randrange(len(walk))
        return "".join(
            f"{'m' if walk.count(c) == 2 else 'n'}({names[c]})" if c in names else str(c)
            for c in (walk[turn:] + walk[:turn])[::step]
        )

    def region(spots, walks):
        step = rng.choice([1, -1])
        parts = ["0"] * spots + [boundary(walk, step) for walk in walks]
        return ".".join(rng.sample(parts, len(parts)))

    regions = [region(*each) for each in position.regions]
    return "|".join(rng.sample(regions, len(regions))) + "!"
