"""A webhook's message, in the form that its service takes, with users' text unable to mention, link or format."""

import html
import re
from typing import Any
from urllib.parse import urlsplit

# Services are known by their paths, since each has several hosts and may be behind a proxy.
_DISCORD = re.compile(r"/api(/v\d+)?/webhooks/\d+/[^/]+/?")
_GOOGLE_CHAT = re.compile(r"/v1/spaces/[^/]+/messages")
_SLACK = re.compile(r"/services/T\w+/B\w+/\w+")
_LOOKALIKES = str.maketrans("<>*_~`", "‹›∗ˍ∼ˋ")  # Google Chat has no way to escape its marks.


def message_for(address: str, line: str, details: dict[str, Any]) -> dict[str, Any]:
    """Chat services get the line alone. Any other address gets the details too."""
    path, line = urlsplit(address).path, line.replace("@", "@\u200b").replace("://", ":\u200b//")
    if _DISCORD.fullmatch(path):
        return {"content": re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", line)[:2000], "allowed_mentions": {"parse": []}}
    if _GOOGLE_CHAT.fullmatch(path):
        return {"text": line.translate(_LOOKALIKES)}
    return {"text": html.escape(line, quote=False)} | ({"mrkdwn": False} if _SLACK.fullmatch(path) else details)
