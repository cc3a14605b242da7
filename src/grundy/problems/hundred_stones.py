"""A law with a parameter settles every size at once."""

from grundy import Each, Game, Limits
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, heap_of, machine, unanswered

SIZES = {"stones": Size(100, 1, 10**100), "most": Size(5, 1, 10**100)}


def title() -> str:
    return tr("Take 1 to 5 of 100 stones; then 1 to k of n.")


def take_up_to(n: int, k: int = 5) -> Each:
    return Each(1, min(k, n), lambda taken: n - taken)


def pose(stones: int, most: int) -> str:
    return tr(
        "{heap} A move takes 1 to {most} of them, and whoever takes the last"
        " wins. Who wins? And with n stones, taking 1 to k?",
        heap=heap_of(stones),
        most=most,
    )


def solve(limits: Limits, stones: int, most: int) -> Worked:
    statement = pose(stones, most)
    return by_law(statement, Game(take_up_to), limits, stones, most)


def by_law(statement: str, game: Game, limits: Limits, stones: int, most: int) -> Worked:
    law = game.law(stones, for_all={"k": 1}, limits=limits)
    if not law.proved:
        return unanswered(statement, law.reason)
    is_lost = law.is_loss(stones, k=most)
    if is_lost:
        ending = tr("So with n = {n} and k = {k}, B wins.", n=stones, k=most)
    else:
        left = law.winning_move(stones, k=most)
        assert isinstance(left, int)  # there is a stone, so the game is not over
        ending = tr(
            "So with n = {n} and k = {k}, A wins by taking {amount}.",
            n=stones,
            k=most,
            amount=stones - left,
        )
    return Worked(
        statement, "B" if is_lost else "A", [machine(later(law.explain)), machine(ending)]
    )
