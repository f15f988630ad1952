"""How many of the first 50 learnt terms are in a glossary, for EVATE, each of its steps, and four baselines.

    python -m benchmarks.terms DATA

DATA has past-events/ and thesis/glossaries/. As in Mamo (2023), any single word of a Formula 1 entry counts too.
"""

import re
import sys
from functools import cache
from pathlib import Path
from random import Random
from statistics import mean, stdev

import polars as pl
from nltk.stem import PorterStemmer

from fourw.learning import study_file
from fourw_tracking.text.language import language
from fourw_understanding.evate import Event, learn_from
from fourw_understanding.evate.association import chi_square, llr, pmi
from fourw_understanding.evate.candidates import candidates, described
from fourw_understanding.evate.steps import LEAST_LIFT, best, bootstrapped
from fourw_understanding.evate.termhood import UNSEEN, discussed, evate, reranked, statistics, with_followers

EVENTS = {"football": "football", "formula1": "formula1", "politics": "u[sk]-politics"}
DEFAULT, WITHOUT = "`fourw learn`", "`fourw learn`, ignoring the next word"
HALVES = 20
GENERAL_POSTS = 1e6 / UNSEEN
texts, general = pl.col("texts"), pl.col("general") * GENERAL_POSTS - 1
often = texts >= 100
SCORES = {
    "TF-ICF": texts * pl.col("icf"),
    "TF-DCF": texts / (1 + general.log1p()),
    "Domain specificity": pl.when(general > 0.5).then(pl.col("lift")).otherwise(0),
    "Rank difference": (pl.when(often).then(texts).rank() - pl.when(often).then(general).rank()).fill_null(-1e9),
    "EVATE": evate(),
}
stem = cache(PorterStemmer().stem)


def key(term: str) -> tuple[str, ...]:
    return tuple(map(stem, re.findall(r"[^\W_]+", term.lower().replace("*", ""))))


def glossary(data: Path, domain: str) -> set[tuple[str, ...]]:
    files = (data / "thesis/glossaries" / domain).iterdir()
    entries = {key(line) for file in files for line in file.read_text("utf-8").splitlines()}
    words = {(word,) for entry in entries for word in entry if word not in ("on", "off")}
    return entries | words if domain == "formula1" else entries


def precision(terms: list[str], gold: set[tuple[str, ...]], count: int = 50) -> float:
    return len(gold.intersection(list(dict.fromkeys(map(key, terms)))[:count])) / count


def rankings(events: list[Event]) -> dict[str, list[str]]:
    """The published methods rank all single words. Each is also given our candidates, to tell score from filter."""
    terms = described(statistics(events, language()), events)
    words, ours = terms.filter(~pl.col("term").str.contains(" ")), candidates(terms, language())
    scored = with_followers(ours.filter(pl.col("lift") >= LEAST_LIFT), events)
    ranked = best(scored, discussed())
    tables = {
        **{name: best(words, score) for name, score in SCORES.items()},
        **{f"{name}, on our candidates": best(ours, score) for name, score in SCORES.items()},
        "Re-ranked": ranked,
        "Re-ranked, bootstrapped by chi-square": bootstrapped(ranked, events, chi_square),
        "Re-ranked, bootstrapped by LLR": bootstrapped(ranked, events, llr),
        WITHOUT: bootstrapped(best(scored, reranked()), events, pmi),
        DEFAULT: bootstrapped(ranked, events, pmi),
    }
    return {name: table["words"].to_list() for name, table in tables.items()}


def figures(events: list[Event], gold: set[tuple[str, ...]]) -> dict[str, str]:
    """A change is real if it also shows further down the list, and when learning from random halves of the events."""
    whole, random = rankings(events), Random(1)
    assert whole[DEFAULT] == list(learn_from("", events, language()).domain.terms)
    halves = [rankings(random.sample(events, (len(events) + 1) // 2)) for _ in range(HALVES)]
    found = {name: f"{precision(terms, gold):.2f}" for name, terms in whole.items()}
    for name in (WITHOUT, DEFAULT):
        found |= {f"{name}: P@{count}": f"{precision(whole[name], gold, count):.2f}" for count in (100, 200)}
        scores = [precision(half[name], gold) for half in halves]
        found[f"{name}: halves"] = f"{mean(scores):.2f} ± {stdev(scores):.2f}"
    return found


def main(data: Path) -> None:
    rows: dict[str, list[str]] = {"Method": list(EVENTS), "---": ["---"] * len(EVENTS)}
    for domain, folders in EVENTS.items():
        events = [study_file(path)[1] for path in sorted(data.glob(f"past-events/{folders}/*"))]
        for name, figure in figures(events, glossary(data, domain)).items():
            rows.setdefault(name, []).append(figure)
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
