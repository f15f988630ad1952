"""How long `fourw learn` takes, start-up included, alone and with two local workers.

    python benchmarks/learn_speed.py DATA

DATA has past-events/ and matches/.
"""

import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

CASES = {
    "Grands Prix": "past-events/formula1/*",
    "Days of politics": "past-events/u[sk]-politics/*",
    "Whole matches": "matches/*/posts.csv.gz",
}


def timed(files, out, *options):
    """The wall time, the CPU time, and the domain that was written."""
    began, before = time.monotonic(), resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [Path(sys.executable).with_name("fourw"), "learn", *files, "--out", out, *options]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.monotonic() - began, sum(after[:2]) - sum(before[:2]), out.read_text("utf-8")


def main(data):
    with TemporaryDirectory() as scratch:
        for name, pattern in CASES.items():
            files, out = sorted(data.glob(pattern)), Path(scratch, "domain.toml")
            alone, shared = timed(files, out), timed(files, out, "--cluster", "2")
            assert alone[2] == shared[2]
            cells = " | ".join(f"{wall:.0f} s ({cpu:.0f})" for wall, cpu, _ in (alone, shared))
            print(f"| {name} | {cells} | {alone[0] / shared[0]:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
