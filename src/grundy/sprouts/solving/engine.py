"""The native search in Python's terms: regions in, answers out, under a deadline."""

import math
import operator
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import NamedTuple, TypeVar

from grundy import _native
from grundy.core import machine
from grundy.core.errors import OutOfTime
from grundy.core.language import tr
from grundy.core.limits import Progress
from grundy.sprouts.position import rules
from grundy.sprouts.position.rules import Move, Regions

from . import guide

MIN_MEMORY = 20 << 20
MAX_THREADS = 1024
MAX_SEED = (1 << 32) - 1
NEWS_SECONDS = 2  # how long a fact may wait before the listeners hear it
_MOVES_PER_LOOK = 32

A = TypeVar("A")
T = TypeVar("T")
Poll = Callable[[], object]
Write = Callable[[bytes], object]
SearchPath = list[tuple[str, int]]  # the lands that a search is inside, each with its heap
ProofNumbers = tuple[float, float]  # to prove a win, and a loss
NO_NUMBERS: ProofNumbers = (0, 0)


def default_memory() -> int:
    """Half of what this process may use."""
    return machine.memory() // 2


class Settings(NamedTuple):
    memory: int  # bytes
    threads: int = 1
    seed: int = 0
    misere: bool = False

    def validate(self) -> None:
        memory, threads, seed, _ = self
        if memory < MIN_MEMORY:
            raise ValueError(
                tr(
                    "the solver needs {least} bytes of memory or more, not {memory}",
                    least=MIN_MEMORY,
                    memory=memory,
                )
            )
        if not 1 <= threads <= MAX_THREADS:
            raise ValueError(
                tr(
                    "the threads must number from 1 to {most}, not {threads}",
                    most=MAX_THREADS,
                    threads=threads,
                )
            )
        if not 0 <= seed <= MAX_SEED:
            raise ValueError(
                tr("a seed is a number from 0 to {most}, not {seed}", most=MAX_SEED, seed=seed)
            )


class Job(NamedTuple):
    """A land beside a heap, to be searched until it is solved or reaches df-pn's thresholds."""

    land: str
    heap: int
    proof: float
    disproof: float
    seeks_nimber: bool


class SearchProgress(Progress):
    """How far a solver has got since it was made. It unpacks as expansions, nimbers and memory."""

    @property
    def expansions(self) -> int:
        return self.done

    @property
    def nimbers(self) -> int:
        return self.facts or 0

    def __iter__(self) -> Iterator[int]:
        return iter((self.expansions, self.nimbers, self.memory or 0))


class Spent(NamedTuple):
    expansions: int = 0
    nimbers: int = 0
    seconds: float = 0  # of CPU time, but for that of the caller's thread

    def plus(self, other: "Spent") -> "Spent":
        return Spent._make(map(operator.add, self, other))

    def minus(self, other: "Spent") -> "Spent":
        return Spent._make(map(operator.sub, self, other))


class Conflict(ValueError):
    """Two facts disagree, so a store or a worker has given a false one. The message names both.

    Examples
    --------
    >>> import gzip, pathlib
    >>> from grundy.sprouts import Solver
    >>> _ = Solver(store="facts")
    >>> with pathlib.Path("facts/normal.facts.gz").open("ab") as log:
    ...     _ = log.write(gzip.compress(b"0*30 0\\n0*30 1\\n", mtime=0))
    >>> Solver(store="facts")
    Traceback (most recent call last):
    grundy.sprouts.Conflict: "0*30 1" and "0*30 0"; the first is in facts/normal.facts.gz
    """

    __module__ = "grundy.sprouts"


