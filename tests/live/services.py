"""Servers on loopback that speak each service's documented protocol, and misbehave when told to.

Each has a list of `faults`. A connection or request takes the first that applies to it.
"""

import json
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
        protocols = ["xrpc.v1.json"] if version == 2 else None
        address = self.sockets(self.handle, process_request=self.admit, subprotocols=protocols)
        self.source = f"bluesky={address}{'/subscribe' if version == 1 else ''}"

    def post(self, text, when=None, author="ada", created=None):
        when = when or time.time()
        key, record = f"3k{len(self.events):011}", {"$type": POST, "text": text, "createdAt": iso(created or when)}
        self.emit(when, author, "commit", operation="create", collection=POST, rkey=key, record=record)
        return key

    def delete(self, key, author="ada"):
        self.emit(time.time(), author, "commit", operation="delete", collection=POST, rkey=key)

    def delete_account(self, author):
        self.emit(time.time(), author, "account", active=False, status="deleted")

    def emit(self, when, author, kind, **fields):
        did = f"did:plc:{author}"
        if self.version == 1:
            event = {"did": did, "time_us": int(when * 1e6), "kind": kind, kind: fields}
        else:
            own = {"$type": f"network.bsky.jetstream.subscribeEvents#{kind}", "seq": len(self.events) + 1, "did": did}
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
        if 0 < cursor <= self.floor:
            return socket.respond(400, '{"error": "CursorTooOld"}')
        socket.place = cursor - 1 if cursor else len(self.events)
        if cursor >= 1e15:
            socket.place = sum(when * 1e6 < cursor for when, _ in self.events)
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
    KEY = "AAAA-secret-bearer"

    def __init__(self):
        super().__init__()
        self.posts, self.rules, self.connected, self.billed, self.search_faults = [], {}, 0, 0, []
        self.source = f"x={self.http()}"

    def post(self, text, edit_of=None):
        id = str(1_900_000_000_000_000_000 + len(self.posts))
        history = [*([edit_of] if edit_of else []), id]
        post = {"id": id, "text": text, "created_at": iso(time.time()), "author_id": "7"}
        self.posts.append(post | {"edit_history_tweet_ids": history})
        return id

    def answer(self, request):
        if request.headers["Authorization"] != f"Bearer {self.KEY}":
            return request.reply({"title": "Unauthorized", "status": 401}, 401)
        return {"rules": self.manage, "stream": self.stream, "recent": self.search}[request.route.split("/")[-1]](
            request
        )

    def manage(self, request):
        for rule in (request.body or {}).get("add", ()):
            self.rules[str(len(self.requests) * 100 + len(self.rules))] = rule
        for id in (request.body or {}).get("delete", {}).get("ids", ()):
            del self.rules[id]
        listed = [rule | {"id": id} for id, rule in self.rules.items()]
        request.reply({"meta": {"result_count": len(listed)}} | ({"data": listed} if listed else {}))

    def stream(self, request):
        if status := self.fault(int):
            return request.reply({}, status, x_rate_limit_reset=int(time.time()) + 2)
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
                    send(json.dumps({"data": post, "matching_rules": rules, **self.INCLUDES}))
                    self.billed += 1
            send("")
        return None

    INCLUDES = {"includes": {"users": [{"id": "7", "username": "ada", "name": "Ada"}]}}  # noqa: RUF012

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
        self.billed += len(page := found[start:end])
        meta = {"result_count": len(page)} | ({"next_token": str(end)} if found[end:] else {})
        return request.reply({"meta": meta} | ({"data": page, **self.INCLUDES} if page else {}))


def hits(query, post):
    return any(term.strip('"').lower() in post["text"].lower() for term in query.split(" OR "))


class Mastodon(Service):
    KEY = "mastodon-secret"

    def __init__(self):
        super().__init__()
        self.statuses, self.events, self.subscribed = [], [], []
        self.streaming = self.sockets(self.handle, process_request=self.admit)
        self.source = f"mastodon={self.http()}"

    def post(self, text, when=None):
        id = str(95 + len(self.statuses))  # They grow a digit, and so sort wrongly as plain strings.
        account = {"acct": "ada", "url": "https://social.example/@ada"}
        status = {"id": id, "uri": f"https://social.example/users/ada/statuses/{id}", "account": account}
        status |= {"created_at": iso(when or time.time()), "content": f"<p>{escape(text)}</p>"}
        self.statuses.append(status)
        self.events.append(("update", json.dumps(status), text))
        return id

    def delete(self, id):
        self.events.append(("delete", id, self.statuses[int(id) - 95]["content"]))

    def answer(self, request):
        if request.headers.get("Authorization") not in (None, f"Bearer {self.KEY}"):
            return request.reply({"error": "The access token is invalid"}, 401)
        if request.route == "/api/v2/instance":
            return request.reply({"configuration": {"urls": {"streaming": self.streaming}}})
        if self.misbehaves(request):
            return None
        tag, limit = request.route.removeprefix("/api/v1/timelines/tag/"), min(40, int(request.query["limit"]))
        found = [status for status in self.statuses if f"#{tag}" in status["content"].lower()]
        if "min_id" in request.query:
            found = [status for status in found if int(status["id"]) > int(request.query["min_id"])][:limit]
        return request.reply(found[::-1][:limit])

    def admit(self, socket, request):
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
    def __init__(self):
        super().__init__()
        self.messages = []
        self.address = f"{self.http()}/hook-secret"

    def answer(self, request):
        if not self.misbehaves(request):
            self.messages.append(request.body)
            request.reply("ok")
