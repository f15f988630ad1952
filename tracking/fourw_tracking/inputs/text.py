"""Text as blocks of UTF-8 with Unix line ends. It stays in bytes, which is what Polars and orjson take."""

import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

import numpy as np
import polars as pl

from . import limits
from .sources import Source
from .tally import Tally

# What may stand between JSON values: commas, comments, a code fence, and the JavaScript of an X archive.
JSON_GAP = r"(?:[\s,;\ufeff]++|//.*+|```.*+|window\.[\w.]++\s*+=)*+"


def as_text(start: bytes, encoding: str | None) -> str:
    """The start of a file, to recognise it by."""
    return start.decode(encoding or json.detect_encoding(start), "replace").lstrip("\ufeff")


def pieces(source: Source, encoding: str | None, tally: Tally, size: int | None = None) -> Iterator[bytes]:
    """The file in UTF-8, cut anywhere. An empty last piece says that the rest was lost."""
    stream = source.pieces(tally, size)
    first = next(stream, b"")
    encoding = encoding or json.detect_encoding(first)
    decoder = None if encoding.startswith("utf-8") else codecs.getincrementaldecoder(encoding)("replace")
    for piece in chain([first], stream):
        yield (decoder.decode(piece).encode(errors="replace") if decoder else piece).removeprefix(codecs.BOM_UTF8)


def blocks(source: Source, encoding: str | None, tally: Tally) -> Iterator[bytes]:
    """The file in blocks of whole lines, each ending in a newline."""
    rest, line = b"", 1
    for piece in pieces(source, encoding, tally):
        if not piece:
            tally.skip("cut off", [line] if rest.strip() else [], broken=False)
            return
        block = rest + piece
        # A last carriage return may be half of a pair, so it waits for the next piece.
        end = block.rfind(b"\n") + 1
        end = max(end, block.rfind(b"\r", end, -1) + 1)
        block, rest = block[:end], block[end:]
        if len(rest) > limits.LINE:
            raise too_long(line + block.count(b"\n"), tally)
        if block:
            block = _tidy(block, line, tally)
            yield block
            line += newlines(block)
    if rest:
        # A file may be cut in the middle of a character.
        whole = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(rest)
        yield _tidy(whole.encode(errors="surrogateescape") + b"\n", line, tally)


def newlines(block: bytes) -> int:
    """Several times quicker than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n")))


def too_long(line: int, tally: Tally) -> Exception:
    """The error for a line or record past the limit."""
    return tally.error(f"line {line:,} is over {limits.LINE // limits.MB} MB long. Export it with one post a line.")


def _tidy(block: bytes, line: int, tally: Tally) -> bytes:
    if b"\r" in block:
        block = block.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    with suppress(pl.exceptions.ComputeError):
        pl.Series([block]).cast(pl.String)  # Checks UTF-8 several times faster than decoding it.
        return block
    lines = block.decode(errors="surrogateescape").split("\n")
    bad = [number for number, each in enumerate(lines, line) if re.search("[\udc80-\udcff]", each)]
    if (
        len(bad) > sum(not each.isascii() for each in lines) / 2
    ):  # Not a stray byte: its accents are in another encoding.
        raise tally.error(
            f"line {bad[0]:,} is not UTF-8. Save it as CSV UTF-8, or name its encoding: "
            "--encoding cp1252 for Excel on Windows in Western Europe and the Americas."
        )
    tally.note(f"bytes that are not UTF-8 were replaced with \ufffd, first on line {bad[0]:,}", "bytes")
    return block.decode(errors="replace").encode()
