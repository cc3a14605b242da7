"""``grundy play``"""

import threading
import webbrowser
from typing import TYPE_CHECKING

import click

from grundy import Limits
from grundy.core.language import tr

from . import game_input as given
from .exits import Failure
from .options import time_limit_option
from .terminal import play_in_terminal

if TYPE_CHECKING:
    from grundy.web.matches.answers import OwnGame

SECONDS_TO_THINK = 10


@click.command(epilog=given.GAMES_HELP)
@click.argument("name", required=False, metavar="[GAME")
@click.argument("words", nargs=-1, metavar="POSITION...]")
@click.option("--page", is_flag=True, help="Play GAME on the page, not in the terminal.")
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Serve the page on this address of the computer, as for a phone. 0.0.0.0 means all.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="The page's port. 0 takes any free one."
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@given.misere_option
@click.option("--second", is_flag=True, help="In a GAME, let the solver move first.")
@time_limit_option
def play(
    *,
    name: str | None,
    words: tuple[str, ...],
    page: bool,
    host: str | None,
    port: int | None,
    no_browser: bool,
    misere: bool,
    second: bool,
    time_limit: float | None,
) -> None:
    """Open a page of games and worked problems; or play GAME against the solver, here."""
    if name is None:
        if misere or second or time_limit is not None:
            raise Failure(tr("--misere, --second and --time-limit are for a GAME"))
        _serve(host, port, no_browser, None)
        return
    if not page and (port is not None or no_browser or host is not None):
        raise Failure(tr("--host, --port and --no-browser are for the page: add --page"))
    with given.running_rules(quietly=False):
        limits = Limits(time_limit=SECONDS_TO_THINK if time_limit is None else time_limit)
        game, start = given.load_start(name, words, misere, limits)
        if not page:
            play_in_terminal(game.solve(start, limits=limits), "B" if second else "A")
            return
        next(game.options(start), None)  # a mistake in the rules is best told here

    from grundy.web.matches.answers import OwnGame

    _serve(host, port, no_browser, OwnGame(game, start, limits, second))


def _serve(host: str | None, port: int | None, no_browser: bool, own: "OwnGame | None") -> None:
    from grundy.web.server import serve  # it is slow to import

    def announce(links: list[str]) -> None:
        click.echo(tr("Play at {address} (Ctrl-C stops it)", address=links[0]))
        for link in links[1:]:
            click.echo(tr("or at {address}", address=link))
        if host is not None:
            click.echo(tr("Anyone who has the whole link can use the page. It is not encrypted."))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[links[-1]], daemon=True).start()

    serve(port, announce, host, own)
