"""A pairing, which stops every line of a large board."""

from grundy import Limits, maker_breaker, views
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered, winner

SIZES = {"side": Size(5, 2, 30)}


def title() -> str:
    return tr("Blocking every line of a 5 by 5 board, by the pairing of Hales and Jewett.")


def lines(side: int) -> list[list[tuple[int, int]]]:
    rows = [[(row, column) for column in range(side)] for row in range(side)]
    diagonals = [[(k, k) for k in range(side)], [(k, side - 1 - k) for k in range(side)]]
    return [*rows, *map(list, zip(*rows, strict=True)), *diagonals]


def pose(side: int) -> str:
    return tr(
        "A and B take turns to mark a free square of a board of {side} by {side}. A wins by marking"
        " a whole row, column or long diagonal. B wins if the board fills before that. Who wins?",
        side=side,
    )


def solve(limits: Limits, side: int) -> Worked:
    statement = pose(side)
    solution = maker_breaker(lines(side), limits=limits)
    if not solution.proved:
        return unanswered(statement, solution.reason)
    steps = [
        prose(tr("Call A Maker, and B Breaker. Rows and columns are numbered from 0.")),
        machine(later(lambda: views.text(solution))),
    ]
    return Worked(statement, winner(solution.outcome), steps, later(solution.picture))
