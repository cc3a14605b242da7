import pytest
from hypothesis import given, settings
from support import check_with_both, plain_misere_nimber, plain_misere_win, positions

from grundy.sprouts import Position, Solver, solve

pytestmark = pytest.mark.native


def test_the_starts_up_to_11():
    """The outcomes are those of Lemoine and Viennot, arXiv 0908.4407."""
    solutions = Solver(misere=True).solve_all(range(1, 12))
    assert "".join(solution.outcome[0] for solution in solutions) == "wlllwwlllww"


@pytest.fixture(scope="module")
def solver():
    return Solver(misere=True)


@pytest.mark.long
@settings(max_examples=100)
@given(positions(spots=7, lives=11))
def test_it_agrees_with_a_plain_search(solver, position):
    solution = solver.solve(position)
    winning = [after for after in position.moves() if not plain_misere_win(after)]
    assert solution.outcome == ("win" if plain_misere_win(position) else "loss")
    assert solution.best_move in (winning or [None])
    assert (solution.winning_moves, solution.nimber) == (winning, None)


@settings(max_examples=25)
@given(positions(spots=8, lives=14))
def test_every_solution_has_a_proof(solver, position):
    solution = solver.solve(position)
    solution.save_certificate("proof")
    ((stated, *verdict),) = check_with_both("proof")
    assert (Position(stated), verdict) == (position, [solution.outcome, None, "misère Sprouts"])


@pytest.mark.parametrize("position", [0, "2", "2+2"])
def test_with_no_move_the_mover_has_won(position):
    solution = solve(position, misere=True)
    assert (solution.outcome, solution.best_move, solution.winning_moves) == ("win", None, [])
    assert "There is no move" in solution.explain()
    solution.save_certificate("proof")
    assert check_with_both("proof")[0].outcome == "win"


@pytest.mark.long
@settings(max_examples=30)
@given(positions(spots=6, lives=10))
def test_the_misere_nimber_is_found_and_proved(solver, position):
    solution = solver.solve(position, nimber=True)
    assert solution.nimber == solution.to_json()["nimber"] == plain_misere_nimber(position)
    assert f"(misère nimber {solution.nimber})" in solution.explain()
    solution.save_certificate("proof")
    assert check_with_both("proof")[0].nimber == (solution.nimber or None)


def test_there_are_no_nimbers_to_export(solver):
    with pytest.raises(ValueError, match="no nimbers"):
        solver.export("all.spr")
