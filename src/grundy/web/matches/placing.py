"""Pieces that are placed on a board, where a mirror can be shown."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grundy import Outcome, placing
from grundy.core.language import tr
from grundy.puzzles.placings.pieces import ATTACKS

from .grids import Cell, Square, cells_of, grid, in_words, named, placed, size_in
from .state import LIMITS, Board, Match, Move, Scene, State, Verdict

Place = tuple[Cell, ...]

SIGNS = {"bishops": "♝", "rooks": "♜", "knights": "♞", "kings": "♚", "queens": "♛", "dominoes": ""}


def piece_names() -> dict[str, str]:
    return {
        "bishops": tr("Bishops"),
        "rooks": tr("Rooks"),
        "knights": tr("Knights"),
        "kings": tr("Kings"),
        "queens": tr("Queens"),
        "dominoes": tr("Dominoes"),
    }


def match(piece: str, size: str) -> Match:
    sides = size_in(size)
    cells = cells_of(sides)
    if piece == "dominoes":
        beside = (((r, c), other) for r, c in cells for other in ((r, c + 1), (r + 1, c)))
        places: list[Place] = [domino for domino in beside if domino[1] in cells]
        rules = tr(
            "Click two free squares that share a side, to cover them with a domino. Whoever cannot"
            " move loses."
        )
    else:
        places = [(cell,) for cell in cells]
        rules = tr(
            "Click a free square to put a piece there. No piece may attack another, whoever placed"
            " it. Whoever cannot move loses."
        )
    return Match(_Placed(piece, places), rules, _Pieces(sides, SIGNS[piece]), has_mirror=True)


class _Plan(NamedTuple):
    outcome: Outcome
    move: Place | None
    pairing: Mapping[Place, Place] | None  # a mirror: in a won game, for after that move


class _Placed(State):
    def __init__(
        self, piece: str, free: list[Place], last: Place = (), before: "_Placed | None" = None
    ) -> None:
        self._piece, self.free, self.last, self._before = piece, free, last, before
        self._planned: _Plan | None = None

    @property
    def position(self) -> Place:
        return self.last

    def _clash(self, a: Place, b: Place) -> bool:
        if self._piece not in ATTACKS:
            return not set(a).isdisjoint(b)
        down, across = (abs(x - y) for x, y in zip(a[0], b[0], strict=True))
        return a == b or bool(ATTACKS[self._piece](down, across))  # type: ignore[arg-type]

    def _free_after(self, place: Place) -> list[Place]:
        return [other for other in self.free if not self._clash(place, other)]

    def _move(self, place: Place) -> Move:
        return Move(_Placed(self._piece, self._free_after(place), place, self), in_words(place))

    def moves(self) -> Iterator[Move]:
        return map(self._move, self.free)

    @property
    def plan_so_far(self) -> _Plan | None:
        return self._planned

    def _plan(self) -> _Plan:
        """A mirror is kept for as long as its owner keeps to it, so the one shown is played."""
        if self._planned is None:
            earlier = self._before and self._before.plan_so_far
            self._planned = (earlier and self._following(earlier)) or self._solved()
        return self._planned

    def _following(self, earlier: _Plan) -> _Plan | None:
        if earlier.pairing is None:
            return None
        if earlier.outcome is Outcome.LOSS:
            return _Plan(Outcome.WIN, earlier.pairing[self.last], earlier.pairing)
        return _Plan(Outcome.LOSS, None, earlier.pairing) if self.last == earlier.move else None

    def _solved(self) -> _Plan:
        if not self.free:
            return _Plan(Outcome.LOSS, None, {})
        solution = placing(self.free, self._clash, limits=LIMITS)
        return _Plan(solution.outcome, solution.best_move, solution.pairing)

    def verdict(self) -> Verdict:
        outcome = self._plan().outcome
        return Verdict(outcome, outcome is not Outcome.UNKNOWN)

    def best_move(self) -> Move | None:
        place = self._plan().move
        return self._move(place) if place else None

    def mirror(self) -> Mapping[str, object] | None:
        """Squares get the same number if the places on one are paired with those on the other."""
        outcome, move, pairing = self._plan()
        if pairing is None:
            return None
        opening = move if outcome is Outcome.WIN else None
        covering = defaultdict(set)
        for place in self._free_after(opening) if opening else self.free:
            for cell in place:
                covering[cell].add(place)
        numbers: dict[frozenset[Place], int] = {}
        labels = {}
        for cell, places in sorted(covering.items()):
            both = frozenset([*places, *(pairing[place] for place in places)])
            labels[named([cell])[0]] = numbers.setdefault(both, len(numbers) + 1)
        return {"opening": named(opening or ()), "labels": labels}


class _Pieces(Board):
    def __init__(self, size: Cell, sign: str) -> None:
        self._size, self._sign = size, sign

    def scene(self, states: Sequence[_Placed]) -> Scene:
        squares = {cell: Square() for place in states[-1].free for cell in place}
        squares |= placed([state.last for state in states[1:]], 2 * self._sign)
        ruled_out = Square(look="ruled-out", words=tr("ruled out"))
        return grid(self._size, lambda cell: squares.get(cell, ruled_out))

    def targets(self, before: _Placed, after: _Placed) -> list[str]:
        return named(after.last)
