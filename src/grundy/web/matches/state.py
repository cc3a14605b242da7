"""A position with its player to move, as the page needs it of any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from threading import Lock
from typing import Any, NamedTuple

from grundy import Game, Limits, Outcome, Solution
from grundy.core.showing import show

LIMITS = Limits(time_limit=5, memory=512 << 20)  # for one verdict

# Any search may try for a law, and Z3 serves one thread at a time.
SOLVING = Lock()

Scene = Mapping[str, object]  # a picture, as page/matches/scenes.js takes it


class Verdict(NamedTuple):
    """For the player to move."""

    outcome: Outcome
    proved: bool


class Move(NamedTuple):
    after: "State"
    words: str


class State(ABC):
    @property
    @abstractmethod
    def position(self) -> Hashable:
        """It tells apart the states that one move can lead to."""

    @abstractmethod
    def moves(self) -> Iterator[Move]:
        """Always in the same order. There may be no end to them."""

    @abstractmethod
    def verdict(self) -> Verdict: ...

    @abstractmethod
    def best_move(self) -> Move | None:
        """One that keeps the verdict. None if no move is known to be better than another."""

    def text(self) -> str | None:
        """The position in writing, for a game that has no picture."""
        return None

    def explanation(self) -> str | None:
        return None

    def points(self) -> tuple[Fraction, Fraction] | None:
        """In a game with a score, what A and B have gained."""
        return None

    def mirror(self) -> Mapping[str, object] | None:
        """In a game of placing, a mirror strategy if one is found."""
        return None


class Board(ABC):
    """How a game is shown, and played by clicking."""

    @abstractmethod
    def scene(self, states: Sequence[Any]) -> Scene:
        """The picture of the last of these states, which are the whole play so far."""

    @abstractmethod
    def targets(self, before: Any, after: Any) -> list[str]:
        """The parts of the scene that are clicked, in any order, for the move between states."""

    def words(self, before: Any, after: Any) -> str | None:
        """For that move, where the game's own words would not fit the picture."""
        return None


@dataclass(frozen=True)
class Match:
    start: State
    rules: str
    board: Board | None = None  # with none, the moves are listed
    has_mirror: bool = False


class _Solver:
    """One search serves every position of a match."""

    def __init__(self, game: Game, limits: Limits) -> None:
        self.game, self._limits = game, limits
        self._first: Solution | None = None

    def solve(self, position: object, player: str) -> Solution:
        if self._first is not None:
            return self._first.after(position, player)
        self._first = self.game.solve(position, player, limits=self._limits)
        return self._first


class GameState(State):
    """In any `Game`."""

    def __init__(
        self, solver: _Solver, position: Any, seat: int, points: tuple[Fraction, Fraction]
    ) -> None:
        self._solver, self._game = solver, solver.game
        self._position, self._seat, self._points = position, seat, points
        self._player = "AB"[seat]
        self._solved: Solution | None = None

    @classmethod
    def start(cls, game: Game, position: object, limits: Limits = LIMITS) -> "GameState":
        return cls(_Solver(game, limits), position, 0, (Fraction(0), Fraction(0)))

    @property
    def position(self) -> Any:
        return self._position

    def _solution(self) -> Solution:
        if self._solved is None or self._solved.outcome is Outcome.UNKNOWN:
            self._solved = self._solver.solve(self._position, self._player)
        return self._solved

    def _move(self, position: object, words: str | None) -> Move:
        gain = self._game.gain(self._position, position, self._player)
        a, b = self._points
        points = (a, b + gain) if self._seat else (a + gain, b)
        return Move(GameState(self._solver, position, 1 - self._seat, points), words or "")

    def moves(self) -> Iterator[Move]:
        options = self._game.options(self._position, self._player)
        return (self._move(option.position, option.words) for option in options)

    def verdict(self) -> Verdict:
        solution = self._solution()
        if not self._game.score:
            return Verdict(solution.outcome, solution.proved)
        if solution.score is None:
            return Verdict(Outcome.UNKNOWN, False)
        lead = solution.score + self._points[self._seat] - self._points[1 - self._seat]
        outcome = Outcome.DRAW if lead == 0 else Outcome.WIN if lead > 0 else Outcome.LOSS
        return Verdict(outcome, solution.proved)

    def best_move(self) -> Move | None:
        solution = self._solved or self._solution()
        if solution.best_move is None:
            return None
        return self._move(solution.best_move, solution.best_move_words)

    def text(self) -> str:
        return show(self._position)

    def explanation(self) -> str:
        return (self._solved or self._solution()).explain()

    def points(self) -> tuple[Fraction, Fraction] | None:
        return self._points if self._game.score else None


class Field(NamedTuple):
    """A setting of a match. Its value is text, as it was typed or chosen."""

    label: str
    default: str
    choices: Mapping[str, str] | None = None  # each value, with its label


class Offer(NamedTuple):
    """A kind of match in one of the page's lists."""

    title: str
    fields: Mapping[str, Field]
    make: Callable[..., Match] | None  # it takes each field by its name
