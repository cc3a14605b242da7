"""Every screen, wide and narrow: what is in view, what can be pressed, and what axe-core says."""

from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from browsing import Tab, heap_game, new_game, replay
from playwright.sync_api import expect

# A checkbox is pressed by its label. Spots and edges are hit from near by, which other tests try.
SMALL_TARGETS = """[...document.querySelectorAll("button, select, input, summary")]
    .map((each) => (each.type === "checkbox" ? each.closest("label") : each))
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


def screens(page):
    """Goes to each screen, and gives its name."""
    own = Tab(page, "own")
    own.part("verdicts").click()
    own.part("analyse").check()
    own.part("explore").locator("summary").click()
    own.part("tree").locator("summary").first.click()
    expect(own.part("tree").locator("details details").first).to_be_visible()
    yield "own"
    page.click("#show-sprouts")
    page.check("#analyse")
    expect(page.locator("#advice .proved")).to_be_visible()
    for spot in (1, 2):
        page.press(f"[data-spot='{spot}']", "Enter")
    expect(page.locator("#picker")).to_be_visible()
    yield "picking"
    replay(page, "2+ 1(3)2 1(4)2 1(5)2 3(6)4")
    expect(page.locator(".spot")).to_have_count(6)
    page.locator("#moves button").nth(1).click()
    expect(page.locator(".undone")).to_have_count(2)
    yield "record"
    heap_game(page, "wythoff", "9 14")
    page.locator(".stone").first.click()
    page.click("#heap-hint")
    yield "heaps"
    for name in ("chomp", "cram", "domineering", "wythoff", "tic-tac-toe", "hackenbush", "placing"):
        tab = Tab(page, "boards", name)
        tab.part("hint").click()
        tab.move(tab.part("message").get_by_role("button").click)
        tab.part("mirror" if name == "placing" else "hint").click()
        expect(tab.part("message").locator(".note:not(.working, .empty)")).to_be_visible()
        yield name
    Tab(page, "problems", "hundred-stones")
    yield "problem"
    tab = Tab(page, "problems", "mutilated-board")
    tab.part("reveal").click()
    expect(tab.part("solution").locator("img")).to_be_visible()
    yield "solution"


@pytest.mark.parametrize(("width", "height", "locale"), [(1366, 657, "en"), (320, 568, "es")])
def test_every_screen_is_accessible(open_page, own_server, width, height, locale):
    page = open_page(own_server, viewport={"width": width, "height": height}, locale=locale)
    for name in screens(page):
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.evaluate(SMALL_TARGETS) == [], name
        results = Axe().run(page)
        assert results.violations_count == 0, f"{name}: {results.generate_report()}"


def test_a_refused_file_is_reported_where_the_person_is_looking(open_page):
    page = open_page(viewport={"width": 390, "height": 720})
    page.locator("#load").scroll_into_view_if_needed()
    Path("empty.txt").touch()
    page.set_input_files("#file", "empty.txt")
    expect(page.get_by_text("it is empty")).to_be_in_viewport(ratio=1)
    expect(page.locator("#load")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (1366, 657), (667, 375)])
def test_no_message_or_picker_covers_a_spot(open_page, width, height):
    page = open_page(viewport={"width": width, "height": height}, locale="es")
    new_game(page, 12, "human", "human")
    for spot, cover in ((1, "#message .note"), (2, "#picker")):
        page.press(f"[data-spot='{spot}']", "Enter")
        expect(page.locator(cover)).to_be_in_viewport(ratio=1)
        boxes = [each.bounding_box() for each in page.locator(".spot").all()]
        lowest = max(box["y"] + box["height"] for box in boxes)
        assert lowest <= page.locator(cover).bounding_box()["y"]
