"""Col and Snort: the players colour the vertices of a graph.

A position is a text with one mark for each vertex, and the edges between those. A vertex is "." if
either player may colour it, "l" if only A may, "r" if only B may, and "#" if neither may.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, Self, cast

from grundy import _native
from grundy.core.language import tr
from grundy.games.model.native import NativeRules
from grundy.games.model.sums import Sum

from ._game import CatalogueGame
from ._paths import LONGEST, Drawn, Written, graph_in, written
from ._reading import summing

Edge = tuple[int, int]
Edges = tuple[Edge, ...]
Map = tuple[str, Edges]

# Between the colour that a vertex is beside, and the player who may colour it.
_OPPOSITE, _SAME = {"l": "r", "r": "l"}, {"l": "l", "r": "r"}


def _col(position: Map, player: str) -> Iterator[Map]:
    """A colours a vertex blue, and B one red. Neighbours never have the same colour.

    A position is typed as its paths, as in "L-.-.(-.;-R)". L is beside blue, and R beside red.

    >>> print(col.solve("L-.").value)
    -1/2
    """
    yield from _colourings(position, "l" if player == "A" else "r", "r" if player == "A" else "l")


def _snort(position: Map, player: str) -> Iterator[Map]:
    """A colours a vertex blue, and B one red. Neighbours never have different colours.

    A position is typed as its paths, as in "L-.-.(-.;-R)". L is beside blue, and R beside red.

    >>> print(snort.solve(".-.").value)
    +-1
    """
    own = "l" if player == "A" else "r"
    yield from _colourings(position, own, own)


def _colourings(position: Map, own: str, left_to: str) -> Iterator[Map]:
    marks, edges = position
    for vertex in range(len(marks)):
        if marks[vertex] in (".", own):
            yield _coloured(marks, edges, vertex, left_to), edges


def _coloured(marks: str, edges: Edges, vertex: int, left_to: str) -> str:
    """Its neighbours are left to one player at most."""
    after = list(marks)
    for u, v in edges:
        if vertex in (u, v):
            other = u + v - vertex
            after[other] = left_to if after[other] in (".", left_to) else "#"
    after[vertex] = "#"
    return "".join(after)


def _col_parts(position: Map) -> Sum:
    return _components(position, ("lr", "rl"))


def _snort_parts(position: Map) -> Sum:
    return _components(position, ("ll", "rr"))


def _components(position: Map, idle: tuple[str, str]) -> Sum:
    """Without the edges that forbid nothing more: those whose ends have the `idle` marks."""
    marks, edges = position
    live = [
        (u, v)
        for u, v in edges
        if marks[u] != "#" and marks[v] != "#" and marks[u] + marks[v] not in idle
    ]
    roots = list(range(len(marks)))
    for u, v in live:
        first, second = roots[u], roots[v]
        if first != second:
            roots = [first if root == second else root for root in roots]
    parts = []
    for root in range(len(marks)):
        if roots[root] == root and marks[root] != "#":
            order = [vertex for vertex in range(len(marks)) if roots[vertex] == root]
            own = tuple([(order.index(u), order.index(v)) for u, v in live if roots[u] == root])
            parts.append(("".join([marks[vertex] for vertex in order]), own))
    return Sum(*parts)


class _NativeGraphs(NativeRules):
    source: _native.ColouringSource

    def __init__(self, *, is_col: bool) -> None:
        self.source = _native.ColouringSource(is_col)

    def holding(self, parts: Sequence[Any]) -> Self | None:
        return self if all(len(part[0]) <= _native.COLOURING_VERTICES for part in parts) else None

    def node(self, part: Any) -> int:
        return self.source.node(*part)


def _is_edge(edge: object, vertices: int) -> bool:
    match edge:
        case (u, v):
            return u != v and all(type(end) is int and 0 <= end < vertices for end in (u, v))
    return False


def _typed(text: str, kept_for: dict[str, str]) -> Map:
    drawn = graph_in(text, "-", ".lr")
    edges = tuple((u, v) for _, u, v in drawn.edges if u != v)
    return "".join(kept_for.get(mark, ".") for mark in drawn.marks), edges


def _read(kept_for: dict[str, str], value: object) -> Map:
    """`kept_for` says who may colour a vertex that is typed as beside each colour."""
    match value:
        case str():
            return _typed(value, kept_for)
        case (str(marks), [*edges]) if (
            len(marks) <= LONGEST
            and set(marks) <= set(".lr#")
            and all(_is_edge(edge, len(marks)) for edge in edges)
        ):
            return marks, tuple((u, v) for u, v in cast("list[Edge]", edges))
    raise ValueError(tr('a graph is as in "L-.-.(-.;-R)", or as in ("..l", ((0, 1), (1, 2)))'))


def _written(typed_as: dict[str, str], position: Map) -> Written | None:
    marks, edges = position
    live = [("-", u, v) for u, v in edges if "#" not in (marks[u], marks[v])]
    drawn = Drawn([typed_as.get(mark, mark).upper() for mark in marks], live)
    return written(drawn, [vertex for vertex, mark in enumerate(marks) if mark != "#"])


def _text(typed_as: dict[str, str], position: Map) -> str | None:
    found = _written(typed_as, position)
    return found and found.text


def _describe(before: Map | Sum, after: Map) -> str | None:
    if isinstance(before, Sum) or not (found := _written({}, before)):
        return None
    for number, vertex in enumerate(found.vertices, 1):
        if after[0][vertex] == "#" and any(
            _coloured(*before, vertex, to) == after[0] for to in "lr"
        ):
            return tr("colour vertex {vertex}", vertex=number)
    return None


col = CatalogueGame(
    _col,
    partisan=True,
    symmetry=_col_parts,
    name="col",
    native_rules=partial(_NativeGraphs, is_col=True),
    reader=summing(partial(_read, _OPPOSITE)),
    write=partial(_text, _OPPOSITE),
    describe=_describe,
)
snort = CatalogueGame(
    _snort,
    partisan=True,
    symmetry=_snort_parts,
    name="snort",
    native_rules=partial(_NativeGraphs, is_col=False),
    reader=summing(partial(_read, _SAME)),
    write=partial(_text, _SAME),
    describe=_describe,
)
