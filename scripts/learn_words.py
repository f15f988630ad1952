"""Learn the bundled lists of ordinary English words and of given names.

    python scripts/learn_words.py DATA

DATA holds past-events/ (posts) and wikipedia/articles.jsonl.gz. A word is ordinary when several unrelated sources use
it and mostly write it in lower case. No match or news event of the benchmarks is read.
"""

import sys
from pathlib import Path

import polars as pl

from fourw_ontology.iris import fold
from fourw_tracking.text.language import FOLDER

LEAST_TEXTS = 12


def texts(path: Path, source: str) -> pl.DataFrame:
    return (
        pl.read_ndjson(path, schema={"text": pl.String})
        .drop_nulls()
        .unique(maintain_order=True)
        .with_columns(source=pl.lit(source))
    )


def words(data: Path) -> pl.DataFrame:
    events = data / "past-events"
    sources = [texts(path, path.parent.name).head(5000) for path in sorted(events.glob("*/*.jsonl.gz"))]
    sources += [
        texts(events / "general-sample.jsonl.gz", "general"),
        texts(data / "wikipedia/articles.jsonl.gz", "wiki"),
    ]
    every = pl.concat(sources).with_row_index()
    # A sentence's first word has a capital whatever it is, so it does not count.
    inner = pl.col("text").str.replace_all(r"https?://\S+|[@#]\w+|['’]", "").str.replace_all(r"(^|[.!?:\n])\W*\w+", " ")
    used = (
        every.select("index", "source", written=inner.str.extract_all(r"\p{L}+"))
        .explode("written")
        .filter(pl.col("written").str.contains(r"^[A-Za-z][a-z]+$"))
        .with_columns(word=pl.col("written").str.to_lowercase())
        .unique(["index", "word"], keep="first", maintain_order=True)
        .group_by("word", "source")
        .agg(texts=pl.len(), lower=(pl.col("word") == pl.col("written")).sum())
    )
    general = pl.col("texts").filter(pl.col("source") == "general").sum() / sources[-2].height
    return (
        used.group_by("word")
        .agg(
            sources=(pl.col("lower") >= 2).sum(),
            lower=pl.col("lower").sum(),
            share=(pl.col("lower") / pl.col("texts")).filter(pl.col("texts") >= 5).max(),
            per_million=(general * 1e6).round().cast(pl.Int64),
        )
        .filter(pl.col("lower") >= LEAST_TEXTS, pl.col("share") >= 0.6, pl.col("sources") >= 2)
        .select("word", "per_million")
        .sort("word")
    )


def given_names(data: Path) -> list[str]:
    articles = pl.read_ndjson(data / "wikipedia/articles.jsonl.gz", schema={"title": pl.String, "text": pl.String})
    people = articles.filter(pl.col("text").str.head(160).str.contains(r"\bborn\b|\d{4} ?[-–] ?.{0,20}\d{4} ?\) was"))
    first = people["title"].str.extract(r"^(\p{Lu}\p{Ll}+) \p{L}").drop_nulls().map_elements(fold, pl.String)
    return sorted(first.value_counts().filter(pl.col("count") >= 3)["title"])


if __name__ == "__main__":
    words(Path(sys.argv[1])).write_csv(FOLDER / "en-words.csv")
    (FOLDER / "given-names.txt").write_text("\n".join(given_names(Path(sys.argv[1]))) + "\n", "utf-8")
