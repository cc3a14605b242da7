"""A monovariant that is found from the moves: a sum of squares."""

from collections.abc import Iterator

from grundy import Limits, find_monovariant
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered

SIZES = {"vertices": Size(5, 3, 5)}

Ring = tuple[int, ...]


def title() -> str:
    return tr("Integers round a pentagon, with a positive sum (IMO 1986, problem 3).")


def moves(ring: Ring) -> Iterator[Ring]:
    for at, y in enumerate(ring):
        if y < 0:
            after = list(ring)
            after[at - 1] += y
            after[at] = -y
            after[(at + 1) % len(ring)] += y
            yield tuple(after)


def pose(vertices: int) -> str:
    return tr(
        "There is an integer at each of the {vertices} vertices of a polygon, and their sum is"
        " positive. If three in a row are x, y and z, with y < 0, they may be replaced by x + y, -y"
        " and z + y. Must this come to an end?",
        vertices=vertices,
    )


def solve(limits: Limits, vertices: int) -> Worked:
    statement = pose(vertices)
    ends = find_monovariant(moves, (1,) * vertices, lambda ring: sum(ring) > 0, limits=limits)
    if not ends.proved:
        return unanswered(statement, ends.reason)
    kept = tr("A move keeps the sum, so that stays positive.")
    return Worked(statement, tr("it ends"), [prose(kept), machine(later(ends.explain))])
