"""An engine that has Dask workers do its searching.

It keeps the top of each search, and hands out the leaves as jobs: native/sprouts/search/frontier.h
says how. A worker is sent a slice of time, with a job and the facts that it has not heard. It sends
back the facts that were dear to prove. So this process comes to know enough to give each answer
itself. A worker that dies costs one slice, and one that joins is first sent all those facts.
"""

import math
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import count, islice
from threading import Event
from typing import NamedTuple, TypeVar

from grundy.core.language import tr

try:
    import distributed
    from distributed.comm.core import CommClosedError
except ModuleNotFoundError:
    raise ModuleNotFoundError(tr("a cluster needs Dask: pip install 'grundy[cluster]'")) from None

from grundy.core.errors import OutOfTime, Stopped
from grundy.sprouts.position.rules import Regions
from grundy.sprouts.solving.engine import (
    Conflict,
    Engine,
    Job,
    SearchProgress,
    Settings,
    default_memory,
)
from grundy.sprouts.storage.spool import Spool

from .connection import (
    PARTING_SECONDS,
    blocking_ctrl_c,
    connect,
    keeping_ctrl_c,
    leave,
    local_cluster,
)
from .worker import EnginePlugin, Report, Slice, WorkerSettings, work

__all__ = ["ClusterEngine", "WorkerSettings"]

# Shorter slices spare the workers little work, and each costs this process about 30 ms.
_LEAST_SECONDS, _SLICES_PER_SECOND = 1.0, 30
# Every worker must read a fact that is sent, in about half the time of an expansion.
_DEAR_PER_WORKER = 0.5
_OWN_SECONDS = 0.02  # a question that takes less is not worth sending
_MOST_SENT = 4 << 20  # bytes of facts in one slice
_WORKER_LIST_SECONDS = 0.5  # between two requests for the list of workers
_SILENCE_SECONDS = 30  # after which a scheduler that does not answer is lost

T = TypeVar("T")


class SchedulerLost(Stopped):
    def __str__(self) -> str:
        return tr("the scheduler was lost")


class Question(NamedTuple):
    regions: Regions
    wants_nimber: bool


@dataclass(eq=False)
class _Worker:
    heard: int = 0  # pieces of the journal
    slice: "distributed.Future[Report] | None" = None  # the one under way
    question: Question | None = None
    ticket: int = 0  # of its job
    stop: str | None = None  # why it can do no more


