"""The claims of a misère certificate, where they differ from those of normal play.

Nimbers do not add, so a claim is about a whole position, and whole lands are folded too.
"""

import re
from collections.abc import Sequence
from itertools import count

from grundy.checker.host import tr
from grundy.checker.verdicts import Rejected

from .claims import LAND, NIMBER_OR_REPLY, Claims, N, key_of_shapes
from .land import TWO, Region, Shape, class_of, layout_of, shape_of, token
from .moves import moves, play

OTHER_LINES = rf"tree{LAND}{N} [01]|{NIMBER_OR_REPLY}|theorem{LAND} (win|loss|nimber{N})"


def _key(lands: Sequence[Sequence[Shape]]) -> str:
    """A position of one land has the key of that land."""
    keys = sorted(map(key_of_shapes, lands))
    return keys[0] if len(keys) == 1 else repr(keys)


class MisereClaims(Claims):
    misere = True
    form = re.compile(
        rf"class{N} [01]( (-|\d{{1,6}}):[01])+|pendant{LAND}{N} [01]|{OTHER_LINES}", re.ASCII
    )

    def __init__(self) -> None:
        super().__init__()
        self._nimbers = [1]  # the misère nimber of each class's token, alone

    def define_class(self, words: Sequence[str]) -> None:
        super().define_class(words)
        reached = {self._nimbers[max(c, 0)] ^ heap for c, heap in self.classes[-1].options}
        self._nimbers.append(next(n for n in count() if n not in reached))

    def key(self, land: tuple[Region, ...]) -> str:
        shapes = [shape_of(region) for region in land]
        if any(shape.is_dead for shape in shapes):
            raise Rejected(tr("it has a dead region"))
        lands = layout_of(tuple([shape.ports for shape in shapes])).lands
        return _key([[shapes[i] for i in each] for each in lands])

    def verify(self, line: int, words: Sequence[str]) -> None:
        if words[0] == "tree":
            self._line = line
            self._verify_tree(self.land_of(words), int(words[2]), int(words[3]))
        else:
            super().verify(line, words)

    def _verify_tree(self, land: tuple[Region, ...], number: int, heap: int) -> None:
        self._class(number)
        played = (play(land, move, self.classes) for move in moves(land, self.classes))
        options = {self._option_of_tree(*after) for after in played}
        self._require_like(options, number, heap)
        if number == heap == 0 and not any(self._nimbers[c] == e for c, e in options):
            raise Rejected(tr("it is lost in misere play, and a game with no move is won"))

    def _option_of_tree(self, regions: Sequence[Region], heap: int) -> tuple[int, int]:
        left, heap = self._with_trees(regions, heap)
        if not left:
            return 0, heap
        spots, walks = left[0][0].region
        corners = "".join(walks)
        if len(left) == 1 and spots == 0 and len(corners) == 1 and corners > TWO:
            return class_of(corners), heap
        number, beside = self._tree(_key(left))
        return number, heap ^ beside

    def _heap_like(self, key: str) -> int:
        number, heap = self._tree(key)
        if number != 0:
            raise Rejected(tr("it splits off a land that is not a heap of 0 or 1"))
        return heap

    def _tree(self, key: str) -> tuple[int, int]:
        if not (claim := self._fold(key)):
            raise Rejected(tr("no claim above gives the class of a part that it leads to"))
        return claim

    def _settle(self, regions: Sequence[Region], heap: int) -> tuple[list[str], int]:
        left, heap = self._with_trees(regions, heap)
        return ([_key(left)], heap) if left else ([], heap ^ 1)

    def _with_trees(self, regions: Sequence[Region], heap: int) -> tuple[list[list[Shape]], int]:
        """The lands, each that has a tree above being replaced by its token."""
        lands, heap = self._with_pendants(regions, heap)
        left = []
        for land in lands:
            is_small = sum([shape.lives for shape in land]) <= self.largest["tree"]
            if is_small and (claim := self._fold(key_of_shapes(land))):
                number, beside = claim
                heap ^= beside
                left += [[shape_of((0, (token(number),)))]] if self._class(number).options else []
            else:
                left.append(land)
        return left, heap


class FirstMisereClaims(MisereClaims):
    """Version 1 of the format. It has no pendants, and so its classes state no rest."""

    form = re.compile(rf"class{N}({N}:[01])+|{OTHER_LINES}", re.ASCII)

    def define_class(self, words: Sequence[str]) -> None:
        super().define_class([*words[:2], "0", *words[2:]])
