"""A real `fourw serve` on loopback."""

import os
import re
import select
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

FOURW = [sys.executable, "-c", "from fourw.cli import main; main()"]
RUNAWAY = "SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l }"


@contextmanager
def bystander():
    """The address of a socket of our own, which nothing may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/"
        assert not select.select([listener], [], [], 0)[0], "something was fetched"


@contextmanager
def server(archive, *options, token=None):
    """The server's process and address. It must stop cleanly, having logged no fault."""
    process = subprocess.Popen(
        [*FOURW, "serve", str(archive), "--port", "0", *options],
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"FOURW_TOKEN": token or ""},
    )
    try:
        first = process.stderr.readline()
        address = re.search(r"http://[^/]+", first)
        assert address, first + process.stderr.read()
        yield process, address[0]
    finally:
        process.send_signal(signal.SIGINT)
        try:
            log = process.communicate(timeout=15)[1]
        finally:
            process.kill()
    assert "Traceback" not in log, log


@contextmanager
def serving(archive, *options, allow_write=False, token=None):
    """The address of a server for the archive, without a closing slash."""
    with server(archive, *options, *["--allow-write"] * allow_write, token=token) as (_, address):
        yield address
