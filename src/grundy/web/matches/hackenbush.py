"""Hackenbush as a picture whose edges are clicked. Points are complex, and y runs up."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import networkx as nx

from grundy import catalogue
from grundy.core.language import tr

from .state import Board, GameState, Match, Scene

Edge = tuple[str, int, int]  # its colour and its ends. Vertex 0 is the ground
Curve = list[complex]  # the four points of a Bézier curve

MOST_EDGES = 60
STEP = 72  # pixels between two levels, and between two neighbours


def match(drawing: str) -> Match:
    edges = catalogue.hackenbush.read(drawing)
    if not isinstance(edges, tuple) or len(edges) > MOST_EDGES:
        raise ValueError(
            tr("to be played here, a drawing is one text of up to {most} edges", most=MOST_EDGES)
        )
    rules = tr(
        "Click an edge to cut it. All that is no longer joined to the ground falls. The first"
        " player cuts blue edges (solid), and the second red ones (dashed). Either may cut green"
        " ones (dotted). Whoever cannot move loses. A drawing is typed from the ground up: l is"
        " blue, r red and e green, and (a;b) are branches."
    )
    return Match(GameState.start(catalogue.hackenbush, edges), rules, _Plants(edges))


def _places(edges: Sequence[Edge]) -> dict[int, complex]:
    """Each vertex stands at its distance from the ground, in the middle of those that it bears."""
    graph: nx.Graph[int] = nx.Graph([(u, v) for _, u, v in edges])
    graph.add_node(0)
    tree, places = nx.bfs_tree(graph, 0), dict[int, complex]()
    levels = nx.shortest_path_length(tree, 0)
    leaves = 0
    for vertex in nx.dfs_postorder_nodes(tree, 0):
        above = [places[child].real for child in tree[vertex]]
        places[vertex] = complex(sum(above) / len(above) if above else leaves, levels[vertex])
        leaves += not above
    places[0] = leaves  # where the loops on the ground stand
    return places


def _curves(edges: Sequence[Edge]) -> dict[Edge, list[Curve]]:
    """Equal edges share a key. Those with the same ends bend apart."""
    places, curves = _places(edges), defaultdict(list)
    drawn: Counter[tuple[int, int]] = Counter()
    for edge in edges:
        u, v = sorted(edge[1:])
        earlier, end = drawn[u, v], places[v]
        drawn[u, v] += 1
        start = complex(end.real) if u == 0 else places[u]
        if u == v:
            way = 1j if v == 0 else 1j ** (0.4 + 1.2 * earlier)
            start += earlier if v == 0 else 0
            curve = [start, start + way * (1 + 0.8j), start + way * (1 - 0.8j), start]
        else:
            along = end - start
            bends = earlier + (start.imag == end.imag)
            bend = 0.6j * along / abs(along) * ((bends + 1) // 2) * (-1) ** (bends + 1)
            curve = [start, start + along / 4 + bend, end - along / 4 + bend, end]
        curves[edge].append(curve)
    return curves


class _Plants(Board):
    def __init__(self, edges: Sequence[Edge]) -> None:
        self._curves = _curves(edges)
        self._numbers = {edge: number for number, edge in enumerate(self._curves, 1)}

    def scene(self, states: Sequence[GameState]) -> Scene:
        left = Counter(states[-1].position)
        colours = {"l": tr("blue"), "r": tr("red"), "e": tr("green")}
        edges = [
            {
                "target": str(self._numbers[edge]),
                "colour": edge[0],
                "words": tr("edge {n}, {colour}", n=self._numbers[edge], colour=colours[edge[0]]),
                "curves": [[[STEP * z.real, -STEP * z.imag] for z in curve] for curve in curves],
                "left": left[edge],
            }
            for edge, curves in self._curves.items()
        ]
        return {"edges": edges}

    def targets(self, before: GameState, after: GameState) -> list[str]:
        """Of the edges that went, only the one that was cut has an end that still stands."""
        standing = {0, *(end for _, *ends in after.position for end in ends)}
        gone = Counter(before.position) - Counter(after.position)
        return [str(self._numbers[edge]) for edge in gone if standing.intersection(edge[1:])]

    def words(self, before: GameState, after: GameState) -> str:
        """The catalogue numbers the edges afresh after each move, and the picture does not."""
        return tr("cut edge {edge}", edge=self.targets(before, after)[0])
