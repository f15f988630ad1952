"""Servers on loopback that speak each service's documented protocol, and misbehave when told to.

Each has a list of `faults`. A connection or request takes the first that applies to it.
"""

import json
import re
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit
from xml.sax.saxutils import escape

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

POST = "app.bsky.feed.post"
JUNK = ["{not json", "[1, 2]", "null", '{"did": 5, "data": 7, "event": "update"}', "[" * 5000]


def iso(seconds):
    return datetime.fromtimestamp(seconds, UTC).isoformat().replace("+00:00", "Z")


class Service:
    def __init__(self):
        self.faults, self.requests, self.servers, self.closed = [], [], [], threading.Event()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.closed.set()
        for server in self.servers:
            server.shutdown()

    def fault(self, *kinds):
        """The next fault if it is one of these kinds, where `int` stands for any HTTP status."""
        if self.faults and (self.faults[0] in kinds or type(self.faults[0]) in kinds):
            return self.faults.pop(0)
        return None

    def sockets(self, handler, **options):
        def quietly(socket):
            with suppress(ConnectionClosed):
                handler(socket)

        server = serve(quietly, "127.0.0.1", 0, compression=None, close_timeout=0.1, **options)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.servers.append(server)
        return f"ws://127.0.0.1:{server.socket.getsockname()[1]}"

    def http(self):
        service = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_GET(self):
                url = urlsplit(self.path)
                self.route, self.query = url.path, {key: value[0] for key, value in parse_qs(url.query).items()}
                self.body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
                self.time = time.monotonic()
                service.requests.append(self.__class__.Seen(self.route, self.query, self.headers, self.time))
                with suppress(OSError):
                    service.answer(self)

            do_POST = do_GET

            class Seen:
                def __init__(self, *values):
                    self.route, self.query, self.headers, self.time = values

            def reply(self, body, status=200, **headers):
                data = body.encode() if isinstance(body, str) else json.dumps(body).encode()
                self.send_response(status)
                for name, value in {"Content-Length": len(data), **headers}.items():
                    self.send_header(name.replace("_", "-"), str(value))
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *args):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.handle_error = lambda *args: None
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        self.servers.append(server)
        return f"http://127.0.0.1:{server.server_port}"

    def misbehaves(self, request):
        """Apply the next fault to a plain request, if there is one."""
        fault = self.fault(int, "drop", "stall", "junk")
        if fault == "junk":
            request.reply("<html>Back soon</html>")
        elif isinstance(fault, int):
            request.reply({"title": "No"}, fault, **({"Retry_After": 1} if fault == 429 else {}))
        elif fault:
            self.closed.wait(5 if fault == "stall" else 0)
            request.close_connection = True
        return fault


