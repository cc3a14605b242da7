"""A game's functions, and what kind of game they make."""

import inspect
from collections.abc import Callable
from typing import Any

from grundy.core.language import tr
from grundy.core.outcome import Outcome
from grundy.core.showing import show
from grundy.core.text import printable
from grundy.symbolic.caches import uncached

from .layout import Layout
from .mistakes import FAULTS, Function, RuleError, failure
from .native import NativeRules
from .sums import Position, Sum, parts_of
from .theory import Theory

# A user's functions take positions of a type that only they know.
Result = Callable[..., Outcome | str | None]
Symmetry = Callable[[Any], Position]
Reader = Callable[[Any], Position]
Describe = Callable[[Any, Any], str | tuple[str, str] | None]


class Ruleset:
    """All of a Game but the ways to solve it. Game's docstring has the parameters."""

    moves: Function
    misere = False
    partisan = False
    result: Result | None = None
    symmetry: Symmetry | None = None
    score: Function | None = None
    reader: Reader | None = None
    describe: Describe | None = None
    name: str
    in_catalogue = False

    _theories: dict[bool, Theory[Any]]  # by whether play is misère
    _native_rules: Callable[[], NativeRules] | None = None
    _layout: Callable[[Position], Layout] | None = None  # if it is a game of placing
    _write: Callable[[Position], str | None] | None = None  # a position, as it is typed
    _addends: "tuple[Ruleset, ...]" = ()  # the games of which it is the sum, if it is one
    _sum = Sum  # for the checker, which imports nothing

    def __init__(
        self,
        moves: Function | None = None,
        *,
        misere: bool | None = None,
        partisan: bool | None = None,
        result: Result | None = None,
        symmetry: Symmetry | None = None,
        name: str | None = None,
        theory: Theory[Any] | None = None,
        reader: Reader | None = None,
        describe: Describe | None = None,
        score: Function | None = None,
    ) -> None:
        _require_functions(moves=moves, result=result, symmetry=symmetry, score=score)
        _require_functions(reader=reader, describe=describe)
        _require_theory(theory)
        assert moves is not None
        if isinstance(moves, Ruleset):
            self._copy(moves)
            if result or score or symmetry or name or theory or reader:
                self.in_catalogue = False
            if result or score or symmetry:
                self._native_rules = self._layout = None
            if result or score:  # it is another game now
                self.symmetry, self._theories = None, {}
        else:
            self.moves, self._theories = moves, {}
            self.name = getattr(moves, "__name__", "game").replace("<lambda>", "game")
        self.__doc__ = moves.__doc__
        self.name = printable(name or self.name)
        self.misere = self.misere if misere is None else bool(misere)
        self.partisan = self.partisan if partisan is None else bool(partisan)
        self.result = result or self.result
        self.symmetry = symmetry or self.symmetry
        self.score = score or self.score
        self.reader = reader or self.reader
        self.describe = describe or self.describe
        if theory is not None:
            self._theories[self.misere] = theory
        self._result_takes_player = self.result is not None and _takes(self.result, 2)
        self._score_takes_player = self.score is not None and not _takes(self.score, 2)
        self._check_signatures()
        if self.score:
            self._check_scoring()

    def _copy(self, base: "Ruleset") -> None:
        self.moves, self.result, self.symmetry = base.moves, base.result, base.symmetry
        self.misere, self.partisan = base.misere, base.partisan
        self.name, self.in_catalogue = base.name, base.in_catalogue
        self.reader, self.describe, self.score = base.reader, base.describe, base.score
        self._theories = dict(base._theories)
        self._native_rules, self._addends = base._native_rules, base._addends
        self._layout, self._write = base._layout, base._write

    def _show(self, position: Position) -> str:
        if self._write is None:
            return show(position)
        texts = ((self._write(part), part) for part in parts_of(position))
        return show(Sum(*(part if text is None else text for text, part in texts if text != "")))

    @property
    def theory(self) -> Theory[Any] | None:
        """The game's `Theory` for its kind of play, normal or misère, if it has one."""
        return self._theories.get(self.misere)

    # The functions as they are called: without their caches.

    @property
    def _moves(self) -> Function:
        return uncached(self.moves)

    @property
    def _result(self) -> Function | None:
        return None if self.result is None else uncached(self.result)

    @property
    def _symmetry(self) -> Symmetry | None:
        return None if self.symmetry is None else uncached(self.symmetry)

    @property
    def _score(self) -> Function | None:
        return None if self.score is None else uncached(self.score)

    def _check_scoring(self) -> None:
        assert self.score is not None
        if self._score_takes_player and not _takes(self.score, 3):
            raise RuleError(
                tr("the score function is score(position, after) or score(position, after, player)")
            )
        if self.misere:
            raise RuleError(
                tr(
                    "a game with a score has no misère play, since the points decide it, not the"
                    " last move. If fewer points are better, change their sign"
                )
            )
        if self.result:
            raise RuleError(
                tr(
                    "a game with a score has no result function, since the points decide it. To end"
                    " the game, give no moves"
                )
            )
        if self.theory:
            raise RuleError(tr("a game with a score has no theory, since a theory gives no points"))
        if self._addends:
            raise RuleError(no_scored_sums())

    def _check_signatures(self) -> None:
        if self.partisan and not _takes(self.moves, 2):
            raise RuleError(
                tr("a partisan game's function is {name}(position, player)", name=self.name)
            )
        if not self.partisan and not _takes(self.moves, 1):
            raise RuleError(
                tr(
                    "{name} must take one argument, the position. Put several numbers in one tuple;"
                    " or, if the second argument is the player, pass partisan=True",
                    name=self.name,
                )
            )
        if self.result and not (self._result_takes_player or _takes(self.result, 1)):
            raise RuleError(
                tr("the result function is result(position, player) or result(position)")
            )
        if self.symmetry and not _takes(self.symmetry, 1):
            raise RuleError(tr("the symmetry function is symmetry(position)"))
        if self.describe and not _takes(self.describe, 2):
            raise RuleError(tr("the describe function is describe(position, after)"))

    def __call__(self, *arguments: object) -> Any:
        """The moves, as the function gives them."""
        return self._moves(*arguments)

    def _accept(self, position: object) -> Position:
        """A start as the rules take it. The reader refuses one by raising ValueError."""
        try:
            return position if self.reader is None else self.reader(position)
        except (ValueError, RecursionError):
            raise
        except FAULTS as error:
            assert self.reader is not None
            raise failure([self.reader], position, error) from error


def no_scored_sums() -> str:
    return tr(
        "a game with a score has no sums, since the score of a sum does not follow from those of"
        " its parts. Put the parts into one tuple"
    )


def _require_functions(**functions: object) -> None:
    for role, function in functions.items():
        if function is not None and not callable(function):
            raise RuleError(
                tr("{role} must be a function, not {value!r:.80}", role=role, value=function)
            )


def _require_theory(theory: object) -> None:
    if isinstance(theory, type) and issubclass(theory, Theory):
        raise RuleError(
            tr("a theory is an instance of its class: write theory={name}()", name=theory.__name__)
        )
    if theory is not None and not isinstance(theory, Theory):
        raise RuleError(tr("theory must be a grundy.Theory, not {value!r:.80}", value=theory))


def _takes(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # a built-in, such as range, may have no signature
        return count == 1
    return True
