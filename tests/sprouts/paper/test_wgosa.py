import random

import pytest
from support import oracle

from grundy.sprouts import Position
from grundy.sprouts.paper import wgosa
from grundy.sprouts.paper.abstraction import Abstraction
from grundy.sprouts.paper.record import drawing_of
from grundy.sprouts.paper.sheet import Line, Sheet


def position_of(text):
    return Abstraction(wgosa.read(text)[0]).position


def test_real_records_replay():
    records = [
        line for line in oracle("wgosa_games.txt").read_text().splitlines() if line[:1].isdigit()
    ]
    assert len(records) == 14
    for record in records:
        sheet, misere, *_ = wgosa.read(record)
        assert (len(sheet.ends), misere) == (record.count("("), "-" in record[:3])
        assert drawing_of(sheet).sheet == sheet
        assert position_of(wgosa.write(sheet, misere)) == Abstraction(sheet).position


@pytest.mark.parametrize(
    ("record", "position"),
    [
        ("5+ 1(6)1[2,3]", "0*2.AB|0*2.AB"),
        ("5+ 1(6)1[2] 1(7@2)6", "0*3+0.2"),
        ("5+ 1(6)1[2] 1(7@3)6", "0+0*3.2"),
        ("5+ 1(6)1 1(7)6", "0*4"),
    ],
)
def test_what_a_move_means(record, position):
    assert position_of(record) == Position(position)


@pytest.mark.parametrize("seed", [*range(60), 729, 940, 957])
def test_what_is_written_is_read_back(seed):
    rng = random.Random(seed)
    sheet = Sheet.fresh(rng.randint(2, 16))
    while not sheet.is_over:
        line = Line(*rng.choice([p for region in sheet.regions for p in sheet.pairs_in(region)]))
        right = [walk for walk in sheet.others(line) if sheet.cuts(line) and rng.random() < 0.5]
        sheet = sheet.play(line._replace(right=frozenset(right)))
    again, *_ = wgosa.read(wgosa.write(sheet, False))
    for (ours, _), (theirs, _) in zip(sheet.history(), again.history(), strict=True):
        assert Abstraction(ours).position == Abstraction(theirs).position


def test_records_as_people_save_them():
    messy = "\ufeff# a game\r\n8 +\r\n1(9)2,  1 (10) 1 [3, 4]\r\n\r\n3(11)10 ii\r\n"
    assert wgosa.read(messy) == wgosa.read("8+ 1(9)2 1(10)1[3-4] 3(11)10 II")


@pytest.mark.parametrize(
    ("record", "cause"),
    [
        ("1(4)2", "starts with its spots"),
        ("99+", "starts with its spots"),
        ("3+ 1(4)2 1-2", "move 2, 1-2: it is not a move"),
        ("3+ 1(5)2", "move 1, .*should be 4"),
        ("3+ 1(4)9", "move 1, .*no spot 9"),
        ("3+ 1(4)1 1(5)1", "move 2, .*too few lives"),
        ("3+ 1(4)1[2] 2(5)3", "move 2, .*illegal"),
        ("5+ 1(6)1[2,3] 2(7)2 4(8)5 1(9)6", "move 4, .*ambiguous"),
    ],
)
def test_a_bad_record_is_reported_by_its_move(record, cause):
    with pytest.raises(wgosa.RecordError, match=cause):
        wgosa.read(record)