class Jetstream(Service):
    def __init__(self, version=2):
        super().__init__()
        self.version, self.events, self.floor, self.connected = version, [], 0, 0
        self.first, self.keeps = 1, float("inf")  # This instance's first number, and the seconds that it replays.
        protocols = ["xrpc.v1.json"] if version == 2 else None
        address = self.sockets(self.handle, process_request=self.admit, subprotocols=protocols)
        self.source = f"bluesky={address}{'/subscribe' if version == 1 else ''}"

    def post(self, text, when=None, author="ada", created=None):
        when = when or time.time()
        key, record = f"3k{len(self.events):011}", {"$type": POST, "text": text, "createdAt": iso(created or when)}
        self.emit(when, author, "commit", operation="create", collection=POST, rkey=key, record=record)
        return key

    def edit(self, key, text, author="ada"):
        record = {"$type": POST, "text": text, "createdAt": iso(time.time())}
        self.emit(time.time(), author, "commit", operation="update", collection=POST, rkey=key, record=record)

    def delete(self, key, author="ada"):
        self.emit(time.time(), author, "commit", operation="delete", collection=POST, rkey=key)

    def delete_account(self, author):
        self.emit(time.time(), author, "account", active=False, status="deleted")

    def emit(self, when, author, kind, **fields):
        did = f"did:plc:{author}"
        if self.version == 1:
            event = {"did": did, "time_us": int(when * 1e6), "kind": kind, kind: fields}
        else:
            seq = self.first + len(self.events)
            own = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "seq": seq, "did": did}
            event = {"$type": "message", "payload": own | {"time": iso(when)}}
            event["payload"] |= fields if kind == "commit" else {kind: fields}
        self.events.append((when, json.dumps(event)))

    def admit(self, socket, request):
        url = urlsplit(request.path)
        self.requests.append(query := parse_qs(url.query))
        cursor = int(query.get("cursor", [0])[0])
        if self.version == 1:
            assert (url.path, query["wantedCollections"]) == ("/subscribe", [POST])
        else:
            assert (url.path, query["collections"]) == ("/xrpc/network.bsky.jetstream.subscribeEvents", [POST])
        if status := self.fault(int):
            reply = socket.respond(status, "{}")
            reply.headers["Retry-After"] = "1" if status == 429 else "0"
            return reply
        is_time = cursor >= 1e15
        if cursor and (cursor / 1e6 < time.time() - self.keeps if is_time else cursor < self.first + self.floor):
            return socket.respond(400, '{"error": "CursorTooOld"}')
        tip = len(self.events)
        if is_time:
            socket.place = next((place for place, (when, _) in enumerate(self.events) if when * 1e6 >= cursor), tip)
        else:  # A number past the tip starts at the tip, and nothing says so.
            socket.place = min(cursor - self.first, tip) if cursor else tip
        return None

    def handle(self, socket):
        if socket.place < self.floor:
            info = {"$type": "network.bsky.jetstream.subscribeEvents#info", "name": "OutdatedCursor"}
            socket.send(json.dumps({"$type": "message", "payload": info}))
        self.connected += 1
        for place in count(max(socket.place, self.floor)):
            while True:
                match self.fault("drop", "stall", "junk", "slow"):
                    case "drop":
                        return socket.socket.shutdown(2)
                    case "stall":
                        return self.closed.wait(5)
                    case "slow":
                        return socket.send('{"$type": "error", "error": "ConsumerTooSlow"}')
                    case "junk":
                        for junk in [*JUNK, b"\xff\x00"]:
                            socket.send(junk)
                if place < len(self.events):
                    break
                with suppress(TimeoutError):
                    socket.recv(0.01)
                    return socket.close()  # A client that sends data is dropped.
            socket.send(self.events[place][1])
        return None


