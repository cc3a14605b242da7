from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import (
    check_claims,
    check_with_both,
    claims_of,
    flip,
    positions,
    with_each_changed,
)

from grundy.checker import Rejected
from grundy.sprouts import Position, Solver, solve

pytestmark = pytest.mark.native
checked = partial(check_claims, "sprouts")


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    """The claims of a true proof that has some of every kind."""
    path = tmp_path_factory.mktemp("proof") / "proof"
    solve(5, nimber=True).save_certificate(path)
    assert check_with_both(path) == [("0*5", "win", 1, "Sprouts")]
    lines = claims_of(path)
    kinds = {line.split()[0] for line in lines}
    assert kinds == {"class", "pendant", "nimber", "reply", "theorem"}
    return lines


def test_a_proof_of_several_starts():
    solver = Solver()
    solver.save_certificate("proof", solver.solve_all(range(12)))
    outcomes = [theorem.outcome for theorem in check_with_both("proof")]
    assert outcomes == ["win" if n % 6 >= 3 else "loss" for n in range(12)]


@settings(max_examples=60)
@given(positions(spots=9, lives=15), st.booleans())
def test_every_solution_has_a_proof(position, nimber):
    solution = solve(position, nimber=nimber, memory=30 << 20)
    solution.save_certificate("proof")
    (theorem,) = check_with_both("proof")
    assert (Position(theorem.position), theorem.outcome) == (position, solution.outcome)
    assert theorem.nimber == (solution.nimber if nimber or solution.outcome == "loss" else None)


def test_the_same_run_writes_the_same_bytes():
    solve(14, threads=1).save_certificate("a")
    solve(14, threads=1).save_certificate("b")
    assert Path("a").read_bytes() == Path("b").read_bytes()


@pytest.mark.parametrize(("kind", "index"), [("nimber", 2), ("reply", 2), ("theorem", 3)])
def test_any_changed_nimber_fails_at_its_line(claims, kind, index):
    for line, changed in with_each_changed(claims, kind, flip(index)):
        with pytest.raises(Rejected, match=f"^line {line},"):
            checked(changed)


@pytest.mark.parametrize("index", [2, 3], ids=["class", "heap"])
def test_any_false_pendant_fails_at_its_line(claims, index):
    for line, changed in with_each_changed(claims, "pendant", flip(index)):
        with pytest.raises(Rejected, match=f"^line {line},"):
            checked(changed)


@pytest.mark.parametrize(
    "change",
    [flip(2), lambda words: words[:-1], lambda words: [*words, "-:7"]],
    ids=["rest", "an option less", "an option more"],
)
def test_any_false_class_is_rejected(claims, change):
    for _, changed in with_each_changed(claims, "class", change):
        with pytest.raises(Rejected):
            checked(changed)


def test_a_missing_claim_is_rejected(claims):
    last = {line.split()[0]: at for at, line in enumerate(claims)}
    for at in last.values():
        with pytest.raises(Rejected):
            checked(claims[:at] + claims[at + 1 :])


def test_both_checkers_miss_each_reply_at_the_same_line(claims):
    """The native one keeps the moves of a region from claim to claim, and must lose none."""
    replies = [at for at, line in enumerate(claims) if line.startswith("reply")]
    missed = 0
    for at in replies:
        try:
            checked(claims[:at] + claims[at + 1 :])
        except Rejected:
            missed += 1
    assert missed > 0.9 * len(replies) > 20  # not all: a land may be claimed in two spellings


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("reply 22 0 split 2 1 1 0", "no such region"),
        ("reply 222 0 split 1 1 1 0", "lacks the lives"),
        ("reply 1a1a 0 split 1 2 4 0", "lacks the lives"),
        ("reply 1a1a 0 split 1 3 1 0", "comes before the first"),
        ("reply 1a1a 0 join 1 1 3", "joins no two boundaries"),
        ("reply 0 0 join 1 0 0", "joins no two boundaries"),
        ("reply 1.1 0 join 1 0 1", "no such corner"),
        ("reply 1.1 0 split 1 1 2 0", "on two boundaries"),
        ("reply 0*2 0 split 1 0 0 2", "deals what is not there"),
        ("reply 1.1 0 split 1 1 1 0 1", "deals what is not there"),
        ("reply 1.1 0 split 1 1 1 0 2 2", "deals what is not there"),
        ("reply 222 0 inside 1 1 1", "no such option"),
    ],
)
def test_an_illegal_reply_is_rejected(claim, fault):
    with pytest.raises(Rejected, match=f"^line 2,.*illegal: .*{fault}"):
        checked([claim, "theorem 0*0 loss"])


def test_no_claim_rests_on_itself_or_on_a_later_one(claims):
    reply, nimber, theorem = "reply 1 0 split 1 1 1 0", "nimber 1 1", "theorem 1 nimber 1"
    assert checked([reply, nimber, theorem]) == [("1", "win", 1, "Sprouts")]
    for circle in (
        ["nimber 1 2", "nimber 1 2", "theorem 1 nimber 2"],
        [nimber, reply, theorem],
        [reply, theorem, nimber],
        ["class 1 0 1:0", "theorem 0*0 loss"],
        ["class 1 0 2:0", "class 2 0 1:0", "theorem 0*0 loss"],
        ["class 1 0 -:5", "pendant 1@ 1 0", "pendant 1@ 1 0", "theorem 0*0 loss"],
    ):
        with pytest.raises(Rejected):
            checked(circle)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([], "no theorem"),
        (["theorem 0*3 win"], "no claim above shows a winning move"),
        (["theorem 0*2 loss"], "no claim above gives the nimber"),
        (["theorem 0*0 win"], "no claim above shows a winning move"),
        (["class 1 0 0:0", "theorem 2<1> loss"], "plain position"),
        (["theorem 0*0 loss", "class 1 0"], "classes must come before"),
        (["nimber 1+1 0"], "not one land"),
        (["nimber 1@ 0"], "pendant has one"),
        (["nimber 1A 0"], "exactly twice"),
        (["nimber A1A 0"], "twice in one region"),
        (["nimber <1>2 0"], "not defined"),
        (["nimber 0*999 0"], "too large"),
        ([f"class {c + 1} 0 {c}:0" for c in range(101)], "nested too deeply"),
        (["tree 1 0 1"], "not a claim"),
        (["nimber 1 -1"], "not a claim"),
        (["end", "theorem 0*0 loss"], "after the end"),
    ],
)
def test_malformed_claims(lines, fault):
    with pytest.raises(Rejected, match=fault):
        checked(lines)
