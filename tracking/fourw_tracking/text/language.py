"""What is known about a language before any post is read: its word lists and how common its words are."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import polars as pl

FOLDER = Path(__file__).parent / "languages"
ENGLISH = "en"
PLAINLY_ENGLISH = frozenset(["the", "and", "of", "to", "with", "that", "for", "has", "have", "are", "from", "by", "at"])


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
    """The language of one post. The library takes a while to load, so it is not asked about plain English."""
    if story.code == ENGLISH and len(PLAINLY_ENGLISH.intersection(text.lower().split())) > 1:
        return ENGLISH
    return str(_identifier().classify(text)[0])


def is_measured(text: str, story: Language) -> bool:
    return True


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