class X(Service):
    """`word` is "tweet" or "post": what its fields are named after. It refuses the other names."""

    KEY = "AAAA-secret-bearer"

    def __init__(self):
        super().__init__()
        self.posts, self.rules, self.connected, self.search_faults, self.word = [], {}, 0, [], "tweet"
        self.source = f"x={self.http()}"

    def post(self, text, edit_of=None, repost_of=None, author="7"):
        id = str(1_900_000_000_000_000_000 + len(self.posts))
        post = {"id": id, "text": text[:280], "created_at": iso(time.time()), "author_id": author}
        post[f"edit_history_{self.word}_ids"] = [*([edit_of] if edit_of else []), id]
        post |= {f"referenced_{self.word}s": [{"type": "retweeted", "id": repost_of}]} if repost_of else {}
        self.posts.append(post | ({f"note_{self.word}": {"text": text}} if text[280:] else {}))
        return id

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {self.KEY}":
            return request.reply({"title": "Unauthorized", "status": 401}, 401)
        if (route := request.route.split("/")[-1]) == "rules":
            return self.manage(request)
        asked = str([(name, value) for name, value in request.query.items() if name != "query"])
        if re.search({"tweet": "post", "post": r"tweet|posts\.id"}[self.word], asked):
            return request.reply({"title": "Invalid Request"}, 400)
        assert f"note_{self.word}" in request.query[f"{self.word}.fields"]
        assert f"referenced_{self.word}s" in request.query["expansions"]
        return {"stream": self.stream, "recent": self.search}[route](request)

    def manage(self, request):
        errors = []
        for rule in (request.body or {}).get("add", ()):
            if any(rule["value"] == other["value"] for other in self.rules.values()):
                errors.append({"value": rule["value"], "title": "DuplicateRule"})
            else:
                self.rules[str(len(self.requests) * 100 + len(self.rules))] = rule
        for id in (request.body or {}).get("delete", {}).get("ids", ()):
            del self.rules[id]
        listed = [rule | {"id": id} for id, rule in self.rules.items()]
        reply = {"meta": {"result_count": len(listed)}, "data": listed, "errors": errors}
        request.reply({name: value for name, value in reply.items() if value})

    def includes(self, posts):
        ids = {each["id"] for post in posts for each in post.get(f"referenced_{self.word}s", ())}
        cited = [post for post in self.posts if post["id"] in ids]
        users = [{"id": id, "username": f"ada{id}"} for id in {post["author_id"] for post in (*posts, *cited)}]
        return {"includes": {"users": users} | ({f"{self.word}s": cited} if cited else {})}

    def stream(self, request):
        if self.fault("crowded"):  # The last connection has not timed out yet. The quota is not the trouble.
            quota = {"x_rate_limit_remaining": 48, "x_rate_limit_reset": int(time.time()) + 900}
            return request.reply({"connection_issue": "TooManyConnections"}, 429, **quota)
        if status := self.fault(int):
            quota = {"x_rate_limit_remaining": 0, "x_rate_limit_reset": int(time.time()) + 2}
            return request.reply({"reason": "client-not-enrolled"} if status == 403 else {}, status, **quota)
        place = len(self.posts)
        request.send_response(200)
        request.send_header("Transfer-Encoding", "chunked")
        request.end_headers()
        request.close_connection = True
        self.connected += 1

        def send(line):
            request.wfile.write(b"%x\r\n%s\r\n\r\n" % (len(line) + 2, line.encode()))

        while not self.closed.wait(0.02):
            match self.fault("drop", "stall", "junk", "close"):
                case "drop":
                    return None
                case "stall":
                    return self.closed.wait(5)
                case "close":
                    send('{"errors": [{"title": "operational-disconnect"}]}')
                    return request.wfile.write(b"0\r\n\r\n")
                case "junk":
                    for junk in JUNK:
                        send(junk)
            for post in self.posts[place : (place := len(self.posts))]:
                rules = [{"id": id, "tag": r["tag"]} for id, r in list(self.rules.items()) if hits(r["value"], post)]
                if rules:
                    send(json.dumps({"data": post, "matching_rules": rules, **self.includes([post])}))
            send("")
        return None

    def search(self, request):
        query = request.query
        if self.search_faults:
            return request.reply({}, self.search_faults.pop(0))
        assert 10 <= int(query["max_results"]) <= 100
        since, until = (datetime.fromisoformat(query[name]) for name in ("start_time", "end_time"))
        found = [p for p in self.posts if since <= datetime.fromisoformat(p["created_at"]) < until]
        found = [post for post in reversed(found) if hits(query["query"], post)]
        start = int(query.get("next_token", 0))
        end = start + int(query["max_results"])
        page = found[start:end]
        meta = {"result_count": len(page)} | ({"next_token": str(end)} if found[end:] else {})
        return request.reply({"meta": meta} | ({"data": page, **self.includes(page)} if page else {}))


def hits(query, post):
    return any(term.strip('"').lower() in post["text"].lower() for term in query.split(" OR "))


