"""The top of a search and its jobs, between engines in one process."""

import math
import random
from collections import deque

import pytest

from grundy.sprouts import Position
from grundy.sprouts.solving.engine import Engine, Settings

pytestmark = pytest.mark.native


def engine(misere=False, dear=0):
    made, news = Engine(Settings(64 << 20, misere=misere)), []
    made.listen(news.append)
    made.withhold(dear)
    return made, news


def shared(spots, at_once, *, misere=False, nimber=False, dear=0, spoil=lambda numbers: numbers):
    """A coordinator that has answered with so many jobs out at a time; and those jobs."""
    (top, _), (worker, news) = engine(misere), engine(misere, dear)
    regions, out, jobs = Position(spots).regions, deque(), []
    while job := top.next_job(regions, nimber, len(jobs), math.inf):
        out.append((len(jobs), job))
        jobs.append(job)
        if len(out) == at_once:
            ended, job = out.popleft()
            worker.work(job, math.inf)
            top.end_job(ended, spoil(worker.report_on(job)))
            worker.pass_on_news()
            top.learn(b"".join(news))
            news.clear()
    return top, jobs


@pytest.mark.parametrize("dear", [0, 50, 10**9])
@pytest.mark.parametrize(("spots", "misere", "wins"), [(14, False, False), (11, True, True)])
def test_the_coordinator_comes_to_know_the_answer(spots, misere, wins, dear):
    top, _ = shared(spots, 4, misere=misere, dear=dear)
    before = top.spent.expansions
    assert top.wins(Position(spots).regions, math.inf) == wins
    assert top.spent.expansions == before


def test_one_worker_is_given_the_whole_question():
    _, jobs = shared(19, 1)
    assert [(job.land, job.heap) for job in jobs] == [("0*19", 0)]


def test_jobs_that_are_out_together_differ():
    _, jobs = shared(20, 6)
    assert len({job.land for job in jobs[:6]}) == 6


@pytest.mark.parametrize("seed", range(3))
def test_false_reports_prove_nothing(seed):
    rng = random.Random(seed)
    lies = [(0, 1e30), (1e30, 0), (0, 0), (1e-9, 1e29), (5, 5)]
    top, _ = shared(16, 3, nimber=True, spoil=lambda _: rng.choice(lies))
    assert top.nimber(Position(16).regions, math.inf) == 1


def test_cheap_facts_are_withheld():
    counts = []
    for dear in (0, 100):
        worker, news = engine(dear=dear)
        worker.wins(Position(20).regions, math.inf)
        worker.pass_on_news()
        counts.append(len(set(b"".join(news).splitlines())))
        assert b"0*20 0\n" in b"".join(news)
    assert counts[0] == worker.spent.nimbers
    assert counts[1] < counts[0] / 2


def test_a_search_reports_where_it_was():
    worker, _ = engine()
    worker.sample_paths(10)
    worker.wins(Position(17).regions, math.inf)
    paths = worker.take_paths()
    assert len(paths) == worker.spent.expansions // 10
    assert {path[0] for path in paths[1:]} == {("0*17", 0)}
    assert worker.take_paths() == []
