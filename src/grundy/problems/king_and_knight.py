"""Geography on the graph of a piece's moves, solved by a pairing."""

from itertools import product

import networkx as nx

from grundy import Limits, geography, views
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, unanswered, winner

SIZES = {"side": Size(8, 1, 40)}

Square = tuple[int, int]

KING = [(0, 1), (1, 0), (1, 1), (1, -1)]  # each may be made backwards too
KNIGHT = [(1, 2), (2, 1), (1, -2), (2, -1)]


def title() -> str:
    return tr("A king, and then a knight, never returns to a square.")


def board(side: int, jumps: list[Square]) -> "nx.Graph[tuple[int, ...]]":
    graph: nx.Graph[tuple[int, ...]] = nx.empty_graph(product(range(side), repeat=2))
    edges = [((r, c), (r + down, c + across)) for r, c in graph for down, across in jumps]
    graph.add_edges_from([(a, b) for a, b in edges if b in graph])
    return graph


def pose(side: int) -> str:
    return tr(
        "A king stands in a corner of a board of {side} by {side}. The players move it in turn,"
        " never to a square that it has visited, and the corner counts as visited. Who cannot move"
        " loses. Who wins? And with a knight?",
        side=side,
    )


def solve(limits: Limits, side: int) -> Worked:
    statement = pose(side)
    king = geography(board(side, KING), (0, 0), limits=limits)
    knight = geography(board(side, KNIGHT), (0, 0), limits=limits)
    if not (king.proved and knight.proved):
        return unanswered(statement, king.reason or knight.reason)
    answer = winner(king.outcome)
    if king.outcome != knight.outcome:
        answer = tr(
            "{first} with the king, {second} with the knight",
            first=winner(king.outcome),
            second=winner(knight.outcome),
        )
    steps = [
        machine(tr("The king. {solution}", solution=later(king.explain))),
        machine(tr("The knight. {solution}", solution=later(knight.explain))),
    ]
    picture = later(lambda: views.side_by_side(king.picture(), knight.picture()))
    return Worked(statement, answer, steps, picture)