class Mastodon(Service):
    KEY, APP_KEY = "mastodon-secret", "app-secret"

    def __init__(self):
        super().__init__()
        self.statuses, self.events, self.subscribed = {}, [], []
        self.feeds = {"local": "public", "remote": "public"}
        self.streaming = self.sockets(self.handle, process_request=self.admit)
        self.source = f"mastodon={self.http()}"

    def post(self, text, when=None):
        """An id is made from the post's own time, even if the server fetches the post long after."""
        when = when or time.time()
        id = str((int(when * 1000) << 16) + len(self.statuses))
        account = {"acct": "ada", "url": "https://social.example/@ada"}
        status = {"id": id, "uri": f"https://social.example/users/ada/statuses/{id}", "account": account}
        self.statuses[id] = status | {"created_at": iso(when), "content": f"<p>{escape(text)}</p>", "edited_at": None}
        self.events.append(("update", json.dumps(self.statuses[id]), text))
        return id

    def edit(self, id, text):
        self.statuses[id] |= {"content": f"<p>{escape(text)}</p>", "edited_at": iso(time.time())}
        self.events.append(("status.update", json.dumps(self.statuses[id]), text))

    def delete(self, id):
        self.events.append(("delete", id, self.statuses.pop(id)["content"]))

    def answer(self, request):
        if request.headers.get("Authorization") not in (None, f"Bearer {self.KEY}", f"Bearer {self.APP_KEY}"):
            return request.reply({"error": "The access token is invalid"}, 401)
        if request.route == "/api/v2/instance":
            access = {"timelines_access": {"hashtag_feeds": self.feeds}} if self.feeds else {}
            return request.reply({"configuration": {"urls": {"streaming": self.streaming}, **access}})
        if self.misbehaves(request):
            return None
        tag, limit = request.route.removeprefix("/api/v1/timelines/tag/"), min(40, int(request.query["limit"]))
        after, before = int(request.query.get("min_id", 0)), int(request.query.get("max_id", 1 << 64))
        found = sorted(self.statuses.copy().values(), key=lambda status: int(status["id"]))
        found = [each for each in found if f"#{tag}" in each["content"].lower() and after < int(each["id"]) < before]
        page = found[:limit] if "min_id" in request.query else found[-limit:]
        return request.reply([] if self.feeds.get("remote") == "disabled" else page[::-1])

    def polled(self):
        return sum("/timelines/" in request.route for request in self.requests)

    def admit(self, socket, request):
        """Only a user's key may stream."""
        is_known = request.headers.get("Authorization") == f"Bearer {self.KEY}"
        return None if is_known and request.path == "/api/v1/streaming" else socket.respond(401, "")

    def handle(self, socket):
        place, tags = len(self.events), []
        while not self.fault("cut"):
            with suppress(TimeoutError):
                tags.append(json.loads(socket.recv(0.01))["tag"])
                self.subscribed.append(tags[-1])
            for junk in JUNK if self.fault("noise") else ():
                socket.send(junk)
            for event, payload, text in self.events[place : (place := len(self.events))]:
                for tag in (tag for tag in tags if f"#{tag}" in text.lower()):
                    socket.send(json.dumps({"stream": ["hashtag", tag], "event": event, "payload": payload}))


class Feed(Service):
    LISTED = 5

    def __init__(self):
        super().__init__()
        self.items = []
        self.source = f"feed={self.http()}/news.rss?token=feed-secret"

    def post(self, text, when=None):
        stamp = time.strftime("%a, %d %b %Y %H:%M:%S GMT", time.gmtime(when or time.time()))
        link = f"https://news.example/{len(self.items)}"
        self.items.append(f"<item><title>{escape(text)}</title><link>{link}</link><pubDate>{stamp}</pubDate></item>")

    def answer(self, request):
        if self.misbehaves(request):
            return None
        if request.headers.get("If-None-Match") == (tag := f'"{len(self.items)}"'):
            return request.reply("", 304)
        items = "".join(reversed(self.items[-self.LISTED :]))
        return request.reply(f'<rss version="2.0"><channel><title>Wire</title>{items}</channel></rss>', ETag=tag)


class Hook(Service):
    """Takes anything at `address`, and at each chat service's path only what that service takes."""

    def __init__(self):
        super().__init__()
        self.messages, root = [], self.http()
        self.address = f"{root}/hook-secret"
        self.discord = f"{root}/api/webhooks/123456789012345678/hook-secret"
        self.google = f"{root}/v1/spaces/AAAA1234/messages?key=k&token=hook-secret"
        self.slack = f"{root}/services/T0000000/B0000000/hooksecret"

    def answer(self, request):
        if self.misbehaves(request):
            return None
        body = request.body
        is_taken = {
            "api": 0 < len(body.get("content", "")) <= 2000,
            "v1": "text" in body and set(body) <= {"text", "cardsV2", "thread"},
            "services": "text" in body,
        }.get(request.route.split("/")[1], True)
        self.messages += [body] * is_taken
        return request.reply("ok") if is_taken else request.reply({"message": "Bad request"}, 400)
