"""The values of partisan positions: against outside values, plain search and the checker."""

import json
import random
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest
from changed_claims import mutants
from graphs import options, plain_values
from support import answers, oracle, run

from grundy import Game, Limits, Sum, Value, catalogue
from grundy.checker import Rejected, check


def plain_value(game):
    """With no symmetry, no parts and no compiler."""

    @cache
    def value(position):
        left, right = (list(map(value, options(game, position, player))) for player in "AB")
        return Value(left=left, right=right)

    return value


def test_outside_values():
    compared = 0
    for entry in json.loads(oracle("partisan.json").read_text())["entries"]:
        try:
            game = catalogue.named(entry["game"])
        except ValueError:
            continue
        value = game.solve(entry["position"]).value
        if entry["quantity"] == "canonical form":
            assert value == Value(entry["value"]), entry
        else:
            for side, points in entry["value"].items():
                wall = [tuple(map(Fraction, point)) for point in points]
                assert list(getattr(value.thermograph(), side)) == wall, entry
        compared += 1
    assert compared >= 29


def grid(rng, marks, rows, columns):
    return "|".join("".join(rng.choices(marks, k=columns)) for _ in range(rows))


def edges(rng, vertices, count):
    return [rng.sample(range(vertices), 2) for _ in range(count)]


RANDOM = {
    "domineering": lambda rng: grid(rng, "....#", rng.randint(1, 4), rng.randint(1, 4)),
    "toads-and-frogs": lambda rng: "".join(rng.choices(["t", "f", ".", ".", "ttff"], k=7)),
    "clobber": lambda rng: grid(rng, "xxoo.", rng.randint(1, 3), rng.randint(1, 3)),
    "amazons": lambda rng: grid(rng, "xo..##", rng.randint(1, 3), rng.randint(1, 3)),
    "hackenbush": lambda rng: [
        (rng.choice("lre"), rng.randrange(5), rng.randrange(5)) for _ in range(7)
    ],
    "col": lambda rng: (grid(rng, "...lr#", 1, 6), edges(rng, 6, 6)),
    "snort": lambda rng: (grid(rng, "...lr#", 1, 6), edges(rng, 6, 6)),
}


@pytest.mark.native
@pytest.mark.parametrize("name", RANDOM)
def test_parts_and_symmetries_keep_the_value(name):
    game, rng = catalogue.named(name), random.Random(name)
    value = plain_value(game)
    for _ in range(40):
        solution = game.solve(RANDOM[name](rng), rng.choice("AB"))
        assert solution.value == value(solution.position), solution.position
        is_won = solution.value.outcome_class in ("N", "L" if solution.player == "A" else "R")
        assert solution.outcome == ("win" if is_won else "loss")
        assert solution.explain()
    solution.save_certificate("it.proof")
    assert Value(check("it.proof")[0].value) == solution.value


