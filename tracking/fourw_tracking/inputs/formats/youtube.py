"""YouTube's live chat, as its pages load it and yt-dlp saves it."""

from collections.abc import Iterator

from ..rows import Message, Row, holders

NAME = "YouTube live chat"


def matches(message: Message) -> bool:
    """One action of a chat, or a page of them."""
    return not message.keys().isdisjoint(("replayChatItemAction", "addChatItemAction", "continuationContents"))


def rows(message: Message) -> Iterator[Row]:
    """What viewers wrote, paid or not."""
    for item in holders(message, "timestampUsec"):
        if "authorName" in item and "message" in item:
            text = "".join(run.get("text") or _emoji(run["emoji"]) for run in item["message"]["runs"])
            author, account = item["authorName"]["simpleText"], item.get("authorExternalChannelId")
            yield Row("youtube", item["id"], item["timestampUsec"], text, author, author_id=account)


def _emoji(emoji: Message) -> str:
    return str(emoji["shortcuts"][0] if emoji.get("isCustomEmoji") else emoji["emojiId"])
