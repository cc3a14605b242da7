"""The answers to the page about matches."""

import secrets
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from grundy import Game, Limits
from grundy.core.language import current_language, tr
from grundy.web.fields import Body

from . import boards, problems
from .lines import Play, Reply
from .state import SOLVING, GameState, Match, Offer

MOST_KEPT = 6  # matches, each with its search
LONGEST_SETTING = 300  # characters


class OwnGame(NamedTuple):
    """The game that the command was started with."""

    game: Game
    start: object
    limits: Limits
    solver_starts: bool


def _listed(offers: Mapping[str, Offer]) -> list[Reply]:
    return [
        {
            "name": name,
            "title": title,
            "fields": [{"name": key, **field._asdict()} for key, field in fields.items()],
            "isGame": make is not None,
        }
        for name, (title, fields, make) in offers.items()
    ]


class Matches:
    def __init__(self, own: OwnGame | None) -> None:
        self._own = own
        # It is new each time, so that the page resumes no line from other rules.
        self.own_name = secrets.token_hex(8) if own else ""
        self._kept = lru_cache(MOST_KEPT)(self._new_play)

    def _offers(self) -> dict[str, dict[str, Offer]]:
        own = {self.own_name: self._own_offer(self._own)} if self._own else {}
        return {"boards": boards.offers(), "problems": problems.offers(), "own": own}

    def _own_offer(self, own: OwnGame) -> Offer:
        rules = " ".join((own.game.__doc__ or "").strip().split("\n\n")[0].split())
        start = GameState.start(own.game, own.start, own.limits)
        return Offer(own.game.name, {}, lambda: Match(start, rules))

    def _chosen(self, kind: str, body: Body) -> tuple[str, dict[str, str]]:
        """The name of the offer that a request means, and a value for each of its fields."""
        name, given = body.get("name", str), Body(body.get("settings", dict, {}))
        offer = self._offers().get(kind, {}).get(name)
        if offer is None:
            raise ValueError(tr("there is no such game here: reload the page"))
        settings = {key: given.get(key, str, field.default) for key, field in offer.fields.items()}
        for key, (label, _, choices) in offer.fields.items():
            if len(settings[key]) > LONGEST_SETTING or (choices and settings[key] not in choices):
                raise ValueError(tr("{label} cannot have that value", label=label))
        return name, settings

    def _new_play(
        self, language: str, kind: str, name: str, settings: tuple[tuple[str, str], ...]
    ) -> Play:
        """A play keeps its words, so there is one for each language."""
        make = self._offers()[kind][name].make
        if make is None:
            raise ValueError(tr("this problem is not a game for two"))
        return Play(make(**dict(settings)))

    def _play(self, body: Body) -> Play:
        kind = body.get("kind", str)
        name, settings = self._chosen(kind, body)
        return self._kept(current_language(), kind, name, tuple(settings.items()))

    def offers(self, _: Body) -> Reply:
        listed = {kind: _listed(offers) for kind, offers in self._offers().items()}
        return {**listed, "solverStarts": bool(self._own and self._own.solver_starts)}

    def view(self, body: Body) -> Reply:
        return self._play(body).view(body.get("line", list), body.get("find", str, ""))

    def advice(self, body: Body) -> Reply:
        return self._play(body).advice(body.get("line", list), body.get("explain", bool, False))

    def verdicts(self, body: Body) -> Reply:
        return self._play(body).verdicts(body.get("line", list), body.get("find", str, ""))

    def mirror(self, body: Body) -> Reply:
        return self._play(body).mirror(body.get("line", list))

    def statement(self, body: Body) -> Reply:
        return {"statement": problems.statement(*self._chosen("problems", body))}

    def solution(self, body: Body) -> Reply:
        with SOLVING:
            return problems.solution(*self._chosen("problems", body))
