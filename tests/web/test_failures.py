"""What the page does when a request fails."""

import pytest
from browsing import Tab, at_random, draw, heap_game, new_game, record_of
from playwright.sync_api import expect


def fail_once(page, route, status):
    def fail(request):
        return request.fulfill(status=status, body="trouble") if status else request.abort()

    page.route(f"**/api/{route}", fail, times=1)


def try_again(page):
    page.get_by_role("button", name="Try again").click()


@pytest.mark.parametrize("status", [None, 400, 503])
def test_a_failed_request_at_load_loses_no_game(page, status):
    new_game(page, 4, "human", "human")
    draw(page, at_random(0)(record_of(page)))
    heap_game(page, "nim", "6 7")
    stored = "[sessionStorage, localStorage].map((store) => [store.sprouts, store.heaps])"
    before = page.evaluate(stored)

    def fail(route):
        return route.fulfill(status=status, json={"error": "no"}) if status else route.abort()

    for route in ("view", "heaps"):
        page.route(f"**/api/{route}", fail, times=1)
    page.reload()
    if status == 400:  # the server will not have them: other games are shown, but not kept
        expect(page.locator(".stone")).to_have_count(12)
        page.click("#show-sprouts")
        expect(page.locator(".spot")).to_have_count(3)
        page.click("#show-heaps")
        assert page.evaluate(stored) == before
        page.reload()
    expect(page.locator(".stone")).to_have_count(13)
    page.click("#show-sprouts")
    expect(page.locator(".spot")).to_have_count(5)
    assert page.evaluate(stored) == before


@pytest.mark.parametrize("status", [None, 500])
def test_the_computers_move_can_be_asked_for_again(page, status):
    fail_once(page, "computer", status)
    page.select_option("#seat0", "easy")
    expect(page.locator("#message .wrong")).to_be_visible()
    expect(page.locator("#status")).to_have_text("Player 1 to move")
    try_again(page)
    expect(page.locator("#moves li").first).to_be_attached()


def test_advice_and_a_hint_can_be_asked_for_again(page):
    page.wait_for_load_state("networkidle")
    fail_once(page, "advice", None)
    page.check("#analyse")
    expect(page.locator("#advice")).to_contain_text("gave no answer")
    try_again(page)
    expect(page.locator("#advice")).to_contain_text("Player 1 wins")
    fail_once(page, "hint", None)
    page.click("#hint")
    try_again(page)
    expect(page.locator("#message")).to_contain_text("proved to be safe")


def test_the_solvers_move_in_heaps_can_be_asked_for_again(page):
    def fail_a_move(request):
        return request.abort() if request.request.post_data_json["to"] else request.continue_()

    heap_game(page, "nim", "3 4 5")
    page.route("**/api/heaps", fail_a_move, times=2)
    page.check("#heap-second")
    expect(page.locator("#heap-status")).to_have_text("The solver is to move")
    try_again(page)
    expect(page.locator("#heap-log li")).to_have_text(["3 4 5 → 1 4 5"])


def test_the_solvers_move_on_a_board_can_be_asked_for_again(page):
    tab = Tab(page, "boards")
    fail_once(page, "match/advice", 500)
    tab.target("3,4").click()
    expect(tab.part("status")).to_have_text("The solver is to move")
    try_again(page)
    expect(tab.log).to_have_count(2)
