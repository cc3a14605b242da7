"""Times the values of partisan games beside cgt-py, and some misère quotients.

It needs `pip install cgt-py anywidget`. Each timing is of a new process, without its imports. The
two values are compared, and the exit status is 1 if they differ. Fission, Konane and digraph
placement are not in the catalogue: they are written here as a user would write them.
"""

import argparse
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

from measure import measure

import grundy
from grundy import Game, Limits, Value, catalogue


def board(rows: int, columns: int) -> str:
    return "|".join(["." * columns] * rows)


def put(text: str, at: int, mark: str) -> str:
    return text[:at] + mark + text[at + 1 :]


@Game(partisan=True)
def fission(text: str, player: str) -> Iterator[str]:
    step = text.index("|") + 1 if player == "A" else 1
    for at in range(step, len(text) - step):
        if text[at] == "x" and text[at - step] == "." and text[at + step] == ".":
            yield put(put(put(text, at, "."), at - step, "x"), at + step, "x")


@Game(partisan=True)
def konane(text: str, player: str) -> Iterator[str]:
    own, other = ("x", "o") if player == "A" else ("o", "x")
    down = text.index("|") + 1
    for start in range(len(text)):
        if text[start] == own:
            for step in (1, -1, down, -down):
                after, at = text, start
                while 0 <= at + 2 * step < len(text):
                    if after[at + step] != other or after[at + 2 * step] != ".":
                        break
                    after = put(put(put(after, at, "."), at + step, "."), at + 2 * step, own)
                    at += 2 * step
                    yield after


def lattice(rows: int, columns: int) -> tuple[str, list[tuple[int, int]]]:
    count = rows * columns
    across = [(at, at + 1) for at in range(count) if (at + 1) % columns]
    return "." * count, across + [(at, at + columns) for at in range(count - columns)]


def two_sided(size: int) -> tuple[str, list[tuple[int, int]]]:
    """Blue vertices and as many red ones. Each is joined to three of the other colour."""
    edges = [(at, size + (at + step) % size) for at in range(size) for step in (0, 1, 3)]
    return "l" * size + "r" * size, edges


VERTICES = 24
ARROWS = [(at, (at * times + 1) % VERTICES) for at in range(VERTICES) for times in (1, 5)]
TAKEN = tuple(sum({1 << v for u, v in ARROWS if u == at} | {1 << at}) for at in range(VERTICES))


@Game(partisan=True)
def digraph_placement(left: int, player: str) -> Iterator[int]:
    """A takes an even vertex, and B an odd one, with all that it points to."""
    for at in range(0 if player == "A" else 1, VERTICES, 2):
        if left >> at & 1:
            yield left & ~TAKEN[at]


CASES: dict[str, tuple[Game, Any]] = {
    "Domineering 5x5": (catalogue.domineering, board(5, 5)),
    "Amazons 2x5": (catalogue.amazons, "x....|o...."),
    "Amazons 2x7": (catalogue.amazons, "x......|o......"),
    "Col 4x4": (catalogue.col, lattice(4, 4)),
    "Snort 4x4": (catalogue.snort, lattice(4, 4)),
    "BipartiteSnort 12+12": (catalogue.snort, two_sided(12)),
    "DigraphPlacement 24": (digraph_placement, (1 << VERTICES) - 1),
    "Fission 5x6": (fission, "......|......|..x...|......|......"),
    "Fission 5x5": (fission, ".....|.....|..x..|.....|....."),
    "Konane 5x5": (konane, "xoxox|oxoxo|xo..x|oxoxo|xoxox"),
}


def ours(case: str) -> str:
    game, position = CASES[case]
    return str(game.solve(position, limits=Limits(time_limit=600)).value)


def theirs(case: str) -> str:
    import cgt_py

    ruleset, position = getattr(cgt_py, case.split()[0]), CASES[case][1]
    if ruleset is cgt_py.DigraphPlacement:
        game = ruleset(VERTICES, ARROWS, [*range(0, VERTICES, 2)], [*range(1, VERTICES, 2)])
    elif ruleset is cgt_py.BipartiteSnort:
        size = len(position[0]) // 2
        game = ruleset(size, size, [(u, v - size) for u, v in position[1]])
    elif isinstance(position, str):
        game = ruleset(position)
    else:
        game = ruleset(cgt_py.Graph(len(position[0]), position[1]))
    return str(game.canonical_form)


def timed(side: str, case: str) -> None:
    if side == "theirs":
        import cgt_py  # noqa: F401 (so that it is not timed)
    started = time.perf_counter()
    text = (ours if side == "ours" else theirs)(case)
    print(json.dumps([time.perf_counter() - started, text]))


def compare() -> bool:
    agree = True
    print(f"{'':22}{'cgt-py':>10}{'grundy':>10}{'ratio':>8}")
    for case in CASES:
        (slow, other), (fast, own) = (
            json.loads(measure([sys.executable, __file__, "--one", side, case]).output)
            for side in ("theirs", "ours")
        )
        is_same = Value(other.removeprefix("CanonicalForm('").removesuffix("')")) == Value(own)
        agree &= is_same
        print(
            f"{case:22}{slow:9.2f}s{fast:9.2f}s{slow / fast:8.1f}", "" if is_same else "DIFFERENT"
        )
    return agree


def quotients() -> None:
    for code, heaps in ("0.77", None), ("0.07", 30):
        started = time.perf_counter()
        order = grundy.octal(code).quotient(heaps).order
        print(f"the quotient of {code}, of order {order}: {time.perf_counter() - started:.2f}s")


def reach(cases: list[str], seconds: float) -> None:
    for case in cases:
        name, size = case.split(":")
        rows, columns = map(int, size.split("x"))
        start: Any = lattice(rows, columns) if name in ("col", "snort") else board(rows, columns)
        if name == "amazons":
            start = put(put(start, 0, "x"), columns + 1, "o")
        started = time.perf_counter()
        value = catalogue.named(name).solve(start, limits=Limits(time_limit=seconds)).value
        found = "unknown" if value is None else f"temperature {value.temperature}"
        print(f"{name} {size}: {found}, {time.perf_counter() - started:.1f}s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reach", nargs="+", metavar="GAME:SIZE", help="as in amazons:2x8")
    parser.add_argument("--seconds", type=float, default=600, help="the limit for each of those")
    parser.add_argument("--one", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.one:
        timed(*arguments.one)
    elif arguments.reach:
        reach(arguments.reach, arguments.seconds)
    else:
        quotients()
        sys.exit(not compare())


if __name__ == "__main__":
    main()
