"""A tiling, or the colouring that rules it out."""

from itertools import product

from grundy import Limits, tile, views
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, possibility, unanswered

SIZES = {"rows": Size(8, 2, 40), "columns": Size(8, 2, 40)}


def title() -> str:
    return tr("Dominoes on a chessboard without two opposite corners.")


def pose(rows: int, columns: int) -> str:
    return tr(
        "Two opposite corners are cut from a board of {rows} by {columns} squares. Can dominoes"
        " tile the rest?",
        rows=rows,
        columns=columns,
    )


def solve(limits: Limits, rows: int, columns: int) -> Worked:
    statement = pose(rows, columns)
    board = set(product(range(rows), range(columns))) - {(0, 0), (rows - 1, columns - 1)}
    tiled = tile(board, ["domino"], limits=limits)
    if not tiled.proved:
        return unanswered(statement, tiled.reason)
    steps = [machine(later(lambda: views.text(tiled)))]
    return Worked(statement, possibility(tiled.tiling is not None), steps, later(tiled.picture))
