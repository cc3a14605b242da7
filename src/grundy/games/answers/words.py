"""A strategy in sentences."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from grundy.core.errors import Stopped
from grundy.core.language import listing, tr, tr_count
from grundy.core.outcome import Outcome
from grundy.core.showing import LONGEST, show
from grundy.games.model.rules import OTHER, Move, State
from grundy.games.model.sums import Position, Sum, width_of
from grundy.games.solving.method import Unfit

from .assessment import Assessment
from .copying import cancelling, copying_strategy
from .value_words import by_values, in_short

SHOWN = 6  # replies, parts or losing positions
MOST_WALKED = 20_000  # moves, in following a strategy on numbers to find its pattern
MOST_WALKED_OTHERWISE = 200


def explain(solution: Assessment) -> str:
    if solution.outcome is Outcome.UNKNOWN:
        return tr(
            "From {position}, the outcome is unknown, because {reason}.",
            position=solution.game._show(solution.position),
            reason=solution.reason,
        )
    with solution._analysis.running():
        lines = [_verdict(solution), *_first_move(solution)]
        with suppress(Stopped):
            for reasons in _reasons(solution):
                lines += reasons
    if not solution.proved:
        lines[0] = tr("Conjecture: {claim}", claim=lines[0])
        lines.append(
            tr("This rests on the game's theory, which was tested on some positions, not proved.")
        )
    return "\n".join(lines)


def _reasons(solution: Assessment) -> Iterator[list[str]]:
    """A strategy that is easy to follow takes the place of a list of the winner's answers."""
    if mirror := _mirror(solution):
        yield mirror
        return
    copying = copying_strategy(solution)
    yield copying or cancelling(solution)
    yield [*_theory(solution), *_parts(solution), *by_values(solution)] or _pattern(solution)
    if not copying:
        yield _replies(solution)


def _mirror(solution: Assessment) -> list[str]:
    if solution._mirrored is None or not any(solution._mirrored.strategy.mirror.pairs()):
        return []
    layout, strategy = solution._mirrored
    rule, *rest = strategy.sentences()
    opening = strategy.mirror.opening
    if opening is not None and layout.after(opening) != solution.best_move:
        rule = tr("There is another way to win. {strategy}", strategy=rule)
    is_mixed = type(solution.position) is Sum and not strategy.mirror.copies(strategy.clashes)
    return [rule, *rest, *(cancelling(solution) if is_mixed else ())]


def mirror_diagram(solution: Assessment) -> object:
    from grundy.mirrors.diagram import Diagram  # numpy is slow to import
    from grundy.mirrors.strategy import winner

    assert solution._mirrored is not None
    layout, strategy = solution._mirrored
    mirror = strategy.mirror
    caption = [winner(mirror.opening is not None), strategy.rule()]
    return Diagram(
        caption,
        strategy.clashes,
        strategy.name,
        mirror.opening,
        mirror,
        layout.cells,
        layout.shapes,
    )


def claim_of(solution: Assessment) -> str:
    start, mover = (
        tr("From {position}", position=solution.game._show(solution.position)),
        tr("the player to move"),
    )
    if solution.game.misere:
        start = tr("{start} in misère play", start=start)
    if solution._rules.has_players:
        mover = solution.player
        start = tr("{start} with {player} to move", start=start, player=mover)
    if solution.outcome is Outcome.WIN:
        return tr("{start}, {player} wins", start=start, player=mover)
    if solution.outcome is Outcome.LOSS:
        return tr("{start}, {player} loses", start=start, player=mover)
    return tr("{start}, {player} draws", start=start, player=mover)


def _verdict(solution: Assessment) -> str:
    claim = claim_of(solution)
    if solution._best is None and solution._stopped_by is None:
        return tr("{claim}: the game is over.", claim=claim)
    if solution.outcome is Outcome.DRAW:
        return tr("{claim}: neither player can force a win.", claim=claim)
    sentences = [f"{claim}."]
    if (plies := solution._remoteness_so_far) is not None:
        sentences.append(
            tr_count("Best play lasts {count:,} move.", "Best play lasts {count:,} moves.", plies)
        )
    nimber = solution.nimber if solution._knows_all else solution._nimber_so_far
    if nimber is not None:
        sentences.append(tr("The nimber is {nimber}.", nimber=show(nimber)))
    if (value := solution._value_so_far) is not None:
        sentences.append(tr("The value is {value}.", value=in_short(value)))
    if genus := solution._genus_so_far:
        sentences.append(
            tr(
                "The genus is {genus}, so the misère nimber is {nimber}.",
                genus=genus,
                nimber=solution.misere_nimber,
            )
        )
    return " ".join(sentences)


def move_in_words(solution: Assessment, position: Position, move: Move) -> str:
    after, words = (
        solution.game._show(solution._position_after(move)),
        solution._rules.words(position, move),
    )
    return f"{after} ({words.full})" if words and words.full else after


