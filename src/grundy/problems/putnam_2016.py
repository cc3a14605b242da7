"""A colouring for the bound, and a tiling that meets it."""

from grundy import Limits, tile, views
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, unanswered

SIZES = {"m": Size(4, 4, 6), "n": Size(4, 4, 6)}


def title() -> str:
    return tr("The fewest L-trominoes and S-tetrominoes on an odd board (Putnam 2016, A4).")


def pose(m: int, n: int) -> str:
    rows, columns = 2 * m - 1, 2 * n - 1
    return tr(
        "A board of {rows} by {columns} squares is tiled with L-trominoes and S-tetrominoes, which"
        " may be turned and flipped. What is the least number of pieces?",
        rows=rows,
        columns=columns,
    )


def solve(limits: Limits, m: int, n: int) -> Worked:
    rows, columns = 2 * m - 1, 2 * n - 1
    statement = pose(m, n)
    area, ruled_out = rows * columns, []
    for pieces in range(-(-area // 4), area // 3 + 1):
        counts = [4 * pieces - area, area - 3 * pieces]
        tiled = tile(
            f"{rows}x{columns}", ["l-tromino", "s-tetromino"], counts=counts, limits=limits
        )
        if tiled.outcome != "impossible":
            break
        ruled_out.append(tiled)
    if not tiled.tiling:
        return unanswered(statement, tiled.reason)

    too_few = tr(
        "The area allows no fewer than {least} pieces, and tells how many have each shape. Each"
        " number from {least} to {most} fails. With {most}: {why}",
        least=pieces - len(ruled_out),
        most=pieces - 1,
        why=later(lambda: views.text(ruled_out[-1])),
    )
    steps = [machine(too_few), machine(later(lambda: views.text(tiled)))]
    picture = later(lambda: views.side_by_side(ruled_out[-1].picture(), tiled.picture()))
    return Worked(statement, str(pieces), steps, picture)
