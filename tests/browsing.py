"""What a person does on the page, for the tests in tests/web."""

import json
import random

from playwright.sync_api import expect

from grundy.sprouts.paper import Record
from grundy.sprouts.paper.abstraction import random_line
from grundy.sprouts.paper.routes import routed


def record_of(page):
    return Record.from_json(json.loads(page.evaluate("sessionStorage.sprouts")))


def new_game(page, spots, *players):
    page.fill("#count", str(spots))
    page.fill("#seats", str(len(players)))
    for seat, player in enumerate(players):
        page.select_option(f"#seat{seat}", player)
    with page.expect_response("**/api/new"):
        page.click("#new")
    wait_for_a_person(page)


def wait_for_a_person(page):
    expect(page.locator("#board")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#status")).not_to_contain_text("…")


def on_screen(page, points):
    a, e, f = page.evaluate("(({ a, e, f }) => [a, e, f])(board.getScreenCTM())")
    return [(a * point.real + e, a * point.imag + f) for point in map(complex, points)]


def drag(page, points):
    first, *rest = on_screen(page, points)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def draw(page, line):
    """Draw a move with the mouse, and require that the server read it as meant."""
    record = record_of(page)
    drawn = routed(record.drawing, line)
    drag(page, drawn.path(4 * record.played) + drawn.path(4 * record.played + 2)[1:])
    expect(page.locator("#moves li:not(.undone)").nth(record.played)).to_be_attached()
    wait_for_a_person(page)
    assert record_of(page).whole.first(record.played + 1).sheet == record.sheet.play(line)


def play_out(page, choose):
    while (record := record_of(page)).loser is None:
        draw(page, choose(record))
    return record


def at_random(seed):
    rng = random.Random(seed)
    return lambda record: random_line(record.drawing, rng)


def heap_game(page, name, heaps, detail=None):
    page.click("#show-heaps")
    page.select_option("#heap-game", name)
    if detail:
        page.fill("#heap-detail", detail)
    page.fill("#heap-sizes", heaps)
    page.click("#heap-new")
    expect(page.locator(".stone")).to_have_count(sum(map(int, heaps.split())))
    page.wait_for_load_state("networkidle")


def replay(page, text):
    page.locator("#notation").evaluate("(details) => { details.open = true; }")
    page.fill("#record", text)
    page.click("#replay")


def focused(page):
    return page.locator(":focus")


def held(page, route):
    """The requests for a route, which wait in the list until they are continued."""
    waiting = []
    page.route(f"**/api/{route}", lambda request: waiting.append(request))  # noqa: PLW0108
    return waiting


class Tab:
    """The boards, the problems, or the user's own game."""

    def __init__(self, page, kind, name=None, **settings):
        self.page, self.kind = page, kind
        page.click(f"#show-{kind}")
        expect(self.part("status")).not_to_be_empty()
        if name and name != self.part("name").input_value():
            self.part("name").select_option(name)
            self.settle(name, {})
        for field, value in settings.items():
            control = page.locator(f"#{kind} [name={field}]")
            if control.evaluate("(control) => control.matches('select')"):
                control.select_option(value)
            else:
                control.fill(value)
                control.blur()
            self.settle(name, {field: value})

    def settle(self, name, settings):
        expect_kept = """([kind, name, settings]) => {
            const kept = JSON.parse(sessionStorage[kind] ?? "{}");
            const has = ([key, value]) => kept.games[name].settings[key] === value;
            return kept.name === name && Object.entries(settings).every(has);
        }"""
        self.page.wait_for_function(expect_kept, arg=[self.kind, name, settings])

    def part(self, name):
        return self.page.locator(f"#{self.kind} [data-part={name}]")

    def target(self, name):
        return self.page.locator(f"#{self.kind} [data-target='{name}']")

    @property
    def log(self):
        return self.part("log").locator("li")

    def move(self, act):
        """Make a move, and wait for the reply. Says whether the game goes on."""
        played = self.log.count()
        act()
        expect(self.log.nth(played)).to_be_attached()
        expect(self.part("status")).not_to_contain_text("…")
        return self.part("status").inner_text() == "Your move"

    def follow_hints(self):
        def take_hint():
            self.part("hint").click()
            self.part("message").get_by_role("button").click()

        while self.move(take_hint):
            pass
