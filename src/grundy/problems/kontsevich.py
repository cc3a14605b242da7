"""Weights that halve with each step from a corner."""

from collections.abc import Iterator

from grundy import Limits, find_invariant
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, possibility, unanswered

SIZES = {"diagonals": Size(2, 2, 12)}

Pawns = frozenset[tuple[int, int]]


def title() -> str:
    return tr("Pawns that split cannot leave their corner (Kontsevich, Kvant 1981).")


def moves(pawns: Pawns) -> Iterator[Pawns]:
    for x, y in pawns:
        new = {(x + 1, y), (x, y + 1)}
        if not new & pawns:
            yield pawns - {(x, y)} | new


def pose(diagonals: int) -> str:
    return tr(
        "On an endless board, there is a pawn on each cell (x, y) with x, y ≥ 0 and x + y <"
        " {diagonals}. A move replaces the pawn on (x, y) by two, on (x + 1, y) and (x, y + 1), if"
        " both are empty. Can all the first cells be emptied?",
        diagonals=diagonals,
    )


def solve(limits: Limits, diagonals: int) -> Worked:
    statement = pose(diagonals)
    corner = frozenset((x, y) for x in range(diagonals) for y in range(diagonals - x))
    found = find_invariant(corner, lambda pawns: not pawns & corner, moves, limits=limits)
    if not found.proved:
        return unanswered(statement, found.reason)
    steps = [machine(later(found.explain))]
    return Worked(statement, possibility(False), steps, later(found.picture))
