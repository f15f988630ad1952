"""Which column of a table holds which field of a post, by its name and by its content."""

import re
from collections.abc import Iterable

import polars as pl

from . import ids, times
from .fields import ANOTHER_POST, AUTHORS, KNOWN, NOT_ITS_TEXT, NOT_THE_POST, PERSON, TEXT, THREAD, by_name, find, named
from .header import plain, words
from .options import Options
from .tally import Tally

_SAMPLE = 300
_ONLY_A_CLOCK = (
    r"(?i)^\s*[0-9]{1,2}[:.][0-9]{2}(?:[:.][0-9]{2}(?:\.[0-9]+)?)?\s*(?:[ap]\.?\s?m\.?)?\s*[a-z]*(?:[+-][0-9:]+)?$"
)
_ADDRESS = r"^\S+\.[a-z]{2,}(?:/\S*)?$"


def recognise(frame: pl.DataFrame, options: Options, tally: Tally) -> dict[str, str]:
    """Map fields to columns, starting from those that the user chose. With no time column, X ids give the time."""
    table = _Columns(frame)
    for field, name in options.columns.items():
        if not (column := find(name, frame.columns)):
            raise tally.missing(f"it has no column {name!r}.")
        table.take(field, [column])
    table.choose_text(options.guess_text)
    if "text" not in table.mapping:
        raise tally.missing("no column was recognised as the posts' text. Name it with --text-column.")
    table.choose_time(tally)
    table.choose_identity()
    table.choose_author()
    own = [table.rows[table.mapping[field]] for field in ("id", "link") if field in table.mapping]
    if "time" not in table.mapping and not any(_share(column, ids.ANY_X) for column in own):
        raise tally.missing("no column was recognised as the posts' time. Name it with --time-column.")
    return by_name(list(table.free), table.mapping)


