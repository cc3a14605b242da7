"""The answers to the page for heap games."""

import re
from typing import Any

from grundy import Game, Sum, catalogue
from grundy.core.language import tr

from .fields import Body
from .matches.state import SOLVING

SECONDS = 5.0
MOST_STONES, MOST_HEAPS, LONGEST_NAME = 120, 60, 60

# The names of the games that the page can show. Their moves leave at most two heaps of one.
_PLAYED = re.compile(r"nim|wythoff|grundy|subtraction:.*|octal:[0-7.]*")


def _listed(position: Any) -> list[Any]:
    return list(position) if isinstance(position, tuple) else [n for n in Sum(position).parts if n]


def _game(name: str, misere: bool) -> Game:
    if len(name) > LONGEST_NAME or "+" in name:
        raise ValueError(tr("name one heap game of the catalogue"))
    game = catalogue.named(name)
    if not _PLAYED.fullmatch(game.name):
        raise ValueError(
            tr("{game} is not played on this page: try grundy play {game}", game=game.name)
        )
    return Game(game, misere=misere)


def answer(body: Body) -> dict[str, Any]:
    """The solution for some heaps; or, given ways to read a move as `to`, for those after it."""
    name, heaps = body.get("name", str), body.get("heaps", list)
    game = _game(name, body.get("misere", bool, False))
    are_counts = all(type(heap) is int and heap >= 0 for heap in heaps)
    if not are_counts or sum(heaps) > MOST_STONES or len(heaps) > MOST_HEAPS:
        raise ValueError(
            tr("the heaps are whole numbers, with up to {most} stones in all", most=MOST_STONES)
        )
    position = game.read(heaps)
    if readings := body.get("to", list, []):
        options = {game.read(_listed(move.position)) for move in game.options(position)}
        wanted = [game.read(_listed(game.read(r))) for r in readings[:3] if type(r) is list]
        legal = [each for each in wanted if each in options]
        if not legal:
            return {"legal": False}
        position = legal[0]
    with SOLVING:
        solution = game.solve(position, time_limit=SECONDS)
        best = None if solution.best_move is None else _listed(solution.best_move)
        nimber = solution.nimber
    moves = [_listed(move.position) for move in game.options(position)]
    return {
        "legal": True,
        "heaps": _listed(position),
        "outcome": solution.outcome,
        "nimber": nimber,
        "moves": [list(move) for move in dict.fromkeys(map(tuple, moves))],
        "best": next(iter(moves), None) if best is None else best,
    }
