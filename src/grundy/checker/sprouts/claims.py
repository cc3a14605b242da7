"""The claims of a Sprouts certificate, and why each one holds given those above it."""

import re
from collections.abc import Sequence
from itertools import count

from grundy.checker.host import tr
from grundy.checker.verdicts import Rejected

from .land import (
    OPEN,
    Region,
    Shape,
    alive,
    key_of,
    layout_of,
    parse,
    replaced,
    shape_of,
    token,
    with_tokens,
)
from .moves import PORT_USED, Move, PendantClass, moves, play

# The grammar of a line. Each word has one space before it, and none of these signs is a space.
N = r" \d{1,6}"
LAND = r" [0-9A-Za-z*.|+@<>()]+"
MOVE = rf" (join{N * 3}|inside{N * 3}|split{N * 4}({N})*)"
NIMBER_OR_REPLY = rf"nimber{LAND}{N}|reply{LAND}{N}{MOVE}"
DEEPEST_CLASS = 100


def key_of_shapes(land: Sequence[Shape]) -> str:
    return key_of(tuple([shape.region for shape in land]))


class Claims:
    """Everything a certificate claims, by land, with the line that claims it.

    A claim is checked against the lines above it alone, so lines can be checked in any order and
    in any process, and no claim can rest on itself.
    """

    misere = False
    form = re.compile(
        rf"class{N}{N}( (-|\d{{1,6}}):\d{{1,6}})*|pendant{LAND}{N}{N}|{NIMBER_OR_REPLY}"
        rf"|theorem{LAND} (win|loss|nimber{N})",
        re.ASCII,
    )

    def __init__(self) -> None:
        self.classes = [PendantClass(0, ())]
        self._depths = [0]
        self.folded: dict[str, tuple[int, int, int]] = {}  # pendants and trees: line, class, heap
        self.nimbers: dict[str, tuple[int, int]] = {}  # line, nimber
        self.replies: dict[str, int] = {}  # by the land's key and the nimber ruled out: line
        self.largest = {"pendant": 0, "tree": 0}  # in lives: a larger one is not looked up
        self._pairs: dict[tuple[int, int], int] = {}
        self._line = 0

    def define_class(self, words: Sequence[str]) -> None:
        number, rest, *options = words[1:]
        pairs = [option.split(":") for option in options]
        defined = tuple((PORT_USED if c == "-" else int(c), int(heap)) for c, heap in pairs)
        if int(number) != len(self.classes) or any(c >= int(number) for c, _ in defined):
            raise Rejected(
                tr("classes must count up from 1, and their options lead to earlier ones")
            )
        self._depths.append(max([self._depths[max(c, 0)] + 1 for c, _ in defined], default=0))
        if self._depths[-1] > DEEPEST_CLASS:
            raise Rejected(tr("the class is nested too deeply"))
        self.classes.append(PendantClass(int(rest), defined))

    def land_of(self, words: Sequence[str]) -> tuple[Region, ...]:
        """The land, or for a theorem the position, that a claim is about."""
        if words[0] == "class":
            raise Rejected(tr("the classes must come before all other claims"))
        if words[1].count(OPEN) != (words[0] == "pendant"):
            raise Rejected(tr("a pendant has one @, and no other land has any"))
        return tuple(parse(words[1], len(self.classes)))

    def key(self, land: tuple[Region, ...]) -> str:
        return key_of(land)

    def add(self, line: int, words: Sequence[str], key: str) -> None:
        if words[0] in self.largest:
            self.folded.setdefault(key, (line, int(words[2]), int(words[3])))
            lives = sum(shape_of(region).lives for region in self.land_of(words))
            self.largest[words[0]] = max(self.largest[words[0]], lives)
        elif words[0] == "nimber":
            self.nimbers.setdefault(key, (line, int(words[2])))
        elif words[0] == "reply":
            self.replies.setdefault(f"{key} {int(words[2])}", line)

    def verify(self, line: int, words: Sequence[str]) -> None:
        self._line = line
        land = self.land_of(words)
        if words[0] == "pendant":
            self._verify_pendant(land, int(words[2]), int(words[3]))
        elif words[0] == "nimber":
            self._verify_nimber(land, int(words[2]))
        elif words[0] == "reply":
            region, start, end, *dealt = map(int, words[4:])
            move = Move(words[3], region, start, end, dealt[0] if dealt else 0, tuple(dealt[1:]))
            self._require_nimber(*self._settle(*play(land, move, self.classes)), int(words[2]))
        elif words[2] == "win":
            if not self._differs(*self._settle(land, 0), 0):
                raise Rejected(tr("no claim above shows a winning move"))
        else:
            self._require_nimber(*self._settle(land, 0), 0 if words[2] == "loss" else int(words[3]))

    def _verify_nimber(self, land: tuple[Region, ...], nimber: int) -> None:
        key = self.key(land)
        for smaller in range(nimber):
            if not self._differs([key], 0, smaller):
                raise Rejected(tr("no claim above shows a move to nimber {nimber}", nimber=smaller))
        for move in moves(land, self.classes):
            if not self._differs(*self._settle(*play(land, move, self.classes)), nimber):
                raise Rejected(tr("no claim above answers the move '{move}'", move=str(move)))

    def _verify_pendant(self, land: tuple[Region, ...], number: int, heap: int) -> None:
        rest = self._class(number).rest
        cut = [replaced(shape_of(region), OPEN, "").region for region in land]
        if self._option_of_pendant(cut, 0)[1] != rest ^ heap:
            raise Rejected(tr("the nimber left when its port is used is not that of the class"))
        played = (play(land, move, self.classes) for move in moves(land, self.classes))
        self._require_like({self._option_of_pendant(*after) for after in played}, number, heap)

    def _require_like(self, options: set[tuple[int, int]], number: int, heap: int) -> None:
        """Conditions 1 and 2 of the theorem on pendants."""
        needed = {(c, e ^ heap) for c, e in self.classes[number].options}
        if not needed <= options or not all((number, e) in options for e in range(heap)):
            raise Rejected(tr("it lacks an option of the class, or of the heap"))
        for c, e in options - needed:
            is_reversible = c != PORT_USED and (number, e ^ heap) in self.classes[c].options
            if not (is_reversible or (c == number and e != heap)):
                raise Rejected(tr("it has an option that the class cannot answer"))

    def _class(self, number: int) -> PendantClass:
        if number >= len(self.classes):
            raise Rejected(tr("class {number} is not defined", number=number))
        return self.classes[number]

    def _option_of_pendant(self, regions: Sequence[Region], heap: int) -> tuple[int, int]:
        """The class on the port, or PORT_USED; and the heap that all else plays like."""
        number = 0 if any(OPEN in walk for _, walks in regions for walk in walks) else PORT_USED
        lands, heap = self._with_pendants(regions, heap)
        for key in map(key_of_shapes, lands):
            if OPEN not in key:
                heap ^= self._heap_like(key)
            elif claim := self._fold(key):
                number = claim[0]
                heap ^= claim[1]
            else:
                raise Rejected(tr("no claim above gives the class of a pendant that it leads to"))
        return number, heap

    def _heap_like(self, key: str) -> int:
        """The heap that a land plays like in any sum."""
        return self._nimber(key)

    def _fold(self, key: str) -> tuple[int, int] | None:
        """The class and the heap that a line above gives to a pendant or a tree."""
        line, number, heap = self.folded.get(key, (self._line, 0, 0))
        return (number, heap) if line < self._line else None

    def _nimber(self, key: str) -> int:
        line, nimber = self.nimbers.get(key, (self._line, 0))
        if line >= self._line:
            raise Rejected(tr("no claim above gives the nimber of a land that it leads to"))
        return nimber

    def _require_nimber(self, keys: Sequence[str], heap: int, nimber: int) -> None:
        for key in keys:
            heap ^= self._nimber(key)
        if heap != nimber:
            raise Rejected(
                tr(
                    "the claims above give the nimber {found}, not {claimed}",
                    found=heap,
                    claimed=nimber,
                )
            )

    def _differs(self, keys: Sequence[str], heap: int, nimber: int) -> bool:
        """Whether the claims above show that these lands and this heap do not add to `nimber`."""
        unknown = []
        for key in keys:
            line, known = self.nimbers.get(key, (self._line, 0))
            if line < self._line:
                heap ^= known
            else:
                unknown.append(key)
        if len(unknown) == 1:
            return self.replies.get(f"{unknown[0]} {heap ^ nimber}", self._line) < self._line
        return not unknown and heap != nimber

    def _settle(self, regions: Sequence[Region], heap: int) -> tuple[list[str], int]:
        lands, heap = self._with_pendants(regions, heap)
        return [key_of_shapes(land) for land in lands], heap

    def _with_pendants(self, regions: Sequence[Region], heap: int) -> tuple[list[list[Shape]], int]:
        """Drop the dead regions, fold the pendants claimed above, and return the lands."""
        shapes = alive(regions)
        while True:
            lands, leaves = layout_of(tuple([shape.ports for shape in shapes]))
            claimed: dict[str, list[tuple[tuple[int, ...], int, int]]] = {}  # side, class, heap
            for port, side in leaves:
                if sum([shapes[i].lives for i in side]) > self.largest["pendant"]:
                    continue
                if claim := self._fold(
                    key_of_shapes([replaced(shapes[i], port, OPEN) for i in side])
                ):
                    self._class(claim[0])
                    claimed.setdefault(port, []).append((side, *claim))
            tokens: dict[str, str] = {}
            folded: set[int] = set()
            for port, sides in claimed.items():
                if len(sides) == 2:
                    if self.misere:
                        continue
                    heap ^= self._pair(sides[0][1], sides[1][1])
                for side, number, beside in sides:
                    heap ^= beside
                    tokens[port] = token(number)
                    folded.update(side)
            if not folded:
                return [[shapes[i] for i in land] for land in lands], heap
            shapes = with_tokens([s for i, s in enumerate(shapes) if i not in folded], tokens)

    def _pair(self, a: int, b: int) -> int:
        """The nimber of two classes that share their port, from their definitions alone."""
        if (a, b) not in self._pairs:
            reached = {
                heap ^ (self.classes[other].rest if c == PORT_USED else self._pair(c, other))
                for mover, other in ((a, b), (b, a))
                for c, heap in self.classes[mover].options
            }
            self._pairs[a, b] = next(n for n in count() if n not in reached)
        return self._pairs[a, b]
