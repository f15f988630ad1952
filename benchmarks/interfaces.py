"""CPU time of every command, Python call, route and export, on a small and a large case.

    python -m benchmarks.interfaces FOLDER DATA [WORD...]

Jobs on moments use invented archives of 100,000 and 1M triples, which are kept in FOLDER. Jobs on posts use the
smallest and largest of DATA's `matches/*/posts.csv.gz`, or of its `news/*.jsonl.gz` for raw X JSON. `learn` takes
three or all of its `past-events/formula1`, and the snapshot is its `wikipedia/articles.jsonl.gz`. With words, only the
jobs whose names hold one are timed. Times include query workers, and a command's include starting Python.
"""

import gc
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import httpx
import psutil

import fourw
from benchmarks.archives import archive
from fourw_kg.exports import FORMATS
from tests.servers import FOURW, server

ENOUGH = 0.3  # CPU seconds. Quicker jobs are repeated, as the system counts in hundredths.


class Job(NamedTuple):
    command: tuple = ()
    call: object = None
    route: object = ""  # An address to get, or a function of a client that may write.
    reset: object = None  # Restores the archive before each run of a job that changes it.


def on_moments(opened, out):
    path, first, last = opened.path, opened.stories()[0], opened.stories()[-1]
    ends = [next(moment.agent for moment in story.moments if moment.agent) for story in (first, last)]
    middle = f"{first.begin + (last.begin - first.begin) / 2:%Y-%m-%d}"
    periods, moment, few = (f"..{middle}", f"{middle}.."), last.moments[-1].iri, "SELECT * { ?s a fw:Story } LIMIT 5"

    def mine(name, *given, method=None, route=""):
        return Job(("mine", name, path, *given), partial(getattr(opened, method or name), *given), route)

    def export(name, posts=None):
        command = ("export", path, "--format", name, "--out", out, *(("--posts", posts) if posts else ()))
        return Job(command, partial(opened.export, out, name, posts=posts))

    return {
        "--help": Job(("--help",)),
        "questions": Job(("questions",), opened.questions, "/api/questions"),
        "small query": Job(("query", path, few), partial(opened.query, few), f"/sparql?query={quote(few)}"),
        "question who-did-what": Job(
            ("query", path, "--question", "who-did-what"),
            partial(opened.ask, "who-did-what"),
            "/api/questions/who-did-what",
        ),
        "stories, first read": Job(("stories", path), lambda: fourw.open(path).stories()),
        "stories": Job((), opened.stories, "/api/stories"),
        "timeline": Job(("timeline", path), opened.timeline, "/api/moments"),
        "timeline of one story": Job(
            ("timeline", path, "--story", last.name),
            partial(opened.timeline, story=last.name),
            f"/api/moments?story={last.name}",
        ),
        "timeline by text": Job(
            ("timeline", path, "--text", "word4999"),
            partial(opened.moments, text="word4999"),
            "/api/moments?text=word4999",
        ),
        "participants": Job(("participants", path), opened.participants, "/api/participants"),
        "posts of all stories": Job(("posts", path, "word4999"), partial(opened.posts, "word4999")),
        "keywords": Job(("keywords", path, "--story", last.name), partial(fourw.keywords, path, story=last.name)),
        "graph, counted": Job((), lambda: len(opened.graph)),
        "network": Job((), opened.network, "/api/network"),
        "explorer": Job((), opened._repr_html_, "/"),
        "explorer's data": Job(route="/explorer/data"),
        "explorer's page of one story": Job(route=posting("/explorer/page", moments=[m.iri for m in last.moments])),
        "serve, until it listens": Job(Serving(path)),
        "API manual": Job(route="/openapi.json"),
        **{f"mine {name}": mine(name) for name in ("ties", "central", "communities", "follows")},
        "mine path": mine("path", *ends, method="path_between"),
        "mine similar": mine("similar", moment),
        "mine compare": mine("compare", *periods),
        **{f"export {name}": export(name) for name in FORMATS},
        "export turtle without posts": export("turtle", "none"),
        "export html of one story": Job(
            ("export", path, "--story", last.name, "--format", "html", "--out", out),
            partial(opened.export, out, "html", story=last.name),
        ),
        **corrections(path, last),
    }


def posting(route, **body):
    return lambda client: client.post(route, json=body)


def corrections(path, story):
    """Each is undone before the next."""
    desk, routes = fourw.correct(path), "/explorer/corrections"
    moment = next(moment for moment in story.moments if moment.status == "reported")
    who, key = story.participants[-1].iri, moment.evidence[0].key

    def undone():
        while desk.history():
            desk.undo()

    def made():
        undone()
        desk.confirm(moment.iri)

    return {
        "correct confirm": Job(
            ("correct", "confirm", path, moment.iri),
            partial(desk.confirm, moment.iri),
            posting(f"{routes}/moment", kind="confirm", moment=moment.iri, seen=moment.headline),
            undone,
        ),
        "correct rename": Job(
            ("correct", "rename", path, who, "Another Name"),
            partial(desk.rename, who, "Another Name"),
            posting(f"{routes}/participant", kind="rename", participant=who, value="Another Name"),
            undone,
        ),
        "correct add": Job(
            ("correct", "add", path, key, "--story", story.name, "--headline", "Added"),
            partial(fourw.correct(path, story=story.name).add, key, headline="Added"),
            posting(f"{routes}/post", story=story.name, post=key, changes={"headline": "Added"}),
            undone,
        ),
        "correct list": Job(("correct", "list", path), desk.history, routes, made),
        "actions to correct with": Job(route=f"{routes}/actions?story={story.name}"),
        "correct undo": Job(("correct", "undo", path), desk.undo, lambda client: client.delete(f"{routes}/1"), made),
    }