def _first_move(solution: Assessment) -> list[str]:
    if solution._best is None:
        return []
    move = move_in_words(solution, solution.position, solution._best)
    if solution.outcome is Outcome.WIN:
        return [tr("A winning move is to {move}.", move=move)]
    if solution.outcome is Outcome.DRAW:
        return [tr("A move that holds the draw is to {move}.", move=move)]
    other = OTHER[solution.player] if solution._rules.has_players else tr("the other player")
    sentences = [tr("Every move lets {player} win.", player=other)]
    if solution._remoteness_so_far is not None:
        sentences.append(tr("The move to {move} holds out longest.", move=move))
    return [" ".join(sentences)]


def _theory(solution: Assessment) -> list[str]:
    with suppress(Unfit):
        if by_theory := solution._analysis.by_theory:
            return by_theory.explanation(solution._state)
    return []


def _parts(solution: Assessment) -> list[str]:
    """The nimbers in the start if that is a sum, or else in what the best move leaves."""
    analysis, position = solution._analysis, solution.position
    if type(position) is not Sum and solution.outcome is not Outcome.LOSS:
        position = solution.best_move
    if type(position) is not Sum or len(position.parts) < 2 or not analysis.has_nimbers:
        return []
    total = analysis.nimber(position)
    if total is None:
        return []
    shown = [str(analysis.nimber(part)) for part in position.parts[: 2 * SHOWN]]
    nimbers = listing(shown)
    if len(shown) < len(position.parts):
        nimbers = tr("{some} and so on", some=", ".join(shown))
    return [
        tr(
            "The parts of {position} have the nimbers {nimbers}, whose nim-sum (binary addition"
            " with no carries) is {total}.",
            position=solution.game._show(position),
            nimbers=nimbers,
            total=total,
        ),
        tr(
            "By the Sprague-Grundy theorem, every move spoils a nim-sum of 0, and any other nim-sum"
            " can be made 0 in one move. So the way to win is always to leave 0."
        ),
    ]


def _target(solution: Assessment) -> State | None:
    """The lost state from which the winner's strategy starts."""
    if solution._best is None or solution.outcome is Outcome.DRAW:
        return None
    return solution._best.state if solution.outcome is Outcome.WIN else solution._state


def _pattern(solution: Assessment) -> list[str]:
    """All the positions that the winner's strategy leaves, if they are few or evenly spaced."""
    start = _target(solution)
    if start is None or solution._remoteness_so_far is None or solution._remoteness_so_far < 4:
        return []
    positions = _left_by_strategy(solution, start)
    described = _progression(positions)
    if not described and 0 < len(positions) <= 2 * SHOWN:
        described = tr(
            "one of {positions}", positions=listing(list(map(solution.game._show, positions)))
        )
    if not described:
        return []
    return [
        tr(
            "The strategy is always to leave {positions}. No move goes from one of these to"
            " another, and whatever the opponent does, one move gets back to them or ends the"
            " game.",
            positions=described,
        )
    ]


def _left_by_strategy(solution: Assessment, start: State) -> list[Position]:
    """None of them, if it would take long to find them all, or they could not be described."""
    analysis, rules = solution._analysis, solution._rules
    allowed = MOST_WALKED if type(solution.position) is int else MOST_WALKED_OTHERWISE
    left, seen = [start], {start}
    for state in left:
        for move in analysis.budget.timed(rules.moves(state)):
            allowed -= 1
            if allowed < 0:
                return []
            if move.state not in seen:
                seen.add(move.state)
                reply = solution._good_move(move.state)
                if reply and reply.state not in seen:
                    seen.add(reply.state)
                    left.append(reply.state)
                    if len(left) > 2 * SHOWN and type(rules.position(reply.state)) is not int:
                        return []
    return [rules.position(state) for state in left]


def _progression(positions: list[Position]) -> str | None:
    numbers = sorted((position for position in positions if type(position) is int), reverse=True)
    if len(numbers) < 4 or len(numbers) < len(positions):
        return None
    step = numbers[0] - numbers[1]
    if step < 2 or any(a - b != step for a, b in pairwise(numbers)):
        return None
    kind = tr("a multiple of {step}", step=step)
    if rest := numbers[0] % step:
        kind = tr("{rest} more than a multiple of {step}", rest=rest, step=step)
    return f"{kind}: {numbers[0]}, {numbers[1]}, …, {numbers[-1]}"


def _replies(solution: Assessment) -> list[str]:
    rules, state = solution._rules, _target(solution)
    if state is None:
        return []
    position = rules.position(state)
    if width_of(position) > LONGEST:  # the replies could not be told apart, as they are shown
        return []
    moves = list({move.state: move for move in islice(rules.moves(state), 50)}.values())
    if not moves:
        return [tr("At {position} the game is over.", position=solution.game._show(position))]
    lines = [_reply(solution, move) for move in moves[:SHOWN]]
    if len(moves) > SHOWN:
        lines.append(tr("and so on."))
    heading = tr(
        "The winner's answers to the moves from {position}:", position=solution.game._show(position)
    )
    return [heading, *(f"  {line}" for line in lines)]


def _reply(solution: Assessment, move: Move) -> str:
    reply, reached = solution._good_move(move.state), solution._position_after(move)
    if reply is None:
        return tr("after {position}, the game is won", position=solution.game._show(reached))
    answer = move_in_words(solution, reached, reply)
    return tr(
        "after {position}, move to {move}", position=solution.game._show(reached), move=answer
    )
