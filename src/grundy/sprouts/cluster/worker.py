"""What runs on a Dask worker: an engine that lasts as long as the run, and its slices of time."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from distributed import WorkerPlugin, get_worker

from grundy.core.errors import OutOfTime, Stopped
from grundy.core.language import tr
from grundy.sprouts.solving.engine import (
    NO_NUMBERS,
    Engine,
    Job,
    ProofNumbers,
    Settings,
    Spent,
    default_memory,
)


class WorkerSettings(NamedTuple):
    """Where one is None, each worker goes by its own machine."""

    memory: int | None
    threads: int | None
    misere: bool


@dataclass
class Slice:
    run: str
    facts: bytes
    job: Job | None  # none while the worker has more facts to hear
    dear: int  # the expansions from which a fact is worth sending
    seconds: float


@dataclass
class Report:
    facts: list[bytes] = field(default_factory=list)
    numbers: ProofNumbers = NO_NUMBERS
    spent: Spent = field(default_factory=Spent)
    stop: str | None = None  # why the worker can do no more


class EnginePlugin(WorkerPlugin):
    """Dask sends this to every worker, also to those that join later."""

    def __init__(self, settings: WorkerSettings, seed: int) -> None:
        self._settings, self._seed = settings, seed
        self._engine: Engine | None = None
        self._news: list[bytes] = []
        self._is_over = False

    def teardown(self, worker: object) -> None:
        self._is_over = True

    def work(self, given: Slice, cores: int) -> Report:
        started = time.thread_time()
        engine = self._engine or self._start(cores)
        before, report = engine.spent, Report()
        try:
            engine.withhold(given.dear)
            engine.learn(given.facts)
            if given.job:
                with suppress(OutOfTime):
                    engine.work(given.job, time.monotonic() + given.seconds)
                report.numbers = engine.report_on(given.job)
        except Stopped as stop:
            report.stop = str(stop)
        engine.pass_on_news()
        report.facts = self._news.copy()
        self._news.clear()
        report.spent = engine.spent.minus(before).plus(Spent(seconds=time.thread_time() - started))
        return report

    def _start(self, cores: int) -> Engine:
        memory, threads, misere = self._settings
        settings = Settings(memory or default_memory(), threads or cores, self._seed, misere)
        self._engine = Engine(settings, self._stop_if_over)
        self._engine.listen(self._news.append)
        return self._engine

    def _stop_if_over(self, _: object) -> None:
        if self._is_over:
            raise Stopped(tr("the run is over"))


def work(given: Slice) -> Report:
    worker = get_worker()
    plugin = worker.plugins[given.run]
    assert isinstance(plugin, EnginePlugin)
    return plugin.work(given, worker.state.nthreads)
