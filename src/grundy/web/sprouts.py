"""The answers to the Sprouts page. Each request brings its game, which is judged afresh."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from threading import BoundedSemaphore, Lock

from grundy import Limits, views
from grundy.sprouts import read_record
from grundy.sprouts.paper import Opponent, Record, Refused

from .fields import Body

MOVE_SECONDS = 15.0
ADVICE_SECONDS = 3.0
REVIEW_SECONDS = 6.0  # for finding the move that lost a game
MOST_STROKE_POINTS = 5000
MOST_OPPONENTS, MOST_SEARCHES = 6, 8

Reply = dict[str, object]


class Busy(Exception):
    """Too many searches are running."""


def _record(body: Body) -> Record:
    return Record.from_json(body.get("game", dict))


def _view(record: Record) -> Reply:
    return {
        "game": record.to_json(),
        "lives": list(record.sheet.lives.values()),
        "mover": record.mover,
        "loser": record.loser,
        "moves": record.moves,
        "record": str(record),
        "position": str(record.position),
    }


def _moved(record: Record) -> Reply:
    """The page shows the new line as it was `drawn`, and then lets the drawing relax."""
    saved = record.to_json()
    drawn = {key: saved[key] for key in ("spots", "ends", "arcs")}
    return {**_view(record.relaxed()), "drawn": drawn}


def new(body: Body) -> Reply:
    spots, players = body.get("spots", int), body.get("players", list)
    return _view(Record.start(spots, misere=body.get("misere", bool, False), players=players))


def load(body: Body) -> Reply:
    """A saved game has its own players. A record in notation has none, and gets those given."""
    text = body.get("text", str)
    record = read_record(text)
    two = replace(record, players=("human", "human"))
    named = {"namedWinner": record.named_winner, "loserOfTwo": two.loser}
    if not text.lstrip("\ufeff").lstrip().startswith("{"):
        seated = Record.start(1, players=body.get("players", list, list(record.players)))
        record = replace(record, players=seated.players)
    return _view(record) | named


def view(body: Body) -> Reply:
    return _view(_record(body))


def svg(body: Body) -> Reply:
    return {"svg": views.svg(_record(body))}


def stroke(body: Body) -> Reply:
    record, points = _record(body), body.get("points", list)
    if len(points) > MOST_STROKE_POINTS:
        raise Refused("long")
    return _moved(record.with_stroke(points))


def curves(body: Body) -> Reply:
    """One of the distinct curves between two spots: shown or, with `play`, played."""
    record = _record(body)
    lines = record.curves(body.get("a", int), body.get("b", int))
    if not lines:
        raise Refused("apart")
    index = body.get("index", int, 0) % len(lines)
    played = record.with_line(lines[index])
    if body.get("play", bool, False):
        return _moved(played)
    return {"count": len(lines), "index": index, "line": played.last_line}


class Opponents:
    """Each tab has an opponent of its own, so that one's search never holds up another's."""

    def __init__(self) -> None:
        self._opponents: dict[str, tuple[Opponent, Lock]] = {}  # the latest last
        self._lock = Lock()
        self._searches = BoundedSemaphore(MOST_SEARCHES)

    @contextmanager
    def of_tab(self, body: Body) -> Iterator[Opponent]:
        tab = body.get("tab", str)[:64]
        if not self._searches.acquire(blocking=False):
            raise Busy
        try:
            with self._lock:
                is_known = tab in self._opponents
                opponent, lock = self._opponents.pop(tab) if is_known else (Opponent(), Lock())
                self._opponents[tab] = opponent, lock
                if len(self._opponents) > MOST_OPPONENTS:
                    del self._opponents[next(iter(self._opponents))]
            with lock:
                yield opponent
        finally:
            self._searches.release()

    def computer(self, body: Body) -> Reply:
        record = _record(body)
        player = record.players[record.mover]
        level = "perfect" if player == "human" else player
        with self.of_tab(body) as opponent:
            line, status = opponent.choose(record, level, limits=Limits(time_limit=MOVE_SECONDS))
        return {**_moved(record.with_line(line)), "status": status}

    def hint(self, body: Body) -> Reply:
        record = _record(body)
        with self.of_tab(body) as opponent:
            line, status = opponent.choose(record, limits=Limits(time_limit=MOVE_SECONDS))
        return {"line": record.with_line(line).last_line, "status": status}

    def advice(self, body: Body) -> Reply:
        record, lands = _record(body), body.get("lands", bool, False)
        limits = Limits(time_limit=ADVICE_SECONDS if record.loser is None else REVIEW_SECONDS)
        with self.of_tab(body) as opponent:
            return opponent.advise(record, lands=lands, limits=limits).to_json()
