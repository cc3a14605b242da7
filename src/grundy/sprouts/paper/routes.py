"""Drawing any move, through a triangulation of its region.

A line between two boundaries takes a short way through the triangles. For a line that cuts, all
that must lie on one side is first tied to that side's walk, by a tree of such ways. The line then
follows the walk, and goes round the tree.
"""

import heapq
from collections.abc import Iterable, Sequence
from itertools import chain, count, pairwise, repeat
from typing import Any

import numpy as np
import pythoncdt as cdt

from .drawing import ROOM, Drawing, Points, coordinates
from .sheet import Line, Sheet, Walk

Side = tuple[complex, complex]  # of the triangle on its left
Triangle = frozenset[complex]


class Mesh:
    """A triangulation in which some sides are walls."""

    def __init__(self, points: Iterable[complex], walls: set[Side]) -> None:
        listed = list(dict.fromkeys([*points, *(point for wall in walls for point in wall)]))
        numbers = {point: number for number, point in enumerate(listed)}
        mesh: Any = cdt.Triangulation(  # its stubs do not know that an array is a buffer
            cdt.VertexInsertionOrder.AUTO, cdt.IntersectingConstraintEdges.NOT_ALLOWED, 0
        )
        mesh.insert_vertices(coordinates(listed))
        pairs = sorted({tuple(sorted((numbers[a], numbers[b]))) for a, b in walls})
        if pairs:
            mesh.insert_edges(np.array(pairs, dtype=np.uintc))
        mesh.erase_super_triangle()
        self.walls = walls | {(b, a) for a, b in walls}
        self.apex: dict[Side, complex] = {}
        for a, b, c in np.array(listed)[mesh.triangles_array()["vertices"]].tolist():
            self.apex[a, b], self.apex[b, c], self.apex[c, a] = c, a, b

    def triangle(self, side: Side) -> Triangle:
        return frozenset((*side, self.apex[side]))

    def fan(self, point: complex, towards: complex | None) -> list[Side]:
        """The triangles of a corner: anticlockwise from the wall to `towards`, or all round."""
        sides = [
            (point, towards) if towards is not None else next(s for s in self.apex if s[0] == point)
        ]
        while (side := (point, self.apex[sides[-1]])) != sides[0] and side not in self.walls:
            sides.append(side)
        return sides

    def ties(self, sources: list[Side], groups: list[list[Side]]) -> list[Points]:
        """Ways that join the first points of some of the sources to one of each group, in a tree.

        They keep to wide passages, meet only at the centres of triangles, and cross no wall.
        """
        order = count()
        queue: list[tuple[float, int, Side, Triangle | None, complex]] = []
        reached: dict[Triangle, tuple[float, Triangle | None, complex]] = {}
        goals: dict[Triangle, list[tuple[int, complex]]] = {}
        sides: dict[Triangle, Side] = {}
        for number, group in enumerate(groups):
            for side in group:
                goals.setdefault(self.triangle(side), []).append((number, side[0]))

        def start_from(starts: list[Side]) -> None:
            for side in starts:
                heapq.heappush(queue, (1, next(order), side, None, side[0]))

        start_from(sources)
        ways: list[Points] = []
        left, tree = set(range(len(groups))), set[Triangle]()
        while left:
            cost, _, side, before, entry = heapq.heappop(queue)
            triangle = self.triangle(side)
            if cost >= reached.get(triangle, (np.inf,))[0]:
                continue
            reached[triangle], sides[triangle] = (cost, before, entry), side
            for number, point in goals.get(triangle, ()):
                if number in left:
                    left.remove(number)
                    way = [point]
                    at: Triangle | None = triangle
                    while at is not None:
                        way.append(_centre(at))
                        if at in tree:
                            break
                        tree.add(at)
                        heapq.heappush(queue, (0, next(order), sides[at], None, _centre(at)))
                        way.append(reached[at][2])
                        at = reached[at][1]
                    ways.append(tuple(way[::-1]))
                    start_from(groups[number])
            a, b = side
            for u, v in ((b, a), (self.apex[side], b), (a, self.apex[side])):
                if (u, v) in self.apex and (u, v) not in self.walls:
                    middle = (u + v) / 2
                    step = abs(middle - entry) * (1 + (2 * ROOM / abs(u - v)) ** 2)
                    heapq.heappush(queue, (cost + step + 1, next(order), (u, v), triangle, middle))
        return ways

    def hug(self, side: Side, last: Side) -> list[complex]:
        """A way along the walls, which are on its right, from one side to the end of another."""
        way = []
        while True:
            a, b = side
            way.append(0.42 * (a + b) + 0.16 * self.apex[side])
            if side == last:
                return way
            while (b, c := self.apex[a, b]) not in self.walls:
                way.append((2 * b + c) / 3)
                a = c
            side = (b, c)


def _centre(triangle: Triangle) -> complex:
    return sum(sorted(triangle, key=lambda point: (point.real, point.imag))) / 3


