"""Chat logs in each program's layout give the same posts."""

from datetime import UTC, datetime

import pytest

from fourw_tracking.inputs import limits

MESSAGES = [(30, "ivy", 'Ferry adrift: crew say, "no power"'), (31, "tom", "Tugs, two of them"), (32, "nel", "Safe")]
LAYOUTS = {
    "WhatsApp on Android": ("21/06/2024, 18:29 - Messages are encrypted.\n", "21/06/2024, 18:{} - {}: {}"),
    "WhatsApp in the US": ("", "6/21/24, 6:{}\u202fPM - {}: {}"),
    "WhatsApp in German": ("", "21.06.24, 18:{} - {}: {}"),
    "WhatsApp in Finnish": ("", "21.6.2024 18.{} - {}: {}"),
    "WhatsApp on an iPhone": (
        "\u200e[21/06/2024, 18:29:00] Port: \u200eimage omitted\n",
        "[21/06/2024, 18:{}:00] ~\u202f{}: {}",
    ),
    "WhatsApp in Korean": ("", "2024. 6. 21. 오후 6:{} - {}: {}"),
    "WhatsApp with month names": ("", "Jun 21, 2024, 6:{} PM - {}: {}"),
    "WhatsApp Web": ("", "[18:{}, 21/06/2024] {}: {}"),
    "chat-downloader": ("", "2024-06-21 18:{}:00 | (Moderator, Member (2 months)) {}: {}"),
    "colours and no-break spaces": ("", "\x1b[32m[2024-06-21\xa018:{}:00]\xa0{}\x1b[0m: {}"),
    "justlog": ("", "[2024-06-21 18:{}:00] #port {}: {}"),
    "Chatterino": ("# Start logging at 2024-06-21 18:00:00 UTC\n[18:00:01] port is live\n", "[18:{}:00]  {}: {}"),
    "irssi": ("--- Log opened Fri Jun 21 18:00:00 2024\n18:00 -!- ivy [a@b] has joined #port\n", "18:{} <@{}> {}"),
    "a socket": ("", "2024-06-21_18:{0}:00 — :{1}!{1}@{1}.tmi.twitch.tv PRIVMSG #port :{2}\r\n\n"),
    "Discord": (f"{'=' * 62}\nGuild: Port\nChannel: news\n{'=' * 62}\n\n", "[21-Jun-24 06:{} PM] {}\n{}\n"),
    "a zone": ("", "2024-06-21T20:{}:00+02:00 {}: {}"),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout(read, name):
    heading, line = LAYOUTS[name]
    posts = read(heading + "".join(line.format(*message) + "\n" for message in MESSAGES)).posts
    expected = [(datetime(2024, 6, 21, 18, minute, tzinfo=UTC), *rest) for minute, *rest in MESSAGES]
    assert posts.select("time", "author", "text").rows() == expected


def test_messages_go_on_over_lines_and_blocks_but_notices_do_not(read, monkeypatch):
    monkeypatch.setattr(limits, "BLOCK", 1)
    log = "21/06/2024, 18:30 - Ivy: Sailings\n\n19:00 cancelled\n21/06/2024, 18:31 - Tom left\n"
    log += "21/06/2024, 18:32 - Nel: <Media omitted>\n21/06/2024, 18:33 - Nel: Safe <This message was edited>\n"
    assert read(log).posts["text"].to_list() == ["Sailings\n\n19:00 cancelled", "Safe"]


def test_a_log_without_dates_is_refused(refusal):
    assert "no date" in refusal("0:05 | Ivy: Ferry adrift\n1:10 | Tom: Tugs\n")


def test_a_table_that_looks_like_a_log_is_a_table(read):
    assert read("time | text\n2024-06-21 18:30 | Breaking: ferry adrift\n").posts["text"][0] == "Breaking: ferry adrift"
