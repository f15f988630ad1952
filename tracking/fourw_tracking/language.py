"""What is known about a language before any post is read: its word lists and how common its words are."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import polars as pl

FOLDER = Path(__file__).parent / "languages"


@dataclass(frozen=True, eq=False)
class Language:
    """The lists of a file in `languages/`, which says what each is for."""

    code: str
    stemmer: str
    stop_words: frozenset[str]
    also_names: frozenset[str]
    not_names: frozenset[str]
    particles: frozenset[str]
    unreal: tuple[str, ...]
    real: tuple[str, ...]
    recaps: tuple[str, ...]
    jokes: tuple[str, ...]
    denials: tuple[str, ...]
    opinion: frozenset[str]
    spam: frozenset[str]
    profanity: tuple[str, ...]
    and_words: tuple[str, ...]
    of_words: tuple[str, ...]
    article: str
    counts: pl.DataFrame  # Each ordinary word, and how many in a million posts use it.
    common: frozenset[str]
    given_names: frozenset[str]

    def is_ordinary(self, word: str) -> bool:
        """Whether a word is a common one, or a rarer form of one."""
        return word in self.common or (
            word.endswith("ed") and len(word) > 6 and {word[:-1], word[:-2]} & self.common != set()
        )


@cache
def language(code: str = "en") -> Language:
    """Load a bundled language."""
    lists = tomllib.loads((FOLDER / f"{code}.toml").read_text("utf-8"))
    counts = pl.read_csv(FOLDER / f"{code}-words.csv", schema={"word": pl.String, "per_million": pl.Int64})
    return Language(
        code=code,
        stemmer=lists["stemmer"],
        stop_words=frozenset(lists["stop_words"].split()),
        also_names=frozenset(lists["also_names"]),
        not_names=frozenset(lists["not_names"].split()),
        particles=frozenset(lists["particles"]),
        unreal=tuple(lists["unreal"]),
        real=tuple(lists["real"]),
        recaps=tuple(lists["recaps"]),
        jokes=tuple(lists["jokes"]),
        denials=tuple(lists["denials"]),
        opinion=frozenset(lists["opinion"].split()),
        spam=frozenset(lists["spam"].split()),
        profanity=tuple(lists["profanity"]),
        and_words=tuple(lists["and_words"]),
        of_words=tuple(lists["of_words"]),
        article=lists["article"],
        counts=counts,
        common=frozenset(counts["word"].to_list()),
        given_names=frozenset((FOLDER / "given-names.txt").read_text("utf-8").split()),
    )
