"""Two games in which each move takes one square: a piece's tour, and lines to be filled."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from grundy import Geography, MakerBreaker, Outcome, geography, maker_breaker
from grundy.core.language import tr
from grundy.problems import king_and_knight, noughts_and_crosses

from .grids import Cell, Square, cells_of, grid, in_words, named, placed, sides
from .state import LIMITS, Board, Match, Move, Scene, State, Verdict


class _Taking(State):
    """`rules` is what the game needs besides the squares that have been taken."""

    def __init__(self, rules: Any, taken: tuple[Cell, ...], before: Self | None = None) -> None:
        self._rules, self.taken, self._before = rules, taken, before

    @property
    def position(self) -> tuple[Cell, ...]:
        return self.taken

    @abstractmethod
    def _free(self) -> list[Cell]: ...

    @abstractmethod
    def _solve(self) -> Geography[Any] | MakerBreaker[Any]: ...

    @cached_property
    def solution(self) -> Any:
        return self._solve()

    def _move(self, cell: Cell) -> Move:
        return Move(type(self)(self._rules, (*self.taken, cell), self), in_words([cell]))

    def moves(self) -> Iterator[Move]:
        return map(self._move, self._free())

    def verdict(self) -> Verdict:
        return Verdict(self.solution.outcome, self.solution.outcome is not Outcome.UNKNOWN)

    def best_move(self) -> Move | None:
        return None if self.solution.best_move is None else self._move(self.solution.best_move)


class _Tour(_Taking):
    """Its rules are the graph of the piece's moves."""

    def _free(self) -> list[Cell]:
        return sorted(set(self._rules[self.taken[-1]]).difference(self.taken))

    def _solve(self) -> Geography[Any]:
        graph = self._rules.copy()
        graph.remove_nodes_from(self.taken[:-1])
        return geography(graph, self.taken[-1], limits=LIMITS)


class _Lines(_Taking):
    """Its rules are the lines."""

    def _free(self) -> list[Cell]:
        if any(map(set(self.taken[::2]).issuperset, self._rules)):
            return []
        return sorted({cell for line in self._rules for cell in line}.difference(self.taken))

    def _solve(self) -> MakerBreaker[Any]:
        if self._before is None:
            return maker_breaker(self._rules, limits=LIMITS)
        solution: MakerBreaker[Any] = self._before.solution.after(self.taken[-1])
        return solution


class _Squares(Board):
    """With one sign, that piece travels. With two, they are the players' marks."""

    def __init__(self, size: Cell, signs: str) -> None:
        self._size, self._signs = size, signs

    def scene(self, states: Sequence[_Taking]) -> Scene:
        taken = states[-1].taken
        if len(self._signs) == 2:
            squares = placed([[cell] for cell in taken], self._signs)
        else:
            squares = {cell: Square(look="ruled-out", words=tr("visited")) for cell in taken}
            squares[taken[-1]] = Square(sign=self._signs, words=tr("the piece"))
        return grid(self._size, lambda cell: squares.get(cell, {}))

    def targets(self, before: _Taking, after: _Taking) -> list[str]:
        return named(after.taken[-1:])


def tour(side: int, piece: str) -> Match:
    size = sides(side, side)
    jumps, sign = (king_and_knight.KING, "♚") if piece == "king" else (king_and_knight.KNIGHT, "♞")
    start = _Tour(king_and_knight.board(side, jumps), (cells_of(size)[0],))
    return Match(start, tr("Click a square to move the piece there."), _Squares(size, sign))


def lines(side: int) -> Match:
    size = sides(side, side)
    start = _Lines(noughts_and_crosses.lines(side), ())
    return Match(start, tr("Click a free square to mark it."), _Squares(size, "✕◯"))
