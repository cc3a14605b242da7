"""A law for a game with cycles: the measure falls with each move and its answer."""

from grundy import Game, Limits
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, unanswered

SIZES = {"first": Size(10, 0, 10**100), "second": Size(7, 0, 10**100)}

Piles = tuple[int, int]


def title() -> str:
    return tr("Two piles of cards, and a card may be moved across: a game with cycles (Cuba).")


@Game
def piles(position: Piles) -> list[Piles]:
    a, b = position
    reached = [(a - 1, b), (a, b - 1), (a - 1, b - 1), (a - 1, b + 1), (a + 1, b - 1)]
    return [(x, y) for x, y in reached if x >= 0 and y >= 0]


def pose(first: int, second: int) -> str:
    return tr(
        "There are piles of a and b cards. A move takes one card, takes one from each pile, or"
        " moves one to the other pile. The last card wins. From which piles does who win?"
    )


def solve(limits: Limits, first: int, second: int) -> Worked:
    statement = pose(first, second)
    law = piles.law((first, second), limits=limits)
    if not law.proved:
        return unanswered(statement, law.reason)
    answer = tr("A {loses}, and otherwise wins; there are no draws", loses=later(lambda: str(law)))
    example = tr(
        "For example, with {first} and {second} cards, {winner} wins.",
        first=first,
        second=second,
        winner="B" if law.is_loss((first, second)) else "A",
    )
    return Worked(statement, answer, [machine(later(law.explain)), machine(example)])
