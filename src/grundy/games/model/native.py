"""Rules that are written a second time in C++, for speed."""

from collections.abc import Sequence
from typing import Any, Protocol, Self

from .sums import Position


class NativeRules(Protocol):
    """They are for normal play, and take the parts that the game's symmetry function gives."""

    source: Any  # a _native.Source

    def holding(self, parts: Sequence[Position], /) -> Self | None:
        """These same rules, if they have room for the parts; or else larger ones; or else None."""
        return self

    def node(self, part: Position) -> int:
        """The number that the source gives a part."""

    def is_small(self, position: Position, /) -> bool:
        """Whether a short search for the remoteness, in Python, is worth trying."""
        return False
