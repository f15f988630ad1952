"""What the clients share: how a failure is told from a refusal, and how keys and addresses are handled."""

import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import limits

SILENCE = 30.0  # Seconds without a byte, after which a connection has stalled.
PATIENCE = 0.25  # Seconds for which a client waits on a socket before it looks whether to stop.
AGENT = f"fourw/{version('fourw')}"
_LONGEST_WAIT = 3600


class Dropped(Exception):
    """A failure that may pass. `wait` is how many seconds the service asked for."""

    def __init__(self, why: str, wait: float = 0) -> None:
        super().__init__(why)
        self.wait = wait


class Crowded(Dropped):
    """X's 429 with quota left. It allows one connection, and has yet to notice that the last one ended."""


class Refused(FourwError):
    """The service turned the request down, and would again."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def check(status: int, headers: Mapping[str, str], name: str, variable: str | None = None) -> None:
    """Raise unless an HTTP status is good. `variable` names the environment variable with the service's key."""
    if status == 429 and "x-rate-limit-reset" in headers and headers.get("x-rate-limit-remaining") != "0":
        raise Crowded("the app has another connection open")
    if status in (408, 409, 420, 425, 429) or status >= 500:
        raise Dropped("it asked us to slow down" if status == 429 else f"HTTP {status}", _asked_wait(status, headers))
    if status in (401, 403) and variable:
        raise Refused(f"{name} refused access (HTTP {status}). Put a valid key in {variable}.", status)
    if status == 402:
        raise Refused(f"{name} wants payment (HTTP 402). Add credit to the account.", status)
    if status >= 400:
        raise Refused(f"{name} refused the request (HTTP {status}). Check the address and the keywords.", status)


def _asked_wait(status: int, headers: Mapping[str, str]) -> float:
    """Each service says it in its own way. The two reset times come with every reply, so only a 429 means them."""
    try:
        if after := headers.get("Retry-After"):
            until = time.time() + Retry().parse_retry_after(after)
        elif status == 429:
            epoch = headers.get("x-rate-limit-reset")
            until = int(epoch) if epoch else datetime.fromisoformat(headers["X-RateLimit-Reset"]).timestamp()
        else:
            return 0
    except (InvalidHeader, KeyError, ValueError, OverflowError):
        return 0
    return min(until - time.time(), _LONGEST_WAIT)


@contextmanager
def network() -> Iterator[None]:
    """Reword the libraries' errors. Theirs quote addresses and headers, which may hold keys."""
    try:
        yield
    except (TimeoutError, requests.Timeout):
        raise Dropped("it went silent") from None
    except requests.exceptions.SSLError:
        raise Dropped("its certificate was not accepted") from None
    except requests.JSONDecodeError:
        raise Dropped("its reply was not JSON") from None
    except (OSError, WebSocketException):
        raise Dropped("the connection failed") from None


@contextmanager
def websocket(address: str, name: str, variable: str | None = None, **options: Any) -> Iterator[ClientConnection]:
    options |= {"open_timeout": SILENCE, "ping_timeout": SILENCE, "close_timeout": 0.5}
    try:
        with connect(address, user_agent_header=AGENT, max_size=limits.LINE, max_queue=256, **options) as socket:
            yield socket
    except InvalidStatus as error:
        check(error.response.status_code, error.response.headers, name, variable)
        raise


def checked(address: str, *schemes: str) -> str:
    """The address, if it is one."""
    try:
        parts = urlsplit(address)
        if parts.scheme in schemes and parts.hostname and parts.port != 0 and parts.hostname.encode("idna"):
            return address
    except ValueError:
        pass
    raise FourwError(f"That is not an address. Give one that begins with {schemes[0]}://.")


def host(address: str) -> str:
    """All of an address that is shown or saved. The rest may be a secret."""
    return urlsplit(address).hostname or ""


def key_for(address: str, variable: str) -> str | None:
    """The key in an environment variable, if it can be sent safely to this address."""
    key = os.environ.get(variable, "").strip()
    if key and not (key.isascii() and key.isprintable()):
        raise FourwError(f"{variable} holds characters that no key has. Copy the key again.")
    if key and urlsplit(address).scheme not in ("https", "wss") and host(address) not in ("localhost", "127.0.0.1"):
        raise FourwError(f"The key in {variable} would go to {host(address)} unencrypted. Use an https address.")
    return key or None
