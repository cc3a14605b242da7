"""Following a line of play through a match, and what the page is told of where it ends."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from grundy import Outcome
from grundy.core.language import tr

from .state import SOLVING, Match, Move, State, Verdict

MOST_LISTED = 100  # moves, in one answer about a game that has no board
MOST_SCANNED = 100_000  # moves of one position
LONGEST_LINE = 10_000
VERDICT_SECONDS = 5.0  # after which no further move of a list is solved
BEST = -1  # in a line: the solver's move, where that is not among those scanned

Reply = dict[str, object]


@dataclass
class _Node:
    state: State
    words: str = ""  # of the move that led here
    children: dict[int, "_Node"] = field(default_factory=dict)  # those visited, by number


def _scanned(state: State) -> Iterator[tuple[int, Move]]:
    return enumerate(islice(state.moves(), MOST_SCANNED))


def _winner(verdict: Verdict, mover: int) -> int | str:
    """A seat, "draw" or "unknown"."""
    seats = {Outcome.WIN: mover, Outcome.LOSS: 1 - mover}
    return seats.get(verdict.outcome, verdict.outcome.value)


class Play:
    """A match, with the positions that have been visited in it."""

    def __init__(self, match: Match) -> None:
        self._match, self._board = match, match.board
        self._root = _Node(match.start)

    def _follow(self, line: Sequence[object]) -> list[_Node]:
        if len(line) > LONGEST_LINE:
            raise ValueError(tr("a game has at most {most:,} moves here", most=LONGEST_LINE))
        nodes = [self._root]
        for number in line:
            if type(number) is not int or not BEST <= number < MOST_SCANNED:
                raise ValueError(tr("that is not one of the moves"))
            if number not in nodes[-1].children:
                self._add(nodes[-1], number, self._move_numbered(nodes[-1].state, number))
            nodes.append(nodes[-1].children[number])
        return nodes

    def _move_numbered(self, state: State, number: int) -> Move:
        if number == BEST:
            with SOLVING:
                move = state.best_move()
        else:
            move = next(islice(state.moves(), number, None), None)
        if move is None:
            raise ValueError(tr("that is not one of the moves"))
        return move

    def _add(self, node: _Node, number: int, move: Move) -> None:
        node.children.setdefault(number, _Node(move.after, self._words(node.state, move)))

    def _words(self, before: State, move: Move) -> str:
        if self._board:
            return self._board.words(before, move.after) or move.words
        return f"{move.words} → {move.after.text()}".strip()

    def _told(self, before: State, number: int, move: Move) -> Reply:
        targets = self._board.targets(before, move.after) if self._board else []
        return {"number": number, "words": self._words(before, move), "targets": targets}

    def _listed(self, state: State, sought: str) -> tuple[list[tuple[int, Move]], bool]:
        """Every move of a board, or else the first that hold a text; and whether there are more."""
        if self._board:
            return list(_scanned(state)), False
        text = "".join(sought.casefold().split())
        found = (
            (number, move)
            for number, move in _scanned(state)
            if text in "".join(self._words(state, move).casefold().split())
        )
        listed = list(islice(found, MOST_LISTED + 1))
        return listed[:MOST_LISTED], len(listed) > MOST_LISTED

    def view(self, line: Sequence[object], sought: str) -> Reply:
        nodes = self._follow(line)
        states = [node.state for node in nodes]
        state, points = states[-1], states[-1].points()
        listed, has_more = self._listed(state, sought)
        winner = None
        if next(state.moves(), None) is None:
            with SOLVING:
                winner = _winner(state.verdict(), len(line) % 2)
        return {
            "rules": self._match.rules,
            "scene": self._board and self._board.scene(states),
            "last": self._board.targets(*states[-2:]) if self._board and line else [],
            "position": None if self._board else state.text(),
            "history": [node.words for node in nodes[1:]],
            "moves": [self._told(state, *each) for each in listed],
            "hasMore": has_more,
            "hasMirror": self._match.has_mirror,
            "points": points and [str(each) for each in points],
            "winner": winner,
        }

    def advice(self, line: Sequence[object], explains: bool) -> Reply:
        """Who wins, and a move. `isBest` says whether that is known to keep the verdict."""
        node = self._follow(line)[-1]
        state = node.state
        first = self._move_numbered(state, 0)
        with SOLVING:
            verdict, best = state.verdict(), state.best_move()
            explanation = state.explanation() if explains else None
        move = best or first
        same = (n for n, each in _scanned(state) if each.after.position == move.after.position)
        number = next(same, BEST)
        self._add(node, number, move)
        return {
            "winner": _winner(verdict, len(line) % 2),
            "proved": verdict.proved,
            "move": self._told(state, number, move),
            "isBest": verdict.proved and (best is not None or verdict.outcome is Outcome.LOSS),
            "explanation": explanation,
        }

    def verdicts(self, line: Sequence[object], sought: str) -> Reply:
        """Who wins after each of the moves that `view` lists."""
        state = self._follow(line)[-1].state
        listed, has_more = self._listed(state, sought)
        moves = []
        with SOLVING:
            deadline = time.monotonic() + VERDICT_SECONDS
            for number, move in listed:
                has_time = time.monotonic() < deadline
                verdict = move.after.verdict() if has_time else Verdict(Outcome.UNKNOWN, False)
                judged = {
                    "winner": _winner(verdict, (len(line) + 1) % 2),
                    "proved": verdict.proved,
                    "ends": next(move.after.moves(), None) is None,
                }
                moves.append(self._told(state, number, move) | judged)
        return {"moves": moves, "hasMore": has_more}

    def mirror(self, line: Sequence[object]) -> Reply:
        state = self._follow(line)[-1].state
        with SOLVING:
            return {"mirror": state.mirror()}
