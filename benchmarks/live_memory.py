"""A watch's memory over a simulated week, from a Jetstream on loopback.

    python benchmarks/live_memory.py FILE...

Each day has one of the files' matches, as it was posted, and all day 300 posts an hour drawn from its start.
Every post has a new account and a word of its own, to test whatever remembers names or texts. Some
posts are deleted each day. The week is sent six hours at a time, as soon as the archive has the hours before.
"""

import json
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime
from itertools import count, cycle
from pathlib import Path
from queue import Queue
from random import Random
from tempfile import TemporaryDirectory

import psutil
from websockets.sync.server import serve

from fourw_kg.archive import Folder
from fourw_tracking.inputs import read_posts

DAY, STRIDE, POST = 86_400, 21_600, "app.bsky.feed.post"
numbers = count(1)


def event(when, number, **fields):
    payload = {"seq": next(numbers), "time": datetime.fromtimestamp(when, UTC).isoformat(), "collection": POST}
    return json.dumps({"payload": payload | {"did": f"did:plc:{number}", "rkey": f"{number:013}", **fields}})


def day_of(path, start, random):
    posts = read_posts(path).posts
    times, texts = (posts["time"].dt.epoch("s") - posts["time"][0].timestamp()).to_list(), posts["text"].to_list()
    idle = [(random.uniform(0, DAY), random.choice(texts[:200])) for _ in range(300 * 24)]
    for seconds, text in sorted([*idle, *((DAY / 2 + each, text) for each, text in zip(times, texts, strict=True))]):
        word = "".join(random.choices("bcdfghlmnprstaeiou", k=7)).title()
        yield start + seconds, f"{text} {word} #followed"


def main(paths):
    queue, random, sent = Queue(), Random(1), 0
    server = serve(lambda socket: list(map(socket.send, iter(queue.get, None))), "127.0.0.1", 0, ping_interval=None)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with TemporaryDirectory() as out:
        source = f"bluesky=ws://127.0.0.1:{server.socket.getsockname()[1]}"
        # The pauses between saves would otherwise stretch the week's 28 rounds over many minutes.
        program = "from fourw.watching import session as s; s.REST_RATIO = 0; from fourw.cli import main; main()"
        command = [sys.executable, "-c", program, "watch", source, "#followed", "--out", out, "--name", "week"]
        child = subprocess.Popen([*command, "--domain", "football"], stdout=subprocess.DEVNULL)
        folder, watch, start = Folder(out), psutil.Process(child.pid), (time.time() // DAY - 8) * DAY
        try:
            for day, path in zip(range(7), cycle(paths)):
                posts, sizes = list(day_of(path, start + day * DAY, random)), []
                for hour in range(0, DAY, STRIDE):
                    due = [post for post in posts if 0 <= post[0] - start - day * DAY - hour < STRIDE]
                    for when, text in due:
                        record = {"text": text, "createdAt": datetime.fromtimestamp(when, UTC).isoformat()}
                        queue.put(event(when, sent := sent + 1, operation="create", record=record))
                    for number in random.sample(range(1, sent), 20) if hour == DAY * 3 // 4 else ():
                        queue.put(event(when, number, operation="delete"))
                    while not (folder.exists() and folder.names() and folder.story("week").end.timestamp() > when - 1):
                        sizes.append(watch.memory_info().rss >> 20)
                        time.sleep(1)
                moments = len(folder.story("week").moments)
                print(f"Day {day + 1}: {sent:,} posts, {moments} moments, at most {max(sizes)} MB", flush=True)
        finally:
            child.kill()
            queue.put(None)


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