class Serving(tuple):
    """The one command that does not end by itself."""

    def __new__(cls, path):
        return super().__new__(cls, [path])


def on_posts(match, news, past, wikipedia, home):
    built, linked, copy, out = home / "built", home / "linked", home / "copy", home / "out"
    if not linked.exists():
        fourw.build(match, built, name="match")
        fourw.build(match, linked, name="match", wikipedia=wikipedia)
    opened = fourw.open(built)
    key = opened.posts()["key"][0]

    def reset():
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(built, copy)
        out.unlink(missing_ok=True)

    def forgetful():
        reset()
        fourw.forget(copy, posts=key)

    def upload(file, step):
        def send(client):
            sent = client.post("/explorer/uploads", params={"name": file.name}, content=file.read_bytes())
            return client.post(f"/explorer/uploads/{sent.json()['id']}/{step}", json={})

        return send

    def inspect(file):
        return Job(("inspect", file), partial(fourw.inspect, file), upload(file, "preview"))

    def build(file, reset=reset):
        return Job(("build", file, "--out", copy), partial(fourw.build, file, copy), upload(file, "build"), reset)

    reset()
    return {
        "posts": Job(
            ("posts", built, "goal"), partial(opened.posts, "goal"), "/explorer/corrections/posts?story=match&text=goal"
        ),
        "inspect": inspect(match),
        "inspect raw X JSON": inspect(news),
        "build": build(match),
        "build after a forget": build(match, forgetful),
        "build from raw X JSON": build(news),
        "build with a snapshot": Job(
            ("build", match, "--out", copy, "--wikipedia", wikipedia),
            partial(fourw.build, match, copy, wikipedia=wikipedia),
            reset=reset,
        ),
        "snapshot": Job(("snapshot", linked, "--out", out), partial(fourw.snapshot, linked, out), reset=reset),
        "watch replay": Job(
            ("watch", "replay", match, "--out", copy, "--speed", "inf"),
            partial(fourw.watch, "replay", match, copy, speed=inf),
            reset=reset,
        ),
        "forget": Job(("forget", copy, "--post", key), partial(fourw.forget, copy, posts=key), reset=reset),
        "remove": Job(("remove", copy, "match"), lambda: fourw.open(copy).remove("match"), reset=reset),
        "learn": Job(("learn", *past, "--out", out), partial(fourw.learn, past, out), reset=reset),
        "demo": Job(("demo", "--out", copy, "--no-serve"), reset=reset),
    }


def used(process):
    """The CPU seconds of a process and its children, living or not."""
    total = sum(process.cpu_times()[:4])
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


def seconds(work, process, reset, enough=ENOUGH):
    total = runs = 0
    gc.collect()  # Otherwise one job pays for what another left.
    while not runs or (total < enough and runs < 30):
        if reset:
            reset()
        start = used(process)
        work()
        total, runs = total + used(process) - start, runs + 1
    return total / runs


def fetch(client, route):
    (client.get(route) if isinstance(route, str) else route(client)).raise_for_status()


def run(command):
    if isinstance(command, Serving):
        with server(*command):
            return
    subprocess.run([*FOURW, *command], check=True, capture_output=True)


def writing_server(stack, path):
    """The process of a server that takes changes, and a client with its page's key."""
    process, address = stack.enter_context(server(path, "--allow-write"))
    client = stack.enter_context(httpx.Client(base_url=address, timeout=None, trust_env=False))
    client.headers["X-Fourw-Key"] = re.search(r'"writeKey": ?"([\w-]+)"', client.get("/").text)[1]
    return psutil.Process(process.pid), client


def ways(job, served):
    """The work and the process that does it, for the command, the call and the route."""
    me, (process, client) = psutil.Process(), served
    return [
        job.command and (partial(run, job.command), me),
        job.call and (job.call, me),
        job.route and (partial(fetch, client, job.route), process),
    ]


def row(small, large):
    """The cells of one job, given for each size the job and its server."""
    cells, resets = [], [job.reset for job, _ in (small, large)]
    for both in zip(ways(*small), ways(*large), strict=True):
        for way, reset in zip(both, resets, strict=True):
            # The small case imports and compiles what the job needs. A server is timed with its caches filled.
            if way and (way is both[0] or way[1].pid != os.getpid()):
                seconds(*way, reset, enough=0)
            cells.append(f"{seconds(*way, reset):.2f}" if way else "")
    return cells


def main(folder, data, words):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    matches, news = (sorted(data.glob(p), key=os.path.getsize) for p in ("matches/*/posts.csv.gz", "news/*.jsonl.gz"))
    past, wikipedia = sorted(data.glob("past-events/formula1/*")), data / "wikipedia" / "articles.jsonl.gz"
    with ExitStack() as stack:
        cases = []
        for end, triples, events in ((0, 100_000, past[:3]), (-1, 1_000_000, past)):
            made, home = archive(folder / str(triples), triples), folder / f"posts-{triples}"
            made.index()
            jobs = {}
            for path, some in (
                (made.path, on_moments(fourw.open(made.path), folder / "out")),
                (home / "copy", on_posts(matches[end], news[end], events, wikipedia, home)),
            ):
                served = writing_server(stack, path)
                jobs |= {name: (job, served) for name, job in some.items()}
            cases.append(jobs)
        print("| Job | Command: small | large | Python: small | large | Route: small | large |\n|---|" + "--:|" * 6)
        for name in (name for name in jobs if not words or any(word in name for word in words)):
            print("|", " | ".join([name, *row(*(jobs[name] for jobs in cases))]), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]), sys.argv[3:])
