"""The page's two languages, in real Chromium."""

import re

from browsing import Tab, replay
from playwright.sync_api import expect
from support import ROOT

PAGE = ROOT / "src" / "grundy" / "web" / "page"


def words_of(page, language):
    return page.evaluate(f"import('./words/{language}.js').then((module) => module.default)")


def test_both_languages_have_the_same_keys_and_fields(page):
    def fields(words):
        return {key: sorted(re.findall(r"\{\d\}", text)) for key, text in words.items() if text}

    english, spanish = words_of(page, "en"), words_of(page, "es")
    assert fields(english) == fields(spanish)
    assert {key for key in english if english[key] == spanish[key]} == {"exportSvg"}


def test_every_key_that_the_page_names_has_words(page):
    source = "".join(path.read_text() for path in [PAGE / "index.html", *PAGE.rglob("*.js")])
    named = set(re.findall(r'(?:data-text=|data-label=|\bsay\()"(\w+)"', source))
    assert len(named) > 50
    assert named <= words_of(page, "en").keys()


def test_a_spanish_server_opens_in_spanish_until_another_language_is_chosen(
    open_page, spanish_server
):
    page = open_page(spanish_server, locale="en-US")
    expect(page.locator("#status")).to_have_text("Juega el jugador 1")
    expect(page.locator("#language")).to_have_value("es")
    page.check("#analyse")
    expect(page.locator("#advice")).to_contain_text("Con el mejor juego gana el jugador 1.")
    page.click("#hint")
    expect(page.locator("#message .note")).to_have_text(
        "Está demostrado que esta jugada no pierde."
    )
    replay(page, "3+ 1(9)2")
    expect(page.locator("#message .note")).to_have_text(
        "No se acepta: jugada 1, 1(9)2: su punto nuevo debería ser el 4."
    )
    page.select_option("#language", "en")
    page.reload()
    expect(page.locator("#status")).to_have_text("Player 1 to move")
    replay(page, "3+ 1(9)2")
    expect(page.locator("#message")).to_contain_text("its new spot should be 4")


def test_the_server_follows_the_language_that_is_chosen(open_page):
    page = open_page(locale="en-US")
    page.select_option("#language", "es")
    replay(page, "{")
    expect(page.locator("#message")).to_contain_text("la partida guardada está dañada")
    page.click("#show-heaps")
    page.fill("#heap-sizes", "500")
    page.click("#heap-new")
    expect(page.locator("#heap-message")).to_contain_text(re.compile("No se acepta: .*piedras"))


def test_a_board_keeps_its_game_when_the_language_changes(page):
    tab = Tab(page, "boards", "wythoff")
    tab.move(tab.target("0,4").click)
    page.select_option("#language", "es")
    expect(tab.log.first).to_have_text("fila 1, columna 5")
    expect(tab.part("rules")).to_contain_text("la dama")
