"""Who may use the server: this computer's own browser, or whoever has the link with its token."""

import ipaddress
import re
import secrets
import socket
from collections.abc import Awaitable, Callable

import psutil
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response

from grundy.core.language import tr

LOOPBACK = "127.0.0.1"
OWN_HOST = re.compile(rf"({re.escape(LOOPBACK)}|localhost)(:[0-9]+)?")  # as a request names it
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
    "Referrer-Policy": "same-origin",
}

Next = Callable[[Request], Awaitable[Response]]


def _cookie_name(request: Request) -> str:
    """A browser has one set of cookies for all the ports of a host."""
    return f"grundy-{request.scope['server'][1]}"


def _is_token(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())


async def guard(token: str | None, request: Request, then: Next) -> Response:
    """Another site's page must not use this server, nor show it in a frame.

    The link has the token in its query. It then goes into a cookie, for the page's own requests.
    """
    host = request.headers.get("host", "")
    is_in_link = token is not None and _is_token(request.query_params.get("token", ""), token)
    if token is None and not OWN_HOST.fullmatch(host):
        words = tr("Open this page at {host} or at localhost.", host=LOOPBACK)
        return PlainTextResponse(words, 400)
    if token and not (
        is_in_link or _is_token(request.cookies.get(_cookie_name(request), ""), token)
    ):
        return PlainTextResponse(tr("Open the whole link that grundy play printed."), 403)
    own = f"http://{host}"
    if request.headers.get("origin", own) != own:
        return JSONResponse({"error": tr("the request comes from another site")}, 403)
    response = await then(request)
    response.headers.update(HEADERS)
    if token and is_in_link:
        response.set_cookie(_cookie_name(request), token, httponly=True, samesite="strict")
    return response


def links(address: str, port: int, token: str | None) -> list[str]:
    """Where a server that is bound to an address can be reached. 0.0.0.0 and :: stand for all."""
    bound = ipaddress.ip_address(address)
    hosts = [bound]
    if bound.is_unspecified:
        family = socket.AF_INET6 if bound.version == 6 else socket.AF_INET
        cards = psutil.net_if_addrs().values()
        found = (each.address for card in cards for each in card if each.family == family)
        hosts = [ipaddress.ip_address(each) for each in found if "%" not in each]
        hosts.sort(key=lambda host: host.is_loopback)
    query = f"?token={token}" if token else ""
    names = (f"[{host}]" if host.version == 6 else host for host in hosts)
    return [f"http://{name}:{port}/{query}" for name in names]
