"""Chat logs, in which each message begins a line: WhatsApp, Twitch, IRC, Discord, chat-downloader and their like."""

import re
from collections.abc import Container, Iterator

import polars as pl

from .. import text
from ..header import known_count
from ..sources import Source
from ..tally import LINE, Tally

NAME = "Chat log"

_DATE = r"(?:\d{1,4}[-/. ] ?(?:\d{1,2}|[^\W\d]{3})[-/. ] ?\d{1,4}\.?|[^\W\d]{3} \d{1,2}, \d{4})"
_CLOCK = r"(?:(?:[上下]午|오[전후]) ?)?\d{1,2}[:.]\d\d(?:[:.]\d\d(?:[.,]\d+)?)?(?:\s?[apAP]\.?\s?[mM]\b\.?)?"
_CLOCK += r"(?: ?(?:Z|[A-Z]{2,3}[CT]|[+-]\d\d:?\d\d)\b)*"
_STAMP = rf"\u200e?[\[(]?(?P<time>{_DATE}(?:,?\s|[T_]){_CLOCK}|-?{_CLOCK}(?:,? {_DATE})?)"
_BADGES = r"(?:\((?:[^()]|\([^()]*\))*\) |\*[^*]*\* |#\w+ |~\s)*"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        _STAMP + rf"(?:[\])]:?(?: -)?| [-|–—]|:) +{_BADGES}(?P<author>[^\s:<][^:|\t\"“«]{{0,60}}):(?: |$)(?P<text>.*)",
        _STAMP + rf" +{_BADGES}(?P<author>[\w.-]+): (?P<text>.*)",
        _STAMP + r"[\])]? +<[ @+%]?(?P<author>[^<>]+)> (?P<text>.*)",
        _STAMP + r"\W+?(?:@\S+ )?:(?P<author>[^\s!]+)!\S+ PRIVMSG \S+ :(?P<text>.*)",
        r"@\S*tmi-sent-ts=(?P<time>\d+)\S* :(?P<author>[^\s!]+)!\S+ PRIVMSG \S+ :(?P<text>.*)",
        _STAMP + r"\] (?P<author>[\w.]+|.+#\d{4})(?: \(pinned\))?$(?P<text>)",  # The text is on the next lines.
    )
]
# A line that begins like this continues no message. Joins, pings and other notices do too.
_ENTRY = re.compile(rf"(?=\u200e?[\[(]|{_DATE}|\d+:\d\d:\d\d){_STAMP}|@\S+=\S* :|:\S*tmi\.twitch|PING |={{20}}")
_NEW_DAY = re.compile(r"(?:# St\w+ logging at|--- Log \w+|--- Day changed|Session \w+:) (.*)")
# What WhatsApp writes in place of a message, or after one. On an iPhone it begins with a direction mark.
_STAND_IN = re.compile(
    r"^\u200e.*|^<[^<>]*>$|^null$|^(?:This message was deleted|You deleted this message)\.?$"
    r"|^\S+\.\w{3,4} \([^()]+\)$|\u200e?<This message was edited>$|\u200e<[^<>]*>$"
)


def layout_of(start: str, known: Container[str]) -> re.Pattern[str] | None:
    """The layout of most of the first lines, unless they come under a table's header."""
    lines = [line for line in _plain(start[:20_000]).splitlines() if line.strip()]
    layout = max(_LAYOUTS, key=lambda layout: sum(map(bool, map(layout.match, lines))))
    for line in lines[:20]:
        if layout.match(line):
            return layout
        if not _ENTRY.match(line) and known_count(re.split(r"[,;|\t]", line), known) > 1:
            break
    return None


def batches(source: Source, layout: re.Pattern[str], encoding: str | None, tally: Tally) -> Iterator[pl.DataFrame]:
    """The messages as a table. Where lines give only a clock, the day is in a heading or in the file's name."""
    tally.format = NAME
    day = "".join(re.findall(r"\d{4}-\d\d-\d\d", source.name)[-1:])
    messages: list[tuple[int, str, str, list[str]]] = []
    number, is_open = 0, False
    for block in text.blocks(source, encoding, tally):
        for line in _plain(block.decode()).split("\n")[:-1]:
            number += 1
            if found := layout.match(line):
                time, is_open = found["time"], True
                if re.fullmatch(f"-?{_CLOCK}", time):
                    if not day:
                        raise tally.error(f"line {number:,} has the time {time!r} but no date. Export it with dates.")
                    time = f"{day} {time}"
                messages.append((number, time, found["author"], [_STAND_IN.sub("", found["text"])]))
            elif heading := _NEW_DAY.match(line):
                day, is_open = re.sub(r"\d+:\d\d:\d\d.*?(?= \d{4}|$)", "", heading[1]), False
            elif _ENTRY.match(line) or (line.strip() and not is_open):
                tally.skip("a notice, not a message", [number], broken=False)
                is_open = False
            elif is_open:
                messages[-1][-1].append(_STAND_IN.sub("", line))
        yield _frame(messages[:-1])
        del messages[:-1]  # The last may go on in the next block.
    yield _frame(messages)


def _plain(lines: str) -> str:
    """Without a terminal's colours or a web page's no-break spaces."""
    return re.sub(r"\x1b\[[0-9;]*m", "", lines).replace("\xa0", " ")


def _frame(messages: list[tuple[int, str, str, list[str]]]) -> pl.DataFrame:
    rows = [(number, time, author.strip("\u202a\u202c"), "\n".join(lines)) for number, time, author, lines in messages]
    return pl.DataFrame(rows, {LINE: pl.Int64, "time": pl.String, "author": pl.String, "text": pl.String}, orient="row")
