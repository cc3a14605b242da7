"""The native search: its path, its winning moves, and what it refuses."""

import math
import pickle
import signal
import time

import pytest
from hypothesis import given, settings
from support import plain_misere_win, plain_nimber, positions

from grundy.core.errors import OutOfTime
from grundy.core.language import speaking
from grundy.sprouts import Conflict, Position, Solver
from grundy.sprouts.position import rules
from grundy.sprouts.position.position import after
from grundy.sprouts.solving.engine import Engine, Settings

pytestmark = pytest.mark.native


def new_engine(misere=False, progress=None):
    return Engine(Settings(64 << 20, misere=misere), progress)


def is_lost(position, misere):
    return not plain_misere_win(position) if misere else plain_nimber(position) == 0


@pytest.mark.parametrize(
    ("starts", "options", "expansions"),
    [
        ([17], {}, [3039]),
        ([23], {}, [10846]),
        ([16], {"seed": 5}, [6099]),
        ([9], {"misere": True}, [659]),
        (range(1, 12), {"misere": True}, [0, 2, 0, 8, 10, 51, 53, 34, 492, 831, 524]),
    ],
)
def test_the_signature_of_the_search(starts, options, expansions):
    """A change that is not meant to steer the search must leave these counts as they are."""
    solutions = Solver(threads=1, memory=1 << 30, **options).solve_all(starts)
    assert [solution.expansions for solution in solutions] == expansions


@pytest.mark.parametrize("misere", [False, True])
@settings(max_examples=60)
@given(position=positions(spots=8, lives=10))
def test_the_native_moves_are_those_of_the_plain_rules(misere, position):
    engine, regions = new_engine(misere), position.regions
    winning = [move for move in rules.moves(regions) if is_lost(after(position, move), misere)]
    assert engine.winning_move(regions, math.inf) in (winning or [None])
    assert engine.winning_moves(regions, math.inf) == winning
    assert engine.known_winning_moves(regions, math.inf) == winning


def test_known_moves_cost_no_expansion():
    engine, regions = new_engine(), Position(11).regions
    assert engine.known_winning_moves(regions, math.inf) == []
    assert engine.spent.expansions == 0
    assert engine.wins(regions, math.inf)
    spent = engine.spent.expansions
    assert engine.winning_move(regions, math.inf) in engine.known_winning_moves(regions, math.inf)
    assert engine.spent.expansions == spent


@pytest.mark.parametrize(
    ("text", "facts", "misere"),
    [
        ("0*11", b"0*11 1\n", False),
        ("0*6+0*5+0*7", b"0*6 0\n0*5 1\n0*7 0\n", False),
        ("0*6", b"0*6 1\n", True),
    ],
)
def test_a_win_that_is_only_taken_on_trust_gets_a_proved_move(text, facts, misere):
    engine, position = new_engine(misere), Position(text)
    engine.learn(facts)
    assert engine.wins(position.regions, math.inf)
    assert engine.known_winning_moves(position.regions, math.inf) == []
    move = engine.winning_move(position.regions, math.inf)
    assert not new_engine(misere).wins(after(position, move).regions, math.inf)


def test_a_false_win_has_no_move():
    engine = new_engine()
    engine.learn(b"0*6 1\n")
    with pytest.raises(Conflict, match=r'"0\*6" is a win, and so is every position after it'):
        engine.winning_move(Position(6).regions, math.inf)


def test_the_search_for_a_move_ends_at_a_limit_or_a_signal():
    engine, regions = new_engine(), Position(63).regions
    engine.learn(b"0*63 1\n")
    with pytest.raises(OutOfTime):
        engine.winning_move(regions, time.monotonic() + 0.05)

    engine = new_engine(progress=lambda _: signal.raise_signal(signal.SIGINT))
    engine.learn(b"0*63 1\n")
    with pytest.raises(KeyboardInterrupt):
        engine.winning_move(regions, math.inf)


def test_a_position_with_countless_moves_ends_at_the_limit():
    countless = Position(".".join("1" + "2" * size for size in range(1, 32))).regions
    started = time.monotonic()
    assert new_engine().known_winning_moves(countless, started + 0.05) == []
    assert time.monotonic() < started + 10


@pytest.mark.parametrize(
    "region",
    [(256, []), (-1, []), (0, [[0]]), (0, [[3]]), (0, [[3], [3]]), (0, [list(range(3, 3000))])],
    ids=lambda region: str(region)[:20],
)
def test_a_malformed_land_is_refused(region):
    with pytest.raises(ValueError, match=r"not a land|two boundaries"):
        new_engine().nimber([region], math.inf)


def test_its_errors_speak_spanish_even_from_another_process():
    with speaking("es"), pytest.raises(ValueError, match="un hecho es una posición y su nimber"):
        new_engine().learn(b"0*6\n")
    with pytest.raises(Conflict) as raised:
        new_engine().learn(b"0*30 0\n0*30 1\n")
    error = pickle.loads(pickle.dumps(raised.value))
    assert str(error) == '"0*30 1" and "0*30 0"'
    with speaking("es"):
        assert str(error) == '"0*30 1" y "0*30 0"'
