import cmath
import json
import math
import random
from itertools import combinations_with_replacement

import pytest
import shapely
from hypothesis import given, settings
from support import positions, respelt

from grundy import sprouts, views
from grundy.sprouts import Position
from grundy.sprouts.paper.abstraction import Abstraction, curves_between, random_line
from grundy.sprouts.paper.drawing import ROOM, Drawing
from grundy.sprouts.paper.embedding import embedded
from grundy.sprouts.paper.record import Record
from grundy.sprouts.paper.routes import drawing_of, routed
from grundy.sprouts.paper.strokes import Refused, with_stroke
from grundy.sprouts.position import rules
from grundy.sprouts.position.position import reached


@pytest.mark.native
@pytest.mark.parametrize(
    ("seed", "spots"),
    [*enumerate([1, 2, 2, 3, 4, 5, 6, 8, 12, 17]), pytest.param(10, 22, marks=pytest.mark.long)],
)
def test_every_move_of_a_random_game_is_drawn(seed, spots):
    rng, drawing = random.Random(seed), Drawing.fresh(spots)
    while not drawing.sheet.is_over:
        before, line = drawing.sheet, random_line(drawing, rng)
        drawing = routed(drawing, line).relaxed()
        assert drawing.lines.is_simple
        assert drawing.sheet == before.play(line)
        assert drawing.sheet.undone()[0] == before
    assert 2 * spots <= len(drawing.ends) < 3 * spots
    assert shapely.minimum_clearance(drawing.lines) > ROOM / 10
    assert drawing_of(drawing.sheet).sheet == drawing.sheet


@pytest.mark.parametrize("seed", range(4))
def test_the_curves_between_spots_are_all_the_moves(seed):
    rng, drawing = random.Random(seed), Drawing.fresh(4)
    while not (sheet := drawing.sheet).is_over:
        reached = set()
        for a, b in combinations_with_replacement(sheet.lives, 2):
            lines = curves_between(sheet, a, b, float)
            after = {Abstraction(routed(drawing, line).sheet).position for line in lines}
            assert len(after) == len(lines)
            reached |= after
        assert reached == set(Abstraction(sheet).position.moves())
        drawing = routed(drawing, random_line(drawing, rng)).relaxed()
    assert not Abstraction(drawing.sheet).position.moves()


@settings(max_examples=60)
@given(positions(spots=7, lives=14))
def test_a_position_is_drawn_as_itself(position):
    for land in Position(respelt(position, random.Random(1))).lands:
        sheet, lives = embedded(land.regions)
        drawing = drawing_of(sheet)
        assert drawing.is_plane()
        seen = drawing.sheet
        vars(seen)["lives"] = dict.fromkeys(seen.lives, 0) | lives
        assert Abstraction(seen).position == reached(rules.simplified(land.regions))
    assert views.svg(position).startswith("<svg")


ROW = Drawing((0, 200, 400, 200 + 200j))


def loop(at, radius):
    return tuple(at + radius - cmath.rect(radius, math.tau * k / 40) for k in range(41))


def test_a_stroke_is_read_from_its_geometry():
    assert Abstraction(with_stroke(ROW, loop(0, 150)).sheet).position == Position("0.AB|0*2.AB")
    assert Abstraction(with_stroke(ROW, (3 + 4j, 195)).sheet).position == Position("0*2.1a1a")
    shaky = (2j, -3 + 1j, 4 - 2j, -2 - 2j, 60j, 200 + 60j, 203 - 3j, 198 + 2j)
    assert with_stroke(ROW, shaky).ends == ((1, 2),)


@pytest.mark.parametrize(
    ("before", "points", "code"),
    [
        ([], (100, 200), "no_start"),
        ([], (0, 100), "no_end"),
        ([], (0, 8, 0), "short"),
        ([], (0, 100, 300, 400), "through"),
        ([], (0, 150 + 90j, 150 + 40j, 50 + 90j, 100 + 190j, 200 + 200j), "itself"),
        ([], (0, 50_000j, 200), "long"),
        ([(200, 200 + 200j)], (0, 100 + 50j, 300 + 50j, 400), "crosses"),
        ([loop(0, -60)], loop(0, 40), "one_life"),
        ([loop(0, -60), (0, 200)], (400, 200 - 90j, 0), "full"),
    ],
)
def test_a_bad_stroke_is_refused(before, points, code):
    drawing = ROW
    for stroke in before:
        drawing = with_stroke(drawing, stroke)
    with pytest.raises(Refused) as refusal:
        with_stroke(drawing, points)
    assert refusal.value.code == code


def test_a_saved_game_keeps_its_undone_moves():
    whole = sprouts.read_record("4- 1(5)2 1(6)2[3] 3(7)3").whole
    saved = Record(whole, 2, True, ("human", "easy", "perfect"))
    loaded = sprouts.read_record("\ufeff" + json.dumps(saved.to_json(), indent=1))
    assert (loaded.to_json(), loaded.whole.sheet) == (saved.to_json(), whole.sheet)


def test_version_1_of_a_saved_game_opens():
    text = """{"format": "grundy-sprouts-game", "version": 1, "misere": false, "played": 1,
        "players": ["human", "perfect"], "spots": [[0, 0], [200, 0], [100, 0]], "ends": [[1, 2]],
        "arcs": [[[50, 0]], [[150, 0]]]}"""
    assert str(sprouts.read_record(text)) == "2+ 1(3)2"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 2}, "version 1"),
        ({"format": "other"}, "not a saved game"),
        ({"played": 2}, "more lines"),
        ({"players": ["human"]}, "2 to 6"),
        ({"ends": [[1, 4]]}, "does not join"),
        ({"arcs": [[[150, 9]], [[50, 9]]]}, "no legal game"),
        ({"arcs": [[[50, 0]]]}, "no legal game"),
        ({"spots": [[0, 0], [200, 0], [25, 0], [100, 0]]}, "no legal game"),
        ({"spots": [[0, 0], [math.nan, 0], [100, 0]]}, "pairs of numbers"),
    ],
)
def test_a_false_saved_game(change, cause):
    drawing = Drawing((0j, 200 + 0j, 100 + 0j), ((1, 2),), ((50 + 0j,), (150 + 0j,)))
    with pytest.raises(ValueError, match=cause):
        Record.from_json(Record(drawing, 1).to_json() | change)
