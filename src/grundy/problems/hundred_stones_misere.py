"""The law of hundred_stones.py, found again for misère play."""

from grundy import Game, Limits
from grundy.core.language import tr

from . import hundred_stones
from ._worked import Worked, heap_of

SIZES = hundred_stones.SIZES


def title() -> str:
    return tr("The same, but the last stone loses.")


def pose(stones: int, most: int) -> str:
    return tr(
        "{heap} A move takes 1 to {most} of them, and whoever takes the last"
        " loses. Who wins? And with n stones, taking 1 to k?",
        heap=heap_of(stones),
        most=most,
    )


def solve(limits: Limits, stones: int, most: int) -> Worked:
    statement = pose(stones, most)
    game = Game(hundred_stones.take_up_to, misere=True)
    return hundred_stones.by_law(statement, game, limits, stones, most)
