import json
import threading
import urllib.error
import urllib.request

import psutil
import pytest
from support import run

from grundy.web import sprouts
from grundy.web.fields import Body
from grundy.web.matches.problems import offers

OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))
NEW = {"spots": 3, "players": ["human", "perfect"]}
GAME = sprouts.new(Body(NEW))["game"]


def post(server, route, body, **headers):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()
    headers = {"Content-Type": "application/json", **headers}
    try:
        response = OPENER.open(
            urllib.request.Request(f"{server.address}api/{route}", data, headers)
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        text = response.read()
        return response.status, json.loads(text) if text.startswith(b"{") else text


def test_it_listens_on_loopback_alone(server):
    listening = [c for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]
    port = listening[0].laddr.port
    assert f"port {port}" in run("play", "--port", port, "--no-browser", status=2).stderr


def test_other_sites_are_refused(server):
    assert post(server, "new", NEW, Origin=server.address.rstrip("/"))[0] == 200
    assert post(server, "new", NEW, Origin="http://example.test")[0] == 403
    assert post(server, "new", NEW, Origin="null")[0] == 403
    assert post(server, "new", NEW, Host="example.test")[0] == 400
    assert post(server, "new", NEW, **{"Content-Type": "text/plain"})[0] == 415


@pytest.mark.parametrize(
    ("route", "body", "status"),
    [
        ("new", b"{", 400),
        ("new", b"\xff", 400),
        ("new", b"[" * 100_000, 400),
        ("new", b" " * 3_000_001, 413),
        ("new", [], 400),
        ("new", NEW | {"spots": 61}, 400),
        ("new", NEW | {"players": [{}, 1]}, 400),
        ("view", {"game": {}}, 400),
        ("load", {"text": "3+ \ud800"}, 400),
        ("heaps", {"name": "rules.py:game", "heaps": [1]}, 400),
        ("heaps", {"name": "cram", "heaps": [2, 2]}, 400),
        ("heaps", {"name": "nim", "heaps": [10**9]}, 400),
        ("heaps", {"name": "nim", "heaps": [3], "to": [[{}]]}, 400),
    ],
    ids=range(13),
)
def test_bad_requests(server, route, body, status):
    assert post(server, route, body)[0] == status


@pytest.mark.parametrize(
    ("route", "body", "headers", "spanish"),
    [
        ("new", b"{", {}, "debe ser JSON"),
        ("new", NEW, {"Content-Type": "text/plain"}, "debe ser JSON"),
        ("new", NEW, {"Origin": "null"}, "otro sitio"),
        ("new", NEW | {"spots": 61}, {}, "de 1 a 60 puntos"),
        ("load", {"text": "3+ 1(9)2"}, {}, "jugada 1, 1(9)2: su punto nuevo"),
        ("load", {"text": '{"a": }'}, {}, "dañada en la línea 1, columna 7"),
        ("view", {"game": {}}, {}, "no es una partida guardada"),
        ("stroke", {"game": GAME, "points": [[9000, 0]]}, {}, "empieza en un punto"),
        ("heaps", {"name": "nim"}, {}, "el campo heaps"),
        ("heaps", {"name": "nim", "heaps": [500]}, {}, "piedras"),
    ],
    ids=range(10),
)
def test_refusals_are_in_the_language_asked_for(server, route, body, headers, spanish):
    asked = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.8"}
    assert spanish in post(server, route, body, **headers, **asked)[1]["error"]
    assert spanish not in post(server, route, body, **headers)[1]["error"]


@pytest.mark.parametrize(
    ("header", "error"),
    [
        ("", "el cuerpo debe ser JSON"),
        ("fr, *;q=0.1", "el cuerpo debe ser JSON"),
        ("en;q=0, ;;;q=x", "el cuerpo debe ser JSON"),
        ("es;q=0.2, EN-GB", "the body must be JSON"),
    ],
)
def test_the_language_of_the_command_is_the_default(spanish_server, header, error):
    assert post(spanish_server, "new", b"{", **{"Accept-Language": header})[1]["error"] == error


def test_a_stroke_has_a_limit(server):
    game = post(server, "new", NEW)[1]["game"]
    assert post(server, "stroke", {"game": game, "points": [[0, 0]] * 5001})[1]["code"] == "long"


def test_a_search_keeps_to_its_time_and_blocks_no_other_tab(monkeypatch):
    opponents, started, release = sprouts.Opponents(), threading.Event(), threading.Event()
    small, large = (sprouts.new(Body(NEW | {"spots": spots}))["game"] for spots in (3, 59))

    def hold():
        with opponents.of_tab(Body({"tab": "slow"})):
            started.set()
            release.wait()

    threading.Thread(target=hold, daemon=True).start()
    started.wait()
    assert opponents.advice(Body({"game": small, "tab": "quick"}))["safe"] == [True, False]
    release.set()
    monkeypatch.setattr("grundy.web.sprouts.ADVICE_SECONDS", 0.05)
    advice = opponents.advice(Body({"game": large, "tab": "slow"}))
    assert (advice["safe"], advice["guess"]) == ([None, None], 0)


@pytest.mark.parametrize(
    ("route", "body", "headers", "status", "words"),
    [
        ("missing", None, {}, 404, "No existe"),
        ("api/missing", b"{}", {}, 405, "no admite"),
        ("", None, {"Host": "example.test"}, 400, "Abre esta"),
    ],
)
def test_a_wrong_address_is_refused_in_spanish(server, route, body, headers, status, words):
    headers = {"Accept-Language": "es", **headers}
    with pytest.raises(urllib.error.HTTPError) as caught:
        OPENER.open(urllib.request.Request(server.address + route, body, headers))
    with caught.value as response:
        assert response.status == status
        assert words in response.read().decode()


def get(link, **headers):
    try:
        return OPENER.open(urllib.request.Request(link, headers=headers))
    except urllib.error.HTTPError as error:
        return error


def test_with_a_host_every_request_needs_the_token(guarded_server):
    server = guarded_server
    token = server.link.partition("token=")[2]
    assert len(token) >= 20
    for path in ("", "main.js", "nothing", "?token=", f"?token={token[:-1]}", "?token=%C3%A9"):
        with get(server.address + path) as response:
            assert (response.status, response.headers["Set-Cookie"]) == (403, None)
    assert post(server, "new", NEW)[0] == 403
    with get(server.link) as response:
        cookie = response.headers["Set-Cookie"].partition(";")[0]
    assert post(server, "new", NEW, Cookie=cookie)[0] == 200
    assert post(server, "new", NEW, Cookie=cookie[:-1])[0] == 403
    assert post(server, "new", NEW, Cookie=cookie, Origin="http://example.test")[0] == 403


@pytest.mark.parametrize(
    "wrong",
    [
        {"kind": "own", "name": "rules.py:stones"},
        {"name": "os:system"},
        {"line": [10**6]},
        {"line": [99]},
        {"line": ["0"]},
        {"line": [True]},
        {"settings": {"size": 4}},
        {"settings": {"size": "0x0"}},
        {"name": "hackenbush", "settings": {"drawing": "l" * 61}},
        {"name": "hackenbush", "settings": {"drawing": "__import__('os')"}},
        {"name": "placing", "settings": {"piece": "pawns"}},
        {"kind": "problems", "name": "blackboard"},
        {"kind": "problems", "name": "divisors", "settings": {"stones": "-1"}},
    ],
)
def test_a_match_that_is_not_offered_is_refused(server, wrong):
    body = {"kind": "boards", "name": "chomp", "line": []} | wrong
    assert post(server, "match/view", body)[0] == 400


@pytest.mark.parametrize("name", [name for name, offer in offers().items() if offer.make])
def test_the_solver_keeps_its_verdict_through_each_problems_game(server, name):
    body, winners = {"kind": "problems", "name": name, "line": []}, set()
    body["settings"] = {"chords": {"points": "9"}, "circle": {"others": "21"}}.get(name, {})
    while (winner := post(server, "match/view", body)[1]["winner"]) is None:
        advice = post(server, "match/advice", body)[1]
        assert (advice["proved"], advice["isBest"]) == (True, True)
        winners.add(advice["winner"])
        body["line"].append(advice["move"]["number"])
    assert winners == {winner}
