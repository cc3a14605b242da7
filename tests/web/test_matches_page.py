"""Boards, worked problems and the user's own game, in real Chromium."""

import re

import pytest
from browsing import Tab, focused
from playwright.sync_api import expect

from grundy import problems


@pytest.mark.parametrize(
    ("name", "settings", "result"),
    [
        ("chomp", {"size": "3x4"}, "You win"),
        ("cram", {"size": "3 X 4"}, "You win"),
        ("cram", {"size": "2x4"}, "The solver wins"),
        ("domineering", {}, "You win"),
        ("wythoff", {"size": "4x6"}, "The solver wins"),
        ("tic-tac-toe", {}, "It is a draw"),
        ("hackenbush", {"drawing": "lr;l;r"}, "You win"),
        ("hackenbush", {"drawing": "lr;lr;r"}, "The solver wins"),
        ("placing", {"size": "4x4"}, "The solver wins"),
        ("placing", {"piece": "kings", "size": "5x5"}, "You win"),
    ],
)
def test_clicking_what_the_hints_mark_gives_the_known_result(page, name, settings, result):
    tab = Tab(page, "boards", name, **settings)

    def click_the_hint():
        tab.part("hint").click()
        expect(tab.part("message")).to_contain_text("Proved")
        marked = page.locator("#boards .hinted").all()
        for target in [each.get_attribute("data-target") for each in marked]:
            tab.target(target).click()

    while tab.move(click_the_hint):
        pass
    expect(tab.part("status")).to_have_text(result)


def test_an_illegal_click_or_size_is_refused_and_loses_nothing(page):
    tab = Tab(page, "boards", "domineering")
    for target in ("0,0", "0,1"):
        tab.target(target).click()
    expect(tab.part("message")).to_contain_text("do not allow")
    tab.target("0,0").click()
    tab.move(tab.target("1,0").click)
    for size, cause in (("4x", "as in 4x5"), ("99x99", "sides of 1 to 16")):
        page.fill("#boards [name=size]", size)
        tab.part("new").click()
        expect(tab.part("message")).to_contain_text(cause)
        expect(tab.log).to_have_count(2)


def test_a_board_is_played_by_keyboard_and_no_arrow_discards_it(page):
    tab = Tab(page, "boards", "tic-tac-toe")
    tab.target("0,0").focus()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    tab.move(lambda: page.keyboard.press("Enter"))
    expect(focused(page)).to_have_attribute("aria-label", re.compile("Row 2, column 2, taken"))
    tab.part("name").press("ArrowDown")
    expect(page.locator(".plants")).to_be_visible()
    tab.part("name").press("ArrowUp")
    expect(tab.log).to_have_count(2)
    page.reload()
    expect(tab.log).to_have_count(2)
    tab.part("undo").click()
    expect(tab.log).to_have_count(0)


def test_the_solver_answers_by_the_mirror_that_is_shown(page):
    tab = Tab(page, "boards", "placing")
    tab.part("mirror").click()
    expect(tab.part("message")).to_contain_text("The solver answers each of your moves")
    squares = page.locator("#boards .square")
    numbers = squares.all_inner_texts()
    tab.move(squares.first.click)
    paired = [squares.nth(at) for at, number in enumerate(numbers) if number == numbers[0]]
    assert len(paired) == 2
    expect(paired[1]).to_have_class(re.compile("taken seat1"))


def test_the_users_own_game(open_page, own_server):
    page = open_page(own_server)
    expect(page.locator("#own")).to_be_visible()
    tab = Tab(page, "own")
    expect(tab.part("rules")).to_have_text("Take a square number of <b>stones</b>.")
    options = tab.part("options").get_by_role("button")
    expect(options).to_have_text([f"→ {100 - k * k}" for k in range(1, 11)])
    tab.part("verdicts").click()
    expect(options.last).to_have_text("→ 0 proved you win")
    expect(options.first).to_have_text("→ 99 proved the solver wins")
    tab.part("explore").locator("summary").click()
    branch = tab.part("tree").locator("> details").filter(has_text="→ 19")
    branch.locator("summary").click()
    expect(branch.locator("div summary").nth(1)).to_have_text("→ 15 proved the solver wins")
    tab.part("analyse").check()
    expect(tab.part("advice")).to_contain_text("proved you win")
    tab.move(options.first.click)
    tab.follow_hints()
    expect(tab.part("status")).to_have_text("The solver wins")


def test_a_long_list_of_moves_is_searched(page):
    tab = Tab(page, "problems", "hundred-stones", stones="500", most="300")
    expect(tab.part("more")).to_be_visible()
    tab.part("find").fill("TAKE 299")
    expect(tab.part("options").get_by_role("button")).to_have_text(["take 299 → 201"])


def test_a_problem_is_read_played_and_then_solved(page):
    tab = Tab(page, "problems", "bishops", side="4")
    expect(tab.part("statement")).to_have_text(problems.statement("bishops", side=4))
    expect(tab.part("solution")).to_be_hidden()
    tab.follow_hints()
    expect(tab.part("status")).to_have_text("The solver wins")
    tab.part("reveal").click()
    expect(tab.part("solution")).to_contain_text("Answer: B")
    tab.part("reveal").click()
    expect(tab.part("status")).to_have_text("The solver wins")


def test_a_problem_that_is_no_game_has_a_solution_with_a_picture(page):
    tab = Tab(page, "problems", "mutilated-board")
    expect(tab.part("hint")).to_be_hidden()
    assert "impossible" not in page.inner_text("#problems")
    tab.part("reveal").click()
    steps = [step.text.splitlines()[0] for step in problems.solve("mutilated-board").steps]
    expect(tab.part("solution").locator("li")).to_contain_text(steps)
    page.wait_for_function("() => document.querySelector('.solution img').naturalWidth > 0")


def test_the_link_with_its_token_opens_the_whole_page(open_page, guarded_server):
    page = open_page(guarded_server)
    expect(page.locator(".spot")).to_have_count(3)
    page.context.clear_cookies()
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("This link no longer works")
