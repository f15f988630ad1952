"""How soon the explorer is usable and how fast it answers, against pyvis's stock page for the same network.

    python benchmarks/explorer.py [--moments 5000] [--nodes 1500] [--patience 120]

The story is invented and seeded. Times are the browser's own, up to the frame after the work is painted. Each
step also gives the processor time of the page's thread, which other programs on the machine do not inflate.
"""

import argparse
import random
import shutil
import time
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import polars as pl
from playwright.sync_api import Browser, TimeoutError, sync_playwright
from pyvis.network import Network

from fourw_kg.archive import Folder
from fourw_kg.explorer import page
from fourw_kg.network import parts
from fourw_ontology.iris import iri, moment_iri
from fourw_ontology.moment import Action, Concept, Mention, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Run, Story
from fourw_tracking.table import SCHEMA

BEGIN = datetime(2026, 3, 2, tzinfo=UTC)
WEEK = timedelta(days=7)
ACTIONS, CONCEPTS, POSTS_EACH, REPEATS = 15, 25, 5, 5

READY = "const $ = s => document.querySelector(s), all = s => document.querySelectorAll(s), start = performance.now()"
PAINTED = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
CHOOSE = "const list = $('#ID'); list.selectedIndex = turn + 1; list.dispatchEvent(new Event('change'))"
STEPS = {
    "choose a moment": "all('#feed h4 button')[turn].click()",
    "click a node": "all('#graph-labels button')[turn].click()",
    "filter by who": CHOOSE.replace("ID", "who"),
    "filter by what": CHOOSE.replace("ID", "what"),
    "search": "$('#q').value = ['a', 'ka', 'lom', 'ti ra', 'zzz'][turn]; $('#q').dispatchEvent(new Event('input'))",
    "zoom in time": "$('#zoom-in').click()",
    "key moments": "$('#levels button').click()",
    "clear the filters": "$('#chips button').click()",
    "show every node": "$('#nodes').value = $('#nodes').max; $('#nodes').dispatchEvent(new Event('input'))",
}


def invent(moments: int, nodes: int) -> Story:
    """A week in which a few participants figure often and most figure seldom, as in real stories."""
    chance = random.Random(1)

    def word() -> str:
        return "".join(chance.choices(["ka", "lo", "mi", "ra", "ti", "ven", "dor", "su", "né", "bal"], k=3))

    kinds = chance.choices(["person", "organisation", "place"], [7, 2, 1], k=nodes - ACTIONS - CONCEPTS)
    people = [Participant(iri("participant", str(n)), f"{word()} {word()}".title(), k) for n, k in enumerate(kinds)]
    fame = list(accumulate(1 / rank for rank in range(1, len(people) + 1)))
    actions = [Action(f"action-{n}", f"Action {n}") for n in range(ACTIONS)]

    def moment(number: int) -> Moment:
        begin = BEGIN + WEEK * number / moments
        named = list(dict.fromkeys([people[number % len(people)], *chance.choices(people, cum_weights=fame, k=2)]))
        posts = tuple(
            Post(f"{number}:{n}", begin + timedelta(seconds=n), " ".join(word() for _ in range(16)), author=word())
            for n in range(POSTS_EACH)
        )
        action = chance.choice(actions)
        return Moment(
            *(moment_iri("week", begin, 1), begin, posts[-1].time, f"{action.label}: {named[-1].name}", posts[0].text),
            *(posts, (posts[0].key,), 0.8, chance.random() ** 3, 50),
            action=action,
            agent=named[-1].iri,
            concepts=(Concept(f"subject {number % CONCEPTS}"),),
            mentions=tuple(Mention(who.iri, 0.5) for who in named),
        )

    found = tuple(map(moment, range(moments)))
    return Story("week", "invented", BEGIN, BEGIN + WEEK, POSTS_EACH * moments, Run("0", BEGIN), found, tuple(people))