class _Columns:
    """A sample of a table, whose columns are handed out to fields."""

    def __init__(self, frame: pl.DataFrame) -> None:
        self.rows = frame.gather_every(frame.height // _SAMPLE + 1).select(pl.all().str.strip_chars())
        self.mapping: dict[str, str] = {}
        filled = (column.drop_nulls() for column in frame)
        samples = (column.gather_every(len(column) // _SAMPLE + 1).str.strip_chars() for column in filled)
        self.free = {each.name: each.filter(~each.is_in(ids.NOTHING)) for each in samples}
        self.free = {name: sample for name, sample in self.free.items() if len(sample)}

    def take(self, field: str, columns: Iterable[str]) -> None:
        """Give the field the first of these, unless it has a column."""
        if field not in self.mapping and (column := next(iter(columns), None)):
            self.mapping[field] = column
            self.free.pop(column, None)

    def like(self, name: str = "", unlike: str = ANOTHER_POST, content: str = "") -> list[str]:
        """The free columns whose name and most of whose values fit some patterns."""
        found = (c for c in self.free if re.search(name, words(c)) and not re.search(unlike, words(c)))
        return [column for column in found if not content or _share(self.free[column], content)]

    def is_own(self, column: str) -> bool:
        """Whether posts have their own values in it, and not their thread's or their site's."""
        texts = self.rows[self.mapping["text"]].filter(self.rows[column].is_not_null())
        return 2 * self.rows[column].drop_nulls().n_unique() >= texts.n_unique()

    def choose_text(self, may_guess: bool) -> None:
        if {"commentid", "commenttext", "commentbody"} & set(map(plain, self.free)):
            self.free = {c: sample for c, sample in self.free.items() if not re.match(THREAD, words(c))}
        empty = [column for column in named("text", self.rows.columns) if column not in self.free]
        titles = self.like(r"^(?:\w+ )?(?:title|headline)$|^link text$", NOT_THE_POST)
        poor = [c for c in named("text", self.free) if _share(self.free[c], rf"{_ADDRESS}|^[0-9.]+$")]
        texts = [column for column in named("text", self.free) if column not in poor]
        if may_guess and not texts and not (titles and (empty or poor)):
            # An empty column with the right name may fill up later, and stops keywords being taken for the text.
            texts = _wordiest({c: self.free[c] for c in self.like(TEXT if empty or poor else "", NOT_ITS_TEXT)})
        variety = {column: self.rows[column].drop_nulls().n_unique() for column in texts}
        self.take("text", [*(c for c in texts if 2 * variety[c] >= max(variety.values())), *empty])
        self.take("text", titles + poor if may_guess or poor else [])
        if "text" in self.mapping:
            if {"selftext", "subreddit"} & set(map(plain, self.rows.columns)):
                self.take("title", (c for c in titles if c in self.free and self.is_own(c)))
            if self.rows[self.mapping["text"]].fill_null("").eq("").any():
                self.take("other_text", (c for c in (*texts, *titles) if c in self.free and self.is_own(c)))

    def choose_time(self, tally: Tally) -> None:
        self.take("am_pm", self.like(content=r"(?i)^[ap]\.?\s?m\.?$"))
        self.take("timezone", self.like("^(?:time ?zone|tz)$", content=r"^(?:[+-][0-9]{2}:?[0-9]{2}|[A-Z]{3,4})$"))
        if "time" not in self.mapping:
            self.take("time", self._times(list(self.free), tally))
        if "time" in self.mapping and _share(self.rows[self.mapping["time"]], _ONLY_A_CLOCK):
            self.take("date", self._times([c for c in self.free if _grade(self.free[c], True) != 2], tally))

    def _times(self, columns: list[str], tally: Tally) -> list[str]:
        usual = named("time", columns)
        grades = {column: _grade(self.free[column], True) for column in usual}
        if any(grades.values()):
            return sorted(usual, key=lambda c: (-grades[c], not re.search("utc|gmt", plain(c))))
        others = (c for c in self.like("", rf"{NOT_THE_POST}|id$", r"^.{0,40}[0-9].{0,20}$") if c in columns)
        grades = {column: _grade(self.free[column], False) for column in others if plain(column) not in KNOWN}
        best = [column for column, grade in grades.items() if 0 < grade == max(grades.values())]
        best = [column for column in best if re.search("creat|post|publi|sent", words(column))] or best
        if len(best) > 1:
            raise tally.error(f"{best[0]!r} and {best[1]!r} both hold times. Choose one with --time-column.")
        # A column with the right name and the wrong content is still the one to complain about.
        return best + usual

    def choose_identity(self) -> None:
        usual = [column for column in named("link", self.free) if _share(self.free[column], r"^https?://|^/r/")]
        posts = self.like(content=ids.POST_LINK)
        others = self.like(
            "url$|link$", rf"{NOT_THE_POST}|image|photo|thumb|avatar|expand|extern|video|article", "^https?://"
        )
        # A column that many posts leave empty holds the links that they cite.
        full = [c for c in posts + others if self.rows[c].str.contains("^http").sum() > 0.9 * len(self.rows)]
        self.take("link", filter(self.is_own, sorted(usual + full, key=lambda c: c not in posts)))
        others = self.like("", NOT_THE_POST, ids.ANY_X) + self.like(r"\b[cp]?id$", NOT_THE_POST)
        self.take("id", filter(self.is_own, named("id", self.free) + others))
        self.free = {c: sample for c, sample in self.free.items() if not named("link", [c])}

    def choose_author(self) -> None:
        if "link" in self.mapping:
            handles = self.rows[self.mapping["link"]].to_frame("link").select(ids.account(pl.col("link")))[:, 0]
            cells = {c: self.rows[c].str.strip_chars_start("@") for c in self.like()}
            self.take("author", (c for c in cells if 2 * (cells[c] == handles).sum() > len(handles)))
        self.take("author", named("author", self.free))
        for pattern in AUTHORS[:-1]:
            found = self.like(pattern, content=r"^[^\n]{1,80}$|^\{")
            found = [c for c in found if not _share(self.free[c], r"(?i)^(?:true|false|[0-9]{1,2})$")]
            # One value throughout a column such as "channel" is where they all posted.
            self.take("author", (c for c in found if pattern != AUTHORS[3] or self.free[c].n_unique() > 1))
        if "author" not in self.mapping:
            self.take("author", filter(self._holds_handles, self.like(content=r"^@?[\w.@-]*\p{L}[\w.@-]*$")))
        accounts = (c for c in self.like(AUTHORS[-1]) if re.search(PERSON, words(c)) or self.free[c].n_unique() > 1)
        self.take("author", sorted(accounts, key=lambda column: self.free[column].n_unique() == 1))

    def _holds_handles(self, column: str) -> bool:
        """Whether its values begin with @, or other posts mention them. A list of mentions is in its own row's text."""
        cells, texts = (self.rows[name].str.to_lowercase() for name in (column, self.mapping["text"]))
        mentioned = texts.str.extract_all(r"@\w+").explode().str.slice(1).drop_nulls().implode()
        is_known = _share(cells, "^@") or (cells.is_in(mentioned).any() and 2 * cells.n_unique() > len(cells))
        return (
            is_known and 2 * texts.str.contains(pl.lit(cells), literal=True).sum() <= cells.count() > len(cells) * 0.9
        )


def _share(sample: pl.Series, pattern: str) -> bool:
    """Whether most values fit."""
    return 2 * sample.str.contains(pattern).sum() > sample.count()


def _grade(sample: pl.Series, is_named: bool) -> int:
    """0 for no times, 1 for days, 2 for a clock alone, 3 for both, 4 for times that also state their zone."""
    if _share(sample, _ONLY_A_CLOCK) and _share(sample, ":"):
        return 2
    if not is_named and _share(sample, r"^[0-9]{1,9}$|^[0-9]{17,}$"):  # Counts and ids.
        return 0
    for order in ("day-first", "month-first"):
        parsed = times.parse(sample, order).filter(times.is_possible(pl.col("clock")))
        if 2 * parsed.height > len(sample):
            if (parsed["clock"].dt.truncate("1d") == parsed["clock"]).all():
                return 1
            return 3 + (2 * parsed["offset"].count() > parsed.height)
    return 0


def _wordiest(samples: dict[str, pl.Series]) -> list[str]:
    """The column with the most words in its distinct values, if they are long enough to be posts."""
    counts = {
        column: sample.unique().str.count_matches(r"\p{Han}|\p{Hiragana}|\p{L}{2,}").sum() / len(sample)
        for column, sample in samples.items()
        if _share(sample, r"\s|\p{Han}")
    }
    return sorted((column for column in counts if counts[column] >= 1.5), key=lambda column: -counts[column])[:1]
