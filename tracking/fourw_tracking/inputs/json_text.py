"""JSON values from a file, one at a time with the line where each begins, going on past what is broken."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from . import limits, text
from .sources import Source
from .tally import Tally

# Where exports and APIs put their list of posts.
ENVELOPES = ["data", "statuses", "results", "posts", "tweets", "messages", "comments", "items", "records", "rows"]
ENVELOPES += ["feed", "entries", "articles", "submissions", "hits", "children", "chats", "list"]

_BROKEN = "not valid JSON, cut off, or nested too deeply"
_PIECE = 1 << 16  # Small, because each decoding error costs a pass over the window.
_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(text.JSON_GAP)
_KEY = re.compile(r'"([^"\\]*)"\s*:\s*')
_OPENING = re.compile(r'\{\s*"[^"\\]*"')


def values(source: Source, start: str, encoding: str | None, tally: Tally) -> Iterator[tuple[int, Any]]:
    """The values of JSON Lines, or the items of a JSON document."""
    lines = [line.strip() for line in start.split("\n", 50)[:-1] if line[:1] in ("{", "[")]
    if any(line[0] + line[-1] in ("{}", "[]") for line in lines) and lines[0] != "[":
        tally.format = "JSON Lines"
        return _lines(source, encoding, tally)
    tally.format = "JSON"
    return _Document(text.blocks(source, encoding, tally, _PIECE), tally).values()


def _lines(source: Source, encoding: str | None, tally: Tally) -> Iterator[tuple[int, Any]]:
    done = 0
    for block in text.blocks(source, encoding, tally):
        if not block.isspace():
            for number, line in enumerate(block.split(b"\n"), done + 1):
                if not line:
                    continue
                try:
                    yield number, orjson.loads(line)
                except orjson.JSONDecodeError:
                    # Python itself writes things that are not strictly JSON: NaN, and halves of emoji.
                    try:
                        loose = line.decode().strip("\ufeff\x1e\t ,[]" if len(line) < 3 else "\ufeff\x1e\t ,")
                        if not _GAP.fullmatch(loose):
                            yield number, _DECODER.decode(loose)
                    except (ValueError, RecursionError):
                        tally.skip(_BROKEN, [number])
        done += block.count(b"\n")


class _Document:
    """Walks through JSON of any size, holding only a window of it."""

    def __init__(self, pieces: Iterator[bytes], tally: Tally) -> None:
        self.pieces = map(bytes.decode, pieces)
        self.tally = tally
        self.window, self.at, self.line = "", 0, 1

    def values(self) -> Iterator[tuple[int, Any]]:
        while self._peek():
            yield from self._items(0) if self._peek() == "[" else self._value(0)

    def _items(self, depth: int) -> Iterator[tuple[int, Any]]:
        self._move(self.at + 1)
        while self._peek() not in ("]", ""):
            yield from self._value(depth + 1)
        if not self._peek():
            self.tally.note("it is cut off; the posts before the cut were kept")
        self._move(self.at + 1)

    def _value(self, depth: int) -> Iterator[tuple[int, Any]]:
        """The next value whole or, if it is a long or damaged envelope, in parts of the same shape."""
        line = self.line
        try:
            yield line, self._decode()
        except (ValueError, RecursionError):
            if depth < 8 and (envelope := self._open_envelope()):
                yield from self._parts(*envelope, depth)
            else:
                self._pass_broken()

    def _open_envelope(self) -> tuple[dict[str, Any], str] | None:
        """Move to the list of posts in the object here. Give the members before it, and its key."""
        members: dict[str, Any] = {}
        at = self.at + 1
        while self.window[self.at] == "{" and (key := _KEY.match(self.window, self._after_gap(at))):
            try:
                members[key[1]], at = _DECODER.raw_decode(self.window, key.end())
            except (ValueError, RecursionError):
                if key[1] not in ENVELOPES or not self.window.startswith(("[", "{"), key.end()):
                    break
                self._move(key.end())
                return members, key[1]
        return None

    def _parts(self, members: dict[str, Any], key: str, depth: int) -> Iterator[tuple[int, Any]]:
        is_list = self._peek() == "["
        for line, part in self._items(depth + 1) if is_list else self._value(depth + 1):
            yield line, {**members, key: [part] if is_list else part}
        while self._peek() == '"' and (later := _KEY.match(self.window, self.at)):
            self._move(later.end())
            for line, part in self._value(depth + 1):
                if later[1] in ENVELOPES:
                    yield line, {**members, later[1]: part}
        if self._peek() == "}":
            self._move(self.at + 1)

    def _pass_broken(self) -> None:
        """Go on from the next value that opens as the broken one did, with the same indent and first key."""
        before = self.window[max(self.at - 200, 0) : self.at]
        indent = re.search(r"\n[ \t]*\Z|\A\Z", before)
        opening = _OPENING.match(self.window, self.at)
        mark = ((indent[0] or "\n") if indent else "") + (opening[0] if opening else "{")
        while (found := self.window.find(mark, self.at + 1)) < 0:
            if len(self.window) - self.at > limits.LINE:
                raise text.too_long(self.line, self.tally)
            if not self._fill():
                break
        self.tally.skip(_BROKEN, [self.line])
        self._move(found if found >= 0 else len(self.window))

    def _decode(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self.window, self.at)
            except json.JSONDecodeError as error:
                ran_out = error.pos > len(self.window) - 20 or error.msg.startswith("Unterminated")
                if not ran_out or len(self.window) - self.at > limits.LINE or not self._fill():
                    raise
            else:
                self._move(end)
                return value

    def _peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            self._move(self._after_gap(self.at))
            if len(self.window) - self.at > 1000 or not self._fill():
                return self.window[self.at : self.at + 1]

    def _after_gap(self, at: int) -> int:
        gap = _GAP.match(self.window, at)
        return gap.end() if gap else at

    def _fill(self) -> bool:
        """At least double what is left of the window, so that a long value is not decoded many times."""
        kept = min(self.at, 200)
        parts = [self.window[self.at - kept :]]
        size = 0
        while size < min(len(parts[0]) + 1, limits.LINE // 2) and (piece := next(self.pieces, "")):
            parts.append(piece)
            size += len(piece)
        if size:
            self.window, self.at = "".join(parts), kept
        return bool(size)

    def _move(self, to: int) -> None:
        self.line += self.window.count("\n", self.at, to)
        self.at = min(to, len(self.window))
