"""What is known about a language before any post is read: its word lists and how common its words are."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import polars as pl

FOLDER = Path(__file__).parent / "languages"
ENGLISH = "en"
MEASURED = (ENGLISH, "es", "pt", "fr", "de", "it")
PLAINLY_ENGLISH = frozenset(["the", "and", "with", "that", "have", "from", "says", "after", "been", "this", "just"])
DOUBT, SURELY = 20, 0.6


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
    opinion: frozenset[str]
    spam: frozenset[str]
    profanity: tuple[str, ...]
    and_words: tuple[str, ...]
    of_words: tuple[str, ...]
    article: str
    numbers: tuple[str, ...]
    counts: pl.DataFrame  # Each ordinary word, and how many in a million posts use it.
    common: frozenset[str]
    given_names: frozenset[str]

    def is_ordinary(self, word: str) -> bool:
        """Whether a word is a common one, or a rarer form of one."""
        return word in self.common or (
            word.endswith("ed") and len(word) > 6 and {word[:-1], word[:-2]} & self.common != set()
        )


@cache
def lists_of(name: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{name}.toml").read_text("utf-8"))


def language_of(texts: pl.Series) -> Language:
    """The bundled language whose stop words the most texts use. English has the benefit of any doubt.

    >>> language_of(pl.Series(["El puente está cerrado por la lluvia", "Ya no hay trenes", "It is shut"])).code
    'es'
    """
    words = texts.str.to_lowercase().str.replace_all("['’]", "").str.extract_all(r"\p{L}+")
    uses = pl.DataFrame(
        words.list.eval(pl.element().is_in(lists_of(path.stem)["stop_words"].split())).list.sum().alias(path.stem)
        for path in sorted(FOLDER.glob("??.toml"))
    )
    most = pl.max_horizontal(pl.all()).clip(2)
    wins = uses.select((pl.col(code) == most).sum() for code in uses.columns).row(0, named=True)
    best = max(wins, key=wins.__getitem__)
    return language(best if wins[best] > max(1.5 * wins[ENGLISH], len(texts) / 5) else ENGLISH)


def code_of(text: str, story: Language) -> str:
    """The likeliest of the reader's languages for one post. The story's own has the benefit of the doubt."""
    chances = _chances(text)
    return max(MEASURED, key=lambda code: chances.get(code, 0) * (DOUBT if code == story.code else 1))


def is_measured(text: str) -> bool:
    """Whether a post may be in one of the languages that the reader was measured on."""
    chances = _chances(text)
    return max(chances.values()) < SURELY or any(DOUBT * chances.get(code, 0) >= SURELY for code in MEASURED)


@lru_cache(maxsize=20_000)
def _chances(text: str) -> dict[str, float]:
    """The library takes a while to load, so it is not asked about plain English."""
    words = [word for word in text.lower().split() if word.isalpha()]
    if text.isascii() and not PLAINLY_ENGLISH.isdisjoint(words):
        return {ENGLISH: 1.0}
    ranked = _identifier().rank(" ".join(words))
    return {code: chance for place, (code, chance) in enumerate(ranked) if not place or code in MEASURED}


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


@cache
def language(code: str = ENGLISH) -> Language:
    """Load a bundled language. Only English has every list, so the others are read with its lists behind their own."""
    english, own = lists_of(ENGLISH), lists_of(code)
    lists = english | own | {"stop_words": english["stop_words"] + own["stop_words"]}
    counts = pl.read_csv(FOLDER / f"{ENGLISH}-words.csv", schema={"word": pl.String, "per_million": pl.Int64})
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
        opinion=frozenset(lists["opinion"].split()),
        spam=frozenset(lists["spam"].split()),
        profanity=tuple(lists["profanity"]),
        and_words=tuple(lists["and_words"]),
        of_words=tuple(lists["of_words"]),
        article=lists["article"],
        numbers=tuple(lists["numbers"].split()),
        counts=counts,
        common=frozenset(counts["word"].to_list()),
        given_names=frozenset((FOLDER / "given-names.txt").read_text("utf-8").split()),
    )