class ClusterEngine(Engine):
    def __init__(
        self,
        settings: WorkerSettings,
        seed: int,
        progress: Callable[[SearchProgress], object] | None,
        workers: int | None,
        scheduler: str | None,
    ) -> None:
        if workers is not None and (scheduler is not None or workers < 1):
            raise ValueError(
                tr("give a number of workers, 1 or more, or a scheduler, but not both")
            )
        memory = settings.memory
        if memory is None:
            memory = default_memory() // (1 + (workers or 0))
        Settings(memory, 1 if settings.threads is None else settings.threads).validate()
        super().__init__(Settings(memory, 1, seed, settings.misere), progress)
        self._run_name = f"grundy-{uuid.uuid4().hex}"
        self._workers: dict[str, _Worker] = {}
        self._tickets = count(1)
        self._questions: dict[Question, None] = {}  # the open ones, in order
        self._journal = Spool()  # every fact, in pieces
        self._authors: list[_Worker | None] = []  # of each piece
        self._author: _Worker | None = None  # of the facts being taken in
        self._worker_list_due = 0.0
        self._has_report = Event()
        self._is_open = True
        self._is_lost = False
        with ExitStack() as stack:
            if workers is not None:
                settings = settings._replace(memory=memory)
                with blocking_ctrl_c():
                    scheduler = stack.enter_context(local_cluster(workers)).scheduler_address
            self._client = connect(scheduler or "")
            stack.callback(leave, self._client, self._run_name)
            self._client.register_plugin(EnginePlugin(settings, seed), name=self._run_name)
            self._resources = stack.pop_all()
        self.listen(self._record)

    def expect(self, positions: Iterable[Regions], nimbers: bool) -> None:
        self._questions = dict.fromkeys(Question(each, nimbers) for each in positions)

    def wins(self, regions: Regions, deadline: float) -> bool:
        return self._share(Question(regions, False), super().wins, deadline)

    def nimber(self, regions: Regions, deadline: float) -> int:
        return self._share(Question(regions, True), super().nimber, deadline)

    def learn(self, facts: bytes) -> bytes:
        news = super().learn(facts)
        self._record(news)
        return news

    def close(self) -> None:
        self._is_open = False
        self._workers.clear()  # their futures go before the client does
        self._resources.close()

    def _record(self, facts: bytes) -> None:
        if facts and self._is_open:
            self._journal.add(facts)
            self._authors.append(self._author)

    def _share(self, question: Question, here: Callable[[Regions, float], T], deadline: float) -> T:
        try:
            with suppress(Stopped):
                return here(question.regions, min(deadline, time.monotonic() + _OWN_SECONDS))
            if self._is_open:
                with self._noticing_a_loss(deadline):
                    self._await(question, deadline)
            return here(question.regions, deadline)
        finally:
            self._questions.pop(question, None)

    @contextmanager
    def _noticing_a_loss(self, deadline: float) -> Iterator[None]:
        if self._is_lost:
            raise SchedulerLost
        try:
            yield
        except Exception as error:  # Dask has many ways to fail, once its scheduler has gone
            if isinstance(error, TimeoutError) and time.monotonic() >= deadline:
                raise OutOfTime from None
            is_cut_off = isinstance(error, TimeoutError | CommClosedError | CancelledError)
            if not is_cut_off and (self._client.status == "running" or isinstance(error, Conflict)):
                raise
            self._is_lost = True
            raise SchedulerLost from None

    def _await(self, question: Question, deadline: float) -> None:
        """Keep the workers busy until one of them has answered."""
        self._questions = {question: None} | self._questions  # it moves to the front
        with keeping_ctrl_c() as pressed:
            while question in self._questions and not pressed.is_set():
                if time.monotonic() >= deadline:
                    raise OutOfTime
                self._list_workers(deadline)
                for worker in self._workers.values():
                    self._collect(worker, deadline)
                for address, worker in self._workers.items():
                    if worker.slice is None and worker.stop is None and question in self._questions:
                        self._send(address, worker, deadline)
                self.poll()
                if question in self._questions:
                    self._pause()

    def _pause(self) -> None:
        workers = self._workers.values()
        if workers and all(worker.stop for worker in workers):
            reasons = {worker.stop for worker in workers}
            for worker in workers:
                worker.stop = None  # the next question may be easier
            raise Stopped(reasons.pop())
        self._has_report.wait(0.1)
        self._has_report.clear()

    def _list_workers(self, deadline: float) -> None:
        if time.monotonic() < self._worker_list_due:
            return
        self._worker_list_due = time.monotonic() + _WORKER_LIST_SECONDS
        if self._client.status != "running":
            raise SchedulerLost
        listed = self._client.nthreads(callback_timeout=_timeout(deadline))
        for address in self._workers.keys() - listed:
            self.end_job(self._workers.pop(address).ticket)
        for address in listed:
            self._workers.setdefault(address, _Worker())

    def _send(self, address: str, worker: _Worker, deadline: float) -> None:
        facts, job = self._news_for(worker, _MOST_SENT), None
        if worker.heard == len(self._journal):
            job = self._job_for(worker, deadline)
            facts += self._news_for(worker, math.inf)  # those proved in the search for it
        workers = len(self._workers)
        seconds = max(_LEAST_SECONDS, workers / _SLICES_PER_SECOND)
        seconds = min(seconds, deadline - time.monotonic())
        given = Slice(self._run_name, facts, job, int(workers * _DEAR_PER_WORKER), seconds)
        worker.slice = self._client.submit(work, given, workers=[address], pure=False)
        worker.slice.add_done_callback(lambda _: self._has_report.set())

    def _news_for(self, worker: _Worker, most: float) -> bytes:
        self.pass_on_news()
        facts = bytearray()
        while worker.heard < len(self._journal) and len(facts) < most:
            if self._authors[worker.heard] is not worker:
                facts += self._journal[worker.heard]
            worker.heard += 1
        return bytes(facts)

    def _job_for(self, worker: _Worker, deadline: float) -> Job | None:
        """The questions that fewest others are at come first, and a worker keeps to its own."""
        crowds = Counter(each.question for each in self._workers.values() if each is not worker)
        worker.ticket = next(self._tickets)
        near = islice(self._questions, len(self._workers))
        for question in sorted(near, key=lambda each: (crowds[each], each != worker.question)):
            if job := self.next_job(*question, worker.ticket, deadline):
                worker.question = question
                return job
            del self._questions[question]
        return None

    def _collect(self, worker: _Worker, deadline: float) -> None:
        if worker.slice is None or not worker.slice.done():
            return
        done, worker.slice = worker.slice, None
        try:
            report: Report = done.result(timeout=min(5, _timeout(deadline)))
        except (distributed.KilledWorker, CancelledError, TimeoutError):
            report = Report()
        worker.stop = report.stop
        self._spent_elsewhere = self._spent_elsewhere.plus(report.spent)
        self.end_job(worker.ticket, report.numbers)
        news = super().learn(b"".join(report.facts))
        self._author = worker
        try:
            self._tell(news)
        finally:
            self._author = None


def _timeout(deadline: float) -> float:
    """How long to wait for the scheduler."""
    return min(max(deadline - time.monotonic(), 0) + PARTING_SECONDS, _SILENCE_SECONDS)
