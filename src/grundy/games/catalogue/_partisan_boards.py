"""Partisan games on a grid or a strip. A is Left, and B is Right."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from grundy import _native
from grundy.core.language import tr
from grundy.core.text import tidy
from grundy.games.model.native import NativeRules
from grundy.games.model.sums import Sum

from ._cram import NativeDominoes, covered, describe_domino, read_board
from ._game import CatalogueGame
from ._grids import board_in, least_flip, least_image, patches, row_step, size_in, steps_on
from ._reading import changed_cells, sized, summing


def _dominoes(board: str, player: str) -> Iterator[str]:
    """A covers two free cells, one above the other; and B, two that are side by side.

    A position is a board such as "...|.#.", where . is free; or its size, as "5x7" or (5, 7).

    >>> print(domineering.solve("2x3").value)
    {2|-1/2}
    """
    yield from covered(board, row_step(board) if player == "A" else 1)


def _free_patches(board: str) -> Sum:
    return Sum(*[least_flip(patch) for patch in patches(board, "#", False)])


def _put(board: str, at: int, mark: str) -> str:
    return board[:at] + mark + board[at + 1 :]


def _hops(strip: str, player: str) -> Iterator[str]:
    """A moves a toad to the right, and B a frog to the left: one step, or a jump over the other.

    A position is a strip such as "tt..ff", where . is free.

    >>> print(toads_and_frogs.solve("t.tff").value)
    ^
    """
    own, other, step = ("t", "f", 1) if player == "A" else ("f", "t", -1)
    for at in range(len(strip)):
        if strip[at] == own and 0 <= at + step < len(strip):
            to = at + 2 * step if strip[at + step] == other else at + step
            if 0 <= to < len(strip) and strip[to] == ".":
                yield _put(_put(strip, at, "."), to, own)


def _live_strips(strip: str) -> Sum:
    """Two toads that face two frogs are a wall. A piece that has crossed the strip stays there."""
    pieces = [piece.lstrip("f").rstrip("t") for piece in strip.split("ttff")]
    return Sum(*[piece for piece in pieces if "." in piece])


def _read_strip(value: object) -> str:
    strip = "".join(tidy(str(value)).split())
    if not strip or not set(strip) <= set("tf."):
        raise ValueError(tr('a strip is as in "tt..ff", with toads, frogs and free cells'))
    sized(1, len(strip))
    return strip


def _captures(board: str, player: str) -> Iterator[str]:
    """A moves an x, and B an o, onto a stone of the other's that is beside it, and removes that.

    A position is a board such as "xo.|oxo", where . is empty; or the size of a chequered one.

    >>> print(clobber.solve("xxo").value)
    ^
    """
    own, other = ("x", "o") if player == "A" else ("o", "x")
    steps = steps_on(board, False)
    for at in range(len(board)):
        if board[at] == own:
            for step in steps:
                if 0 <= at + step < len(board) and board[at + step] == other:
                    yield _put(_put(board, at, "."), at + step, own)


def _mixed_groups(board: str) -> Sum:
    groups = patches(board, ".", False)
    return Sum(*[least_image(group) for group in groups if "x" in group and "o" in group])


def _read_stones(value: object) -> str:
    if size := size_in(value):
        rows, columns = map(range, size)
        return "|".join("".join("xo"[(r + c) % 2] for c in columns) for r in rows)
    return board_in(value, "xo.", tr('a board of Clobber is as in "3x4", or "xo.|oxo"'))


def _in_reach(board: str, start: int) -> list[int]:
    """The free cells to which a queen can move."""
    cells = []
    for step in steps_on(board, True):
        at = start + step
        while 0 <= at < len(board) and board[at] == ".":
            cells.append(at)
            at += step
    return cells


def _shots(board: str, player: str) -> Iterator[str]:
    """A moves an x, and B an o, as a queen moves. It then shoots in the same way, to block a cell.

    A position is a board such as "x..#|o...", where . is free and # is blocked.

    >>> print(amazons.solve("x.o").value)
    *
    """
    own = "x" if player == "A" else "o"
    for at in range(len(board)):
        if board[at] == own:
            lifted = _put(board, at, ".")
            for to in _in_reach(lifted, at):
                moved = _put(lifted, to, own)
                for arrow in _in_reach(moved, to):
                    yield _put(moved, arrow, "#")


def _rooms(board: str) -> Sum:
    rooms = [room for room in patches(board, "#", True) if "x" in room or "o" in room]
    return Sum(*[least_image(room) for room in rooms if "." in room])


class _NativeRooms(NativeRules):
    source: _native.AmazonsSource

    def __init__(self) -> None:
        self.source = _native.AmazonsSource()

    def node(self, part: Any) -> int:
        return self.source.node(part.replace("|", ""), row_step(part) - 1)


def _read_amazons(value: object) -> str:
    return board_in(value, "xo.#", tr('a board of Amazons is as in "x..#|o...", where . is free'))


def _describe_move(before: str | Sum, after: str) -> tuple[str, str] | None:
    """One piece has moved; and, in Amazons, it has blocked a cell."""
    if isinstance(before, Sum):
        return None
    changes = [new for old, new in zip(before, after, strict=True) if old != new]
    cells = dict(zip(changes, changed_cells(before, after), strict=True))
    start = cells.get(".") or cells["#"]  # an amazon may shoot at the cell that it left
    (end,) = (cell for mark, cell in cells.items() if mark not in ".#")
    words = [tr("from {start} to {end}", start=a, end=b) for a, b in zip(start, end, strict=True)]
    if "#" in cells:
        shots = zip(words, cells["#"], strict=True)
        words = [tr("{move}, shooting at {cell}", move=move, cell=cell) for move, cell in shots]
    return words[0], words[1]


domineering = CatalogueGame(
    _dominoes,
    partisan=True,
    symmetry=_free_patches,
    name="domineering",
    native_rules=partial(NativeDominoes, partisan=True),
    reader=summing(read_board),
    describe=describe_domino,
)
toads_and_frogs = CatalogueGame(
    _hops,
    partisan=True,
    symmetry=_live_strips,
    name="toads-and-frogs",
    reader=summing(_read_strip),
    describe=_describe_move,
)
clobber = CatalogueGame(
    _captures,
    partisan=True,
    symmetry=_mixed_groups,
    name="clobber",
    reader=summing(_read_stones),
    describe=_describe_move,
)
amazons = CatalogueGame(
    _shots,
    partisan=True,
    symmetry=_rooms,
    name="amazons",
    native_rules=_NativeRooms,
    reader=summing(_read_amazons),
    describe=_describe_move,
)
