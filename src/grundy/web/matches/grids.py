"""Boards of squares: what they share."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import TypedDict

from grundy.core.language import tr, tr_as

from .state import Scene

Cell = tuple[int, int]  # its row and its column, from 0

LONGEST_SIDE = 16

_WAYS = {(-1, 0): "up", (1, 0): "down", (0, -1): "left", (0, 1): "right"}


class Square(TypedDict, total=False):
    look: str  # a class of page/matches/boards.css
    sign: str
    seat: int  # of the player who has taken it
    joins: str  # the way to the other half of its domino
    words: str  # for a screen reader


def sides(rows: int, columns: int) -> Cell:
    if not (1 <= rows <= LONGEST_SIDE and 1 <= columns <= LONGEST_SIDE):
        raise ValueError(
            tr("to be played here, a board has sides of 1 to {most}", most=LONGEST_SIDE)
        )
    return rows, columns


def size_in(text: str) -> Cell:
    size = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×*, ]\s*([0-9]{1,9})\s*", text)  # noqa: RUF001
    if not size:
        raise ValueError(tr("a size is the rows and the columns, as in 4x5"))
    return sides(int(size[1]), int(size[2]))


def cells_of(size: Cell) -> list[Cell]:
    return list(product(range(size[0]), range(size[1])))


def named(cells: Iterable[Cell]) -> list[str]:
    """As targets."""
    return [f"{row},{column}" for row, column in cells]


def in_words(cells: Iterable[Cell]) -> str:
    return "; ".join(tr_as("move", "row {r}, column {c}", r=r + 1, c=c + 1) for r, c in cells)


def grid(size: Cell, square_at: Callable[[Cell], Square]) -> Scene:
    rows, columns = size
    return {"squares": [[square_at((r, c)) for c in range(columns)] for r in range(rows)]}


def placed(pieces: Sequence[Sequence[Cell]], signs: str = "") -> dict[Cell, Square]:
    """The squares under pieces that the players have put down in turn, with their two signs."""
    squares: dict[Cell, Square] = {}
    for ply, cells in enumerate(pieces):
        seat = ply % 2
        words = tr("taken by the second player") if seat else tr("taken by the first player")
        for cell, other in zip(cells, reversed(cells), strict=True):
            way = _WAYS.get((other[0] - cell[0], other[1] - cell[1]), "")
            squares[cell] = Square(seat=seat, sign=signs[seat : seat + 1], joins=way, words=words)
    return squares
