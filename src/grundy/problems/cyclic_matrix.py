"""A linear invariant, found by exact algebra."""

from grundy import LimitReached, Limits, find_invariant
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, possibility, prose, unanswered

SIZES = {"side": Size(100, 2, 120)}


def title() -> str:
    return tr("Add to rows and columns, to make all the entries equal.")


def pose(side: int) -> str:
    return tr(
        "The first row of a {side} by {side} matrix c is 1 to {side}, and each row is the one"
        " above, shifted round by one place. A move adds any number to all of a row, or of a"
        " column. Can all the entries become equal?",
        side=side,
    )


def solve(limits: Limits, side: int) -> Worked:
    statement = pose(side)
    cells = [(row, column) for row in range(side) for column in range(side)]
    start = [(row + column) % side + 1 for row, column in cells]
    steps = [[int(cell[axis] == line) for cell in cells] for axis in (0, 1) for line in range(side)]
    try:
        found = find_invariant(start, "equal", steps, limits=limits)
    except LimitReached:  # no other limit applies
        return unanswered(statement, tr("the time limit was reached before an invariant was found"))
    if found is None or found.modulus:  # the numbers that are added need not be whole
        return unanswered(statement, tr("no invariant separates the start from the target"))
    names = [f"c({row + 1},{column + 1})" for row, column in cells]
    linear = tr(
        "A step here adds 1 to a line. The sum is linear, so adding any number keeps it too."
    )
    invariant = later(lambda: found.explain(names))
    return Worked(statement, possibility(False), [machine(invariant), prose(linear)])
