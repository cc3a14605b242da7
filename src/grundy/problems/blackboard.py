"""An invariant, proved for all states: the parity of the sum."""

from grundy import Limits, prove, prove_invariant
from grundy.core.language import tr, tr_as

from ._worked import Size, Worked, machine, prose, unanswered

SIZES = {"n": Size(5, 1, 10**100)}

State = tuple[int, int, int]


def title() -> str:
    return tr("Replace two numbers by their difference, until one is left.")


def replace(state: State) -> list[State]:
    a, b, rest = state
    return [(abs(a - b), 0, rest)]


def parity(n: int) -> int:
    """Of 1 + 2 + … + 2n."""
    return n * (2 * n + 1) % 2


def odd_or_even(number: int) -> str:
    return tr_as("a number", "odd") if number % 2 else tr_as("a number", "even")


def pose(n: int) -> str:
    kind = odd_or_even(n)
    return tr(
        "The numbers 1 to 2n are on a blackboard, where n is any {kind} number, such as {n}. A move"
        " replaces two of them, a and b, by |a - b|. Is the last number left odd or even?",
        kind=kind,
        n=n,
    )


def solve(limits: Limits, n: int) -> Worked:
    kind, answer = odd_or_even(n), odd_or_even(parity(n))
    statement = pose(n)
    kept = prove_invariant(replace, lambda state: sum(state) % 2, (1, 2, 0), limits=limits)
    alike = prove(lambda k: parity(2 * k + n % 2) == parity(n), limits=limits)
    if not (kept and alike):
        return unanswered(statement, kept.reason or alike.reason)
    counts = tr(
        "A move involves only a, b and the sum of the rest. At the start, the sum of all is"
        " n(2n + 1)."
    )
    start = tr("For every {kind} n, the sum n(2n + 1) is {parity}.", kind=kind, parity=answer)
    steps = [
        prose(counts),
        machine(tr("For all integers a, b and rest, the move keeps the parity of a + b + rest.")),
        machine(start),
        prose(tr("The last number is the whole sum, so it is {parity}.", parity=answer)),
    ]
    return Worked(statement, answer, steps)
