"""What an archive has been told to forget, kept as salted hashes so that the record does not repeat it."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import blake2b

import polars as pl

from fourw_kg.archive.manifest import token

LONG_TEXT = 40  # A shorter text may be written again by chance, so its time is part of its mark.
_OPENING = 80  # Even a repost that was cut short keeps this many characters.

_REPOSTED = r"""(?i)(?:\b[RM]T:? |["“])@([\w.@-]*\w)"""  # RT @author, or by hand in quotation marks.
_TEXT = pl.col("text")


def handle(column: pl.Expr) -> pl.Expr:
    return column.str.strip_chars("@ ").str.to_lowercase()


def tidy(text: pl.Expr) -> pl.Expr:
    """What a post shares with its reposts: no credit, remark after a quotation, ellipsis, or reshortened link."""
    body = text.str.replace(rf"(?s)^.*{_REPOSTED}:?", "").str.replace_all(r"\s+", " ").str.strip_chars()
    return body.str.replace_all(r"""”.*|"$| https?:\S*""", "").str.replace(r" ?(…|\.\.\.)$", "")


SOURCE = handle(_TEXT.str.extract(rf"(?s)^.*{_REPOSTED}").fill_null(pl.col("repost_author")))
"""The account that a post repeats."""

IS_REPOST = pl.col("is_repost") | SOURCE.is_not_null()
AUTHOR = handle(pl.col("author"))

SERIAL = r"^[0-9]{15,}$"
_ID = pl.col("id")
_PLATFORMS_OWN = pl.col("key").str.ends_with(":" + _ID) & (_ID.str.len_chars() >= 10)
LASTING_ID = pl.when(_PLATFORMS_OWN | _ID.str.contains(SERIAL)).then(_ID)
"""The id, unless it may be a row number, which another file gives to another post."""


def _joined(*parts: pl.Expr) -> pl.Expr:
    return pl.concat_str([part.fill_null("") for part in parts], separator="\n")


def _opening(author: pl.Expr) -> pl.Expr:
    return _joined(author, tidy(_TEXT).str.head(_OPENING))


_TIME = pl.when(_TEXT.str.len_chars() < LONG_TEXT).then(pl.col("time").dt.epoch("s").cast(pl.String))
_CONTENT = _joined(AUTHOR, _TIME, _TEXT)

# For each kind of mark, what a post is compared by. A post of unknown author is marked with an empty one.
_SOUGHT = {
    "authors": (AUTHOR, SOURCE, handle(_TEXT.str.extract(_REPOSTED)), handle(pl.col("repost_author"))),
    "ids": (_ID, pl.col("repost_of")),
    "contents": (_CONTENT,),
    "openings": (
        pl.when(IS_REPOST).then(_opening(SOURCE)),
        pl.when(IS_REPOST | AUTHOR.is_null()).then(_opening(pl.lit(""))),
    ),
}


@dataclass(frozen=True, slots=True)
class Forgotten:
    salt: str = field(default_factory=token)
    marks: dict[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def loads(cls, data: bytes) -> "Forgotten":
        saved = json.loads(data)
        return cls(saved["salt"], {kind: frozenset(marks) for kind, marks in saved["marks"].items()})

    def dumps(self) -> bytes:
        return json.dumps({"salt": self.salt, "marks": {kind: sorted(m) for kind, m in self.marks.items()}}).encode()

    def has(self, kind: str, value: str) -> bool:
        return self._mark(value) in self.marks.get(kind, ())

    def with_posts(self, posts: pl.DataFrame) -> "Forgotten":
        """Mark the posts themselves, and the originals among them for reposts that only a later file brings."""
        distinctive = AUTHOR.is_not_null() | (tidy(_TEXT).str.len_chars() >= LONG_TEXT)
        opening = pl.when(~IS_REPOST & distinctive).then(_opening(AUTHOR))
        marked = self
        for kind, column in posts.select(ids=LASTING_ID, contents=_CONTENT, openings=opening).to_dict().items():
            marked = marked.with_values(kind, column.drop_nulls())
        return marked

    def removed_from(self, posts: pl.DataFrame) -> pl.DataFrame:
        """The posts that are not forgotten. A reply no longer gives the id of a forgotten post."""
        if not self.marks:
            return posts
        if "ids" in self.marks:
            posts = posts.with_columns(pl.when(~self._marked("ids", posts["reply_to"])).then("reply_to"))
        return posts.filter(~self.finds(posts))

    def finds(self, posts: pl.DataFrame) -> pl.Expr:
        """Which rows of these posts are forgotten."""
        sought = [(kind, value) for kind in self.marks for value in _SOUGHT[kind]]
        # One lazy query, so that Polars runs each pattern once for all the values that need it.
        values = posts.lazy().select(value.alias(str(n)) for n, (_, value) in enumerate(sought)).collect()
        return pl.any_horizontal(self._marked(kind, column) for (kind, _), column in zip(sought, values, strict=True))

    def _marked(self, kind: str, values: pl.Series) -> pl.Expr:
        marks = self.marks[kind]
        marked = [text for text in values.drop_nulls().unique().to_list() if self._mark(text) in marks]
        return pl.lit(values.is_in(pl.Series(marked, dtype=pl.String).implode()).fill_null(False))

    def with_values(self, kind: str, values: Iterable[str]) -> "Forgotten":
        new = frozenset(map(self._mark, values))
        return replace(self, marks=self.marks | {kind: new | self.marks.get(kind, new)}) if new else self

    def _mark(self, text: str) -> str:
        return blake2b(f"{self.salt}{text}".encode(), digest_size=12).hexdigest()
