import signal
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import oracle, plain_nimber, positions, respelt

from grundy import Outcome
from grundy.checker import check
from grundy.sprouts import Position, Solver, read_spr, solve

pytestmark = pytest.mark.native
SMALL = 20 << 20


@pytest.fixture(scope="module")
def solver():
    return Solver()


@pytest.mark.long
def test_every_nimber_that_spots_found(solver):
    nimbers = read_spr(oracle("sprouts_spots.spr"))
    assert len(nimbers) > 3000
    found = [solution.nimber for solution in solver.solve_all(nimbers)]
    assert found == list(nimbers.values())


def test_the_starts_up_to_20():
    solutions = Solver().solve_all(range(21), nimber=True)
    assert [s.position for s in solutions] == [Position(n) for n in range(21)]
    assert [s.nimber for s in solutions] == [n % 6 // 3 for n in range(21)]


@settings(max_examples=150)
@given(positions(spots=8, lives=10))
def test_it_agrees_with_a_plain_mex(position):
    solution = solve(position, memory=SMALL)
    winning = [after for after in position.moves() if plain_nimber(after) == 0]
    assert solution.outcome == ("win" if winning else "loss")
    assert solution.best_move in (winning or [None])
    assert solution.nimber == plain_nimber(position)
    assert solution.winning_moves == winning


@given(positions(spots=11, lives=17), st.randoms(use_true_random=True))
def test_respelling_changes_nothing(solver, position, rng):
    nimber = solver.solve(position).nimber
    assert nimber is not None
    assert solve(respelt(position, rng)).nimber == nimber


def test_one_thread_is_deterministic():
    first, second, other = (Solver(threads=1, seed=seed).solve(16) for seed in (0, 0, 1))
    assert first.expansions == second.expansions != other.expansions
    assert first.best_move == second.best_move


def test_positions_share_what_is_learnt():
    solver = Solver()
    assert solver.solve(14).expansions > 0
    assert solver.solve(14).expansions == 0


def test_out_of_time_is_unknown_and_the_solver_goes_on():
    solver = Solver()
    stopped = solver.solve(63, time_limit=0.05)
    assert (stopped.outcome, stopped.nimber, stopped.winning_moves) == (Outcome.UNKNOWN, None, None)
    assert stopped.explain() == "63 spots: unknown, because the time limit was reached."
    with pytest.raises(ValueError, match="no proof to save"):
        stopped.save_certificate("proof")
    assert solver.solve(11).outcome is Outcome.WIN


@pytest.mark.long
def test_out_of_memory_is_unknown():
    used = []
    solution = Solver(memory=SMALL, progress=lambda now: used.append(now.memory)).solve(200)
    assert (solution.outcome, solution.reason) == ("unknown", "the memory limit was reached")
    assert 0 < max(used) <= SMALL


def test_a_full_table_gives_way_to_one_with_only_the_facts():
    solver = Solver(memory=SMALL, store="store")
    early = solver.solve_all([12, 15])
    assert [solution.outcome for solution in solver.solve_all([20, 24])] == ["loss", "loss"]
    assert solver._engine.renewals > 0
    solver.save_certificate("proof", early)
    assert len(check("proof", checker="native")) == 2

    roomy = Solver(store="store")  # the proof of the later two does not fit in the small table
    roomy.save_certificate("proof", roomy.solve_all([20, 24]))
    assert len(check("proof", checker="native")) == 2


def test_a_proof_that_cannot_fit_is_given_up():
    Solver(store="store").solve_all([20, 24])
    solver = Solver(memory=SMALL, store="store")
    with pytest.raises(MemoryError, match="memory limit"):
        solver.save_certificate("proof", solver.solve_all([20, 24]))


def test_a_signal_stops_the_search_and_the_solver_goes_on():
    solver = Solver(progress=lambda now: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        solver.solve(63)
    solver._engine._progress = None
    assert solver.solve(12).outcome is Outcome.LOSS


def test_other_threads_run_during_a_search():
    heard = threading.Event()
    answers = []
    solver = Solver(progress=lambda now: heard.set())
    worker = threading.Thread(target=lambda: answers.append(solver.solve(63, time_limit=0.3)))
    worker.start()
    heard.wait()
    assert solver.solve(5).outcome is Outcome.WIN
    worker.join()
    assert answers[0].outcome is Outcome.UNKNOWN


def ring(ports):
    return "".join(f"n({i + 30})" for i in range(ports))


@pytest.mark.parametrize(
    "position",
    [
        200,
        "1" * 300,
        "2" * 600,
        "2." * 600,
        "1." * 300,
        ".".join("1" + "2" * size for size in range(1, 32)),
        f"{ring(63)}|{ring(63)}",
        f"0.{ring(64)}|{ring(64)}",
        f"{ring(600)}|{ring(600)}",
        "|".join(f"n({i + 30})n({(i + 1) % 600 + 30})" for i in range(600)),
        "".join(f"m({i + 20})" for i in [*range(599), *reversed(range(599))]) + "2",
    ],
    ids=lambda position: str(position)[:12],
)
def test_the_largest_positions_end_cleanly(position):
    solution = solve(position, time_limit=0.2, memory=200 << 20)
    assert solution.outcome is not Outcome.UNKNOWN or "limit" in solution.reason


def test_many_lands():
    assert solve("+".join(["1"] * 299)).nimber == plain_nimber(Position("1"))


def test_exported_nimbers_are_those_of_plain_positions():
    solver = Solver()
    solver.export("all.spr", solver.solve_all([7, 9], nimber=True))
    nimbers = read_spr("all.spr")
    assert (nimbers[Position(7)], nimbers[Position(9)]) == (0, 1)
    small = {position: nimber for position, nimber in nimbers.items() if position.lives <= 9}
    assert len(small) > 50
    assert small == {position: plain_nimber(position) for position in small}


@pytest.mark.parametrize("limit", [-1, float("nan")])
def test_a_bad_time_limit(limit):
    with pytest.raises(ValueError, match="time limit"):
        solve(3, time_limit=limit)


@pytest.mark.parametrize("setting", [{"threads": 0}, {"threads": 10**6}, {"seed": -1}])
def test_a_bad_setting(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))}.* from . to"):
        Solver(**setting)
