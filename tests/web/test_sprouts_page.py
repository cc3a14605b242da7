"""Sprouts on the page, in real Chromium."""

import cmath
import json
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from browsing import (
    at_random,
    drag,
    draw,
    focused,
    held,
    new_game,
    on_screen,
    play_out,
    record_of,
    replay,
    wait_for_a_person,
)
from playwright.sync_api import expect
from support import ROOT

from grundy.sprouts.paper import Opponent, Record


def test_a_person_who_plays_perfectly_wins(open_page):
    page, opponent = open_page(reduced_motion="no-preference"), Opponent()
    play_out(page, lambda record: opponent.choose(record).line)
    expect(page.locator("#status")).to_have_text("Player 1 wins")
    expect(page.locator("#advice")).to_contain_text("never had a winning move")


def test_the_computer_wins_and_shows_the_losing_move(page):
    new_game(page, 5, "human", "perfect")
    page.check("#analyse")
    expect(page.locator("#advice")).to_contain_text("proved Player 1 wins with best play.")
    expect(page.locator("#advice li")).to_have_text("Spots 1, 2, 3, 4, 5: nimber 1")
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("proved to be safe")
    page.uncheck("#analyse")
    play_out(page, at_random(1))
    expect(page.locator("#status")).to_have_text("Player 2 wins")
    expect(page.locator("#advice")).to_contain_text("threw the game away")
    expect(page.locator(".blunder")).to_have_count(1)


def test_three_players(page):
    new_game(page, 3, "human", "easy", "human")
    page.check("#analyse")
    expect(page.locator("#advice .proved")).to_have_count(3)
    record = play_out(page, at_random(2))
    expect(page.locator("#status")).to_have_text(f"Player {record.played % 3 + 1} loses")


def loop(at, radius):
    return [at + radius - cmath.rect(radius, math.tau * k / 20) for k in range(21)]


def test_each_kind_of_refused_stroke(page):
    def load(spots, ends=(), arcs=()):
        game = record_of(page).to_json() | {"spots": spots, "ends": ends, "arcs": arcs}
        game |= {"played": len(ends), "players": ["human", "human"]}
        Path("game.json").write_text(json.dumps(game))
        page.set_input_files("#file", "game.json")
        expect(page.locator(".spot")).to_have_count(len(spots))

    load(
        [[0, 0], [200, 0], [400, 0], [200, 200], [200, 100], [280, 200]],
        [[2, 4], [4, 4]],
        [[[200, 50]], [[200, 150]], [[240, 170]], [[240, 230]]],
    )
    for points, reason in [
        ([0, 60, 100], "must end on a spot"),
        ([0, 100, 300, 400], "runs through spot 2"),
        ([0, 100 + 50j, 300 + 50j, 400], "crosses another line"),
        ([0, 150 - 90j, 150 - 40j, 50 - 90j, 300 - 100j, 400], "crosses itself"),
        ([0, 100 + 200j, 200 + 200j], "Spot 4 is full"),
        (loop(200 + 100j, -35), "needs two lives"),
        ([0, 18, 0], "too short"),
    ]:
        drag(page, points)
        expect(page.locator("#message")).to_contain_text(reason)
        expect(page.locator("#moves li")).to_have_count(2)


def test_undo_redo_reload_save_and_load(page):
    new_game(page, 4, "human", "hard")
    choose = at_random(3)
    for _ in range(2):
        draw(page, choose(record_of(page)))
    page.click("#undo")
    expect(page.locator(".undone")).to_have_count(2)
    undone = record_of(page)
    page.reload()
    expect(page.locator(".spot")).to_have_count(6)
    assert record_of(page) == undone
    for button, name in (("#save", "game.json"), ("#export", "game.svg")):
        with page.expect_download() as download:
            page.click(button)
        download.value.save_as(name)
    assert "6" in [element.text for element in ElementTree.parse("game.svg").iter()]
    new_game(page, 2, "human", "human")
    page.set_input_files("#file", "game.json")
    expect(page.locator("#seat1")).to_have_value("hard")
    assert record_of(page) == undone
    page.click("#redo")
    expect(page.locator(".spot")).to_have_count(8)


