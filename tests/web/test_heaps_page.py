"""The heap games, in real Chromium."""

import pytest
from browsing import focused, heap_game
from playwright.sync_api import expect


def test_a_heap_game(page):
    page.click("#show-heaps")
    stones = page.locator(".stone")
    expect(stones).to_have_count(12)
    for index in (0, 3):
        stones.nth(index).click()
    page.click("#take")
    expect(page.locator("#heap-message")).to_contain_text("do not allow")
    for index in (3, 1):
        stones.nth(index).click()
    page.click("#take")
    expect(page.locator("#heap-log li").first).to_have_text("3 4 5 → 1 4 5")
    page.select_option("#heap-game", "kayles")
    expect(stones).to_have_count(17)
    stones.nth(4).click()
    page.click("#take")
    expect(page.locator("#heap-log li").first).to_have_text("10 7 → 4 5 7")
    for played in range(2, 20, 2):
        expect(page.locator("#heap-log li")).to_have_count(played)
        if page.is_disabled("#take"):
            break
        page.select_option("#heap-moves", "0")
    expect(page.locator("#heap-status")).to_have_text("The solver wins")


@pytest.mark.parametrize(
    ("name", "detail", "marked", "cause"),
    [
        ("subtraction", "1,3,4", [0, 5, 6], "one heap only"),  # it leaves 4 2, as taking 3 would
        ("kayles", None, [0, 5], "one heap only"),
        ("kayles", None, [0, 4], "side by side"),
        ("octal", "0.333", [0, 5, 6], "one heap only"),
    ],
)
def test_marks_that_only_leave_a_legal_position_are_refused(page, name, detail, marked, cause):
    heap_game(page, name, "5 4", detail)
    for index in marked:
        page.locator(".stone").nth(index).click()
    page.click("#take")
    expect(page.locator("#heap-message")).to_contain_text(cause)
    expect(page.locator("#heap-log li")).to_have_count(0)


def test_the_heap_panel_is_in_force_without_a_new_game(page):
    heap_game(page, "nim", "1")
    page.check("#heap-misere")
    page.wait_for_function("() => JSON.parse(sessionStorage.heaps).misere")
    page.select_option("#heap-moves", "0")
    expect(page.locator("#heap-status")).to_have_text("The solver wins")
    expect(page.locator("#heap-pending")).to_be_hidden()
    page.fill("#heap-sizes", "2 2")
    expect(page.locator("#heap-pending")).to_be_visible()


def test_each_heap_has_a_frame_and_its_size_on_a_phone(open_page):
    page = open_page(viewport={"width": 320, "height": 568})
    heap_game(page, "wythoff", "9 14")
    expect(page.locator(".heap .size")).to_have_text(["9", "14"])
    expect(page.locator(".heap").first).to_have_css("border-top-style", "solid")
    assert [heap.locator(".stone").count() for heap in page.locator(".heap").all()] == [9, 14]


def test_an_emptied_heap_is_not_written(page):
    heap_game(page, "nim", "1 2 4")
    page.select_option("#heap-moves", label="2 4")
    expect(page.locator("#heap-log li")).to_have_text(["1 2 4 → 2 4", "2 4 → 2 2"])


def test_the_list_follows_the_latest_move_and_ends_in_words(page):
    heap_game(page, "subtraction", "16", "1")
    for played in range(2, 17, 2):
        page.select_option("#heap-moves", "0")
        expect(page.locator("#heap-log li")).to_have_count(played)
    last = page.locator("#heap-log li").last
    expect(last).to_have_text("1 → nothing")
    expect(last).to_be_in_viewport(ratio=0.9)
    expect(page.locator("#heap-log li").first).not_to_be_in_viewport()
    expect(page.locator("#heap-message")).to_contain_text("No move is left.")


@pytest.mark.parametrize(("name", "detail"), [("grundy", None), ("octal", "4.0")])
def test_a_game_that_only_splits_takes_nothing(page, name, detail):
    heap_game(page, name, "7", detail)
    assert "take" not in page.inner_text("#heaps").lower()
    page.locator(".stone").last.click()
    page.click("#take")
    expect(page.locator("#heap-log li").first).to_have_text("7 → 6 1")


def test_arrow_keys_neither_play_nor_discard(page):
    heap_game(page, "nim", "3 4 5")
    log = page.locator("#heap-log li")
    for _ in range(2):
        page.press("#heap-moves", "ArrowDown")
    page.wait_for_timeout(300)
    expect(log).to_have_count(0)
    page.keyboard.press("Enter")
    expect(log).to_have_count(2)
    expect(focused(page)).to_have_id("heap-moves")
    page.press("#heap-game", "ArrowDown")
    expect(page.locator("#heap-pending")).to_be_visible()
    page.keyboard.press("Tab")
    page.wait_for_timeout(300)
    expect(log).to_have_count(2)
    page.press("#heap-game", "ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".stone")).to_have_count(17)
