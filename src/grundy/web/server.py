"""Serving the page. It takes only JSON data, and each request says which game it is about."""

import errno
import os
import secrets
import socket
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from grundy import LimitReached
from grundy.core.language import current_language, speaking, tr
from grundy.sprouts.paper import Refused

from . import heaps, sprouts
from .access import LOOPBACK, Next, guard, links
from .fields import Body
from .languages import preferred_language
from .matches.answers import Matches, OwnGame

PAGE = Path(__file__).with_name("page")
USUAL_PORT = 8642
LARGEST_BODY = 3_000_000
PARTING_SECONDS = 1  # for a request that is under way at Ctrl-C

Handler = Callable[[Body], Mapping[str, object]]


def _refusal(status: int, message: str, **more: object) -> Response:
    return JSONResponse({"error": message, **more}, status)


async def _speak(default: str, request: Request, then: Next) -> Response:
    """All the work for a request, on any thread, is in the language that it asks for."""
    with speaking(preferred_language(request.headers.get("accept-language", ""), default)):
        return await then(request)


async def _not_found(_: Request, __: Exception) -> Response:
    return PlainTextResponse(tr("There is no such page."), 404)


async def _wrong_method(_: Request, error: Exception) -> Response:
    allowed = getattr(error, "headers", None)
    return PlainTextResponse(tr("This address does not take that kind of request."), 405, allowed)


def _answered(answer: Handler, raw: bytearray) -> Mapping[str, object]:
    try:
        return answer(Body.read(raw))
    except SystemExit as error:
        raise ValueError(tr("the rules called sys.exit({code!r:.80})", code=error.code)) from None


def _route(name: str, answer: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        if request.headers.get("content-type", "").split(";")[0].strip() != "application/json":
            return _refusal(415, tr("the body must be JSON"))
        raw = bytearray()
        async for chunk in request.stream():
            raw += chunk
            if len(raw) > LARGEST_BODY:
                return _refusal(413, tr("the body is over {most:,} bytes", most=LARGEST_BODY))
        try:
            return JSONResponse(await run_in_threadpool(_answered, answer, raw))
        except Refused as refused:
            return _refusal(422, str(refused), code=refused.code, spot=refused.spot)
        except sprouts.Busy:
            return _refusal(503, tr("too many searches are running"), code="busy")
        except RecursionError:
            return _refusal(400, tr("the body is nested too deeply"))
        except (ValueError, LimitReached) as error:
            return _refusal(400, str(error).encode(errors="replace").decode())

    return Route(f"/api/{name}", endpoint, methods=["POST"])


def _front_page(language: str, own_name: str) -> list[Route]:
    """The page reads from its own markup its default language, and if the user has a game."""
    markup = (PAGE / "index.html").read_text(encoding="utf-8")
    markup = markup.replace('lang="en"', f'lang="{language}" data-own-game="{own_name}"', 1)
    return [Route(path, lambda _: HTMLResponse(markup)) for path in ("/", "/index.html")]


def application(own: OwnGame | None = None, token: str | None = None) -> Starlette:
    """Its default language is the current one."""
    language, opponents, matches = current_language(), sprouts.Opponents(), Matches(own)
    answers: dict[str, Handler] = {
        "new": sprouts.new,
        "load": sprouts.load,
        "view": sprouts.view,
        "stroke": sprouts.stroke,
        "curves": sprouts.curves,
        "computer": opponents.computer,
        "advice": opponents.advice,
        "hint": opponents.hint,
        "svg": sprouts.svg,
        "heaps": heaps.answer,
        "offers": matches.offers,
        "match/view": matches.view,
        "match/advice": matches.advice,
        "match/verdicts": matches.verdicts,
        "match/mirror": matches.mirror,
        "problem/statement": matches.statement,
        "problem/solution": matches.solution,
    }
    routes = [_route(name, answer) for name, answer in answers.items()]
    routes += _front_page(language, matches.own_name)
    return Starlette(
        routes=[*routes, Mount("/", StaticFiles(directory=PAGE))],
        middleware=[
            Middleware(BaseHTTPMiddleware, dispatch=partial(_speak, language)),
            Middleware(BaseHTTPMiddleware, dispatch=partial(guard, token)),
        ],
        exception_handlers={404: _not_found, 405: _wrong_method},
    )


def _listener(host: str, port: int | None) -> socket.socket:
    """The usual port is preferred, because a browser keeps the game under its address."""
    try:
        wanted = USUAL_PORT if port is None else port
        family, *_, address = socket.getaddrinfo(host, wanted, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE and port is None:
            return _listener(host, 0)
        if not code or code == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror):
            trouble = tr("it is not an address of this computer")
            raise OSError(errno.EADDRNOTAVAIL, trouble, f"--host {host}") from None
        trouble = tr("it is already in use") if code == errno.EADDRINUSE else os.strerror(code)
        raise OSError(code, trouble, tr("port {port}", port=port)) from None


def serve(
    port: int | None,
    announce: Callable[[list[str]], object],
    host: str | None = None,
    own: OwnGame | None = None,
) -> None:
    """With a host, every request needs the token of the links that are announced."""
    token = None if host is None else secrets.token_urlsafe(16)
    with _listener(LOOPBACK if host is None else host.strip().strip("[]"), port) as listener:
        config = uvicorn.Config(
            application(own, token),
            log_level="warning",
            proxy_headers=False,
            timeout_graceful_shutdown=PARTING_SECONDS,
        )
        address, bound_port = listener.getsockname()[:2]
        announce(links(address, bound_port, token))
        uvicorn.Server(config).run([listener])
