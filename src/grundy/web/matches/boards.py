"""The boards that the page offers. Those of the catalogue's games are here."""

from collections.abc import Sequence
from itertools import pairwise, starmap

from grundy import Game, catalogue
from grundy.core.language import tr

from . import hackenbush, placing
from .grids import Cell, Square, grid, in_words, named, placed, size_in
from .state import Board, Field, GameState, Match, Offer, Scene


class _Bar(Board):
    def __init__(self, size: Cell) -> None:
        self._size = size

    def scene(self, states: Sequence[GameState]) -> Scene:
        left = self._cells(states[-1])

        def square(cell: Cell) -> Square:
            if cell == (0, 0):
                return Square(look="chocolate", sign="☠", words=tr("poisoned"))
            if cell in left:
                return Square(look="chocolate")
            return Square(look="gone", words=tr("eaten"))

        return grid(self._size, square)

    def targets(self, before: GameState, after: GameState) -> list[str]:
        return named([min(self._cells(before) - self._cells(after))])

    def _cells(self, state: GameState) -> set[Cell]:
        return {(r, c) for r, length in enumerate(state.position) for c in range(length)}


class _Marked(Board):
    """For positions such as "..#|...", in which a move marks some cells."""

    def __init__(self, size: Cell, signs: str = "") -> None:
        self._size, self._signs = size, signs

    def scene(self, states: Sequence[GameState]) -> Scene:
        squares = placed(list(starmap(self._changed, pairwise(states))), self._signs)
        return grid(self._size, lambda cell: squares.get(cell, {}))

    def targets(self, before: GameState, after: GameState) -> list[str]:
        return named(self._changed(before, after))

    def _changed(self, before: GameState, after: GameState) -> list[Cell]:
        marks = enumerate(zip(before.position, after.position, strict=True))
        return [divmod(at, self._size[1] + 1) for at, (old, new) in marks if old != new]


class _Queen(Board):
    """Wythoff's heaps are her distances from the bottom and from the left."""

    def __init__(self, size: Cell) -> None:
        self._size = size

    def scene(self, states: Sequence[GameState]) -> Scene:
        squares = {
            (self._size[0] - 1, 0): Square(sign="⚑", words=tr("the goal")),
            self._cell(states[-1]): Square(sign="♛", words=tr("the queen")),
        }
        return grid(self._size, lambda cell: squares.get(cell, {}))

    def targets(self, before: GameState, after: GameState) -> list[str]:
        return named([self._cell(after)])

    def words(self, before: GameState, after: GameState) -> str:
        return in_words([self._cell(after)])

    def _cell(self, state: GameState) -> Cell:
        up, across = state.position
        return self._size[0] - 1 - up, across


def _chomp(size: str) -> Match:
    rows, columns = size_in(size)
    rules = tr(
        "Click a square to eat it, with all that is below it and to its right. The top left square"
        " is poisoned: whoever is left with only that one loses."
    )
    return Match(GameState.start(catalogue.chomp, (columns,) * rows), rules, _Bar((rows, columns)))


def _dominoes(game: Game, size: str, rules: str) -> Match:
    sides = size_in(size)
    return Match(GameState.start(game, game.read(sides)), rules, _Marked(sides))


def _cram(size: str) -> Match:
    rules = tr(
        "Click two free squares that share a side, to cover them with a domino. Whoever cannot"
        " move loses."
    )
    return _dominoes(catalogue.cram, size, rules)


def _domineering(size: str) -> Match:
    rules = tr(
        "Click two free squares to cover them with a domino. The first player's dominoes stand"
        " upright, and the second player's lie flat. Whoever cannot move loses."
    )
    return _dominoes(catalogue.domineering, size, rules)


def _wythoff(size: str) -> Match:
    rows, columns = size_in(size)
    rules = tr(
        "Click a square to move the queen there: any distance left, down, or diagonally between"
        " those. Whoever brings her to the bottom left corner wins."
    )
    start = GameState.start(catalogue.wythoff, (rows - 1, columns - 1))
    return Match(start, rules, _Queen((rows, columns)))


def _tic_tac_toe() -> Match:
    game = catalogue.tic_tac_toe
    rules = tr("Click a free square to mark it. Three in a row wins.")
    return Match(GameState.start(game, game.read("start")), rules, _Marked((3, 3), "✕◯"))


def offers() -> dict[str, Offer]:
    def size(default: str) -> dict[str, Field]:
        return {"size": Field(tr("Rows and columns"), default)}

    drawing = {"drawing": Field(tr("Drawing"), "lr(l;rl);r(l;e)")}
    piece = {"piece": Field(tr("Piece"), "bishops", placing.piece_names())}
    return {
        "chomp": Offer("Chomp", size("4x5"), _chomp),
        "cram": Offer("Cram", size("4x5"), _cram),
        "domineering": Offer("Domineering", size("4x4"), _domineering),
        "wythoff": Offer(tr("Wythoff's queen"), size("8x6"), _wythoff),
        "tic-tac-toe": Offer(tr("Tic-tac-toe"), {}, _tic_tac_toe),
        "hackenbush": Offer("Hackenbush", drawing, hackenbush.match),
        "placing": Offer(tr("Placing pieces"), piece | size("6x6"), placing.match),
    }
