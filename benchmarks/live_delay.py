"""How soon a watch shows an action, and how often it takes one back.

    python benchmarks/live_delay.py [--action goal] FILE...

Each file is replayed at full speed. Delay is on the posts' clock: from the first report of a moment of the finished
story to the check that first showed it with its agent. A moment that is put down to someone else counts as withdrawn.
"""

import argparse
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from fourw import watch


def replayed(path, action):
    """The delays of the moments that stood, and the updates that withdrew the others."""
    updates = []
    with TemporaryDirectory() as folder:
        watch("replay", path, folder, speed=float("inf"), on_update=updates.append)
    updates = [update for update in updates if update.item.action == action]
    withdrawn = {update.item.id: update for update in updates if update.kind == "withdrawn"}
    shown = {update.item.id: update.time for update in updates if update.kind == "new"}
    begins = {update.item.id: update.item.begin for update in updates}
    return [shown[id] - begins[id] for id in shown if id not in withdrawn], list(withdrawn.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--action", default="goal")
    options = parser.parse_args()
    delays, withdrawals = [], 0
    for path in options.files:
        began = time.process_time()
        stood, withdrawn = replayed(path, options.action)
        delays += stood
        withdrawals += len(withdrawn)
        print(f"{path.parent.name}/{path.name}: {[round(d) for d in stood]} s, {time.process_time() - began:.0f} CPU s")
        for update in withdrawn:
            print(f"    withdrawn after {update.time - update.item.begin:.0f} s: {update.item.headline}", flush=True)
    shown = len(delays) + withdrawals
    print(f"Median delay {statistics.median(delays):.0f} s over {len(delays)}; {withdrawals} of {shown} withdrawn")


if __name__ == "__main__":
    main()
