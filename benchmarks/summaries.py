"""How well the score for factual posts tells apart the summaries that the thesis's author labelled.

    python -m benchmarks.summaries DATA

The score is not fitted to them. The figure is the chance that a newsworthy summary outscores a noisy or subjective one.
"""

import sys
from pathlib import Path

import polars as pl

from fourw_tracking.moments.summarise.quality import judge
from fourw_tracking.prepare import read
from fourw_tracking.text.language import language
from fourw_understanding.domain_file import domain_text, read_domain


def main(data: Path) -> None:
    domain, english = read_domain(domain_text("football")), language()
    topics = pl.read_ndjson(data / "thesis/football-annotated-topics.jsonl").select("summary", "label")
    topics = topics.filter(pl.col("label").str.contains("(?i)enumerable|nois|subjective"))
    rows = topics.select("summary").hstack(read(topics["summary"], domain, english)[0].select("merit"))
    ranks = pl.Series([judge(domain, english).score(*row) for row in rows.iter_rows()]).rank()
    good = ranks.filter(topics["label"].str.contains("(?i)enumerable"))
    area = (good.sum() - len(good) * (len(good) + 1) / 2) / (len(good) * (len(ranks) - len(good)))
    print(f"{len(good)} newsworthy and {len(ranks) - len(good)} other summaries: area under the curve {area:.2f}")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
