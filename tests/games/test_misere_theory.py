"""The genus and the misère quotient."""

import json
import random
from contextlib import suppress
from functools import cache, reduce
from itertools import combinations_with_replacement

import pytest
from changed_claims import mutants
from support import answers, mex, oracle, run

from grundy import Game, Limits, Sum, catalogue, octal
from grundy.checker import Rejected, check
from grundy.core.budget import Budget
from grundy.games.model.rules import Rules
from grundy.games.solving.trees import Trees

pytestmark = pytest.mark.native

CODES = ["0.77", "0.07", "0.75", "0.123", "0.15", "0.137", "0.6", "0.3F"]


def entries(name):
    return json.loads(oracle(name).read_text())["entries"]


def game_of(entry):
    code = entry["game"].removeprefix("take-and-break ")
    if "Grundy" in code:
        return catalogue.named("grundy")
    if code == "0.3003330[3]":  # its last digit repeats
        return Game(lambda n: [n - k for k in range(1, n + 1) if k not in (2, 3, 7)])
    return catalogue.wythoff if code == "Wythoff" else octal(code)


def test_the_genera_in_the_oracle():
    lists = [e for e in entries("misere.json") if e["quantity"] in ("genus", "misere nim value")]
    assert len(lists) > 10
    for entry in lists:
        game, first = game_of(entry), int(entry["position"] == "heaps 1..6")
        for heap, wanted in enumerate(entry["value"], first):
            solution = game.solve((10, heap) if entry["game"] == "Wythoff" else heap)
            found = str(solution.genus) if entry["quantity"] == "genus" else solution.misere_nimber
            assert found == wanted, (entry["game"], heap)


def test_the_trees_in_the_oracle():
    class Star:
        """As the oracle writes a game: * before its options, or before the game itself."""

        def __getitem__(self, options):
            return position_of(options)

    trees = Game(lambda tree: tree)
    for entry in (e for e in entries("misere.json") if e["game"] == "value"):
        text = entry["position"].replace("*[", "star[").replace("]+", "]@")
        solution = trees.solve(eval(text, {"star": Star()}))
        assert str(solution.genus) == entry["value"]["genus"], entry["position"]


class Tree(frozenset):
    """Its options. `@` adds two."""

    def __matmul__(self, other):
        return Tree([*(option @ other for option in self), *(self @ option for option in other)])


def position_of(written):
    if isinstance(written, Tree):
        return written
    return Tree(map(position_of, range(written) if isinstance(written, int) else written))


def tree_written(text):
    """In CGSuite's notation: options side by side, with # for "one move before" and [] to add."""

    def options(rest, end):
        found = []
        while (sign := rest.pop(0)) != end:
            if sign == "(":
                found.append(Tree(options(rest, ")")))
            elif sign == "#":
                found.append(Tree([found.pop()]))
            elif sign == "[":
                while rest[0] == "#":
                    found.append(Tree([found.pop()]))
                    rest.pop(0)
                found.append(reduce(Tree.__matmul__, options(rest, "]"), found.pop()))
            else:
                found.append(position_of(int(sign)))
        return found

    found = options(list(text.removeprefix("*[")), "]")
    return found[0] if len(found) == 1 else Tree(found)


def test_the_canonical_forms_in_the_oracle():
    forms = [e for e in entries("misere.json") if e["quantity"] == "misere canonical form"]
    assert len(forms) == 2
    for entry in forms:
        is_cram = entry["game"] == "Cram"
        rules = catalogue.cram.moves if is_cram else catalogue.grundys_game.moves
        start = entry["position"] if is_cram else int(entry["position"])
        both = Game(lambda p, rules=rules: p if isinstance(p, Tree) else rules(p))
        reduced = Trees(Rules(both), Budget()).tree_of_part
        assert reduced(start) == reduced(tree_written(entry["value"])) != reduced(Tree())


def test_the_quotient_of_notakto():
    """A board is a heap: the set of its free cells, as a number, which a move makes smaller."""
    lines = [0o7, 0o70, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421]

    def alive(free):
        return free if all(free & line for line in lines) else 0

    notakto = Game(lambda free: [alive(free ^ 1 << at) for at in range(9) if alive(free) >> at & 1])
    (entry,) = (e for e in entries("misere.json") if e["game"].startswith("Notakto"))
    quotient = notakto.quotient(heaps=0o777)
    assert {"order": quotient.order, "P": len(quotient.lost)} == entry["value"]


