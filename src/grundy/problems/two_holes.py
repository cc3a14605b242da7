"""A tiling for every pair of holes, and Gomory's argument for every board."""

from itertools import product

from grundy import Limits, tile, views
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, possibility, prose, unanswered

SIZES = {"rows": Size(8, 1, 12), "columns": Size(8, 2, 12)}


def title() -> str:
    return tr("Dominoes on a chessboard without two squares of opposite colours.")


def pose(rows: int, columns: int) -> str:
    return tr(
        "Two squares of opposite colours are cut from a board of {rows} by {columns}. Can dominoes"
        " always tile the rest? And on any board of even area?",
        rows=rows,
        columns=columns,
    )


def solve(limits: Limits, rows: int, columns: int) -> Worked:
    statement = pose(rows, columns)
    board = set(product(range(rows), range(columns)))
    dark = sorted(cell for cell in board if sum(cell) % 2 == 0)
    light = sorted(board.difference(dark))
    tried = {}
    for holes in product(dark, light):
        tried[holes] = tile(board.difference(holes), ["domino"], limits=limits)
        if not tried[holes].proved:
            return unanswered(statement, tried[holes].reason)
    failed = [holes for holes, tiled in tried.items() if tiled.tiling is None]
    shown = failed[0] if failed else (dark[len(dark) // 3], light[-len(light) // 4])
    tiled = tried[shown]

    built = tr(
        "A tiling was built for {built:,} of the {pairs:,} pairs of holes.",
        built=len(tried) - len(failed),
        pairs=len(tried),
    )
    example = tr(
        "Without {first} and {second}: {tiling}",
        first=shown[0],
        second=shown[1],
        tiling=later(lambda: views.text(tiled)),
    )
    for_all_boards = tr(
        "For any board of even area with both sides above 1 (Gomory's argument): say that the rows"
        " are even in number. Snake down through all columns but the first, a row at a time, and"
        " come back up the first column. This cycle visits every square, and its colours alternate."
        " So holes of opposite colours cut it into paths of even length, and dominoes tile each"
        " path. With a side of 1 there is no cycle, and the claim can fail."
    )
    steps = [machine(built), machine(example), prose(for_all_boards)]
    return Worked(statement, possibility(not failed), steps, later(tiled.picture))
