"""Text as blocks of UTF-8 with Unix line ends, which is what Polars and orjson take."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper

from . import limits
from .sources import Source
from .tally import Tally

# What may stand between JSON values: commas, comments, a code fence, and the JavaScript of an X archive.
JSON_GAP = r"(?:[\s,;\ufeff]++|//.*+|```.*+|window\.[\w.]++\s*+=)*+"


def blocks(source: Source, encoding: str | None, tally: Tally, cut_at: int | None = None) -> Iterator[bytes]:
    """The file in blocks of whole lines, each ending in a newline, or else of `cut_at` characters."""
    with source.open(tally) as stream:
        encoding = encoding or json.detect_encoding(stream.peek(4))
        file = TextIOWrapper(stream, encoding, "surrogateescape" if encoding.startswith("utf-8") else "replace")
        line = 1
        while block := file.read(cut_at or limits.BLOCK):
            if not cut_at and not (block := block + file.readline(limits.LINE)).endswith("\n"):
                if file.read(1):
                    raise too_long(line + block.count("\n"), tally)
                if tally.is_cut:
                    block = block[: block.rfind("\n") + 1]
                    tally.skip("cut off", [line + block.count("\n")], broken=False)
                block = block.rstrip("".join(map(chr, range(0xDC80, 0xDD00)))) + "\n"  # Half a character.
            yield (encoded := _encoded(block.lstrip("\ufeff"), line, tally))
            line += encoded.count(b"\n")


def too_long(line: int, tally: Tally) -> Exception:
    """The error for a line or record past the limit."""
    return tally.error(f"line {line:,} is over {limits.LINE // limits.MB} MB long. Export it with one post a line.")


def _encoded(block: str, line: int, tally: Tally) -> bytes:
    try:
        return block.encode()
    except UnicodeEncodeError as error:
        line += block.count("\n", 0, error.start)
    mended, count = re.subn("[\udc80-\udcff]+", "\ufffd", block)
    if 2 * count > len(re.findall("[^\0-\x7f]+", block)):  # Not a stray byte: its accents are in another encoding.
        raise tally.error(
            f"line {line:,} is not UTF-8. Save it as CSV UTF-8, or name its encoding: "
            "--encoding cp1252 for Excel on Windows in Western Europe and the Americas."
        )
    tally.note(f"bytes that are not UTF-8 were replaced with \ufffd, first on line {line:,}", "bytes")
    return mended.encode()
