"""Writing a certificate. The claims come from the native trimmer; the theorems are added here."""

from collections.abc import Sequence
from typing import NamedTuple

from grundy.core.certificate import Kind, writing_certificate
from grundy.core.files import FilePath
from grundy.core.limits import Limits, deadline_of
from grundy.core.outcome import Outcome
from grundy.sprouts.position import notation
from grundy.sprouts.position.position import Position

from .engine import Engine
from .watching import Allowance, watching


class Theorem(NamedTuple):
    position: Position
    outcome: Outcome  # a win or a loss
    nimber: int | None

    @property
    def is_exact(self) -> bool:
        """Whether it states more than that some move wins."""
        return self.outcome is Outcome.LOSS or self.nimber is not None

    def line(self) -> bytes:
        verdict = f"nimber {self.nimber}" if self.nimber else self.outcome.value
        return f"theorem {notation.write(self.position.regions) or '0*0'} {verdict}\n".encode()


def write_certificate(
    path: FilePath, engine: Engine, theorems: Sequence[Theorem], limits: Limits
) -> None:
    kind: Kind = "misere-sprouts" if engine.settings.misere else "sprouts"
    with writing_certificate(path, kind) as write, watching(Allowance(limits, deadline_of(limits))):
        engine.report_progress()  # or a short proof would never look at the clock
        engine.write_proof([(each.position.regions, each.is_exact) for each in theorems], write)
        for theorem in theorems:
            write(theorem.line())
