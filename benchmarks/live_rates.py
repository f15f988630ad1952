"""How many messages a watch takes in for each second of CPU, from a Jetstream on loopback in another process.

    python benchmarks/live_rates.py FILE

The texts are FILE's. "Filtering" sends 400,000 posts at 20,000 a second, of which one in 200 matches one of 60
keywords. "Matching" sends 2,000 matching posts a second for four minutes, so that moments settle at that rate. The
server sends as fast as the watch reads, with times that run at those rates. CPU time is the whole process's, until the
archive has the last post.
"""

import json
import multiprocessing
import resource
import socket
import sys
import threading
import time
from datetime import UTC, datetime
from itertools import cycle
from tempfile import TemporaryDirectory

from websockets.frames import Frame, Opcode
from websockets.sync.server import serve

from fourw import watch
from fourw_kg.archive import Folder
from fourw_tracking.inputs import read_posts

KEYWORDS = ["#followed", *(f"{first}{last}ix" for first in "bcdfghlmprst" for last in ("an", "el", "or", "ub", "yt"))][
    :60
]


def frames(texts, count, rate, every):
    start = time.time() - count / rate - 60
    for number, text in zip(range(count), cycle(texts)):
        when = datetime.fromtimestamp(start + number / rate, UTC).isoformat()
        record = {"$type": "app.bsky.feed.post", "createdAt": when, "langs": ["en"]}
        record["text"] = text + " #followed" * (number % every == 0)
        event = {"$type": "network.bsky.jetstream.subscribeEvents#commit", "seq": number + 1, "time": when}
        event |= {"did": f"did:plc:{number * 7919 % 200_000:024}", "rev": f"{number:013}", "cid": "b" * 59}
        event |= {"operation": "create", "collection": record["$type"], "rkey": f"{number:013}", "record": record}
        yield Frame(Opcode.TEXT, json.dumps({"$type": "message", "payload": event}).encode()).serialize(mask=False)


def jetstream(listener, ready, *shape):
    data = b"".join(frames(*shape))
    ready.set()

    def send(connection):
        connection.socket.sendall(data)
        time.sleep(3600)

    serve(send, sock=listener, subprotocols=["xrpc.v1.json"], compression=None, ping_interval=None).serve_forever()


def measure(title, texts, count, rate, every):
    listener = socket.create_server(("127.0.0.1", 0))
    spawn = multiprocessing.get_context("spawn")
    server = spawn.Process(target=jetstream, args=(listener, ready := spawn.Event(), texts, count, rate, every))
    server.start()
    ready.wait()
    with TemporaryDirectory() as out:
        folder, stop, began = Folder(out), threading.Event(), time.process_time()
        source = f"bluesky=ws://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=watch, args=(source, KEYWORDS, out), kwargs={"stop": stop, "name": "rates"})
        thread.start()
        while not (folder.exists() and folder.names() and folder.story("rates").post_count >= count // every):
            time.sleep(0.5)
        used, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
        print(f"{title}: {count / used:,.0f} a CPU second, against {rate:,} needed. Peak {peak} MB", flush=True)
        stop.set()
        thread.join()
    server.kill()


if __name__ == "__main__":
    texts = read_posts(sys.argv[1]).posts["text"].to_list()
    measure("Filtering", texts, 400_000, 20_000, 200)
    measure("Matching", texts, 480_000, 2_000, 1)
