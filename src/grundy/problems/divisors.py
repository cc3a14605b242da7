"""A law for a move with a free amount, in misère play."""

from grundy import Each, Game, Limits
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, heap_of, machine, unanswered

SIZES = {"stones": Size(2003, 1, 10**100)}


def title() -> str:
    return tr("Take a divisor of the heap, and the last stone loses (OMCC 2003).")


@Game(misere=True)
def divisors(n: int) -> Each:
    return Each(1, n, lambda d: n - d, where=lambda d: n % d == 0)


def pose(stones: int) -> str:
    return tr(
        "{heap} A move takes a number of them that divides the number there"
        " are, and whoever takes the last stone loses. Who wins?",
        heap=heap_of(stones),
    )


def solve(limits: Limits, stones: int) -> Worked:
    statement = pose(stones)
    law = divisors.law(stones, limits=limits)
    if not law.proved:
        return unanswered(statement, law.reason)
    answer = "B" if law.is_loss(stones) else "A"
    ending = tr("So with n = {stones}, {winner} wins.", stones=stones, winner=answer)
    return Worked(statement, answer, [machine(later(law.explain)), machine(ending)])