class Engine:
    """Every method raises Stopped, with the reason, when time or memory runs out.

    A deadline is by `time.monotonic`. Facts go in and out as lines of text, "position nimber".
    """

    def __init__(
        self,
        settings: Settings,
        progress: Callable[[SearchProgress], object] | None = None,
        weights: guide.Weights | None = None,
    ) -> None:
        settings.validate()
        memory, threads, seed, misere = settings  # numpy's numbers, and 4e9 bytes, will do
        self.settings = Settings(
            int(min(memory, 1 << 60)), operator.index(threads), operator.index(seed), bool(misere)
        )
        weights = weights or guide.column("misere" if settings.misere else "normal")
        self._solver = _native.SproutsSolver(*self.settings, weights)
        self._spent_elsewhere = Spent()  # by other processes
        self._progress = progress
        self._listeners: list[Write] = []
        self._news_due = math.inf
        self._lock = Lock()  # the search runs without the GIL

    @property
    def spent(self) -> Spent:
        return self._spent_elsewhere.plus(Spent(*self._solver.statistics))

    @property
    def renewals(self) -> int:
        """How many times the facts have moved to a new transposition table."""
        return self._solver.renewals

    @property
    def may_forget(self) -> bool:
        """Whether the facts of light lands are dropped, when not all fit."""
        return self._solver.may_forget

    @may_forget.setter
    def may_forget(self, allowed: bool) -> None:
        self._solver.may_forget = allowed

    def expect(self, positions: Iterable[Regions], nimbers: bool) -> None:
        """Hear what will be asked next, in order. One process has no use for that."""

    def wins(self, regions: Regions, deadline: float) -> bool:
        """Whether the player to move wins."""
        return self._ask(self._solver.wins, regions, deadline)

    def nimber(self, regions: Regions, deadline: float) -> int:
        return self._ask(self._solver.nimber, regions, deadline)

    def winning_move(self, regions: Regions, deadline: float) -> Move | None:
        """A move to a position that is proved lost; None if there is no such move."""
        move = self._ask(self._solver.winning_move, regions, deadline)
        return None if move is None else _move(move)

    def known_winning_moves(self, regions: Regions, deadline: float) -> list[Move]:
        """The winning moves that need no more search, or as many as are found in time."""
        with suppress(OutOfTime):
            return list(map(_move, self._ask(self._solver.known_winning_moves, regions, deadline)))
        return []

    def winning_moves(self, regions: Regions, deadline: float) -> list[Move]:
        """Every winning move. Each option is a question of its own, which a cluster can take."""
        winning = []
        for count, move in enumerate(rules.moves(regions), 1):
            # A search that is over at once does not look at the clock.
            if count % _MOVES_PER_LOOK == 0 and time.monotonic() > deadline:
                raise OutOfTime
            if not self.wins(rules.play(regions, move), deadline):
                winning.append(move)
        return winning

    def learn(self, facts: bytes) -> bytes:
        """Take facts on trust, and return the new ones. Raises Conflict if two disagree."""
        return self._ask(self._solver.learn, facts, math.inf)

    def listen(self, listener: Write) -> None:
        """From now on, tell the listener every fact that is proved."""
        self._solver.list_new_facts(0)
        self._listeners.append(listener)
        self._news_due = 0

    def pass_on_news(self) -> None:
        """Tell the listeners now the facts that they have not heard."""
        if self._listeners:
            with self._lock:
                self._tell(self._solver.take_new_facts())

    def sample_paths(self, interval: int) -> None:
        """From now on, note where the search is, once in so many expansions of a thread."""
        self._solver.sample_paths(interval)

    def take_paths(self) -> list[SearchPath]:
        with self._lock:
            lines = [line.split() for line in self._solver.take_paths().splitlines()]
        return [list(zip(words[::2], map(int, words[1::2]), strict=True)) for words in lines]

    def withhold(self, expansions: int) -> None:
        """From now on, tell the listeners no fact that took fewer expansions than this."""
        self._solver.list_new_facts(expansions)

    def next_job(self, regions: Regions, nimber: bool, ticket: int, deadline: float) -> Job | None:
        """A leaf of this search, for another engine; None if the question is answered."""
        job = self._ask(self._solver.next_job, (regions, nimber, ticket), deadline)
        return None if job is None else Job(*job)

    def end_job(self, ticket: int, numbers: ProofNumbers = NO_NUMBERS) -> None:
        self._ask(self._solver.end_job, (ticket, numbers), math.inf)

    def work(self, job: Job, deadline: float) -> None:
        self._ask(self._solver.work, job, deadline)

    def report_on(self, job: Job) -> ProofNumbers:
        return self._ask(self._solver.report_on, job, math.inf)

    def poll(self) -> None:
        if time.monotonic() >= self._news_due:
            self._news_due = time.monotonic() + NEWS_SECONDS
            self._tell(self._solver.take_new_facts())
        self.report_progress()

    def report_progress(self) -> None:
        if self._progress:
            expansions, nimbers, _ = self.spent
            memory = self._solver.memory
            self._progress(SearchProgress(expansions, "expansions", facts=nimbers, memory=memory))

    def write_proof(self, theorems: Iterable[tuple[Regions, bool]], write: Write) -> None:
        """Write the claims behind each position's nimber or, where the flag is false, its win."""
        with self._lock:
            self._solver.write_proof(list(theorems), write, math.inf, self.poll)

    def write_nimbers(self, write: Write) -> None:
        self._ask(self._solver.write_nimbers, write, math.inf)

    def close(self) -> None:
        """Let go of anything outside this process."""

    def _tell(self, facts: bytes) -> None:
        if facts:
            for listener in self._listeners:
                listener(facts)

    def _ask(self, method: Callable[[A, float, Poll], T], subject: A, deadline: float) -> T:
        with self._lock:
            return method(subject, deadline - time.monotonic(), self.poll)


def _move(native: "_native.SproutsMove") -> Move:
    region, start, end, cuts, spots, boundaries = native
    return Move(region, start, end, cuts, spots, tuple(boundaries))
