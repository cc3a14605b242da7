"""What makes a game one of the catalogue's."""

from collections.abc import Callable
from typing import Any

from grundy.games.game import Game
from grundy.games.model.layout import Layout
from grundy.games.model.mistakes import Function
from grundy.games.model.native import NativeRules
from grundy.games.model.sums import Position
from grundy.games.model.theory import Theory


class CatalogueGame(Game):
    """Its rules are trusted, and a certificate names it, so that the checker can find them.

    `theory` is for normal play, whichever kind of play the game starts in.
    """

    in_catalogue = True

    def __init__(
        self,
        moves: Function,
        *,
        theory: Theory[Any] | None = None,
        misere_theory: Theory[Any] | None = None,
        native_rules: Callable[[], NativeRules] | None = None,
        layout: Callable[[Position], Layout] | None = None,
        write: Callable[[Any], str | None] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(moves, **options)
        theories = {False: theory, True: misere_theory}
        self._theories = {misere: each for misere, each in theories.items() if each is not None}
        self._native_rules, self._layout, self._write = native_rules, layout, write
