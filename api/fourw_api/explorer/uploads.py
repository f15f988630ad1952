"""Starting in the browser: files are sent, previewed, and then built while its progress streams back."""

import json
import secrets
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from threading import Thread

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import StreamingResponse
from starlette.requests import ClientDisconnect

from fourw_api.explorer.builder import Builder, Choices, Preview
from fourw_api.explorer.key import needing
from fourw_ontology.errors import FourwError

LARGEST_FILE = 4 << 30
_KEPT = 3  # Uploads waiting to be built. An older one is deleted when another begins.

Upload = list[tuple[TemporaryDirectory[str], Path]]  # Each folder goes when the last reference to it does.


def router(builder: Builder, write_key: str) -> APIRouter:
    """Routes that only our own page can use, since no other site can read the key in it."""
    routes = APIRouter(prefix="/explorer/uploads", dependencies=needing(write_key))
    waiting: dict[str, Upload] = {}

    def find(upload: str) -> Upload:
        if upload not in waiting:
            raise HTTPException(404, "The server no longer has that file. Choose it again.")
        return waiting[upload]

    @routes.post("")
    async def receive(request: Request, name: str, upload: str = "") -> dict[str, str]:
        """Begin an upload, or give one another file."""
        files, upload = find(upload) if upload else [], upload or secrets.token_urlsafe()
        files.append(await _saved(request, name))
        waiting[upload] = files
        for older in list(waiting)[:-_KEPT]:
            del waiting[older]
        return {"id": upload}

    @routes.post("/{upload}/preview")
    def preview(upload: str, choices: Choices) -> Preview:
        found = find(upload)
        return builder.preview([file for _, file in found], choices)

    @routes.post("/{upload}/build")
    def build(upload: str, choices: Choices) -> StreamingResponse:
        found = find(upload)
        events: SimpleQueue[dict[str, object] | None] = SimpleQueue()

        def work() -> None:
            try:
                files = [file for _, file in found]
                story, changes = builder.build(files, choices, lambda line: events.put({"note": line}))
                waiting.pop(upload, None)
                events.put({"story": story, "changes": changes})
            except FourwError as error:
                events.put({"problem": str(error)})
            finally:
                events.put(None)

        def lines() -> Iterator[str]:
            return (json.dumps(event) + "\n" for event in iter(events.get, None))

        Thread(target=work, daemon=True).start()  # It finishes even if the page is closed.
        return StreamingResponse(lines(), media_type="application/x-ndjson")

    return routes


async def _saved(request: Request, name: str) -> tuple[TemporaryDirectory[str], Path]:
    """The request's body in a private folder. It keeps its name, which the story and its provenance use."""
    too_large = HTTPException(413, f"The browser can send up to {LARGEST_FILE >> 30} GB. Use fourw build.")
    if int(request.headers.get("content-length", 0)) > LARGEST_FILE:
        raise too_large
    folder = TemporaryDirectory(prefix="fourw-")
    file = Path(folder.name, PureWindowsPath(name).name)  # Which drops folders written with either slash.
    try:
        with file.open("xb") as copy:
            async for part in request.stream():
                if copy.tell() + copy.write(part) > LARGEST_FILE:
                    raise too_large
    except (OSError, ValueError, ClientDisconnect) as error:
        raise FourwError(f"Cannot keep a copy of {name!r}. Check its name and the disk's free space.") from error
    return folder, file
