"""Serving an archive over HTTP."""

import errno
import socket
import time
import webbrowser
from contextlib import suppress
from threading import Thread
from urllib.parse import quote

from fourw_ontology.errors import FourwError
from fourw_ontology.paths import StrPath
from fourw_ontology.progress import Report

_USUAL_PORT = 8000
_SHORTEST_TOKEN = 16


def serve(
    archive: StrPath,
    *,
    host: str = "127.0.0.1",
    port: int | None = None,
    token: str | None = None,
    publish: bool = False,
    allow_write: bool = False,
    timeout: float = 50,
    browser: bool = False,
    report: Report = print,
) -> None:
    """Serve the explorer, SPARQL and the JSON API until interrupted.

    Without a port, it takes 8000 or else a free one; 0 is any free one. A host other than loopback needs a `token`,
    or `publish`, which admits everyone and shows only what an export would. `timeout` is a query's limit in seconds.
    """
    import uvicorn

    from fourw.uploads import Uploads
    from fourw_api.access import Access, is_loopback
    from fourw_api.app import create_app
    from fourw_api.sparql import LONGEST_REQUEST
    from fourw_kg.archive import Folder
    from fourw_kg.limits import Limits

    if not (is_loopback(host) or token or publish):
        raise FourwError(f"Other machines could read the archive at {host!r}. Set FOURW_TOKEN, or pass --publish.")
    if token and len(token) < _SHORTEST_TOKEN:
        raise FourwError(f"The token could be guessed. Use at least {_SHORTEST_TOKEN} characters.")
    if allow_write and (publish or not is_loopback(host)):
        raise FourwError("--allow-write works only on loopback, unpublished. Leave out --host and --publish.")
    folder = Folder(archive)
    if allow_write:
        folder.create()
    folder.revision()  # Refuses what is not an archive before anything listens.
    app = create_app(folder.path, Access(token, publish), Limits(timeout), Uploads(folder) if allow_write else None)
    config = uvicorn.Config(
        app,
        log_level="error",
        lifespan="off",
        access_log=False,  # Addresses hold queries and tokens.
        timeout_graceful_shutdown=1,
        h11_max_incomplete_event_size=LONGEST_REQUEST,
    )
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        address = _address(listener)
        report(f"Explorer at {address}/ , SPARQL at {address}/sparql , API at {address}/docs . Ctrl-C stops it.")
        if browser:  # Its request waits in the listener's queue until the server starts.
            page = f"{address}/?token={quote(token)}" if token else f"{address}/"
            Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        # In a thread, because a notebook's own thread already has an event loop.
        server = uvicorn.Server(config)
        thread = Thread(target=server.run, args=([listener.dup()],))  # Ctrl-C may close ours before it has begun.
        try:
            thread.start()
            while thread.is_alive():
                time.sleep(0.2)
        finally:
            server.should_exit = True
            if thread.is_alive():
                thread.join()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, _USUAL_PORT if port is None else port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if port is None and getattr(error, "errno", None) == errno.EADDRINUSE:
            return _listen(host, 0)
        raise FourwError(f"Cannot listen: {error}. Choose another --host or --port.") from error
    # Connections inherit this. Without it, each reply on a kept connection waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
