"""A full transposition table passes its facts on to a new one."""

import math
import os
import time
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import product

import pytest
from support import check_with_both

from grundy import _native
from grundy.core.errors import OutOfMemory, OutOfTime
from grundy.sprouts import Position, Solver
from grundy.sprouts.solving.engine import MIN_MEMORY, Engine, Settings


def facts_of(engine):
    pieces = []
    engine.write_nimbers(pieces.append)
    return b"".join(pieces).splitlines(keepends=True)


@pytest.mark.native
def test_the_facts_and_the_counts_outlive_a_renewal():
    engine, heard = Engine(Settings(MIN_MEMORY)), []
    engine.listen(heard.append)
    assert not engine.wins(Position(12).regions, math.inf)
    assert not engine.wins(Position(24).regions, math.inf)
    assert engine.renewals > 0
    engine.pass_on_news()
    spent = engine.spent
    assert b"".join(heard).count(b"\n") == spent.nimbers
    assert not engine.wins(Position(12).regions, math.inf)
    assert engine.spent == spent


def test_a_search_in_tiny_slices_gets_through_its_renewals():
    engine, answer = Engine(Settings(MIN_MEMORY)), None
    while answer is None:
        with suppress(OutOfTime):
            answer = engine.wins(Position(24).regions, time.monotonic() + 0.002)
    assert (answer, engine.renewals > 0) == (False, True)


@pytest.mark.long
@pytest.mark.native
def test_a_question_is_given_up_once_the_facts_stop_growing():
    engine = Engine(Settings(MIN_MEMORY))
    with pytest.raises(OutOfMemory):
        engine.wins(Position(200).regions, math.inf)
    assert engine.renewals > 1
    assert engine.wins(Position(5).regions, math.inf)


def made_up_facts():
    """Far more than a megabyte when packed. No search reaches these lands, so none is denied."""
    return b"".join(
        f"0*{a}.{'1' * length}A|0*{b}.A 0\n".encode()
        for length, a, b in product(range(20, 29), range(3, 90), range(3, 90))
    )


@pytest.mark.native
def test_many_facts_wait_on_disk_and_all_come_back(monkeypatch):
    import_module("grundy.checker._native")  # which must leave the solver's errors alone
    stages = [(6, made_up_facts().count(b"\n")), (8, 1 << 60)]
    monkeypatch.setattr(_native, "SproutsSolver", partial(_native.SproutsSolver, stages=stages))
    engine = Engine(Settings(64 << 20, misere=True))
    engine.learn(made_up_facts())
    before = len(facts_of(engine))

    monkeypatch.setenv("TMPDIR", "missing")
    with pytest.raises(FileNotFoundError, match="missing"):
        engine.wins(Position(4).regions, math.inf)
    monkeypatch.setenv("TMPDIR", ".")
    assert not engine.wins(Position(4).regions, math.inf)

    assert engine.renewals == 1
    assert len(facts_of(engine)) >= before > 60_000
    assert engine.learn(made_up_facts()) == b""
    assert os.listdir() == []


def test_facts_that_may_not_be_forgotten_do_not_fit(monkeypatch):
    monkeypatch.setattr("grundy.sprouts.solving.engine.MIN_MEMORY", 0)
    engine = Engine(Settings(6 << 20))
    engine.may_forget = False
    with pytest.raises(OutOfMemory):
        engine.learn(made_up_facts())


def test_a_store_too_large_for_the_memory_still_gives_its_answers(monkeypatch):
    monkeypatch.setattr("grundy.sprouts.solving.engine.MIN_MEMORY", 0)  # so a small store will do
    roomy = Solver(store="store", threads=1)
    roomy.solve_all(range(2, 28))
    small = Solver(store="store", memory=13 << 20)
    solution = small.solve(26)
    assert (solution.outcome, solution.expansions) == ("loss", 0)
    assert small.solve_all(range(2, 12))[-1].outcome == "win"
    for name, solver in {"roomy": roomy, "small": small}.items():
        solver.export(name)
    with open("roomy") as whole, open("small") as part:
        assert len(list(part)) < len(list(whole))


@pytest.mark.native
def test_many_facts_move_the_folding_on_as_they_are_read(monkeypatch):
    stages = [(6, 100), (8, 200), (10, 1 << 60)]
    monkeypatch.setattr(_native, "SproutsSolver", partial(_native.SproutsSolver, stages=stages))
    engine, facts = Engine(Settings(64 << 20, misere=True)), made_up_facts()
    assert engine.learn(facts) == facts
    assert engine.renewals == 2
    assert engine.learn(facts) == b""


@pytest.mark.native
def test_misere_play_moves_on_to_heavier_folding_and_is_still_proved(monkeypatch):
    stages = [(6, 200), (8, 400), (10, 1 << 60)]
    monkeypatch.setattr(_native, "SproutsSolver", partial(_native.SproutsSolver, stages=stages))
    solver = Solver(misere=True, store="store")
    solutions = solver.solve_all([5, 7, 9])
    assert solver._engine.renewals == 2
    solver.save_certificate("proof", solutions)
    assert [theorem.outcome for theorem in check_with_both("proof")] == ["win", "loss", "loss"]
    assert Solver(misere=True, store="store").solve(9).outcome == "loss"
