"""A partisan sum, explained by the values of its parts."""

from contextlib import suppress

from grundy.core.errors import Stopped
from grundy.core.language import listing, tr
from grundy.core.outcome import Outcome
from grundy.games.model.rules import Trait
from grundy.games.model.sums import Position, Sum, replaced
from grundy.values.partisan import Value

from .assessment import Assessment

SECONDS = 2.0  # for values that the outcome did not need
MOST_PARTS = 12
LONGEST = 200  # characters of a value


def in_short(value: Value) -> str:
    with suppress(Stopped):
        return value._text(LONGEST)
    return tr(
        "a long form with the stops {left} and {right}",
        left=value.left_stop,
        right=value.right_stop,
    )


def by_values(solution: Assessment) -> list[str]:
    """Which part to move in, and why."""
    parts, analysis = _parts(solution, solution.position), solution._analysis
    if Trait.PARTISAN_VALUES not in solution._rules.traits or not 1 < len(parts) <= MOST_PARTS:
        return []
    with suppress(Stopped), analysis.budget.running(1 / 2, SECONDS):
        values = [value for _, part in parts if (value := analysis.value(part)) is not None]
        total = analysis.value(solution.position)
        if total is None:
            return []
        sentence = tr(
            "The parts have the values {values}, which add up to {total}.",
            values=listing(list(map(in_short, values))),
            total=in_short(total),
        )
        return [f"{sentence} {total._meaning()}", *_move(solution, parts, values)]
    return []


def _parts(solution: Assessment, position: Position) -> list[tuple[Position, Position]]:
    """Each part as it is shown, and as a position of the whole game."""
    if type(position) is Sum:
        return [(part, part) for part in position.parts]
    if solution.game._addends and isinstance(position, tuple):
        over = (Sum(),) * len(position)
        return [(part, replaced(over, at, part)) for at, part in enumerate(position)]
    return []


def _move(
    solution: Assessment, parts: list[tuple[Position, Position]], values: list[Value]
) -> list[str]:
    if solution.outcome is not Outcome.WIN or solution._best is None:
        return []
    after = _parts(solution, solution.best_move)
    changed = (at for at, part in enumerate(parts) if part not in after[at : at + 1])
    at, total = next(changed, len(parts) - 1), solution._analysis.value(solution.best_move)
    assert total is not None
    rest = sum(values[:at] + values[at + 1 :], Value(0))
    move = tr(
        "The move is in {part}, whose value goes from {before} to {after}.",
        part=solution.game._show(parts[at][0]),
        before=in_short(values[at]),
        after=in_short(total - rest),
    )
    if solution.player == "A":
        why = tr("That leaves {total}. A wins by always leaving 0 or more.", total=in_short(total))
    else:
        why = tr("That leaves {total}. B wins by always leaving 0 or less.", total=in_short(total))
    return [f"{move} {why}"]
