"""Print 100 untyped moments for blind labelling, numbered, each within its timeline.

    python -m benchmarks.untyped DATA

The matches have fewer than 100, so builds of every second post of each, then every third and so on, make up the number.
"""

import sys
from pathlib import Path

from benchmarks.accuracy import built

WANTED = 100


def main(data: Path) -> None:
    matches, number = sorted(path.parent for path in data.glob("matches/*/truth.csv")), 0
    for every, match in ((every, match) for every in range(1, 16) for match in matches):
        print(f"\n## {match.name}, one post in {every}")
        for moment in built(match, every).moments:
            if moment.action:
                print(f"     {moment.begin:%H:%M} {moment.headline}")
                continue
            number += 1
            print(f"{number:3}. {moment.begin:%H:%M} {moment.headline} | {moment.summary}")
            if number == WANTED:
                return


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
