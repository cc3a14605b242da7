"""Solutions and counts as answers, and the limits that they are found under."""

import json
import pickle
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest
from support import answers, run

import grundy
from grundy import Answer, LimitReached, Limits, Progress
from grundy.sprouts import Solver, census, merge_stores, solve


def words_in(picture):
    return " ".join(ElementTree.fromstring(picture).itertext()).split()


@pytest.mark.parametrize("position", ["0*5", "1A|1A", "!"])
def test_json_is_what_the_command_prints(position):
    (printed,) = answers("sprouts", "solve", position, "--nimber", "--all-moves", "--threads=1")
    found = solve(position, nimber=True, all_moves=True, threads=1).to_json()
    assert json.loads(json.dumps(found)) | {"cpu_seconds": 0} == printed | {"cpu_seconds": 0}


def test_showing_a_solution_searches_for_nothing():
    solution = solve(11)
    before = solution.expansions
    assert isinstance(solution, Answer)
    assert solution.to_json()["nimber"] is None
    assert "<svg" in solution._repr_html_()
    assert (solution.expansions, solution.known_winning_moves) == (before, None)


def test_a_solution_speaks_the_language_of_the_moment():
    won, unknown = solve(11, threads=1), solve(63, time_limit=0)
    assert won.explain(language="es").splitlines() == [
        "11 puntos: gana el primer jugador.",
        "Una jugada ganadora: trazar un lazo desde un punto alrededor de 5 puntos más,"
        " y queda 0*5.AB|0*5.AB",
    ]
    assert "gana" in words_in(won.picture(language="es"))
    grundy.set_language("es")
    assert unknown.reason == "se alcanzó el límite de tiempo"
    assert won.to_json()["outcome"] == "win"


@pytest.mark.parametrize(
    ("position", "misere", "word"),
    [(0, False, "loses"), (0, True, "last"), ("22", False, "leaves"), (200, False, "unknown,")],
)
def test_every_solution_has_a_picture(position, misere, word):
    limit = 0 if position == 200 else None
    assert word in words_in(solve(position, misere=misere, time_limit=limit).picture())


def test_answers_come_one_by_one_and_cheapest_first():
    coming = Solver().solve_each([63, 5, 2])
    first, second = next(coming), next(coming)  # 63 spots would take days
    assert [(index, each.outcome) for index, each in (first, second)] == [(2, "loss"), (1, "win")]


def test_bad_positions_are_refused_before_any_is_solved():
    with pytest.raises(ValueError, match="cross"):
        Solver().solve_each([2, "abab"])


def test_progress_goes_to_the_limits_of_the_question():
    own, asked, released = [], [], []
    solver = Solver(limits=Limits(progress=own.append), progress=released.append)
    solver.solve(6, limits=Limits(progress=asked.append))
    assert not own
    solution = solver.solve(12, time_limit=60)
    assert isinstance(own[-1], Progress)
    assert (own[-1].unit, own[-1].done) == ("expansions", asked[-1].done + solution.expansions)
    assert (released[-1].expansions, released[-1].nimbers) == (own[-1].done, own[-1].facts)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [
        (Limits(time_limit=0.05), "the time limit was reached"),
        (Limits(max_positions=100), "the limit on positions was reached"),
    ],
)
def test_a_limit_gives_unknown(limits, reason):
    for solution in (solve(63, limits=limits), Solver().solve(63, limits=limits)):
        assert (solution.proved, solution.outcome, solution.reason) == (False, "unknown", reason)


def test_one_clock_serves_several_questions():
    limits, solver = Limits(time_limit=1), Solver()
    with limits.running():
        solver.solve(63, limits=limits)
        first = time.monotonic()
        assert not solver.solve(63, limits=limits).proved
        assert time.monotonic() < first + 1


def test_a_question_on_another_thread_keeps_its_own_limits():
    solver, found = Solver(), []

    def ask(_):
        if not found:
            other = threading.Thread(target=lambda: found.append(solve(17)))
            other.start()
            other.join()

    assert not solver.solve(63, limits=Limits(max_positions=1, progress=ask)).proved
    assert found[0].proved


def test_memory_is_limited_when_the_solver_is_made():
    small = Limits(memory=32 << 20)
    assert Solver(limits=small).solve(5, limits=small).proved
    with pytest.raises(ValueError, match="when you make it"):
        Solver().solve(5, limits=small)


def test_a_solver_proves_only_its_own_solutions():
    with pytest.raises(ValueError, match="its own"):
        Solver().save_certificate("proof", [solve(2)])


def test_a_merge_that_runs_out_of_time_adds_nothing():
    Solver(store="old").solve(12)
    with pytest.raises(LimitReached, match="time limit"):
        merge_stores("new", ["old"], limits=Limits(time_limit=0))
    assert merge_stores("new", ["old"]) == merge_stores("newer", ["old"]) > 0


@pytest.mark.parametrize("spots", [2, 20])
def test_a_certificate_that_runs_out_of_time_leaves_no_file(spots):
    solution = solve(spots)
    with pytest.raises(LimitReached, match="not written, because the time limit"):
        solution.save_certificate("proof", limits=Limits(time_limit=0))
    assert not list(Path().iterdir())


@pytest.mark.parametrize("spots", range(5))
def test_a_census_is_an_answer_and_a_pair(spots):
    found = census(spots)
    trees, lengths = pickle.loads(pickle.dumps(found))
    assert isinstance(found, Answer)
    assert found.proved
    assert found.to_json() == {"spots": spots, "trees": trees, "lengths": lengths}
    assert "distintos:" in words_in(found.picture(language="es"))


def test_a_census_keeps_to_its_time():
    with pytest.raises(LimitReached, match="time limit"):
        census(6, limits=Limits(time_limit=0.01))


def test_the_command_speaks_spanish():
    lines = run("sprouts", "solve", "2-3", "--lang", "es").output.splitlines()
    assert [line.split()[:2] for line in lines[:3]] == [
        ["Puntos", "Resultado"],
        ["2", "pierde"],
        ["3", "gana"],
    ]
    assert "se cruzan" in run("sprouts", "solve", "abab", "--lang", "es", status=2).stderr
