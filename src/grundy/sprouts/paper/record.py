"""A game on paper, with its drawing."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from grundy.core.display import svg_of
from grundy.core.language import tr
from grundy.sprouts.position.position import Position

from . import saved, wgosa
from .abstraction import Abstraction, curves_between
from .drawing import Drawing
from .routes import drawing_of, routed
from .sheet import Line, Sheet
from .strokes import with_stroke


@dataclass(frozen=True)
class Record:
    """A game on paper. `start`, `from_json` and `read_record` make these; none ever changes.

    `str` gives its moves in WGOSA notation, and in a notebook it shows its drawing. The spots count
    from 1, and the players from 0.

    Attributes
    ----------
    whole
        The geometry of all its lines, even those that have been undone.
    played
        How many of the lines stand.
    misere
        Whether the player who makes the last move loses.
    players
        For each player, "human" or a level of `Opponent.choose`.
    named_winner
        The player whom the notation that was read gives as the winner, rightly or not; or None.

    Examples
    --------
    >>> record = Record.start(2)
    >>> print(record.with_line(record.curves(1, 2)[0]))
    2+ 1(3)2
    """

    whole: Drawing
    played: int
    misere: bool = False
    players: tuple[str, ...] = ("human", "human")
    named_winner: int | None = field(default=None, compare=False)

    @classmethod
    def start(
        cls, spots: int, *, misere: bool = False, players: Sequence[str] = ("human", "human")
    ) -> Self:
        """A game with no line yet.

        Parameters
        ----------
        spots
            From 1 to 60.
        misere, players
            As in a `Record`. There may be 2 to 6 players.

        Examples
        --------
        >>> print(Record.start(4, misere=True))
        4-
        """
        if not 1 <= spots <= wgosa.MOST_SPOTS:
            raise ValueError(tr("a game starts with 1 to {most} spots", most=wgosa.MOST_SPOTS))
        return cls(Drawing.fresh(spots), 0, bool(misere), saved.players_in(players))

    @classmethod
    def from_json(cls, data: object) -> Self:
        """The game that `to_json` gave.

        Parameters
        ----------
        data
            It is not trusted: anything but the drawing of a legal game raises ValueError.

        Examples
        --------
        >>> print(Record.from_json(Record.start(3).to_json()))
        3+
        """
        return cls(*saved.from_json(data))

    def to_json(self) -> dict[str, object]:
        """The game as data for `json.dumps`. It is what the page saves.

        Examples
        --------
        >>> Record.start(1).to_json()["format"]
        'grundy-sprouts-game'
        """
        return saved.to_json(saved.Saved(self.whole, self.played, self.misere, self.players))

    @cached_property
    def drawing(self) -> Drawing:
        """The geometry of the lines that stand. Its points are complex numbers.

        Examples
        --------
        >>> len(Record.start(3).drawing.spots)
        3
        """
        return self.whole.first(self.played)

    @property
    def sheet(self) -> Sheet:
        """The same without geometry: the regions, and the `lives` of each spot.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> read_record("2+ 1(3)2").sheet.lives
        {1: 2, 2: 2, 3: 1}
        """
        return self.drawing.sheet

    @property
    def position(self) -> Position:
        """What the solver sees.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> read_record("2+ 1(3)2").position == Position("1a1a")
        True
        """
        return Abstraction(self.sheet).position

    @property
    def moves(self) -> list[str]:
        """Each line in WGOSA notation, even those that have been undone.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> read_record("3+ 1(4)2 1(5)2[3]").moves
        ['1(4)2', '1(5)2[3]']
        """
        return wgosa.moves_of(self.whole.sheet, self.whole.inside_loops())

    @property
    def mover(self) -> int:
        """The player to move.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> read_record("2+ 1(3)2").mover
        1
        """
        return self.played % len(self.players)

    @property
    def loser(self) -> int | None:
        """Who cannot move or, in misère play, who moved last; None until the game is over.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> read_record("1+ 1(2)1 1(3)2").loser
        0
        """
        if not self.sheet.is_over:
            return None
        return (self.played - 1) % len(self.players) if self.misere else self.mover

    @property
    def last_line(self) -> list[list[float]]:
        """The points [x, y] of the latest line, from spot to spot; none before the first move.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> record = read_record("2+ 1(3)2")
        >>> record.last_line[0] == record.to_json()["spots"][0]
        True
        """
        if not self.played:
            return []
        dart = 4 * (self.played - 1)
        return saved.pairs(self.drawing.path(dart) + self.drawing.path(dart + 2)[1:])

    def curves(self, a: int, b: int) -> list[Line]:
        """The ways to join two spots.

        Parameters
        ----------
        a, b
            The spots. For a loop, they are the same.

        Returns
        -------
        list
            For `with_line`: a line for each position that can result, the plainest first, up to
            500. It is empty if no line can join them.

        Examples
        --------
        >>> len(Record.start(5).curves(1, 1))  # a loop holds 0, 1 or 2 of the other four
        3
        """
        spots = self.drawing.spots
        if not (1 <= a <= len(spots) and 1 <= b <= len(spots)):
            raise ValueError(tr("the spots are numbered from 1 to {last}", last=len(spots)))
        middle = (spots[a - 1] + spots[b - 1]) / 2
        return curves_between(self.sheet, a, b, lambda spot: abs(spots[spot - 1] - middle))

    def with_line(self, line: Line) -> Self:
        """The game after a move, for which a way is found. Nothing else in the drawing moves.

        Parameters
        ----------
        line
            What `curves` or `Opponent.choose` gave for this game.

        Examples
        --------
        >>> record = Record.start(1)
        >>> print(record.with_line(record.curves(1, 1)[0]))
        1+ 1(2)1
        """
        return self._with(routed(self.drawing, line))

    def with_stroke(self, points: Sequence[Sequence[float]]) -> Self:
        """The game after a line that somebody drew.

        Parameters
        ----------
        points
            Each is [x, y]. The first and the last are on spots.

        Raises
        ------
        Refused
            If it is no legal move.

        Examples
        --------
        >>> record = Record.start(2)
        >>> print(record.with_stroke(record.to_json()["spots"]))
        2+ 1(3)2
        """
        return self._with(with_stroke(self.drawing, saved.points_in(points)))

    def relaxed(self) -> Self:
        """The same game, smoothed and spread out to leave room for the next line.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> print(read_record("2+ 1(3)2").relaxed())
        2+ 1(3)2
        """
        return replace(self, whole=self.whole.relaxed())

    def after(self, drawn: Drawing) -> Self:
        """The game after a move that is given as geometry, relaxed.

        Parameters
        ----------
        drawn
            This game's `drawing`, with one more line.

        Examples
        --------
        >>> from grundy.sprouts import read_record
        >>> print(Record.start(2).after(read_record("2+ 1(3)2").drawing))
        2+ 1(3)2
        """
        return self._with(drawn).relaxed()

    def _with(self, drawn: Drawing) -> Self:
        return replace(self, whole=drawn, played=self.played + 1, named_winner=None)

    def __str__(self) -> str:
        inside = self.drawing.inside_loops()
        return wgosa.write(self.sheet, self.misere, inside, with_winner=len(self.players) == 2)

    def _repr_svg_(self) -> str:
        return svg_of(self)


def parse_record(text: str) -> Record:
    """From the text of a saved game, or from WGOSA notation."""
    if len(text) > saved.LARGEST_FILE:
        raise ValueError(
            tr("a saved game has at most {most:,} characters", most=saved.LARGEST_FILE)
        )
    text = text.lstrip("\ufeff")
    if text.lstrip().startswith("{"):
        return Record(*saved.from_text(text))
    sheet, misere, listed, winner = wgosa.read(text)
    return Record(drawing_of(sheet, listed), len(sheet.ends), misere, named_winner=winner)
