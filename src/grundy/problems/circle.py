"""A game that ends by a capture, and has a law in the lengths of two arcs."""

from grundy import Game, Limits
from grundy.core.language import alternatives, tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered

SIZES = {"others": Size(2001, 2, 100_000)}

Arcs = tuple[int, int]


def title() -> str:
    return tr("Remove a neighbour in a circle, until you reach your opponent (OMCC 2002).")


def captures(arcs: Arcs) -> str | None:
    return "win" if 0 in arcs else None


@Game(result=captures)
def circle(arcs: Arcs) -> list[Arcs]:
    a, b = arcs
    return [(a - 1, b), (a, b - 1)]


def pose(others: int) -> str:
    return tr(
        "A, B and {others} others stand in a circle, with A and B not side by side. A move removes"
        " one of the mover's two neighbours, and whoever removes the opponent wins. Who wins?",
        others=others,
    )


def solve(limits: Limits, others: int) -> Worked:
    statement = pose(others)
    law = circle.law((1, 1), limits=limits)
    if not law.proved:
        return unanswered(statement, law.reason)
    winners = {"B" if law.is_loss((a, others - a)) else "A" for a in range(1, others)}
    answer = alternatives(sorted(winners))
    arcs = tr(
        "Only the numbers a and b of people in the two arcs between A and B matter. A move shortens"
        " one arc, and a mover who has an empty arc removes the opponent."
    )
    ending = tr(
        "So in all {count:,} placements with a + b = {others}, {winner} wins.",
        count=others - 1,
        others=others,
        winner=answer,
    )
    return Worked(statement, answer, [prose(arcs), machine(later(law.explain)), machine(ending)])
