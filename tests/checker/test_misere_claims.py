import re
from functools import partial

import pytest
from support import check_claims, claims_of, flip, with_each_changed

from grundy.checker import Rejected
from grundy.sprouts import solve

pytestmark = pytest.mark.native
checked = partial(check_claims, "misere-sprouts")


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    path = tmp_path_factory.mktemp("proof") / "proof"
    solve(4, misere=True).save_certificate(path)
    lines = claims_of(path)
    assert {line.split()[0] for line in lines} == {"class", "tree", "nimber", "reply", "theorem"}
    return lines


def test_a_true_proof(claims):
    assert checked(claims) == [("0*4", "loss", None, "misère Sprouts")]


@pytest.mark.parametrize(("kind", "index"), [("nimber", 2), ("reply", 2), ("tree", 2), ("tree", 3)])
def test_a_changed_number_fails_at_its_line(claims, kind, index):
    changes = list(with_each_changed(claims, kind, flip(index)))
    for line, changed in changes[:: 1 + len(changes) // 12]:
        with pytest.raises(Rejected, match=f"^line {line},"):
            checked(changed)


def test_a_tree_is_not_taken_for_one_that_looks_like_it(claims):
    """Each has the class of an earlier one, and its regions, but for their letters and spots."""
    looks, alike = set(), []
    for at, line in enumerate(claims):
        look = re.sub(r"0\*\d+", "0", re.sub("[A-Z]", "X", line))
        if line.startswith("tree") and look in looks:
            alike.append(at)
        looks.add(look)
    assert any("0*" in claims[at] for at in alike)
    missed = 0
    for at in alike:
        try:
            checked(claims[:at] + claims[at + 1 :])  # the two checkers must agree
        except Rejected:
            missed += 1
    assert missed >= 5  # not all: a land may be claimed in two spellings


def test_a_proof_for_one_play_is_none_for_the_other(claims):
    with pytest.raises(Rejected):
        check_claims("sprouts", claims)
    normal = ["reply 1 0 split 1 1 1 0", "nimber 1 1", "theorem 1 win"]
    assert check_claims("sprouts", normal)
    with pytest.raises(Rejected, match=r"^line 2,"):
        checked(normal)


def test_a_lost_game_is_not_the_empty_one_though_every_move_reverses():
    """The only move of class 2 is to a heap of 2, which has a move to the empty game."""
    with pytest.raises(Rejected, match=r"^line 4,.*it is lost"):
        checked(["class 1 0:0 0:1", "class 2 1:0", "tree <2> 0 0"])


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["theorem 0*0 loss"], "nimber 1, not 0"),
        (["theorem 1 win"], "no claim above shows a winning move"),
        (["theorem 0*0 nimber 2"], "nimber 1, not 2"),
        (["class 1"], "not a claim"),
        (["class 1 0:2"], "not a claim"),
        (["class 1 -:0"], "not a claim"),
        (["class 1 1:0"], "earlier ones"),
        (["tree 1 0 3"], "not a claim"),
        (["tree 1 1 0"], "not defined"),
        (["pendant 1@ 0 0"], "not a claim"),
        (["nimber 2 0"], "dead region"),
    ],
)
def test_false_and_malformed_claims(lines, fault):
    with pytest.raises(Rejected, match=fault):
        checked(lines)
