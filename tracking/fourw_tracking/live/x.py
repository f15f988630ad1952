"""X, through tweepy: the filtered stream, and recent search for whatever the stream missed. Each post costs money."""

import json
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from urllib.parse import parse_qsl, urlencode

import requests
import tweepy
from requests.adapters import HTTPAdapter

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs.formats import x_v2
from fourw_tracking.inputs.rows import Message
from fourw_tracking.live import connection
from fourw_tracking.live.connection import Dropped, Refused
from fourw_tracking.live.inbox import Inbox
from fourw_tracking.live.keywords import Keywords
from fourw_tracking.live.source import Source

ADDRESS = "https://api.x.com"
VARIABLE = "X_BEARER_TOKEN"
SEARCH_LAG = 15.0  # Seconds before search can be asked for a post, and by which the stream may trail it.
_SEARCH_KEEPS = 7 * 86_400 - 600
_LONGEST_QUERY = 512
_USER_PRICE = 2  # In posts.
_TWEEPYS_HOST = "https://api.twitter.com"
_FIELDS = {
    "expansions": "author_id,referenced_tweets.id,referenced_tweets.id.author_id",
    "tweet_fields": "created_at,lang,note_tweet,conversation_id,referenced_tweets",
    "user_fields": "description,public_metrics",
}
_NEWER_FIELDS = {"expansions": "author_id,referenced_posts", "post.fields": "created_at,lang,note_post,conversation_id"}
_NOT_ENROLLED = (
    "X knows the key, but its app may not do this (HTTP 403). In X's developer console, enrol the app in a paid plan."
)


