"""``grundy solve``"""

import click

from grundy import Outcome, Solution
from grundy.core.language import tr

from . import game_input as given
from .exits import UNKNOWN, Failure
from .options import (
    certificate_option,
    json_line,
    json_option,
    require_apart,
    time_limit_option,
)
from .solve_graph import solve_on_graph
from .status import clear_status, command_limits

DETAILS_SHARE = 0.5  # of the time left after the outcome, when a certificate is still to be written


@click.command(epilog=given.GAMES_HELP)
@given.game_argument
@given.position_argument
@given.misere_option
@given.player_option
@click.option("--all-moves", is_flag=True, help="Find every winning move, whatever it costs.")
@click.option("--genus", is_flag=True, help="Find the genus and the misère nimber too.")
@click.option(
    "--max-positions", type=given.count, metavar="N", help="The most that a search holds."
)
@time_limit_option
@certificate_option
@click.option("--verbose", is_flag=True, help="Say whether the rules were compiled, or why not.")
@json_option
def solve(
    *,
    name: str,
    words: tuple[str, ...],
    misere: bool,
    player: str,
    all_moves: bool,
    genus: bool,
    max_positions: int | None,
    time_limit: float | None,
    certificate: str | None,
    verbose: bool,
    as_json: bool,
) -> None:
    """Say who wins GAME from POSITION, and how.

    \b
    grundy solve nim 3 4 5
    grundy solve kayles 10^18
    grundy solve cram 5x7
    grundy solve rules.py:stones 100 k=9
    grundy solve graph:edges.txt

    A graph's file has an edge on each line, perhaps after a line with n and m. With no POSITION,
    every vertex is solved. If the file is ambiguous, give layout=edges, from-0 or from-1.

    With no limit given, a search stops at two minutes or 2 GB; or, if the rules are not compiled,
    at five million positions.
    """
    with command_limits(time_limit, max_positions=max_positions) as limits:
        if given.is_one_graph(name) and not genus:
            solve_on_graph(
                name,
                words,
                limits,
                misere=misere,
                all_moves=all_moves,
                certificate=certificate,
                as_json=as_json,
            )
            return
        with given.running_rules():
            game, start = given.load_start(name, words, misere, limits)
            require_apart(certificate)
            solution = game.solve(start, player, limits=limits)
            with limits.running(DETAILS_SHARE if certificate else 1):
                solution.to_json()  # what it works out is then explained too
                lacks_genus = genus and _lacks_genus(solution)
                moves = solution.winning_moves if all_moves else []
                text = json_line(solution.to_json()) if as_json else _words(solution, moves)
            report = solution.compilation if verbose else None
        clear_status()
        click.echo(text)
        if report:
            click.echo(report, err=True)
        if certificate and solution.outcome is Outcome.UNKNOWN:
            click.echo(tr("Nothing was proved, so no certificate was written."), err=True)
        elif certificate:
            with given.running_rules():
                solution.save_certificate(certificate)
    if solution.outcome is Outcome.UNKNOWN or moves is None or lacks_genus:
        raise click.exceptions.Exit(UNKNOWN)


def _lacks_genus(solution: Solution) -> bool:
    """Whether a limit keeps it unknown."""
    if solution.genus is None and solution.reason is None:
        raise Failure(tr("only an impartial game with no cycle has a genus: leave out --genus"))
    return solution.genus is None


def _words(solution: Solution, winning_moves: list[object] | None) -> str:
    lines = [solution.explain()]
    if winning_moves:
        lines.append(tr("Every winning move:"))
        shown = map(solution.game._show, winning_moves)  # noqa: SLF001
        lines += ["  " + tr("to {position}", position=position) for position in shown]
    if solution.proved and solution.reason:
        lines.append(tr("The rest is unknown, because {reason}.", reason=solution.reason))
    return "\n".join(lines)
