"""The move notation of the World Game of Sprouts Association (wgosa.org/notation.htm).

In f(g@i)h[L], the line goes from f to h and its new spot is g; spot i is in its region; and it cuts
the spots of L off from as many others as it can. A record names no more than it needs to, so each
move is matched against the lines that could be drawn.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, product, zip_longest
from typing import NamedTuple

from grundy.core.language import tr
from grundy.core.text import plain_dashes, without_comments

from .abstraction import Abstraction
from .sheet import Line, Sheet, Walk

MOST_SPOTS = 60
LONGEST = 50_000  # characters
MOST_TRIED = 3000  # readings of moves, in one record

_PLAYERS = ("I", "II")
_N = "[0-9]{1,3}"
_SPAN = rf"{_N}(?:-{_N})?"
_MOVE = re.compile(
    rf"({_N})(!?)\(({_N})(?:@({_N}))?\)(!?)({_N})(!?)(?:\[((?:{_SPAN}(?:,{_SPAN})*,?)?)\])?"
)
# The spots and the kind of play; then perhaps the players, as in (A - B*).
_HEAD = re.compile(rf"({_N}) ?([+-]) ?(?:\((?:[^()]|\([^()]*\))*\))?")


class RecordError(ValueError):
    """A record cannot be read. Its text gives the number of the move."""


class Written(NamedTuple):
    start: int
    end: int
    near: int | None
    listed: frozenset[int]
    marks: tuple[bool, bool, bool]  # a "!" after f, before h, and after h


class Reading(NamedTuple):
    sheet: Sheet  # that the record ends in
    misere: bool
    listed: list[frozenset[int]]  # for each move, the spots in its brackets
    winner: int | None  # the player that the record names at its end, from 0


def _is_against_the_clock(sheet: Sheet, corner: int) -> bool:
    """At a spot that is met twice in one region: whether this is the corner that needs a "!".

    Coming to it on a page whose y runs down, the left neighbour then has the higher number.
    """
    walk, spot = sheet.walk_of(corner), sheet.spot_at(corner)
    if sum(sheet.spot_at(other) == spot for other in walk) < 2:
        return False
    return sheet.spot_at(corner ^ 1) > sheet.spot_at(walk[walk.index(corner) - 1])


def _live(sheet: Sheet, walks: list[Walk]) -> set[int]:
    return {sheet.spot_at(corner) for corner in sheet.live_corners(tuple(walks))}


def _readings(sheet: Sheet, move: Written) -> Iterator[tuple[tuple[int, ...], Line]]:
    """Each line that fits, with how badly: the unlisted spots that it cuts off, and so on."""
    for region in sheet.regions:
        starts, ends = (
            [c for c in sheet.live_corners(region) if sheet.spot_at(c) == s] for s in move[:2]
        )
        spots = {sheet.spot_at(corner) for walk in region for corner in walk}
        if not move.listed <= spots or move.near not in (None, *spots):
            continue
        company = len(_live(sheet, list(region)) - {move.start, move.end})
        for line in (Line(*corners) for corners in product(starts, ends)):
            turns = [_is_against_the_clock(sheet, corner) for corner in line[:2]]
            misses = sum(turn != mark for turn, mark in zip(turns, move.marks, strict=False))
            if not sheet.cuts(line):
                if not move.listed:
                    yield (0, company, misses, 0), line
                continue
            others = sheet.others(line)
            named = [w for w in others if move.listed & {sheet.spot_at(corner) for corner in w}]
            for is_right, darts in enumerate(sheet.sides(line)):
                own = {sheet.spot_at(corner) for walk in (darts, *named) for corner in walk}
                if move.listed <= own | {move.start, move.end}:
                    beyond = _live(sheet, [sheet.sides(line)[1 - is_right]])
                    extra = _live(sheet, [darts]) - beyond - move.listed - {move.start, move.end}
                    right = named if is_right else [walk for walk in others if walk not in named]
                    rank = (len(extra), company, misses, int(is_right != move.marks[2]))
                    yield rank, line._replace(right=frozenset(right))


def _ranked(sheet: Sheet, move: Written) -> list[list[Line]]:
    """The lines that fit, in groups that fit equally well, the best first."""
    readings = sorted(_readings(sheet, move), key=lambda reading: reading[0])
    return [[line for _, line in group] for _, group in groupby(readings, lambda r: r[0])]


def _parsed(word: str, sheet: Sheet) -> Written:
    typed = _MOVE.fullmatch(word)
    if not typed:
        if large := re.search("[0-9]{4,}", word):
            raise RecordError(tr("there is no spot {spot}", spot=large[0][:20]))
        raise RecordError(tr("it is not a move such as 1(9)2 or 1(10)1[3,4]"))
    start, new, end = (int(typed[group]) for group in (1, 3, 6))
    ranges = [[int(n) for n in part.split("-")] for part in (typed[8] or "").split(",") if part]
    listed = frozenset(spot for ends in ranges for spot in range(min(ends), max(ends) + 1))
    near = int(typed[4]) if typed[4] else None
    if new != len(sheet.lives) + 1:
        raise RecordError(tr("its new spot should be {spot}", spot=len(sheet.lives) + 1))
    named = {start, end, *listed, start if near is None else near}
    if missing := named - sheet.lives.keys():
        raise RecordError(tr("there is no spot {spot}", spot=min(missing)))
    for spot in (start, end):
        if sheet.lives[spot] < (2 if start == end else 1):
            raise RecordError(tr("it is illegal: spot {spot} has too few lives", spot=spot))
    return Written(start, end, near, listed, (bool(typed[2]), bool(typed[5]), bool(typed[7])))


def _plain(text: str) -> str:
    return " ".join(plain_dashes(without_comments(text.lstrip("\ufeff"))).split())


def is_record(text: str) -> bool:
    """Whether a text begins as a record does. A position, such as 1+1, never does."""
    plain = _plain(text)
    return bool(re.match(r"[0-9]+ ?[+-] ?($|\(|[0-9]+ ?!? ?\()", plain))


def read(text: str) -> Reading:
    """A record such as "3+ 1(4)2 1(5)2[3]"."""
    is_long, text = len(text) > LONGEST, _plain(text[:LONGEST])
    head = _HEAD.match(text)
    if is_long and (head or not text):
        raise RecordError(tr("a record has at most {most:,} characters", most=LONGEST))
    if not text:
        raise RecordError(tr("it is empty"))
    if not head:
        raise RecordError(
            tr("it is not a game of Sprouts: a record starts with its spots, as in 5+ 1(6)2")
        )
    if not 1 <= int(head[1]) <= MOST_SPOTS:
        raise RecordError(
            tr(
                "a record starts with its spots, 1 to {most}, and + or, for misère play, -",
                most=MOST_SPOTS,
            )
        )
    body = re.sub(
        r"\[[^]]*\]?",
        lambda spots: re.sub(r" (?![0-9])|(?<![0-9]) ", "", spots[0]),
        text[head.end() :],
    )
    body = re.sub(r" ?([()@]) ?| (?=\[)", r"\1", body)
    words = [word.rstrip(",;") for word in body.split()]
    winner = None
    if words and words[-1].upper() in _PLAYERS:
        winner = _PLAYERS.index(words.pop().upper())
    sheet = _Replay(words).from_(Sheet.fresh(int(head[1])))
    plies = zip(words, sheet.history(), strict=True)
    listed = [_parsed(word, before).listed for word, (before, _) in plies]
    return Reading(sheet, head[2] == "-", listed, winner)


class _Replay:
    """Takes the best reading of each move that lets the rest of the record be played."""

    def __init__(self, words: list[str]) -> None:
        self.words, self.tried = words, 0
        self.furthest = 0  # the last move at which some reading came to a halt

    def from_(self, sheet: Sheet) -> Sheet:
        final = self._finish(sheet)
        if final is None:
            problem = tr("it is illegal: no region holds all the spots that it names")
            raise self._error(self.furthest, problem)
        return final

    def _error(self, at: int, problem: str) -> RecordError:
        return RecordError(
            tr(
                "move {number}, {move}: {problem}",
                number=at + 1,
                move=self.words[at][:60],
                problem=problem,
            )
        )

    def _finish(self, sheet: Sheet) -> Sheet | None:
        at = len(sheet.ends)
        if at == len(self.words):
            return sheet
        try:
            groups = _ranked(sheet, _parsed(self.words[at], sheet))
        except RecordError as error:  # lives do not depend on how earlier moves were read
            raise self._error(at, str(error)) from None
        for lines in groups:
            self.tried += 1
            if self.tried > MOST_TRIED:
                break
            finals = [final for line in lines if (final := self._finish(sheet.play(line)))]
            if len({Abstraction(final).position for final in finals}) > 1:
                raise self._error(
                    at, tr("it is ambiguous: name a spot of its region with @, or one in [ ]")
                )
            if finals:
                return finals[0]
        self.furthest = max(self.furthest, at)
        return None


def _spelt(move: Written, new: int) -> str:
    runs = [
        [s for _, s in run]
        for _, run in groupby(enumerate(sorted(move.listed)), lambda p: p[1] - p[0])
    ]
    listed = ",".join(f"{run[0]}-{run[-1]}" if run[2:] else ",".join(map(str, run)) for run in runs)
    first, second, third = ("!" if mark else "" for mark in move.marks)
    near = "" if move.near is None else f"@{move.near}"
    held = f"[{listed}]" if listed else ""
    return f"{move.start}{first}({new}{near}){second}{move.end}{third}{held}"


def _spellings(sheet: Sheet, line: Line, inside: frozenset[int]) -> Iterator[Written]:
    start, end = sheet.spot_at(line.start), sheet.spot_at(line.end)
    # No record says where a boundary with no life lies, so its spots must not be named.
    dead = [w for w in sheet.region_of(line.start) if not sheet.live_corners((w,))]
    unnamed = {start, end, *(sheet.spot_at(corner) for walk in dead for corner in walk)}
    turns = _is_against_the_clock(sheet, line.start), _is_against_the_clock(sheet, line.end)
    sides = [(frozenset[int](), False)]
    if sheet.cuts(line):
        left = [walk for walk in sheet.others(line) if walk not in line.right]
        parts = [
            [darts, *walks]
            for darts, walks in zip(sheet.sides(line), (left, line.right), strict=True)
        ]
        live = [_live(sheet, walks) - {start, end} for walks in parts]
        every = [{sheet.spot_at(c) for walk in walks for c in walk} - unnamed for walks in parts]
        sides = sorted(
            ((frozenset(live[i] - live[1 - i]), bool(i)) for i in (0, 1)),
            key=lambda side: (len(side[0]), side[0].isdisjoint(inside)),
        )
        sides += [(frozenset(every[i]), bool(i)) for i in (0, 1)]
    here = sheet.region_of(line.start)
    spots = {r: {sheet.spot_at(corner) for walk in r for corner in walk} for r in sheet.regions}
    rivals = [held for region, held in spots.items() if region != here and {start, end} <= held]
    shared = {start, end}.union(*rivals)
    nears = sorted(spots[here] - shared - unnamed, key=lambda spot: (sheet.lives[spot] < 1, spot))
    for group in (sides[:2], sides[2:]):  # the live spots alone, and then all of them
        for is_marked, (listed, is_right) in product((False, True), group):
            marks = (*turns, is_marked and is_right)
            needs_near = rivals and nears and sheet.lives[nears[0]] > 0 and listed <= shared
            if not needs_near:
                yield Written(start, end, None, listed, marks)
            if nears:
                yield Written(start, end, nears[0], listed, marks)


def _essence(sheet: Sheet) -> set[frozenset[tuple[int, ...]]]:
    """Where the live spots are, which is all that later moves depend on."""
    regions = (
        frozenset(_spots_on(sheet, walk) for walk in region if sheet.live_corners((walk,)))
        for region in sheet.regions
    )
    return set(regions) - {frozenset()}


def _spots_on(sheet: Sheet, walk: Walk) -> tuple[int, ...]:
    spots = tuple(map(sheet.spot_at, walk))
    return min(spots[at:] + spots[:at] for at in range(len(spots)))


@lru_cache(500)
def _word(sheet: Sheet, line: Line, inside: frozenset[int]) -> str:
    """A move, in the fewest signs with which `read` finds it again."""
    wanted, spellings = _essence(sheet.play(line)), list(_spellings(sheet, line, inside))
    fitting = (
        move
        for move in spellings
        if all(_essence(sheet.play(each)) == wanted for each in _ranked(sheet, move)[0])
    )
    return _spelt(next(fitting, spellings[0]), len(sheet.lives) + 1)


def moves_of(sheet: Sheet, inside: Sequence[frozenset[int]] = ()) -> list[str]:
    """`inside` has the spots in each loop. They are listed, unless those outside it are fewer."""
    plies = zip_longest(sheet.history(), inside)
    return [_word(*ply, spots or frozenset()) for ply, spots in plies]


def write(
    sheet: Sheet, misere: bool, inside: Sequence[frozenset[int]] = (), *, with_winner: bool = True
) -> str:
    words = [f"{sheet.spots}{'-' if misere else '+'}", *moves_of(sheet, inside)]
    if with_winner and sheet.is_over:
        first_moved_last = len(sheet.ends) % 2 == 1
        words.append(_PLAYERS[first_moved_last == misere])
    return " ".join(words)
