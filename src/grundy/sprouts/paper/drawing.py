"""The geometry of a game, and the sheet that it shows. Points are complex numbers."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from grundy import _native

from .sheet import Sheet, Walk

Points = tuple[complex, ...]

ROOM = _native.ROOM  # the gap that lines and spots try to keep
SPOT_RADIUS = ROOM / 4.5
GOLDEN_ANGLE = 2.399963
STEPS, MORE_STEPS = 30, 400  # the latter are taken only while some gap is narrow
SETTLING_STEPS, MORE_SETTLING_STEPS = 50, 200


def coordinates(points: Points | list[complex]) -> NDArray[np.float64]:
    return np.array(points, dtype=np.complex128).view(np.float64).reshape(-1, 2)


@dataclass(frozen=True)
class Drawing:
    """Spot s is `spots[s - 1]`. An arc, numbered as in Sheet, is the points between spots."""

    spots: Points
    ends: tuple[tuple[int, int], ...] = ()
    arcs: tuple[Points, ...] = ()

    @staticmethod
    def fresh(count: int) -> "Drawing":
        """On a circle or, if they are many, like the seeds of a sunflower."""
        apart = 3.4 * ROOM
        if count <= 6:
            radius = apart / 2 / math.sin(math.pi / count) * 1.3 if count > 1 else 0
            turn = math.pi / 2 if count % 2 else math.pi
            spots = [cmath.rect(radius, math.tau * k / count - turn) for k in range(count)]
        else:
            seeds = [
                cmath.rect(0.6 * apart * math.sqrt(k + 0.6), k * GOLDEN_ANGLE) for k in range(count)
            ]
            spots = sorted(seeds, key=lambda seed: (round(seed.imag / apart), seed.real))
        return Drawing(tuple(spots))

    @property
    def start(self) -> int:
        return len(self.spots) - len(self.ends)

    def arc_ends(self, arc: int) -> tuple[int, int]:
        (start, end), new = self.ends[arc // 2], self.start + arc // 2 + 1
        return (new, end) if arc % 2 else (start, new)

    def path(self, dart: int) -> Points:
        start, end = self.arc_ends(dart // 2)
        points = (self.spots[start - 1], *self.arcs[dart // 2], self.spots[end - 1])
        return points[::-1] if dart % 2 else points

    def outline(self, walk: Walk) -> Points:
        """The points of a boundary in order, each corner once."""
        if walk[0] < 0:
            return (self.spots[-walk[0] - 1],)
        return tuple(point for dart in walk for point in self.path(dart)[:-1])

    def first(self, lines: int) -> "Drawing":
        return Drawing(self.spots[: self.start + lines], self.ends[:lines], self.arcs[: 2 * lines])

    def with_line(self, start: int, end: int, points: Points) -> "Drawing":
        """The points leave out the two spots. The new one goes half way."""
        way = shapely.LineString(coordinates((self.spots[start - 1], *points, self.spots[end - 1])))
        even = shapely.get_coordinates(way.segmentize(min(ROOM / 2, way.length / 10)))
        inner = even.view(np.complex128).ravel()[1:-1]
        lengths = np.cumsum(np.abs(np.diff(inner)))
        middle = min(max(int(np.searchsorted(lengths, lengths[-1] / 2)), 1), len(inner) - 2)
        listed: list[complex] = inner.tolist()
        arcs = (*self.arcs, tuple(listed[:middle]), tuple(listed[middle + 1 :]))
        return Drawing((*self.spots, listed[middle]), (*self.ends, (start, end)), arcs)

    def with_last_reversed(self) -> "Drawing":
        """The same picture, with its last line, a loop, drawn the other way round."""
        return Drawing(
            self.spots, self.ends, (*self.arcs[:-2], *(a[::-1] for a in self.arcs[:-3:-1]))
        )

    def relaxed(self, steps: int = STEPS) -> "Drawing":
        """Smoothed and spread out, with the same sheet."""
        spots, arcs = _native.relax(
            self.spots, self._native_arcs(range(len(self.arcs))), steps, MORE_STEPS, False
        )
        return Drawing(tuple(spots), self.ends, tuple(map(tuple, arcs)))

    def with_last_settled(self, around: Iterable[int]) -> "Drawing":
        """Only the last line moves. `around` are the arcs of the region in which it was drawn."""
        chosen = self._native_arcs([*around, len(self.arcs) - 2, len(self.arcs) - 1])
        spots, (*_, first, second) = _native.relax(
            self.spots, chosen, SETTLING_STEPS, MORE_SETTLING_STEPS, True
        )
        return Drawing(tuple(spots), self.ends, (*self.arcs[:-2], tuple(first), tuple(second)))

    def _native_arcs(self, numbers: Iterable[int]) -> list[tuple[int, int, Points]]:
        ends = {arc: self.arc_ends(arc) for arc in numbers}
        return [(start - 1, end - 1, self.arcs[arc]) for arc, (start, end) in ends.items()]

    @cached_property
    def lines(self) -> shapely.MultiLineString:
        return shapely.MultiLineString(
            [coordinates(self.path(2 * k)) for k in range(len(self.arcs))]
        )

    def inside_loops(self) -> list[frozenset[int]]:
        """For each line, the spots that lie inside it if it is a loop."""
        xs, ys = coordinates(self.spots).T

        def inside(line: int) -> frozenset[int]:
            loop = shapely.Polygon(coordinates(self.path(4 * line) + self.path(4 * line + 2)))
            return frozenset((np.flatnonzero(shapely.contains_xy(loop, xs, ys)) + 1).tolist())

        return [inside(line) if a == b else frozenset() for line, (a, b) in enumerate(self.ends)]

    def is_rim(self, walk: Walk) -> bool:
        """Whether a boundary goes round its region, and so anticlockwise."""
        # A tree's area is 0 but for rounding, so it is known by having both darts of each arc.
        return len({dart // 2 for dart in walk}) * 2 > len(walk) > 1 and self._area(walk) > 0

    def _area(self, walk: Walk) -> float:
        points = np.array(self.outline(walk))
        return float((points.conj() * np.roll(points, -1)).imag.sum()) / 2

    def is_plane(self) -> bool:
        """Whether nothing crosses or touches, but where lines end on their spots."""
        points = [*self.spots, *(point for arc in self.arcs for point in arc)]
        lone = set(range(1, self.start + 1)).difference(*self.ends)
        spots = shapely.MultiPoint(coordinates([self.spots[spot - 1] for spot in lone]))
        return (
            len(set(points)) == len(points)
            and self.lines.is_simple
            and not self.lines.intersects(spots)
        )

    @cached_property
    def sheet(self) -> Sheet:
        """Read from the geometry alone. The drawing must be plane."""
        leaving: dict[int, list[tuple[float, int]]] = defaultdict(list)
        for dart in range(2 * len(self.arcs)):
            spot, after, *_ = self.path(dart)
            leaving[self.arc_ends(dart // 2)[dart % 2]].append((cmath.phase(after - spot), dart))
        following: dict[int, int] = {}
        for darts in map(sorted, leaving.values()):
            following |= {dart ^ 1: darts[at - 1][1] for at, (_, dart) in enumerate(darts)}
        walks: list[Walk] = [(-spot,) for spot in range(1, self.start + 1) if spot not in leaving]
        while following:
            walk = [next(iter(following))]
            while (dart := following.pop(walk[-1])) != walk[0]:
                walk.append(dart)
            walks.append(tuple(walk))
        return Sheet.of(self.start, self.ends, self._regions(walks))

    def _regions(self, walks: list[Walk]) -> list[list[Walk]]:
        """A walk that is no rim lies in the least rim around it."""
        firsts = {walk: self.outline(walk[:1])[0] for walk in walks}
        rims = list(filter(self.is_rim, walks))
        inner = [walk for walk in walks if walk not in rims]
        piece = self._pieces()
        regions = []
        for rim in sorted(rims, key=self._area):
            spots = np.array([firsts[walk] for walk in inner])
            are_in = shapely.contains_xy(
                shapely.Polygon(coordinates(self.outline(rim))), spots.real, spots.imag
            )
            held = [
                w
                for w, is_in in zip(inner, are_in, strict=True)
                if is_in and piece(w) != piece(rim)
            ]
            inner = [walk for walk in inner if walk not in held]
            regions.append([rim, *held])
        return [*regions, inner]

    def _pieces(self) -> Callable[[Walk], int]:
        """A name for the connected piece that a walk is on."""
        names = list(range(len(self.spots) + 1))
        for arc in range(len(self.arcs)):
            old, new = (names[spot] for spot in self.arc_ends(arc))
            names = [new if name == old else name for name in names]
        return lambda walk: names[-walk[0] if walk[0] < 0 else self.arc_ends(walk[0] // 2)[0]]
