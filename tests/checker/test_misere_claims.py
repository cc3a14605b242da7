import re
from functools import partial

import pytest
from support import ROOT, check_claims, claims_of, flip, with_each_changed

from grundy.checker import Rejected
from grundy.sprouts import solve

pytestmark = pytest.mark.native
checked = partial(check_claims, "misere-sprouts", version=2)


@pytest.fixture(scope="module")
def claims(tmp_path_factory):
    path = tmp_path_factory.mktemp("proof") / "proof"
    solve(4, misere=True).save_certificate(path)
    lines = claims_of(path)
    kinds = {line.split()[0] for line in lines}
    assert kinds == {"class", "pendant", "tree", "nimber", "reply", "theorem"}
    return lines


def test_a_true_proof(claims):
    assert checked(claims) == [("0*4", "loss", None, "misère Sprouts")]


@pytest.mark.parametrize(
    ("kind", "index"),
    [("nimber", 2), ("reply", 2), ("tree", 2), ("tree", 3), ("pendant", 2), ("pendant", 3)],
)
def test_a_changed_number_fails_at_its_line(claims, kind, index):
    changes = list(with_each_changed(claims, kind, flip(index)))
    for line, changed in changes[:: 1 + len(changes) // 12]:
        with pytest.raises(Rejected, match=f"^line {line},"):
            checked(changed)


def test_a_tree_is_not_taken_for_one_that_looks_like_it():
    """Each has the class of an earlier one, and its regions, but for their letters and spots."""
    claims = claims_of(ROOT / "tests/released/files/misere-sprouts.proof")  # it has many such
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
            checked(claims[:at] + claims[at + 1 :], version=1)  # the two checkers must agree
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
        checked(["class 1 0 0:0 0:1", "class 2 0 1:0", "tree <2> 0 0"])


def test_a_pendant_splits_off_nothing_but_heaps_of_0_and_1():
    """Cut off, this one is a heap of 2. It must not pass for one that leaves nothing."""
    classes = ["class 1 0 0:0 0:1", "class 2 0 -:0"]
    with pytest.raises(Rejected, match=r"^line 5,.*not a heap of 0 or 1"):
        checked([*classes, "tree <1> 1 0", "pendant @<1> 2 0"])


def test_the_rest_of_a_pendant_counts():
    assert checked(["class 1 0 -:0", "pendant @2 1 0", "theorem 0*0 win"])
    with pytest.raises(Rejected, match=r"^line 3,.*when its port is used"):
        checked(["class 1 1 -:0", "pendant @2 1 0"])


def test_a_tree_is_no_pendant_and_a_pendant_no_tree():
    with pytest.raises(Rejected, match=r"^line 3,"):
        checked(["class 1 0 0:0", "pendant @2 1 0"])
    with pytest.raises(Rejected, match=r"^line 3,"):
        checked(["class 1 0 -:0", "tree 22 1 0"])


def test_two_pendants_on_one_port_stay_as_they_are():
    """In normal play they would become a heap. `A2|A2` lasts one move, and so is lost."""
    pendant = ["class 1 0 -:0", "pendant @2 1 0"]
    with pytest.raises(Rejected, match=r"^line 4,.*no claim above gives the nimber"):
        checked([*pendant, "theorem A2|A2 loss"])
    assert checked([*pendant, "tree A2|A2 0 1", "theorem A2|A2 loss"])


@pytest.mark.long
def test_any_change_to_a_class_of_pendants_is_rejected(claims):
    changed = 0
    for at, line in enumerate(claims):
        words = line.split()
        if words[0] != "class" or not words[3].startswith("-"):
            continue
        others = [[*words[:i], *words[i + 1 :]] for i in range(3, len(words))]
        others += [[*words, "-:1"], [*words, "0:1"], flip(2)(words)]
        for other in others:
            if set(other[3:]) != set(words[3:]) or other[2] != words[2]:
                changed += 1
                with pytest.raises(Rejected, match=r"^line \d+, '(class|pendant|tree)"):
                    checked([*claims[:at], " ".join(other), *claims[at + 1 :]])
    assert changed > 10


@pytest.mark.parametrize("line", ["class 1 0 0:0", "class 1 -:0", "pendant @2 0 0"])
def test_version_1_has_no_pendants(line):
    with pytest.raises(Rejected, match="not a claim"):
        check_claims("misere-sprouts", [line], version=1)


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        (["theorem 0*0 loss"], "nimber 1, not 0"),
        (["theorem 1 win"], "no claim above shows a winning move"),
        (["theorem 0*0 nimber 2"], "nimber 1, not 2"),
        (["class 1 0"], "not a claim"),
        (["class 1 0:0"], "not a claim"),
        (["class 1 0 0:2"], "not a claim"),
        (["class 1 2 -:0"], "not a claim"),
        (["class 1 0 1:0"], "earlier ones"),
        (["tree 1 0 3"], "not a claim"),
        (["tree 1 1 0"], "not defined"),
        (["pendant 1@ 0 2"], "not a claim"),
        (["pendant @ 0 0"], "dead region"),
        (["tree 1@ 0 0"], "pendant has one"),
        (["nimber 2 0"], "dead region"),
    ],
)
def test_false_and_malformed_claims(lines, fault):
    with pytest.raises(Rejected, match=fault):
        checked(lines)
