"""What an archive has been told to forget, kept as salted hashes so that the record does not repeat it."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field, replace
from hashlib import blake2b

import polars as pl

from fourw_kg.archive.layout import token
from fourw_tracking.table import widened

LONG_TEXT = 40  # A shorter text may be written again by chance, so its time is part of its mark.
_OPENING = 80  # Even a repost that was cut short keeps this many characters.

_REPOSTED = r"""(?i)(?:\b[RM]T:? |["“])@([\w.@-]*\w)"""  # RT @author, or by hand in quotation marks.
_CREDITED = r"(?i)\b(?:via|h/t|credit):? ?@([\w.@-]*\w)"
_TEXT, _REPOST_AUTHOR = pl.col("text"), pl.col("repost_author")
# "RT @Alex Smith:" credits a display name, and must not be read as a repost of @Alex.
_BY_NAME = _REPOST_AUTHOR.str.contains(r"[^\w.@-]")
_SAID = pl.when(_BY_NAME).then(_TEXT.str.strip_prefix("RT @" + _REPOST_AUTHOR + ": ")).otherwise(_TEXT)


def handle(column: pl.Expr) -> pl.Expr:
    return column.str.strip_chars("@ ").str.to_lowercase()


def _tidy(text: pl.Expr) -> pl.Expr:
    body = text.str.replace(rf"(?s)^.*{_REPOSTED}:?", "").str.replace_all(r"\s+", " ").str.strip_chars()
    return body.str.replace_all(r"""”.*|"$| https?:\S*""", "").str.replace(r" ?(…|\.\.\.)$", "")


BODY = _tidy(_SAID)
"""What a post shares with its reposts: no credit, remark after a quotation, ellipsis, or reshortened link."""

SOURCE = handle(_SAID.str.extract(rf"(?s)^.*{_REPOSTED}").fill_null(_REPOST_AUTHOR))
"""The account that a post repeats."""

IS_REPOST = pl.col("is_repost") | SOURCE.is_not_null()
AUTHOR = handle(pl.col("author"))
ACCOUNT = handle(pl.coalesce("author_id", "author"))

SERIAL = r"^[0-9]{15,}$"
_ID = pl.col("id")
_PLATFORMS_OWN = pl.col("key").str.ends_with(":" + _ID) & (_ID.str.len_chars() >= 10)
LASTING_ID = pl.when(_PLATFORMS_OWN | _ID.str.contains(SERIAL)).then(_ID)
"""The id, unless it may be a row number, which another file gives to another post."""


def _joined(*parts: pl.Expr) -> pl.Expr:
    return pl.concat_str([part.fill_null("") for part in parts], separator="\n")


def _opening(author: pl.Expr) -> pl.Expr:
    return _joined(author, BODY.str.head(_OPENING))


_TIME = pl.when(_TEXT.str.len_chars() < LONG_TEXT).then(pl.col("time").dt.epoch("s").cast(pl.String))
_CONTENT = _joined(AUTHOR, _TIME, _TEXT)

_CREDITS = (
    SOURCE,
    handle(_REPOST_AUTHOR),
    *(handle(_SAID.str.extract(pattern)) for pattern in (_REPOSTED, _CREDITED, rf"(?s)^.*{_CREDITED}")),
)

# For each kind of mark, what a post is compared by. A post of unknown author is marked with an empty one.
_SOUGHT = {
    "accounts": (ACCOUNT, *_CREDITS),
    "authors": (AUTHOR, *_CREDITS),  # Only in older archives.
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
    other_salts: tuple[str, ...] = ()  # Of the marks that came with another archive, copied over this one.

    @classmethod
    def loads(cls, files: Sequence[bytes]) -> "Forgotten":
        salts: list[str] = []
        marks: dict[str, frozenset[str]] = {}
        for saved in map(json.loads, files):
            salts += [saved["salt"], *saved.get("other_salts", ())]
            marks |= {kind: frozenset(new).union(marks.get(kind, ())) for kind, new in saved["marks"].items()}
        return cls(salts[0], marks, tuple(sorted(set(salts) - {salts[0]})))

    def dumps(self) -> bytes:
        return json.dumps(asdict(self), default=sorted).encode()

    def has(self, kind: str, value: str) -> bool:
        return bool(self._among(kind, [value]))

    def with_posts(self, posts: pl.DataFrame) -> "Forgotten":
        """Mark the posts themselves, and the originals among them for reposts that only a later file brings."""
        distinctive = AUTHOR.is_not_null() | (BODY.str.len_chars() >= LONG_TEXT)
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
        values = widened(posts.lazy()).select(value.alias(str(n)) for n, (_, value) in enumerate(sought)).collect()
        return pl.any_horizontal(self._marked(kind, column) for (kind, _), column in zip(sought, values, strict=True))

    def _marked(self, kind: str, values: pl.Series) -> pl.Expr:
        marked = self._among(kind, values.drop_nulls().unique().to_list())
        return pl.lit(values.is_in(pl.Series(marked, dtype=pl.String).implode()).fill_null(False))

    def _among(self, kind: str, values: list[str]) -> list[str]:
        marks = self.marks.get(kind, ())
        return [text for salt in (self.salt, *self.other_salts) for text in values if _mark(salt, text) in marks]

    def with_values(self, kind: str, values: Iterable[str]) -> "Forgotten":
        new = frozenset(_mark(self.salt, value) for value in values)
        return replace(self, marks=self.marks | {kind: new | self.marks.get(kind, new)}) if new else self


def _mark(salt: str, text: str) -> str:
    return blake2b(f"{salt}{text}".encode(), digest_size=12).hexdigest()
