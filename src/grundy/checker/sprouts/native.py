"""Feeding a certificate to the native checker, which keeps the claims in a temporary file."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from grundy.checker.host import tr
from grundy.checker.reading import Lines, blaming
from grundy.checker.verdicts import Rejected, Theorem

from .certificate import claims_in
from .claims import Claims
from .theorems import theorem_in

BATCH = 2000  # lines: short enough for Ctrl-C to be prompt


def check(
    lines: Lines, claims: Claims, threads: int, after_batch: Callable[[], object]
) -> list[Theorem]:
    """`claims` gives only the form of the lines, and stays empty."""
    from grundy.checker._native import Checker

    theorems = []
    with tempfile.TemporaryFile() as ledger, ThreadPoolExecutor(1) as pool:
        checker = Checker(ledger.fileno(), claims.misere, threads)
        lines = claims_in(lines, claims)
        following = dict(islice(lines, BATCH))
        while batch := following:
            checking = pool.submit(checker.check, min(batch), list(batch.values()))
            try:
                following = dict(islice(lines, BATCH))  # it is read meanwhile
            finally:
                _require_sound(batch, checking.result())  # an earlier line's fault comes first
            stated = (line for line in batch.values() if line.startswith("theorem "))
            theorems += [theorem_in(line.split(" "), claims.misere) for line in stated]
            after_batch()
    return theorems


def _require_sound(batch: dict[int, str], fault: tuple[int, str, dict[str, str]] | None) -> None:
    if fault:
        number, english, values = fault
        with blaming(number, batch[number]):
            raise Rejected(tr(english, **values))