def write_ours(story: Story, folder: Path) -> Path:
    flags = {"is_repost": False, "is_reply": False, "is_quote": False}
    rows = [{"key": p.key, "time": p.time, "text": p.text, **flags} for m in story.moments for p in m.evidence]
    archive = Folder(folder / "archive")
    archive.write(story, pl.DataFrame(rows, schema=SCHEMA).sort("time", "key"), {})
    start = time.perf_counter()
    size = (folder / "ours.html").write_text(page(archive), encoding="utf-8")
    print(f"page made in {time.perf_counter() - start:.1f} s, {size / 1e6:.1f} MB")
    return folder / "ours.html"


def write_stock(story: Story, folder: Path) -> Path:
    nodes, edges = parts([story])
    print(f"{len(story.moments):,} moments, {len(nodes):,} nodes, {len(edges):,} edges")
    ids = {node: number for number, node in enumerate(nodes)}
    network = Network(directed=True, cdn_resources="in_line")
    for node, (label, _, _) in nodes.items():
        network.add_node(ids[node], label)
    for source, target, *_ in edges:
        network.add_edge(ids[source], ids[target])
    # It shows only a progress bar until its layout has settled.
    signal = "<script>network.once('stabilizationIterationsDone', () => console.log('usable'))</script>"
    (folder / "stock.html").write_text(network.generate_html() + signal, encoding="utf-8")
    return folder / "stock.html"


def seconds_to_use(browser: Browser, address: str) -> float:
    with browser.new_page(viewport={"width": 1440, "height": 900}) as tab:
        tab.goto(address)
        tab.wait_for_selector("body.ready")
        return float(tab.evaluate(f"async () => {{ {PAINTED}; return performance.now() / 1000 }}"))


def stock_seconds(browser: Browser, file: Path, patience: float) -> float | None:
    with browser.new_page(viewport={"width": 1440, "height": 900}) as tab:
        tab.route("https://**", lambda route: route.abort())  # It asks for Bootstrap, which it can do without.
        start = time.perf_counter()
        try:
            with tab.expect_console_message(lambda line: line.text == "usable", timeout=patience * 1000):
                tab.goto(file.as_uri(), wait_until="commit")
        except TimeoutError:
            return None
        return time.perf_counter() - start


def time_steps(browser: Browser, file: Path) -> None:
    tab = browser.new_page(viewport={"width": 1440, "height": 900})
    tab.goto(file.as_uri())
    tab.wait_for_selector("body.ready")
    session = tab.context.new_cdp_session(tab)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def worked() -> float:
        return 1000 * next(
            m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "TaskDuration"
        )

    for name, step in STEPS.items():
        timed = f"async turn => {{ {READY}; {step}; {PAINTED}; return performance.now() - start }}"
        times, work = [], []
        for turn in range(REPEATS):
            tab.evaluate("state => { location.hash = state }", "level=key" if name == "clear the filters" else "")
            tab.wait_for_timeout(400)
            before = worked()
            times.append(tab.evaluate(timed, turn))
            work.append(worked() - before)
        print(
            f"{name:20} median {median(times):5.0f} ms, slowest {max(times):5.0f} ms, processor {median(work):4.0f} ms"
        )
    tab.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moments", type=int, default=5000)
    parser.add_argument("--nodes", type=int, default=1500)
    parser.add_argument("--patience", type=float, default=120, help="seconds to wait for the stock page; 0 skips it")
    options = parser.parse_args()
    story = invent(options.moments, options.nodes)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        file = write_ours(story, Path(folder))
        ours = median(seconds_to_use(browser, file.as_uri()) for _ in range(3))
        whole = seconds_to_use(browser, f"{file.as_uri()}#nodes={options.nodes}")
        print(f"explorer usable after {ours:.2f} s, or {whole:.2f} s with every node drawn")
        time_steps(browser, file)
        if options.patience:
            stock = stock_seconds(browser, write_stock(story, Path(folder)), options.patience)
            outcome, seconds = ("usable", stock) if stock else ("still not usable", options.patience)
            print(
                f"stock page {outcome} after {seconds:.0f} s: {seconds / ours:.0f} and {seconds / whole:.0f} times ours"
            )


if __name__ == "__main__":
    main()
