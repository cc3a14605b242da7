"""The answer about one position of a game."""

from contextlib import suppress

from grundy.core.answer import Answer
from grundy.core.data import as_data
from grundy.core.display import html_of
from grundy.core.errors import LimitReached
from grundy.core.files import FilePath
from grundy.core.language import tr
from grundy.core.outcome import Outcome
from grundy.games.model.rules import OTHER, player_named

from .assessment import Assessment
from .certificate import write_certificate
from .growing import tree_of
from .score_words import explain_score
from .tree import Tree
from .words import explain, mirror_diagram


class Solution(Assessment, Answer):
    """The answer for the player to move. `Game.solve` makes these.

    All but the outcome is worked out when first read, each under the limits that the position was
    solved with. What those do not allow is None, and `reason` says why.

    Attributes
    ----------
    game : Game
    position
        The start, as the rules take it.
    player : str
        Who is to move: "A" or "B".
    outcome : Outcome
        "win", "loss" or "draw" for that player, or "unknown".

    Examples
    --------
    >>> import grundy
    >>> solution = grundy.catalogue.nim.solve((3, 4, 5))
    >>> print(solution.outcome, solution.nimber, solution.winning_moves, solution.best_move_words)
    win 2 [(1, 4, 5)] take 2 from 3
    """

    def after(self, position: object, player: str | None = None) -> "Solution":
        """Solve another position of the game, reusing the search.

        Parameters
        ----------
        position
            Usually one that a move reaches.
        player
            Who is to move there. The default is the other player.

        Returns
        -------
        Solution

        Examples
        --------
        >>> import grundy
        >>> solution = grundy.catalogue.nim.solve((3, 4, 5))
        >>> print(solution.after(solution.best_move).outcome)
        loss
        """
        mover = OTHER[self.player] if player is None else player_named(player)
        return Solution(self._analysis, self.game._accept(position), mover)

    def tree(self, kind: str = "auto") -> Tree:
        """Lay out the play from this position, for `grundy.views` to draw.

        Parameters
        ----------
        kind
            "tree" has every play, "graph" has each position once, and "strategy" has the winner's
            moves. The default is the first of these that is small.

        Returns
        -------
        Tree

        Examples
        --------
        >>> import grundy
        >>> grundy.catalogue.nim.solve((1, 2)).tree().plays
        5
        """
        return tree_of(self, kind)

    def save_certificate(self, path: FilePath) -> None:
        """Write a proof of the outcome, and of the nimber, genus or value if it has been read.

        Parameters
        ----------
        path
            The file. It appears only once it is complete. If a limit is reached first,
            LimitReached is raised.

        Examples
        --------
        >>> import grundy
        >>> grundy.catalogue.kayles.solve(10**18).save_certificate("kayles.proof")
        """
        if self.outcome is Outcome.UNKNOWN:
            raise ValueError(tr("there is no proof to save, because {reason}", reason=self.reason))
        write_certificate(path, self)

    def to_json(self) -> dict[str, object]:
        """The solution as data for `json.dumps`. Tuples, sets and sums become lists.

        `winning_moves` is None if they are many or need more search, unless they have been read.
        So are `nimber` and `remoteness`, in a game that is too large to enumerate soon. A game with
        a score also has `score`, where a fraction is a text such as "7/2".
        Once `genus` has been read, there are also `genus` and `misere_nimber`.
        Once `value` has been read, it is there as a text.
        An answer that rests on a theory with no proof also has `conjecture`, which is True.

        Examples
        --------
        >>> import grundy
        >>> grundy.catalogue.nim.solve((3, 4, 5)).to_json()["winning_moves"]
        [[1, 4, 5]]
        """
        best_move, nimber = self.best_move, self._cheap_nimber  # first, in case the time runs out
        fields = {
            "position": as_data(self.position),
            "outcome": self.outcome.value,
            "nimber": as_data(nimber),
            "best_move": as_data(best_move),
            "best_move_words": self.best_move_words,
            "winning_moves": as_data(self._cheap_winning_moves()),
            "remoteness": self._remoteness_so_far,
            "reason": self.reason,
        }
        if self.game.score:
            fields["score"] = as_data(self.score)
        if "genus" in vars(self):
            fields |= {"genus": self.genus and str(self.genus), "misere_nimber": self.misere_nimber}
        if "value" in vars(self):
            fields["value"] = None if self.value is None else str(self.value)
        if self.outcome is not Outcome.UNKNOWN and not self.proved:
            fields["conjecture"] = True
        return fields

    def _explanation(self) -> str:
        if self.game.score and self.outcome is not Outcome.UNKNOWN:
            return explain_score(self)
        return explain(self)

    def _to_draw(self) -> object:
        if self._is_by_mirror:
            return mirror_diagram(self)
        if self.outcome is not Outcome.UNKNOWN:
            with suppress(LimitReached):
                return self.tree()
        return self.explain()

    def __repr__(self) -> str:
        return f"<Solution of {self.game.name} at {self.game._show(self.position)}: {self.outcome}>"

    def _repr_html_(self) -> str:
        """A notebook shows it unasked, so the picture is left out if it needs more search."""
        is_ready = self._knows_all or self._is_by_mirror
        return html_of(self.explain(), self._to_draw() if is_ready else None)
