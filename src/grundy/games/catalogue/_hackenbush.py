"""Hackenbush, with blue, red and green edges."""

from collections.abc import Iterator

from grundy.core.language import tr
from grundy.games.model.sums import Sum

from ._game import CatalogueGame
from ._paths import LONGEST, Drawn, Written, graph_in, written
from ._reading import summing

Edge = tuple[str, int, int]  # its colour and its ends. Vertex 0 is the ground
Drawing = tuple[Edge, ...]


def _cuts(edges: Drawing, player: str) -> Iterator[Drawing]:
    """A cuts a blue edge, l, and B a red one, r. Either cuts a green one, e. What is loose falls.

    A position is typed from the ground up, as in "l(l;rl)". It becomes a tuple of edges, each with
    its colour and its ends, where 0 is the ground.

    >>> print(hackenbush.solve("lrr").value)
    1/4
    """
    forbidden = "r" if player == "A" else "l"
    for cut in range(len(edges)):
        if edges[cut][0] != forbidden:
            yield _grounded(edges[:cut] + edges[cut + 1 :])


def _grounded(edges: Drawing) -> Drawing:
    reached = _joined(edges, [0])
    return tuple([edge for edge in edges if edge[1] in reached])


def _joined(edges: Drawing, starts: list[int]) -> set[int]:
    """The vertices that these edges join to one of the starts."""
    reached, count = set(starts), 0
    while count < len(reached):
        count = len(reached)
        for _, u, v in edges:
            if u in reached or v in reached:
                reached.add(u)
                reached.add(v)
    return reached


def _plants(edges: Drawing) -> Sum:
    """The parts that meet only at the ground, each with its vertices numbered afresh."""
    aloft = tuple([edge for edge in edges if edge[1] and edge[2]])
    parts = [(edge,) for edge in edges if not edge[1] and not edge[2]]
    plants: list[Drawing] = []
    seen = {0}
    for _, u, v in edges:
        if max(u, v) not in seen:
            plant = _joined(aloft, [max(u, v)])
            seen |= plant
            order = [0, *sorted(plant)]
            own = [edge for edge in edges if max(edge[1], edge[2]) in plant]
            plants.append(tuple([(c, order.index(a), order.index(b)) for c, a, b in own]))
    return Sum(*parts, *plants)


def _is_edge(edge: object) -> bool:
    match edge:
        case ("l" | "r" | "e", u, v):
            return all(type(end) is int and 0 <= end <= LONGEST for end in (u, v))
    return False


def _read(value: object) -> Drawing:
    if isinstance(value, str):
        return tuple(graph_in(value, "lre", "").edges)
    if not isinstance(value, tuple | list) or len(value) > LONGEST or not all(map(_is_edge, value)):
        raise ValueError(tr('a drawing is as in "l(l;rl)", or it has edges such as ("l", 0, 1)'))
    return _grounded(tuple(map(tuple, value)))


def _written(edges: Drawing) -> Written | None:
    vertices = 1 + max((max(u, v) for _, u, v in edges), default=0)
    return written(Drawn([""] * vertices, list(edges)), [0])


def _text(edges: Drawing) -> str | None:
    found = _written(edges)
    return found and found.text


def _describe(before: Drawing | Sum, after: Drawing) -> str | None:
    if isinstance(before, Sum) or not (found := _written(before)):
        return None
    for number, cut in enumerate(found.edges, 1):
        if _grounded(before[:cut] + before[cut + 1 :]) == after:
            return tr("cut edge {edge}", edge=number)
    return None


hackenbush = CatalogueGame(
    _cuts,
    partisan=True,
    symmetry=_plants,
    name="hackenbush",
    reader=summing(_read),
    write=_text,
    describe=_describe,
)
