"""A game of placing, won by a mirror."""

from itertools import product

from grundy import Limits, placing
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered, winner

SIZES = {"side": Size(8, 1, 50)}

Square = tuple[int, int]


def title() -> str:
    return tr("Place bishops that do not attack each other (Mathematical Circles).")


def attacks(a: Square, b: Square) -> bool:
    return abs(a[0] - b[0]) == abs(a[1] - b[1])


def pose(side: int) -> str:
    return tr(
        "The players take turns to put a bishop on a board of {side} by {side}, on a free square"
        " that no bishop attacks. Who cannot move loses. Who wins?",
        side=side,
    )


def solve(limits: Limits, side: int) -> Worked:
    statement = pose(side)
    solution = placing(product(range(side), repeat=2), attacks, limits=limits)
    if not solution.proved:
        return unanswered(statement, solution.reason)
    trap = tr(
        "It is tempting for B to answer through the centre. That fails at once: a bishop in a"
        " corner attacks the opposite corner. A mirror must never pair squares that clash."
    )
    steps = [prose(trap)] if side > 1 else []
    steps.append(machine(later(solution.explain)))
    return Worked(statement, winner(solution.outcome), steps, later(solution.picture))
