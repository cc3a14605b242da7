"""Retrograde analysis of an endless graph settles the small starts, and induction the rest."""

from collections.abc import Iterable
from functools import cache
from itertools import count, groupby, islice
from math import isqrt
from typing import NamedTuple

from grundy import Claim, Game, Limits, Outcome, prove
from grundy.core.language import tr

from ._later import later
from ._worked import Size, Step, Worked, machine, prose, unanswered, unproved, winner

SIZES = {"target": Size(1990, 2, 3000), "searched": Size(45, 2, 60)}
SECONDS = 25  # for each start, unless the caller sets a time limit


class Starts(NamedTuple):
    """Neighbouring starts with the same outcome for A."""

    outcome: Outcome
    first: int
    last: int

    def words(self) -> str:
        span = {"first": self.first, "last": self.last}
        if self.outcome is Outcome.DRAW:
            return tr("a draw for {first} to {last}", **span)
        if self.outcome is Outcome.UNKNOWN:
            return tr("unknown for {first} to {last}", **span)
        return tr("{winner} for {first} to {last}", winner=winner(self.outcome), **span)


def title() -> str:
    return tr("A squares, B divides by a prime power: a game with no end (IMO 1990, problem 5).")


@cache
def primes_of(n: int) -> tuple[int, ...]:
    p = next((p for p in range(2, isqrt(n) + 1) if n % p == 0), n)
    return (p, *primes_of(n // p)) if n > 1 else ()


def moves(n: int, player: str) -> Iterable[int]:
    if player == "A":
        return range(n, n * n + 1)
    primes = primes_of(n)
    return [n // p**k for p in set(primes) for k in range(1, primes.count(p) + 1)]


def game(target: int) -> Game:
    def result(n: int, player: str) -> str | None:
        return "loss" if (n, player) in ((target, "B"), (1, "A")) else None

    return Game(moves, partisan=True, result=result)


def search(limits: Limits, target: int, searched: int) -> tuple[list[Starts], str | None]:
    """The outcomes of the starts from 2 up, and why some are unknown, if any are."""
    seconds = SECONDS if limits.time_limit is None else None
    first = game(target).solve(2, time_limit=seconds, limits=limits)
    solutions = {n: first.after(n, "A") for n in range(2, searched + 1)}
    runs = []
    for outcome, group in groupby(solutions, lambda n: solutions[n].outcome):
        starts = list(group)
        runs.append(Starts(outcome, starts[0], starts[-1]))
    unknown = (each for each in solutions.values() if each.outcome is Outcome.UNKNOWN)
    return runs, next((each.reason for each in unknown), None)


def pose(target: int, searched: int) -> str:
    return tr(
        "From a number n, A picks any m from n to n², and then B divides m by a prime power above 1"
        " to get the next n. A wins by picking {target}, and B by reaching 1. For which starts"
        " above 1 does A win, for which B, and for which neither?",
        target=target,
    )


def solve(limits: Limits, target: int, searched: int) -> Worked:
    statement = pose(target, searched)
    runs, reason = search(limits, target, searched)
    if all(run.outcome is Outcome.UNKNOWN for run in runs):
        return unanswered(statement, reason)
    found = tr(
        "Retrograde analysis gives {outcomes}. No move is dropped: a verdict is given only if it"
        " holds whatever lies beyond the part of the graph that was explored.",
        outcomes=later(lambda: ", ".join(run.words() for run in runs)),
    )
    steps = [unproved(found) if reason else machine(found)]
    answers = [run.words() for run in runs]
    least = runs[-1].first
    p, q = islice((n for n in count(least) if len(primes_of(n)) == 1), 2)
    if runs[-1].outcome is not Outcome.WIN or q > searched:
        steps.append(unproved(tr("Nothing is shown for the starts above {last}.", last=searched)))
        reason = reason or tr("the search does not go far enough for an induction to start")
    elif descends := prove_descent(p, q, least, limits):
        steps += induction(p, q, least)
        answers[-1] = tr("A from {first} on", first=least)
    else:
        steps.append(unproved(tr("Nothing is shown for the starts above {last}.", last=searched)))
        reason = reason or descends.reason
    return Worked(statement, later(lambda: "; ".join(map(str, answers))), steps, reason=reason)


def prove_descent(p: int, q: int, least: int, limits: Limits) -> Claim:
    def is_sound(n: int, t: int) -> bool:
        return n <= p * q * t <= n * n and least <= min(p * t, q) <= max(p * t, q * t) < n

    return prove(is_sound, where=lambda n, t: t >= 1 and q * t < n <= p * q * t, limits=limits)


def induction(p: int, q: int, least: int) -> list[Step]:
    pick = tr(
        "For n above {q}, let t be the power of {p} with {q}t < n ≤ {pq}t, and let A pick {pq}t. It"
        " has only the primes {p} and {q}, so B's reply is {p}t or lies from {q} to {q}t.",
        p=p,
        q=q,
        pq=p * q,
    )
    descent = tr(
        "For all such n and t, that pick is legal, and every reply is from {least} to n - 1.",
        least=least,
    )
    ending = tr("So by induction A wins from every start from {least} on.", least=least)
    return [prose(pick), machine(descent), prose(ending)]
