"""Who may reach the server."""

from dataclasses import dataclass
from hmac import compare_digest
from ipaddress import ip_address
from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_COOKIE = "fourw_token"


def is_loopback(host: str) -> bool:
    """Whether a host name or address can only mean this machine."""
    try:
        return host.lower() == "localhost" or ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return False


@dataclass(frozen=True, slots=True)
class Access:
    """By default only this machine's own programs and pages get in."""

    token: str | None = None  # Admits whoever has it, under any host name.
    published: bool = False  # Admits everyone, unless there is a token too.

    def refusal(self, request: HTTPConnection) -> Response | None:
        headers, host = request.headers, request.headers.get("host", "")
        if self.token:
            if not any(compare_digest(given.encode(), self.token.encode()) for given in _tokens(request)):
                advice = "This server needs its token. Send `Authorization: Bearer TOKEN`, or open /?token=TOKEN."
                return JSONResponse({"detail": advice}, 401, {"WWW-Authenticate": "Bearer"})
        elif not self.published and not is_loopback(_without_port(host)):
            # A site can point its own name at this machine, and its pages would then count as ours.
            return JSONResponse({"detail": "This server answers only to localhost. Use that name."}, 403)
        if self.published:
            return None
        foreign = "origin" in headers and headers["origin"].partition("://")[2].lower() != host.lower()
        # A picture or frame on another site sends no Origin, but could still set off queries. Links are welcome.
        embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if foreign or (embedded and headers.get("sec-fetch-dest") != "document"):
            return JSONResponse({"detail": "Pages from other sites may not use this server."}, 403)
        return None


def _without_port(host: str) -> str:
    name, _, port = host.rpartition(":")
    return name if port.isdigit() else host


def _tokens(request: HTTPConnection) -> list[str]:
    scheme, _, credentials = request.headers.get("authorization", "").partition(" ")
    bearer = credentials if scheme.lower() == "bearer" else ""
    return [bearer, request.query_params.get("token", ""), unquote(request.cookies.get(_COOKIE, ""))]


@dataclass(frozen=True, slots=True)
class Gate:
    """Applies the access rules to every request."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request, token = HTTPConnection(scope), self.access.token

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                if token and request.query_params.get("token") == token:  # For the page's later requests.
                    headers.append("Set-Cookie", f"{_COOKIE}={quote(token)}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        reply = self.access.refusal(request)
        if not reply and scope["path"] == "/" and "token" in request.query_params:
            # People share the explorer's address, so the token must not stay in it.
            reply = RedirectResponse(f"./?{request.url.remove_query_params('token').query}".rstrip("?"))
        await (reply or self.app)(scope, receive, send_marked)
