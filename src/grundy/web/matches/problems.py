"""The worked problems: their statements, their games, and their solutions."""

from collections.abc import Callable, Mapping

from grundy import Game, Limits, problems
from grundy.core.language import tr
from grundy.core.numbers import whole
from grundy.problems import (
    chords,
    circle,
    daisy,
    divisors,
    four_stones,
    hundred_stones,
    imo_1990,
    two_piles,
)

from . import placing, squares
from .state import Field, GameState, Match, Offer

SOLUTION_LIMITS = Limits(time_limit=90)
LARGEST_START = 300  # of IMO 1990, where A has about its square in moves


def _heap(game: Game, stones: int) -> Match:
    taking = Game(game, describe=lambda before, after: tr("take {count}", count=before - after))
    return Match(GameState.start(taking, stones), tr("The position is the number of stones."))


def _hundred_stones(stones: int, most: int, misere: bool = False) -> Match:
    return _heap(Game(lambda n: hundred_stones.take_up_to(n, most), misere=misere), stones)


def _circle(others: int) -> Match:
    rules = tr(
        "The position is the number of people in each of the two arcs between A and B. Whoever is"
        " to move when an arc is empty removes the opponent, and wins."
    )
    return Match(GameState.start(circle.circle, (others // 2, others - others // 2)), rules)


def _imo_1990(target: int, start: int) -> Match:
    if not 2 <= start <= LARGEST_START:
        raise ValueError(tr("the start goes from 2 to {most}", most=LARGEST_START))
    rules = tr("The position is the number that was picked last.")
    return Match(GameState.start(imo_1990.game(target), start), rules)


def _two_piles(first: int, second: int) -> Match:
    rules = tr("The position is the number of cards in each pile.")
    return Match(GameState.start(two_piles.piles, (first, second)), rules)


def _chords(points: int) -> Match:
    def describe(before: chords.Counts, after: chords.Counts) -> str:
        return [
            tr("join two used points"),
            tr("join a free point to a used one"),
            tr("join two free points"),
        ][before[0] - after[0]]

    rules = tr(
        "The position is three counts: the free points, the used points, and the chords that are"
        " not yet drawn between used points."
    )
    return Match(GameState.start(Game(chords.counted, describe=describe), (points, 0, 0)), rules)


def _daisy(petals: int) -> Match:
    rules = tr("Once the ring is opened, each number is the length of a row of petals.")
    return Match(GameState.start(daisy.daisy, daisy.Ring(petals)), rules)


_MATCHES: dict[str, Callable[..., Match]] = {
    "four-stones": lambda stones: _heap(four_stones.one_or_two, stones),
    "hundred-stones": _hundred_stones,
    "hundred-stones-misere": lambda stones, most: _hundred_stones(stones, most, misere=True),
    "circle": _circle,
    "imo-1990": _imo_1990,
    "two-piles": _two_piles,
    "king-and-knight": squares.tour,
    "chords": _chords,
    "divisors": lambda stones: _heap(divisors.divisors, stones),
    "noughts-and-crosses": squares.lines,
    "bishops": lambda side: placing.match("bishops", f"{side}x{side}"),
    "daisy": _daisy,
}


def _fields(name: str) -> dict[str, Field]:
    """The sizes that the statement speaks of, and what else is needed to play."""
    labels = {
        "stones": tr("Stones"),
        "most": tr("Most that a move takes"),
        "n": "n",
        "m": "m",
        "side": tr("Side"),
        "rows": tr("Rows"),
        "columns": tr("Columns"),
        "others": tr("Other people"),
        "target": tr("Target"),
        "first": tr("First pile"),
        "second": tr("Second pile"),
        "points": tr("Points on the circle"),
        "petals": tr("Petals"),
        "vertices": tr("Vertices"),
        "diagonals": tr("Diagonals"),
    }
    for_play = {
        "imo-1990": {"start": Field(tr("Start"), "9")},
        "king-and-knight": {
            "piece": Field(tr("Piece"), "king", {"king": tr("King"), "knight": tr("Knight")})
        },
    }
    sizes = problems.sizes(name)
    stated = {key: Field(labels[key], str(sizes[key].default)) for key in sizes if key in labels}
    return stated | for_play.get(name, {})


def _sizes(name: str, settings: Mapping[str, str]) -> dict[str, int]:
    return {key: whole(settings[key].strip()) for key in problems.sizes(name) if key in settings}


def _offer(name: str) -> Offer:
    fields = _fields(name)

    def make(**settings: str) -> Match:
        problems.statement(name, **_sizes(name, settings))  # it refuses a size that is out of range
        values = {
            key: text if fields[key].choices else whole(text.strip())
            for key, text in settings.items()
        }
        return _MATCHES[name](**values)

    return Offer(problems.title(name), fields, make if name in _MATCHES else None)


def offers() -> dict[str, Offer]:
    return {name: _offer(name) for name in problems.NAMES}


def statement(name: str, settings: Mapping[str, str]) -> str:
    return problems.statement(name, **_sizes(name, settings))


def solution(name: str, settings: Mapping[str, str]) -> dict[str, object]:
    worked = problems.solve(name, limits=SOLUTION_LIMITS, **_sizes(name, settings))
    return {**worked.to_json(), "picture": worked.picture}
