"""CPU time of every command, Python call, route and export, on a small and a large case.

    python -m benchmarks.interfaces FOLDER DATA [WORD...]

Jobs on moments use invented archives of 100,000 and 1M triples, which are kept in FOLDER. Jobs on posts use the
smallest and largest of DATA's `matches/*/posts.csv.gz`, or of its `news/*.jsonl.gz` for raw X JSON. With words, only
the jobs whose names hold one are timed. Times include query workers, and a command's include starting Python.
"""

import gc
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import urlopen

import psutil

import fourw
from benchmarks.archives import archive
from fourw_kg.exports import FORMATS
from tests.servers import FOURW, server

ENOUGH = 0.3  # CPU seconds. Quicker jobs are repeated, as the system counts in hundredths.


class Job(NamedTuple):
    command: tuple = ()
    call: object = None
    route: str = ""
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
        "API manual": Job(route="/openapi.json"),
        **{f"mine {name}": mine(name) for name in ("ties", "central", "communities", "follows")},
        "mine path": mine("path", *ends, method="path_between"),
        "mine similar": mine("similar", moment),
        "mine compare": mine("compare", *periods),
        **{f"export {name}": export(name) for name in FORMATS},
        "export turtle without posts": export("turtle", "none"),
    }


def on_posts(match, news, home):
    built, copy = home / "built", home / "copy"
    if not built.exists():
        fourw.build(match, built, name="match")
    opened = fourw.open(built)
    key, moment = opened.posts()["key"][0], opened.moments()[0].iri

    def reset():
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(built, copy)

    def forgetful():
        reset()
        fourw.forget(copy, posts=key)

    def build(file, reset=reset):
        return Job(("build", file, "--out", copy), partial(fourw.build, file, copy), reset=reset)

    return {
        "posts": Job(("posts", built, "goal"), partial(opened.posts, "goal")),
        "inspect": Job(("inspect", match), partial(fourw.inspect, match)),
        "inspect raw X JSON": Job(("inspect", news), partial(fourw.inspect, news)),
        "build": build(match),
        "build after a forget": build(match, forgetful),
        "build from raw X JSON": build(news),
        "correct confirm": Job(("correct", "confirm", copy, moment), reset=reset),
        "forget": Job(("forget", copy, "--post", key), partial(fourw.forget, copy, posts=key), reset=reset),
        "remove": Job(("remove", copy, "match"), lambda: fourw.open(copy).remove("match"), reset=reset),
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


def fetch(address):
    with urlopen(address) as reply:
        reply.read()


def ways(job, served):
    """The work and the process that does it, for the command, the call and the route."""
    me, (process, address) = psutil.Process(), served
    command = partial(subprocess.run, [*FOURW, *job.command], check=True, capture_output=True)
    return [
        job.command and (command, me),
        job.call and (job.call, me),
        job.route and (partial(fetch, address + job.route), psutil.Process(process.pid)),
    ]


def main(folder, data, words):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
    matches, news = (sorted(data.glob(p), key=os.path.getsize) for p in ("matches/*/posts.csv.gz", "news/*.jsonl.gz"))
    with ExitStack() as stack:
        cases = []
        for end, triples in ((0, 100_000), (-1, 1_000_000)):
            made = archive(folder / str(triples), triples)
            made.index()
            jobs = on_moments(fourw.open(made.path), folder / "out")
            jobs |= on_posts(matches[end], news[end], folder / f"posts-{triples}")
            cases.append((jobs, stack.enter_context(server(made.path))))
        print("| Job | Command: small | large | Python: small | large | Route: small | large |\n|---|" + "--:|" * 6)
        for name in (name for name in jobs if not words or any(word in name for word in words)):
            cells, resets = [], [jobs[name].reset for jobs, _ in cases]
            for other, (_, address) in cases * 2:  # A server is timed as it runs on, with its caches filled.
                if other[name].route:
                    fetch(address + other[name].route)
            for both in zip(*(ways(jobs[name], served) for jobs, served in cases), strict=True):
                if both[0]:
                    seconds(*both[0], resets[0], enough=0)  # Imports and compiles what the job needs.
                cells += [f"{seconds(*way, reset):.2f}" if way else "" for way, reset in zip(both, resets, strict=True)]
            print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), Path(sys.argv[2]), sys.argv[3:])
