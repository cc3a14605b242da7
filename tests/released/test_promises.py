"""Programs written against a release keep working, and the files that it wrote keep opening.

interface.json and the folder `files` were written by commit 6c6f169.
"""

import json
import runpy
import shutil
from pathlib import Path

import pytest
from released.interface import PARTS, PINNED
from support import answers, run

from grundy import sprouts

FILES = Path(__file__).with_name("files")
RELEASED = json.loads(PINNED.read_text())


def still_takes(old, new):
    """Whether every call that fitted the old parameters fits the new, and means the same."""
    if not old:
        return True
    places = old.index("*")
    added = set(new) - set(old)
    are_optional = all("=" in each or each.startswith("*") for each in added)
    return new[:places] == old[:places] and set(old) <= set(new) and are_optional


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        (["a", "b=1", "d=2", "*", "e=3", "c=0"], True),
        (["a", "b=1", "c=0", "*"], True),
        (["a", "d=2", "b=1", "*", "c=0"], False),
        (["a", "*", "b=1", "c=0"], False),
        (["a", "b=2", "*", "c=0"], False),
        (["a", "b=1", "*", "c=0", "d"], False),
        (["a", "b=1", "*"], False),
    ],
)
def test_which_changes_of_parameters_are_breaks(new, fits):
    assert still_takes(["a", "b=1", "*", "c=0"], new) == fits


def test_every_name_is_there_and_takes_its_arguments():
    now = PARTS["names"]()
    released = RELEASED["names"].items()
    assert not [
        name for name, old in released if name not in now or not still_takes(old, now[name])
    ]


@pytest.mark.parametrize("part", ["attributes", "flags", "json_keys", "routes"])
def test_nothing_has_gone(part):
    now = PARTS[part]()
    gone = {key: set(old) - set(now.get(key, ())) for key, old in RELEASED[part].items()}
    assert not {key: names for key, names in gone.items() if names}


def test_the_paths_that_the_manual_prints():
    assert sprouts.notation.NotationError is sprouts.NotationError


@pytest.mark.parametrize(
    ("name", "rules", "theorem"),
    [
        ("sprouts", None, ["0*5", "win", 1]),
        ("misere-sprouts", None, ["0*4", "loss", None]),
        ("game", "stones", ["20", "win", 2]),
        ("game-floats", "halving", ["12", "win", 1]),
        ("game-draw", "ring", ["0", "draw", None]),
        ("game-catalogue", None, ["(4, (1, 2))", "win", 2]),
        ("heaps", None, [str(10**18), "win", 1]),
        ("geography", None, ["(0, 0)", "win", None]),
    ],
)
def test_released_certificates_are_accepted(name, rules, theorem):
    given = ["--rules", f"{FILES / 'rules.py'}:{rules}"] if rules else []
    (found,) = answers("check", FILES / f"{name}.proof", *given)
    assert [found["position"], found["outcome"], found["nimber"]] == theorem


def test_the_released_certificate_of_geography_is_about_its_graph():
    from grundy.checker import check

    board = runpy.run_path(FILES / "rules.py")["board"]
    assert check(FILES / "geography.proof", rules=board)[0].outcome == "win"


@pytest.mark.parametrize(("spots", "flags", "outcome"), [(5, [], "win"), (4, ["--misere"], "loss")])
def test_the_released_store_gives_its_facts(spots, flags, outcome):
    shutil.copytree(FILES / "store", "store")
    result = run("sprouts", "solve", spots, *flags, "--store", "store", "--json")
    found = json.loads(result.stdout)
    assert (found["outcome"], found["expansions"], result.stderr) == (outcome, 0, "")


def test_the_released_saved_game_opens_whole():
    text = (FILES / "saved-game.json").read_text()
    record = sprouts.read_record(text)
    assert str(record) == "3- 1(4)2 1(5)2[3]"
    assert record.to_json() == json.loads(text)
