"""What a cluster gains, and the share of a build that it cannot take.

    python benchmarks/cluster.py DATA [--posts N] [--workers N] [--keep large.csv]

The input is that of build_speed.py. The serial share is the CPU time of the process that builds, while the workers
prepare, over its CPU time when it works alone. It bounds the speed-up on any number of workers.
"""

import argparse
import gc
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from build_speed import make

import fourw


def seconds(path, out, cluster):
    """The wall time, and this process's own CPU time."""
    wall, cpu = time.monotonic(), time.process_time()
    fourw.build(path, out, cluster=cluster)
    return time.monotonic() - wall, time.process_time() - cpu


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=10**6)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="where to keep the input, or find it from an earlier run")
    options = parser.parse_args()
    gc.set_threshold(1_000_000)  # As the command line does.
    with TemporaryDirectory() as scratch:
        large = make(options.data, options.posts, options.keep or Path(scratch, "large.csv"))
        alone, shared = (seconds(large, Path(scratch, str(n)), n) for n in (None, options.workers))
        stories = [fourw.open(Path(scratch, str(n))).stories()[0] for n in (None, options.workers)]
    assert (stories[0].moments, stories[0].participants) == (stories[1].moments, stories[1].participants)
    print(f"alone: {alone[0]:.1f} s, {alone[1]:.1f} CPU s")
    print(f"{options.workers} workers: {shared[0]:.1f} s, {shared[1]:.1f} CPU s in the building process")
    print(f"speed-up {alone[0] / shared[0]:.2f}; serial share {shared[1] / alone[1]:.0%}; the same story")