def test_a_record_is_replayed_or_refused(page):
    page.click("#notation summary")
    page.fill("#record", "8+ 1(9)2 1(10)1[3,4]")
    page.click("#replay")
    expect(page.locator("#moves li")).to_have_text(["1(9)2", "1(10)1[3,4]"])
    page.fill("#record", "8+ 1(9)2 <b>x</b>")
    page.click("#replay")
    expect(page.locator("#message")).to_contain_text("move 2, <b>x</b>")
    expect(page.locator(".spot")).to_have_count(10)


def test_by_keyboard(page):
    new_game(page, 5, "human", "human")
    for _ in range(2):
        page.press("[data-spot='2']", "Enter")
    expect(page.locator("#curve")).to_have_text("Curve 1 of 3")
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#curve")).to_have_text("Curve 3 of 3")
    page.keyboard.press("Enter")
    expect(page.locator("#position")).to_contain_text("0*2.AB|0*2.")
    page.keyboard.press("Control+z")
    expect(page.locator(".spot")).to_have_count(5)
    width = page.evaluate("board.viewBox.baseVal.width")
    page.keyboard.press("+")
    assert page.evaluate("board.viewBox.baseVal.width") < width


def test_by_touch_on_a_phone_in_spanish(open_page):
    page = open_page(viewport={"width": 360, "height": 700}, has_touch=True, locale="es-ES")
    expect(page.locator("#status")).to_have_text("Juega el jugador 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    a, b, _ = record_of(page).drawing.spots
    touch = page.context.new_cdp_session(page)
    for kind, (x, y) in zip(
        ["Start", "Move", "Move"], on_screen(page, [a, (a + b) / 2, b]), strict=True
    ):
        touch.send(
            "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": [{"x": x, "y": y}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#moves li")).to_have_count(2)
    page.select_option("#language", "en")
    expect(page.locator("#undo")).to_have_text("Undo")
    new_game(page, 5, "human", "human")
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.9)


def test_the_panel_is_in_force_without_a_new_game(page):
    page.check("#misere")
    page.fill("#count", "2")
    page.fill("#seats", "3")
    page.select_option("#seat1", "human")
    page.wait_for_function(
        "() => JSON.parse(sessionStorage.sprouts).players.join() === 'human,human,human'"
    )
    wait_for_a_person(page)
    expect(page.locator("#pending")).to_be_hidden()
    record = play_out(page, at_random(1))
    assert (record.misere, record.sheet.spots) == (True, 2)
    expect(page.locator("#status")).to_have_text(f"Player {(record.played - 1) % 3 + 1} loses")
    page.uncheck("#misere")
    expect(page.locator("#pending")).to_be_visible()
    assert record_of(page).misere


def test_other_spots_in_mid_game_are_marked_as_not_in_force(page):
    new_game(page, 3, "human", "human")
    draw(page, at_random(0)(record_of(page)))
    page.fill("#count", "5")
    expect(page.locator("#pending")).to_be_visible()
    page.check("#misere")
    page.wait_for_function("() => JSON.parse(sessionStorage.sprouts).misere")
    assert (record_of(page).sheet.spots, record_of(page).played) == (3, 1)


def test_the_hint_in_a_crowded_drawing_can_be_traced(page):
    saved = ROOT.parent / "shared" / "through-spot.json"
    if not saved.exists():
        pytest.skip(f"no saved game at {saved}")
    page.set_input_files("#file", saved)
    expect(page.locator("#moves li")).to_have_count(13)
    wait_for_a_person(page)
    page.click("#hint")
    expect(page.locator("#preview")).to_have_attribute("d", re.compile("Q"))
    along = page.evaluate(
        """Array.from({ length: 301 }, (_, i) => (preview.getTotalLength() * i) / 300)
            .map((length) => preview.getPointAtLength(length))
            .map(({ x, y }) => [x, y])"""
    )
    drag(page, [complex(*point) for point in along])
    expect(page.locator("#moves li")).to_have_count(14)


def test_how_to_play_is_in_view_and_follows_the_mode(open_page):
    page = open_page(viewport={"width": 1366, "height": 657}, reduced_motion="no-preference")
    expect(page.locator("#how")).to_be_in_viewport(ratio=1)
    expect(page.locator("#how")).to_contain_text("Each line adds a new spot")
    assert page.evaluate("example.getAnimations({ subtree: true }).length") == 2
    expect(page.locator("#how")).to_contain_text("Whoever cannot move loses.")
    page.check("#misere")
    expect(page.locator("#how")).to_contain_text("Whoever makes the last move loses.")
    assert "cannot move" not in page.inner_text("#sprouts")


@pytest.mark.parametrize(
    ("record", "result", "why"),
    [
        ("1+ 1(2)1 1(3)2", "Player 2 wins", "player 1 cannot move"),
        ("1- 1(2)1 1(3)2", "Player 1 wins", "Player 2 drew the last"),
    ],
)
def test_the_result_says_why_the_game_is_over(page, record, result, why):
    replay(page, record)
    expect(page.locator("#status")).to_have_text(result)
    expect(page.locator("#message .caption")).to_contain_text(why)


def test_the_nimber_and_the_notation_are_explained(page):
    page.check("#analyse")
    expect(page.locator("#advice")).to_contain_text("size of the Nim heap")
    expect(page.get_by_text("1(4)2 joins spots 1 and 2")).to_be_visible()
    page.click("#notation summary")
    expect(page.get_by_text("A digit counts a spot's line ends")).to_be_visible()


def test_a_click_on_a_move_goes_to_it_and_marks_its_line(page):
    replay(page, "4+ 1(5)2 3(6)4 1(7)3")
    page.locator("#moves button").nth(1).click()
    expect(page.locator(".spot")).to_have_count(6)
    assert page.get_attribute("#glow", "d") == page.locator("#lines path").last.get_attribute("d")
    page.keyboard.press("ArrowDown")
    expect(focused(page)).to_have_text("1(7)3")
    assert record_of(page).played == 2
    page.keyboard.press("Enter")
    expect(page.locator(".spot")).to_have_count(7)
    expect(focused(page)).to_have_text("1(7)3")


def test_the_losing_move_stays_marked_and_in_view(open_page):
    page = open_page(viewport={"width": 1366, "height": 657})
    new_game(page, 5, "human", "perfect")
    play_out(page, at_random(1))
    blunder = page.locator(".blunder")
    expect(blunder).to_be_in_viewport(ratio=0.9)
    move = blunder.inner_text()
    for act in (lambda: page.click("#undo"), page.reload):
        act()
        expect(page.locator(".undone").first).to_be_attached()
        expect(blunder).to_have_text(move)
        expect(blunder).to_be_in_viewport(ratio=0.9)


def test_a_drag_during_the_computers_turn_does_not_move_the_drawing(open_page):
    page = open_page(reduced_motion="no-preference")
    waiting = held(page, "computer")
    page.select_option("#seat0", "easy")
    page.select_option("#seat1", "human")
    expect(page.locator("#board")).to_have_attribute("aria-busy", "true")
    page.wait_for_timeout(900)
    before, spot = page.get_attribute("#board", "viewBox"), record_of(page).drawing.spots[0]
    drag(page, [spot, spot + 100, spot + 300])
    assert page.get_attribute("#board", "viewBox") == before
    for request in waiting:
        request.continue_()
    page.wait_for_selector(".growing", state="attached")
    drag(page, [280 + 280j, 100, -280 - 280j])
    wait_for_a_person(page)
    after = page.get_attribute("#board", "viewBox")
    page.click("#fit")
    assert page.get_attribute("#board", "viewBox") == after


def test_a_computer_that_moves_first_moves_at_once(page):
    page.select_option("#seat1", "human")
    page.select_option("#seat0", "perfect")
    expect(page.locator(".spot")).to_have_count(4)
    page.fill("#count", "5")
    expect(page.locator(".spot")).to_have_count(6)
    expect(page.locator("#status")).to_have_text("Player 2 to move")
    expect(page.locator("#pause")).to_be_hidden()
    expect(page.locator("#undo")).to_be_disabled()


def test_an_arrow_in_the_list_of_players_plays_no_move(page):
    page.press("#seat0", "ArrowDown")
    page.wait_for_timeout(900)
    expect(page.locator("#moves li")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#moves li").first).to_be_attached()


def test_a_slow_hint_shows_that_it_is_working(page):
    page.clock.install()
    waiting = held(page, "hint")
    page.click("#hint")
    page.clock.run_for(20_000)
    expect(page.locator("#message .working")).to_have_text("Working it out…")
    waiting[0].continue_()
    expect(page.locator("#message")).to_contain_text("proved to be safe")


def test_a_spot_is_picked_from_22_pixels_away_and_dropped_by_a_click_on_the_paper(open_page):
    page = open_page(viewport={"width": 320, "height": 568})
    [(x, y)] = on_screen(page, record_of(page).drawing.spots[:1])
    page.mouse.click(x + 22, y)
    expect(page.locator(".chosen")).to_have_count(1)
    page.mouse.click(x + 90, y)
    expect(page.locator(".chosen")).to_have_count(0)


def test_the_focus_stays_on_the_drawing(page):
    for key in ("Escape", "Enter"):
        page.press("[data-spot='1']", "Enter")
        page.press("[data-spot='2']", "Enter")
        expect(focused(page)).to_have_id("choose")
        page.keyboard.press(key)
        expect(focused(page)).to_have_attribute("data-spot", "1")
    expect(page.locator(".spot")).to_have_count(5)
    wait_for_a_person(page)
    expect(focused(page)).to_have_attribute("data-spot", "1")


def test_the_record_is_copied_and_downloaded(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    replay(page, "3+ 1(4)2 1(5)3")
    expect(page.locator(".spot")).to_have_count(5)
    page.click("#copy")
    assert page.evaluate("navigator.clipboard.readText()") == "3+ 1(4)2 1(5)3"
    with page.expect_download() as download:
        page.click("#download")
    assert Path(download.value.path()).read_text() == "3+ 1(4)2 1(5)3\n"


def test_loading_keeps_the_seats_or_says_that_it_changed_them(page):
    replay(page, "5+ 1(6)2 3(7)4")
    expect(page.locator(".spot")).to_have_count(7)
    expect(page.locator("#seat1")).to_have_value("perfect")
    replay(page, json.dumps(Record.start(2, players=["human", "easy"]).to_json()))
    expect(page.locator("#message")).to_contain_text("saved game: Human; Computer: easy.")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1+ 1(2)1 1(3)2 I", "names player 1 as the winner, but by its moves player 2 wins"),
        ("1- 1(2)1 1(3)2 II", "names player 2 as the winner, but by its moves player 1 wins"),
        ("3+ 1(4)2 II", "names player 2 as the winner, but moves are left"),
        (" \r\n", "it is empty"),
        ("Dear diary,", "not a game of Sprouts"),
        ('{"name": "other"}', "not a"),
    ],
)
def test_what_is_wrong_with_a_file_is_said(page, text, said):
    Path("game.txt").write_text(text)
    page.set_input_files("#file", "game.txt")
    expect(page.locator("#message")).to_contain_text(said)


def test_listed_spots_are_drawn_inside_their_loop(page):
    replay(page, "5+ 1(6)1[2,3]")
    expect(page.locator(".spot")).to_have_count(6)
    inside = page.evaluate(
        """JSON.parse(sessionStorage.sprouts).spots.slice(1, 5)
            .map(([x, y]) => lines.firstChild.isPointInFill(new DOMPoint(x, y)))"""
    )
    assert inside == [True, True, False, False]
