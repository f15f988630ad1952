"""A sample of a story's posts, as evidence about names."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from functools import cached_property

import polars as pl
import Stemmer

from fourw_ontology.folding import plain_column
from fourw_ontology.iris import fold
from fourw_tracking.text.language import language

CENTROID_TERMS = 100

Vector = dict[str, float]


class Corpus:
    """Each distinct text counts once, so that reposts and copies are one voice. Work is done only when asked for."""

    def __init__(self, sample: pl.DataFrame) -> None:
        self._sample = sample
        self._counts: dict[str, int] = {}

    @cached_property
    def days(self) -> tuple[date, date]:
        days = self._sample["time"].dt.date().sort()
        return days[0], days[-1]

    @property
    def year(self) -> int:
        return self.days[1].year

    @cached_property
    def texts(self) -> pl.Series:
        texts = self._sample["text"].unique(maintain_order=True)
        return texts.str.replace_all(r"^RT @\w+:? |https?://\S+", "").unique(maintain_order=True)

    @cached_property
    def folded(self) -> pl.Series:
        """Each text as folded words, with a space at each end."""
        plain = pl.select(plain_column(pl.lit(self.texts))).to_series()
        words = plain.str.replace_all(r"'s\b|'|\p{M}", "").str.replace_all(r"[^\p{L}\p{N}]+", " ")
        return " " + words + " "

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.folded.str.split(" ").explode().unique().drop_nulls())

    def naming(self, name: str) -> pl.Series:
        """The folded texts that hold the name as whole words."""
        if not name or not self.vocabulary.issuperset(fold(name).split()):
            return self.folded.clear()
        return self.folded.filter(self.folded.str.contains(f" {fold(name)} ", literal=True))

    def count(self, name: str) -> int:
        if name not in self._counts:
            self._counts[name] = len(self.naming(name))
        return self._counts[name]

    def is_about(self, names: Iterable[str]) -> bool:
        """Whether one text in two hundred holds one of these names."""
        return 200 * sum(self.count(name) for name in names) >= len(self.texts)

    @cached_property
    def centroid(self) -> Vector:
        return centroid(self.folded)


def centroid(folded: pl.Series, without: Iterable[str] = ()) -> Vector:
    """The commonest terms of some texts. Square roots stop the tracked keywords from drowning the rest."""
    words = folded.str.split(" ").explode().drop_nulls().rename("word")
    counts = words.filter(~words.is_in([*language().stop_words, *without, ""])).value_counts()
    top = counts.sort("count", "word", descending=[True, False]).head(CENTROID_TERMS)
    stems: Counter[str] = Counter()
    for stem, count in zip(_stems(top["word"].to_list()), top["count"], strict=True):
        stems[stem] += count
    return unit({stem: math.sqrt(count) for stem, count in stems.items()})


def vector(text: str, without: Iterable[str] = ()) -> Vector:
    """The terms of one text, equally weighted."""
    return unit(dict.fromkeys(_stems(sorted(set(fold(text).split()) - language().stop_words - set(without))), 1.0))


def cosine(first: Vector, second: Vector) -> float:
    """
    >>> round(cosine(vector("a Welsh rower"), vector("rowers and coaches")), 2)
    0.5
    """
    return math.fsum(weight * second[term] for term, weight in first.items() if term in second)


def _stems(words: list[str]) -> list[str]:
    stems: list[str] = Stemmer.Stemmer("english").stemWords(words)
    return stems


def unit(weights: Mapping[str, float]) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}
