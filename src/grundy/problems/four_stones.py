"""The smallest example: a whole game tree, labelled from its leaves."""

from grundy import Game, Limits, views
from grundy.core.language import alternatives, tr

from ._later import later
from ._worked import Size, Worked, heap_of, machine, unanswered, winner

SIZES = {"stones": Size(4, 0, 8)}


def title() -> str:
    return tr("Take one or two of four stones: label the whole tree.")


@Game
def one_or_two(n: int) -> list[int]:
    return [n - k for k in (1, 2) if k <= n]


def pose(stones: int) -> str:
    return tr(
        "{heap} A move takes one or two, and the last stone wins. Draw the tree"
        " of the game, and label each node with its winner, from the leaves up.",
        heap=heap_of(stones),
    )


def solve(limits: Limits, stones: int) -> Worked:
    statement = pose(stones)
    solution = one_or_two.solve(stones, limits=limits)
    if solution.outcome == "unknown" or solution.winning_moves is None:
        return unanswered(statement, solution.reason)
    tree = solution.tree("tree")
    if amounts := [k for k in (1, 2) if stones - k in solution.winning_moves]:
        first_move = tr("A wins only by taking {amounts}.", amounts=alternatives(amounts))
    else:
        first_move = tr("No first move wins.")
    return Worked(
        statement,
        winner(solution.outcome),
        [machine(later(lambda: views.text(tree, steps=True))), machine(first_move)],
        later(lambda: views.svg(tree, steps=True)),
    )
