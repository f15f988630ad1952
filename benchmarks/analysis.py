"""Times every view, mining function and export on a small and a large archive.

    python -m benchmarks.analysis FOLDER [NAME...]

Each is timed in CPU seconds on an open archive. "To loading" compares the large case with reading that archive's
stories from disk, and "growth" compares it with the small case, which is a tenth of its size.
"""

import gc
import sys
import time
from functools import partial
from pathlib import Path

from benchmarks.archives import archive
from fourw.archive import Archive
from fourw_kg.exports import FORMATS


def jobs(opened, out):
    first, last = opened.stories()[0], opened.stories()[-1]
    ends = [next(moment.agent for moment in story.moments if moment.agent) for story in (first, last)]
    middle = f"{first.begin + (last.begin - first.begin) / 2:%Y-%m-%d}"
    return {
        "loading": lambda: Archive(opened.path).stories(),
        **{name: getattr(opened, name) for name in ("timeline", "participants", "network", "ties")},
        "text filter": partial(opened.moments, text="word4999 word"),
        **{name: getattr(opened, name) for name in ("central", "communities", "follows")},
        "path": partial(opened.path_between, *ends),
        "similar": partial(opened.similar, last.moments[-1]),
        "compare": partial(opened.compare, f"..{middle}", f"{middle}.."),
        **{name: partial(opened.export, out, name) for name in FORMATS},
        "turtle without posts": partial(opened.export, out, "turtle", posts="none"),
    }


def seconds(job):
    gc.collect()  # Otherwise one job pays for what another left.
    start = time.process_time()
    job()
    return time.process_time() - start


def main(folder, names):
    small, large = (jobs(Archive(archive(folder / str(n), n).path), folder / "out") for n in (100_000, 1_000_000))
    loading = seconds(large["loading"])
    print("| Job | 100,000 triples | 1M triples | Growth | To loading |\n|---|---|---|---|---|")
    for name in names or small:
        small[name]()  # Imports what the job needs.
        little, much = seconds(small[name]), seconds(large[name])
        print(f"| {name} | {little:.3f} | {much:.2f} | {much / little:.0f} | {much / loading:.1f} |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