def random_game(rng, size):
    table = {
        (n, player): [
            Sum(rng.randrange(n), rng.randrange(n) // 2) if rng.random() < 0.3 else rng.randrange(n)
            for _ in range(rng.randrange(3) if n else 0)
        ]
        for n in range(size)
        for player in "AB"
    }
    return Game(lambda n, player: table[n, player], partisan=True)


@pytest.mark.native
@pytest.mark.parametrize("seed", range(30))
def test_values_give_the_outcomes_of_plain_search(seed):
    rng = random.Random(seed)
    game, start = random_game(rng, 6), Sum(5, rng.randrange(4))
    for player in "AB":
        solution = game.solve(start, player)
        assert solution.value == plain_value(game)(start)
        is_lost = solution.value <= 0 if player == "A" else solution.value >= 0
        assert is_lost == (plain_values(game, start, player)[start, player][0] == "loss")
        solution.save_certificate("it.proof")
        (theorem,) = check("it.proof", rules=game)
        assert (Value(theorem.value), theorem.outcome) == (solution.value, solution.outcome)


def test_a_wide_sum_is_solved_through_its_values():
    start = Sum(*["lr"] * 15, *["rll"] * 20, *["r"] * 2, "lrlerrr")
    solution = catalogue.hackenbush.solve(start, limits=Limits(time_limit=60))
    assert solution.outcome == "win"
    solution.save_certificate("it.proof")
    assert check("it.proof")[0].outcome == "win"
    assert solution.value == Value("1/2") + Value("3/4v[3]*")
    assert solution.after(solution.best_move).value >= 0


@pytest.mark.native
def test_a_sum_is_explained_by_its_values():
    words = catalogue.domineering.solve("2x2 + 2x3 + 2x1").explain()
    assert "The parts have the values +-1, {2|-1/2} and 1" in words
    assert "The move is in " in words
    assert "A wins by always leaving 0 or more." in words
    both = catalogue.hackenbush + catalogue.nim
    assert "the values 1/2 and *2, which add up to 1/2*2" in both.solve(("lr", 2)).explain()


def test_an_impartial_game_has_its_nimber_for_a_value():
    assert catalogue.kayles.solve(10**18).value == Value("*1")


@pytest.mark.native
def test_a_game_with_no_value_says_why():
    waiting = Game(lambda n, player: [n] if player == "A" else range(n), partisan=True)
    for game, why in (
        (waiting, "come round again"),
        (Game(lambda n: [(n + 1) % 5]), "come round again"),
        (Game(catalogue.kayles, misere=True), "only in normal play"),
    ):
        solution = game.solve(3)
        assert solution.value is None
        assert why in solution.reason
        assert solution.proved
    solution = catalogue.domineering.solve("8x8", limits=Limits(time_limit=0.3))
    assert solution.value is None
    assert "time limit" in solution.reason


def test_whatever_value_is_accepted_is_true():
    game, accepted = random_game(random.Random(3), 8), 0
    value, solution = plain_value(game), game.solve(7)
    assert solution.value is not None
    solution.save_certificate("it.proof")
    for claims in mutants("it.proof", random.Random(0), 1500):
        with suppress(Rejected):
            (theorem,) = check("it.proof", rules=game)
            accepted += 1
            true = value(claims[-1][1])
            assert Value(theorem.value) == true
            assert (theorem.outcome == "loss") == (true <= 0)
    assert 0 < accepted < 750


def test_a_value_is_not_proved_for_other_rules():
    solution = catalogue.col.solve(".-.-.")
    assert solution.value is not None
    solution.save_certificate("it.proof")
    for rules in catalogue.snort, Game(catalogue.col, misere=True), catalogue.nim:
        with pytest.raises(Rejected):
            check("it.proof", rules=rules)


@pytest.mark.parametrize(
    ("game", "typed", "same"),
    [
        ("hackenbush", " L ( l ; R L ) \r\n", "l(l;rl)"),
        ("hackenbush", ":gll:g", [("l", 0, 1), ("l", 1, 0)]),
        ("col", ".:a-.-.-:a", ("...", [(0, 1), (1, 2), (2, 0)])),
        ("snort", "L-.;R", ("l.r", [(0, 1)])),
    ],
)
def test_graphs_as_typed(game, typed, same):
    solve = catalogue.named(game).solve
    assert solve(typed).position == solve(same).position


@pytest.mark.parametrize("name", ["hackenbush", "col", "snort"])
def test_a_graph_is_shown_as_it_is_typed(name):
    game, rng = catalogue.named(name), random.Random(name)
    for _ in range(40):
        solution = game.solve(RANDOM[name](rng))
        text = repr(solution).split(" at ")[1].rsplit(": ", 1)[0]
        assert solution.value == (0 if text == "nothing" else game.solve(text).value), text


def test_a_move_is_counted_along_the_text():
    assert catalogue.hackenbush.solve("r(r;le)").explain().startswith("From r(r;le) with A")
    assert catalogue.hackenbush.solve("(l;e(r;r))").best_move_words == "cut edge 2"
    assert "to nothing (colour vertex 2)" in catalogue.snort.solve("R-.-R").explain()


@pytest.mark.native
def test_native_rules_give_the_values_of_the_python_ones():
    rng = random.Random(0)
    starts = [("amazons", grid(rng, "xo...###", 3, 4)) for _ in range(4)]
    starts += [("amazons", "x" + "." * 4 + "o" * 14 + "."), ("col", "-".join("." * 33))]
    starts += [(name, ("." * 9, edges(rng, 9, 12))) for name in ("col", "snort")]
    for name, start in starts:
        game = catalogue.named(name)
        in_python = Game(game, symmetry=game.symmetry)
        assert game.solve(start).value == in_python.solve(start).value, start


@pytest.mark.parametrize("typed", ["l(r", "l)", "lx", "l:", "l::"])
def test_a_bad_graph_gets_a_caret(typed):
    with pytest.raises(ValueError, match=r"cannot be read here:\n.*\n *\^"):
        catalogue.hackenbush.solve(typed)


def test_the_command():
    (found,) = answers("value", "{3||2|1}")
    assert (found["value"], found["temperature"], found["mean"]) == ("{3||2|1}", "3/4", "9/4")
    assert answers("value", "-1/2", "+", "vv")[0]["value"] == "-1/2vv"
    run("value", "Domineering", "2x3", "--certificate", "it.proof", "-o", "it.svg")
    assert "with value {2|-1/2}" in run("check", "it.proof").stdout
    assert Path("it.svg").read_text().startswith("<svg")
    assert "^" in run("value", "{1|", status=2).stderr
    assert "Did you mean domineering" in run("value", "dominering", "2x2", status=2).stderr
    assert "normal play" in run("value", "tic-tac-toe", "start", status=3).stderr
