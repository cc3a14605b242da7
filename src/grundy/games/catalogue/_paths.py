"""A graph typed as its paths, as CGSuite types it.

A path is written in order. "(a;b)" are branches from the vertex reached, and ":a" names that
vertex. Vertices with the same name are one.
"""

from string import ascii_lowercase, digits
from typing import NamedTuple

from grundy.core.language import tr
from grundy.core.text import tidy

LONGEST = 2000  # characters
MOST_WRITTEN = 100  # edges, or vertices to start from
NAMES = ascii_lowercase + digits


class Drawn(NamedTuple):
    marks: list[str]  # of the vertices. The text starts at vertex 0
    edges: list[tuple[str, int, int]]  # each with its mark


def graph_in(text: str, edge_marks: str, vertex_marks: str) -> Drawn:
    """A ";" outside brackets starts at a new vertex; or at vertex 0, if vertices have no marks."""
    text = "".join(tidy(text).split())
    if not 0 < len(text) <= LONGEST:
        raise ValueError(tr("a graph has from 1 to {most:,} characters", most=LONGEST))
    reading = _Reading(edge_marks, vertex_marks)
    for at, character in enumerate(text):
        if not reading.take(character, is_name=text[at - 1 : at] == ":"):
            raise _unreadable(text, at)
    if reading.forks or text.endswith(":"):
        raise _unreadable(text, len(text))
    return reading.graph()


def _unreadable(text: str, at: int) -> ValueError:
    start = max(at - 30, 0)
    shown = f"{text[start : at + 30]}\n{' ' * (at - start)}^"
    return ValueError(tr("the graph cannot be read here:\n{shown}", shown=shown))


class _Reading:
    def __init__(self, edge_marks: str, vertex_marks: str) -> None:
        self._edge_marks, self._vertex_marks = edge_marks, vertex_marks
        self._marks = [""]
        self._same = [0]  # for each vertex, itself or an earlier one that it is
        self._edges: list[tuple[str, int, int]] = []
        self._named: dict[str, int] = {}
        self._at = 0
        self.forks: list[int] = []

    def take(self, character: str, *, is_name: bool) -> bool:
        """False, if it makes no sense here."""
        if is_name:
            return character.isalnum() and self._join(self._named.setdefault(character, self._at))
        if character in self._vertex_marks:
            return self._mark(self._root(self._at), character)
        if character in self._edge_marks:
            self._edges.append((character, self._at, len(self._marks)))
            self._add_vertex()
        elif character == "(":
            self.forks.append(self._at)
        elif character in ";)" and self.forks:
            self._at = self.forks[-1] if character == ";" else self.forks.pop()
        elif character == ";" and self._vertex_marks:
            self._add_vertex()
        elif character == ";":
            self._at = 0
        else:
            return character == ":"
        return True

    def _add_vertex(self) -> None:
        self._at = len(self._marks)
        self._marks.append("")
        self._same.append(self._at)

    def _root(self, vertex: int) -> int:
        while self._same[vertex] != vertex:
            vertex = self._same[vertex]
        return vertex

    def _mark(self, vertex: int, mark: str) -> bool:
        is_unmarked = not self._marks[vertex]
        self._marks[vertex] = mark
        return is_unmarked

    def _join(self, other: int) -> bool:
        first, second = sorted([self._root(other), self._root(self._at)])
        self._same[second] = first
        mark = self._marks[second]
        return mark in ("", self._marks[first]) or self._mark(first, mark)

    def graph(self) -> Drawn:
        roots = list(map(self._root, range(len(self._marks))))
        number = {root: n for n, root in enumerate(dict.fromkeys(roots))}
        edges = [(mark, number[roots[u]], number[roots[v]]) for mark, u, v in self._edges]
        return Drawn([self._marks[root] for root in number], edges)


class Written(NamedTuple):
    text: str
    vertices: list[int]  # in the order of the text
    edges: list[int]  # likewise, by their places in the graph


def written(graph: Drawn, starts: list[int]) -> Written | None:
    """All that can be reached from some vertices, as `graph_in` reads it. None, if it is large."""
    if max(len(graph.edges), len(starts)) > MOST_WRITTEN:
        return None
    writing = _Writing(graph)
    pieces: list[str | int] = []
    for start in starts:
        if start not in writing.vertices:
            pieces += [";", *writing.paths_from(start)]
    if len(writing.joined) > len(NAMES):
        return None
    named = [vertex for vertex in writing.vertices if vertex in writing.joined]
    names = {vertex: f":{name}" for vertex, name in zip(named, NAMES, strict=False)}
    text = "".join(
        piece if isinstance(piece, str) else names.get(piece, "") for piece in pieces[1:]
    )
    return Written(text, writing.vertices, writing.edges)


class _Writing:
    def __init__(self, graph: Drawn) -> None:
        self._graph = graph
        self.vertices: list[int] = []
        self.edges: list[int] = []
        self.joined: set[int] = set()  # the vertices that a path comes back to

    def paths_from(self, vertex: int) -> list[str | int]:
        """Pieces of text. A number stands for that vertex's name, in case it needs one."""
        self.vertices.append(vertex)
        branches: list[list[str | int]] = []
        for number, (mark, u, v) in enumerate(self._graph.edges):
            if vertex in (u, v) and number not in self.edges:
                self.edges.append(number)
                end = u + v - vertex
                if end in self.vertices:
                    self.joined.add(end)
                    branches.append([mark, end])
                else:
                    branches.append([mark, *self.paths_from(end)])
        pieces = [piece for branch in branches for piece in (";", *branch)][1:]
        if len(branches) > 1:
            pieces = ["(", *pieces, ")"]
        return [self._graph.marks[vertex], vertex, *pieces]