class _Region:
    def __init__(self, drawing: Drawing, line: Line) -> None:
        self.drawing, self.sheet = drawing, drawing.sheet
        outlines = [drawing.outline(walk) for walk in self.sheet.region_of(line.start)]
        self.walls = {side for each in outlines if each[1:] for side in pairwise((*each, each[0]))}
        self.points = [point for outline in outlines for point in outline]
        self.points += _frame(self.points)
        self.mesh = Mesh(self.points, self.walls)

    def corner(self, corner: int) -> list[Side]:
        if corner < 0:
            return self.mesh.fan(self.drawing.spots[-corner - 1], None)
        return self.mesh.fan(*self.drawing.path(corner)[:2])

    def beside(self, darts: Walk) -> list[Side]:
        """The triangles at the points of these darts, but for their spots."""
        if darts[0] < 0:
            return self.corner(darts[0])
        paths = (self.drawing.path(dart)[1:] for dart in darts)
        return [side for path in paths for wall in pairwise(path) for side in self.mesh.fan(*wall)]

    def join(self, line: Line) -> Points:
        (way,) = self.mesh.ties(self.corner(line.start), [self.corner(line.end)])
        return way[1:-1]

    def around(self, start: int, darts: Walk, held: list[Walk]) -> Points:
        """From a corner along these darts, with them and the held boundaries on the right."""
        groups = [self.beside(walk) for walk in held]
        if darts:
            ways = self.mesh.ties(self.beside(darts), groups)
            first, last = self.drawing.path(darts[0])[:2], self.drawing.path(darts[-1])[-2:]
        else:  # a loop, whose tree must leave its corner by one way alone
            stem = self._stem(self.corner(start), groups)
            first = (stem[0], _centre(self.mesh.triangle(stem)))
            ways, last = [first, *self.mesh.ties([stem], groups)], first[::-1]
        walls = self.walls | {side for way in ways for side in pairwise(way)}
        mesh = Mesh(self.points, walls) if ways else self.mesh
        return tuple(mesh.hug((first[0], first[1]), (last[0], last[1])))

    def _stem(self, fan: list[Side], groups: list[list[Side]]) -> Side:
        if not groups:
            return max(fan, key=lambda side: _area(side, self.mesh.apex[side]))
        (way,) = self.mesh.ties(fan, [[side for group in groups for side in group]])
        return next(side for side in fan if _centre(self.mesh.triangle(side)) == way[1])


def _area(side: Side, apex: complex) -> float:
    return ((side[1] - side[0]).conjugate() * (apex - side[0])).imag


def _frame(points: list[complex]) -> list[complex]:
    """A ring of points round all these. No line leaves it, or passes outside one of them."""
    xs, ys = [point.real for point in points], [point.imag for point in points]
    centre = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    radius = max(abs(point - centre) for point in points) * 1.05 + 3 * ROOM
    return [centre + radius * 1j ** (k / 4 + 0.01) for k in range(16)]


def routed(drawing: Drawing, line: Line, inside: frozenset[int] = frozenset()) -> Drawing:
    """The drawing with this line added. Nothing else moves.

    A line that cuts goes round the side that has the spots `inside`, or else round the smaller.
    """
    sheet, region = drawing.sheet, _Region(drawing, line)
    if not sheet.cuts(line):
        way = region.join(line)
    else:
        left_darts, right_darts = sheet.sides(line)
        right = [walk for walk in sheet.others(line) if walk in line.right]
        left = [walk for walk in sheet.others(line) if walk not in line.right]

        def cost(darts: Walk, held: list[Walk]) -> tuple[bool, int]:
            spots = {sheet.spot_at(corner) for walk in held for corner in walk}
            is_wanted = not inside.isdisjoint(spots) and not any(map(drawing.is_rim, held))
            size = sum(len(drawing.outline(walk)) + 8 for walk in [darts, *held] if walk)
            return not is_wanted, size

        if cost(right_darts, right) <= cost(left_darts, left):
            way = region.around(line.start, right_darts, right)
        else:
            way = region.around(line.end, left_darts, left)[::-1]
    drawn = drawing.with_line(sheet.spot_at(line.start), sheet.spot_at(line.end), way)
    return drawn.with_last_settled(
        {d // 2 for walk in sheet.region_of(line.start) for d in walk if d >= 0}
    )


def drawing_of(sheet: Sheet, inside: Sequence[frozenset[int]] = ()) -> Drawing:
    """Its lines, drawn one after another, each round the spots that `inside` has for it."""
    drawing, plies = Drawing.fresh(sheet.spots), sheet.history()
    later = [before for before, _ in plies[1:]] + [sheet]
    wishes = chain(inside, repeat(frozenset()))
    for (_, line), wanted, spots in zip(plies, later, wishes, strict=False):
        drawing = routed(drawing, line, spots)
        if drawing.sheet != wanted:
            drawing = drawing.with_last_reversed()
        drawing = drawing.relaxed()
    return drawing
