"""A ring that one move opens, and the next cuts into two equal rows."""

from dataclasses import dataclass

from grundy import Game, Limits, Sum
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered, winner

SIZES = {"petals": Size(13, 1, 300)}


@dataclass(frozen=True)
class Ring:
    petals: int

    def __str__(self) -> str:
        return tr("a ring of {petals}", petals=self.petals)


def title() -> str:
    return tr("Pluck one petal of a daisy, or two side by side (Loyd's Cyclopedia, 1914).")


@Game
def daisy(flower: Ring | int) -> list[int] | list[Sum]:
    """A number is a row of petals."""
    if isinstance(flower, Ring):
        return [flower.petals - taken for taken in (1, 2) if taken <= flower.petals]
    return [Sum(a, flower - taken - a) for taken in (1, 2) for a in range(flower - taken + 1)]


def pose(petals: int) -> str:
    return tr(
        "A daisy has a ring of petals, {petals} in all. The players take turns to pluck one petal,"
        " or two that grew side by side. Whoever plucks the last one wins. Who is that?",
        petals=petals,
    )


def solve(limits: Limits, petals: int) -> Worked:
    statement = pose(petals)
    solution = daisy.solve(Ring(petals), limits=limits)
    if not solution.proved:
        return unanswered(statement, solution.reason)
    rows = tr(
        "The first move opens the ring into a row, and each later move cuts a row in two, of which"
        " either may be empty. Below, a number is the length of a row."
    )
    steps = [prose(rows), machine(later(solution.explain))]
    return Worked(statement, winner(solution.outcome), steps)