def test_the_quotients_in_the_oracle():
    for entry in entries("misere_quotients.json"):
        stages = [tuple(stage.values()) for stage in entry["partial_quotients"]]
        q = game_of(entry).quotient(None if "period" in entry else stages[-1][0])
        assert [stage for stage in q.stages if stage[1] > 1] == stages
        assert (q.period, q.preperiod) == (entry.get("period"), entry.get("preperiod"))
        q.save_certificate("it.proof")
        assert check("it.proof")[0].outcome == "quotient"


def plain_misere_nimber(game):
    @cache
    def nimber(heaps, beside=()):
        """`beside` are Nim heaps."""
        left = [
            nimber(tuple(sorted((*heaps[:at], *Sum(option).parts, *heaps[at + 1 :]))), beside)
            for at, heap in enumerate(heaps)
            for option in (each.position for each in game.options(heap))
        ]
        left += [
            nimber(heaps, (*beside[:at], less, *beside[at + 1 :]))
            for at, heap in enumerate(beside)
            for less in range(heap)
        ]
        return mex(left) if left else 1

    return nimber


@pytest.mark.parametrize("code", CODES)
def test_both_agree_with_a_plain_search(code):
    game = octal(code)
    nimber, q = plain_misere_nimber(game), game.quotient(9)
    for heaps in combinations_with_replacement(range(8), 3):
        assert q.is_loss(heaps) == (nimber(heaps) == 0), heaps
    for heap in range(10):
        exponents = game.solve(heap).genus.exponents
        assert (
            list(exponents[:3]) == [nimber((heap,), (2,) * n) for n in range(3)][: len(exponents)]
        )


def test_misere_kayles_on_huge_heaps():
    game = Game(catalogue.kayles, misere=True)
    solution = game.solve(Sum(10**18, 4, 12345))
    assert solution.outcome == "win"
    assert game.solve(solution.best_move).outcome == "loss"
    solution.save_certificate("it.proof")
    assert check("it.proof")[0].outcome == "win"


def test_a_limit_leaves_a_partial_quotient():
    q = octal("0.07").quotient(limits=Limits(max_positions=100))
    assert (q.proved, q.largest_heap, q.order) == (False, 24, 24)
    assert "Larger heaps are unknown" in q.explain()
    with pytest.raises(ValueError, match="holds for heaps up to 24"):
        q.is_loss(25)


def test_whatever_genus_is_accepted_is_true():
    game = Game(catalogue.kayles.moves)
    solution, accepted = game.solve(6), 0
    assert solution.genus
    solution.save_certificate("it.proof")
    for claims in mutants("it.proof", random.Random(0), 400):
        with suppress(Rejected):
            (theorem,) = check("it.proof", rules=game)
            accepted += 1
            assert claims[-1][4] == list(game.solve(int(theorem.position)).genus.exponents)
    assert 0 < accepted < 150


def test_whatever_quotient_is_accepted_is_true():
    game = octal("0.75")
    nimber, accepted = plain_misere_nimber(game), 0
    game.quotient(6).save_certificate("it.proof")
    for claims in mutants("it.proof", random.Random(0), 400):
        with suppress(Rejected):
            check("it.proof")
            accepted += 1
            (lost,) = (claim[1] for claim in claims[1:] if claim[0] == "lost")
            elements = [claim[2] for claim in claims[1:] if claim[0] == "heap"]
            assert [e in lost for e in elements] == [
                nimber((n,)) == 0 for n in range(len(elements))
            ]
            assert claims[-1][1:] == [8, 2]
    assert 0 < accepted < 150


def test_the_commands():
    (q,) = answers("quotient", "kayles", "--certificate", "it.proof")
    assert (q["order"], q["period"], q["proved"]) == (40, 12, True)
    assert "repeat every 12" in run("check", "it.proof").stdout
    assert answers("solve", "kayles", 5, "--genus")[0]["genus"] == "4^146"
    assert "has no quotient" in run("quotient", "chomp", status=2).stderr
    assert "leave out --genus" in run("solve", "tic-tac-toe", "start", "--genus", status=2).stderr
