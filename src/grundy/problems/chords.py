"""A game on sets of chords is reduced to one on three counts, which has a law."""

from itertools import combinations

from grundy import Game, Limits, prove
from grundy.core.language import alternatives, tr

from ._later import later
from ._worked import Size, Worked, machine, prose, unanswered

SIZES = {"points": Size(98, 4, 10**100), "literal": Size(6, 4, 6)}
LONGEST_PERIOD = 12  # that is tried

Counts = tuple[int, int, int]
Chords = frozenset[tuple[int, int]]


def title() -> str:
    return tr("Draw chords until every point is an endpoint (OIM 1998).")


@Game
def counted(position: Counts) -> list[Counts]:
    f, u, s = position  # free points, used points, and chords not yet drawn between used ones
    if f == 0:
        return []
    moves = []
    if s >= 1:
        moves.append((f, u, s - 1))
    if u >= 1:
        moves.append((f - 1, u + 1, s + u - 1))
    if f >= 2:
        moves.append((f - 2, u + 2, s + 2 * u))
    return moves


def literal_game(n: int) -> Game:
    def moves(drawn: Chords) -> list[Chords]:
        if len({point for chord in drawn for point in chord}) == n:
            return []
        return [drawn | {chord} for chord in combinations(range(n), 2) if chord not in drawn]

    return Game(moves)


def pose(points: int, literal: int) -> str:
    return tr(
        "There are {points} points on a circle. A move draws a new chord between two of them, and"
        " chords may cross. Whoever makes every point an endpoint wins. Who wins? And with n"
        " points?",
        points=points,
    )


def solve(limits: Limits, points: int, literal: int) -> Worked:
    statement = pose(points, literal)
    law = counted.law((0, 0, 0), where=lambda p: p[1] >= 2, limits=limits)
    if not law.proved:
        return unanswered(statement, law.reason)

    def a_wins(n: int) -> bool:
        return law.is_loss((n - 2, 2, 0))  # after the first chord

    for period in range(1, LONGEST_PERIOD + 1):
        repeats = prove(
            lambda n, step=period: a_wins(n) == a_wins(n + step),
            where=lambda n: n >= 4,
            limits=limits,
        )
        if repeats:
            break
    else:
        return unanswered(statement, repeats.reason)
    for n in range(4, literal + 1):
        solution = literal_game(n).solve(frozenset(), limits=limits)
        if solution.outcome != ("win" if a_wins(n) else "loss"):
            differs = tr("the literal game, on sets of chords, disagrees for n = {n}", n=n)
            return unanswered(statement, solution.reason or differs)

    counts = tr(
        "Only three counts matter: the f free points, the u used ones, and the s chords not yet"
        " drawn between used ones. A move takes none, one or two free points. A's first chord"
        " leaves (n - 2, 2, 0)."
    )
    rule = tr(
        "So for all n ≥ 4, A wins exactly when n ≡ {residues} (mod {period}).",
        residues=alternatives(sorted(n % period for n in range(4, 4 + period) if a_wins(n))),
        period=period,
    )
    agrees = tr("The literal game, on sets of chords, agrees for n = 4 to {most}.", most=literal)
    steps = [prose(counts), machine(later(law.explain)), machine(rule), machine(agrees)]
    return Worked(statement, "A" if a_wins(points) else "B", steps)