class X(Source):
    """`tag` marks this watch's rules, because the rules of an app are shared by all that use it."""

    name = "X"

    def __init__(self, address: str | None, budget: int | None, tag: str) -> None:
        self.address = connection.checked(address or ADDRESS, "https", "http").rstrip("/")
        if budget is None or budget < 1:
            raise FourwError("X charges for each post. Say how many this story may read, as in --budget 10000.")
        if not (key := connection.key_for(self.address, VARIABLE)):
            raise FourwError(f"X needs a key. Put your app's bearer token in {VARIABLE}.")
        self.budget, self.tag = budget, tag
        self.search, self.rules = tweepy.Client(key, return_type=dict), tweepy.StreamingClient(key, return_type=dict)
        self.stream = _Stream(key)
        for client in (self.search, self.rules, self.stream):
            client.session.mount(_TWEEPYS_HOST, _Adapter(self.address))
        self.ruled: Keywords | None = None
        self.search_after = 0.0
        self.billed: dict[int, set[tuple[str, int]]] = {}  # Today's ids and prices. X bills each once a UTC day.

    def listen(self, inbox: Inbox) -> bool:
        inbox.state.setdefault("holes", [])
        if self._left(inbox):
            self._follow(inbox)
            self.stream.run(lambda: self._connected(inbox), lambda line: self._heard(line, inbox))
        if self._left(inbox):
            if not inbox.stop.is_set():
                raise Dropped("it closed the stream")
            return True
        self._give_up(inbox, "the budget was spent")
        inbox.lost("the budget was spent")
        inbox.report(f"X: the budget of {self.budget:,} posts is spent. To go on, watch again with a larger --budget.")
        return False

    def close(self) -> None:
        self.stream.disconnect()
        if self.ruled:
            with suppress(Dropped, Refused), connection.network():  # The next watch of this story tidies up.
                self._set_rules(())

    def _left(self, inbox: Inbox) -> int:
        return max(0, self.budget - int(inbox.state.get("spent", 0)))

    def _follow(self, inbox: Inbox) -> None:
        if (keywords := inbox.keywords) is not self.ruled:
            if self._set_rules(_queries(keywords.own) + _queries(keywords.extra)) and not self.ruled:
                inbox.report("X: the app has other rules. Their posts are not kept, but count towards the budget.")
            self.ruled = keywords

    def _set_rules(self, queries: Iterable[str]) -> set[str]:
        """Make these our only rules, and return the app's others."""
        try:
            listed = self.rules.get_rules().get("data") or ()
            ours = {rule["value"]: rule["id"] for rule in listed if rule.get("tag") == self.tag}
            others = {rule["value"] for rule in listed} - set(ours)
        except (AttributeError, KeyError, TypeError):
            raise Dropped("its reply was not a list of rules") from None
        # X refuses a second rule of the same value, and the first may go at any time. No post holds our tag.
        queries = [f'{query} OR "{self.tag}"' if query in others else query for query in queries]
        if stale := [id for value, id in ours.items() if value not in queries]:
            self.rules.delete_rules(stale)
        new = [tweepy.StreamRule(query, self.tag) for query in queries if query not in ours]
        if new and (errors := self.rules.add_rules(new).get("errors")):
            raise FourwError(f"X refused the keywords: {errors[0].get('title')!r}. Check them and the app's rules.")
        return others

    def _connected(self, inbox: Inbox) -> None:
        now, state = time.time(), inbox.state
        if "heard" in state:
            hole = {"since": state["heard"] - SEARCH_LAG, "until": now + 1}
            state["holes"] += [hole | {"query": query} for query in _queries(inbox.keywords.all)]
        state["heard"] = now

    def _heard(self, line: bytes, inbox: Inbox) -> bool:
        """Take a message or a keep-alive, and say whether to go on."""
        if inbox.stop.is_set():
            return False
        with inbox.reading():
            if line and "data" in (message := json.loads(line)):
                rules = message.get("matching_rules", ())
                self._take(message, inbox, is_ours=any(rule.get("tag") == self.tag for rule in rules))
                # The post's own time, not ours: it may have waited in a buffer with others behind it.
                posted = datetime.fromisoformat(message["data"]["created_at"]).timestamp()
                inbox.state["heard"] = max(inbox.state["heard"], posted)
        self._follow(inbox)
        if time.time() >= self.search_after:
            try:
                with connection.network():
                    self._fill(inbox)
            except Dropped as dropped:
                self.search_after = time.time() + max(dropped.wait, SEARCH_LAG)
            except Refused as refusal:
                self._give_up(inbox, f"search was refused (HTTP {refusal.status})")
        return bool(self._left(inbox))

    def _fill(self, inbox: Inbox) -> None:
        """Search the holes that are old enough, newest post first, noting the progress with each page."""
        holes = inbox.state["holes"]
        while holes and holes[0]["until"] + SEARCH_LAG <= time.time() and not inbox.stop.is_set():
            hole, oldest = holes[0], time.time() - _SEARCH_KEEPS
            if hole["since"] < oldest:
                inbox.gap(hole["since"], min(oldest, hole["until"]), "search reaches back only 7 days")
                hole["since"] = oldest + 300
            # A post may bring with it the one that it cites and both their authors, and a page cannot be under 10.
            if (size := min(100, self._left(inbox) // (2 + 2 * _USER_PRICE))) < 10:
                return self._give_up(inbox, "the budget was spent")
            page = {"meta": {}} if hole["since"] >= hole["until"] else self._page(hole, size)
            if not isinstance(page, dict) or not isinstance(page.get("meta"), dict):
                raise Dropped("its reply was not a page")
            with inbox.reading():
                self._take({"data": []} | page, inbox, is_ours=True)
            hole["next"] = page["meta"].get("next_token")
            if not hole["next"]:
                del holes[0]
        return None

    def _page(self, hole: dict[str, Any], size: int) -> Any:
        start, end = (datetime.fromtimestamp(hole[name], UTC) for name in ("since", "until"))
        return self.search.search_recent_tweets(
            hole["query"], start_time=start, end_time=end, next_token=hole.get("next"), max_results=size, **_FIELDS
        )

    def _give_up(self, inbox: Inbox, why: str) -> None:
        for since, until in dict.fromkeys((hole["since"], hole["until"]) for hole in inbox.state["holes"]):
            inbox.gap(since, until, why)
        inbox.state["holes"].clear()

    def _take(self, message: Message, inbox: Inbox, is_ours: bool) -> None:
        posts = message["data"] if isinstance(message["data"], list) else [message["data"]]
        includes = message.get("includes") or {}
        read = {(post["id"], 1) for post in (*posts, *includes.get("tweets", ()), *includes.get("posts", ()))}
        read |= {(user["id"], _USER_PRICE) for user in includes.get("users", ())}
        today = int(time.time() // 86_400)
        self.billed = {today: self.billed.get(today, set())}
        inbox.state["spent"] = inbox.state.get("spent", 0) + sum(price for _, price in read - self.billed[today])
        self.billed[today] |= read
        for post in posts if is_ours else ():
            with inbox.reading():
                for row in x_v2.rows({"data": post, "includes": includes}):
                    inbox.post(row)
                # An edit is a new post, which takes the place of the earlier ones.
                versions = post.get("edit_history_tweet_ids") or post.get("edit_history_post_ids") or [post["id"]]
                for earlier in versions[: versions.index(post["id"])]:
                    inbox.delete(f"x:{earlier}")


def _queries(keywords: Iterable[str]) -> list[str]:
    """As few queries as fit the keywords. Quotation marks keep a keyword from being read as an operator."""
    queries: list[str] = []
    for word in keywords:
        term = word if word[0] in "#@" and word[1:].replace("_", "").isalnum() else f'"{word.replace(chr(92), " ")}"'
        if queries and len(queries[-1]) + len(term) + 4 <= _LONGEST_QUERY:
            queries[-1] += f" OR {term}"
        else:
            queries.append(term)
    return queries


def _renamed(url: str) -> str:
    """The same request, for a server that names its fields after posts."""
    address, _, query = url.partition("?")
    kept = [(name, value) for name, value in parse_qsl(query) if name not in ("tweet.fields", "expansions")]
    return f"{address}?{urlencode([*kept, *_NEWER_FIELDS.items()])}"


class _Adapter(HTTPAdapter):
    """Gives tweepy what it lacks: an address, a timeout, X's newer names, and errors that it does not retry."""

    def __init__(self, address: str) -> None:
        super().__init__()
        self.address = address

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> requests.Response:
        request.url = self.address + str(request.url).removeprefix(_TWEEPYS_HOST)
        options["timeout"] = connection.SILENCE
        reply = super().send(request, *args, **options)
        if reply.status_code == 400 and "tweet.fields=" in request.url:
            reply.close()
            request.url = _renamed(request.url)
            reply = super().send(request, *args, **options)
        if not 200 <= reply.status_code < 300:
            reply.close()
            if reply.status_code == 403:
                raise Refused(_NOT_ENROLLED, 403)
            connection.check(max(reply.status_code, 400), reply.headers, "X", VARIABLE)
        return reply


class _Stream(tweepy.StreamingClient):  # type: ignore[misc]
    """One connection, whose failures reach the caller."""

    def run(self, connected: Callable[[], None], heard: Callable[[bytes], bool]) -> None:
        self.on_connect, self.heard = connected, heard
        self.filter(**_FIELDS)

    def on_data(self, line: bytes) -> None:
        if not self.heard(line):
            self.disconnect()

    def on_keep_alive(self) -> None:
        self.on_data(b"")

    def on_closed(self, response: requests.Response) -> None:
        self.disconnect()

    def on_connection_error(self) -> None:
        raise Dropped("the connection failed")

    def on_exception(self, exception: Exception) -> None:
        raise exception
