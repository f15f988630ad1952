"""The last step of every format: skip what is no post, tidy the text, fill in relations, links and keys."""

import html

import polars as pl
from xxhash import xxh3_64_hexdigest

from ..arrays import changed
from ..table import SCHEMA
from . import limits, times
from .tally import LINE, UNTIMED, Tally

_REPOST = r"^RT @([A-Za-z0-9_]+(?:[.@-][A-Za-z0-9_]+)*)"
_ENTITY = r"&(?:[a-zA-Z][a-zA-Z0-9]{1,30}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
# The usual combining accents, the two voicing marks of kana, and the vowels of split Hangul.
_COMBINING = "[\u0300-\u033f\u3099\u309a\u1140-\u117f]"


def finish(draft: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    """Rows of the post table, in the draft's order.

    A draft has `LINE`, `time`, `text` and any other columns of the table. `own_id` marks the ids that are the
    platform's own, and `written` is the time as the file gave it.
    """
    absent = {name: kind for name, kind in (*SCHEMA.items(), ("own_id", pl.Boolean())) if name not in draft.columns}
    frame = draft.with_columns(pl.lit(None, kind).alias(name) for name, kind in absent.items())
    if (frame["text"].str.len_bytes() > limits.TEXT).any() and (frame["text"].str.len_chars() > limits.TEXT).any():
        tally.note(f"texts of over {limits.TEXT:,} characters were cut there")
        frame = frame.with_columns(pl.col("text").str.slice(0, limits.TEXT))
    frame = _usable(frame.with_columns(text=_tidy(frame["text"])), tally)
    tally.authored += frame["author"].count()

    text, author, link = pl.col("text"), pl.col("author"), pl.col("link")
    frame = frame.with_columns(
        pl.col("author", "repost_author").str.strip_chars("@ ").str.normalize("NFC").replace("", None),
        pl.col("author_name").str.normalize("NFC"),
        pl.col("language").str.to_lowercase().str.extract(r"^([a-z]{2,3})(?:[-_]|$)").replace("und", None),
        credited=text.str.extract(_REPOST),
    )
    is_repost = pl.col("is_repost").fill_null(False) | pl.col("credited").is_not_null()
    uncredited = is_repost & pl.col("repost_author").is_not_null() & ~text.str.starts_with("RT @")
    handle = pl.when(author.str.contains(r"^[A-Za-z0-9_]{1,15}$")).then(author).otherwise(pl.lit("i"))
    frame = frame.with_columns(
        is_repost=is_repost,
        repost_author=pl.when(is_repost).then(pl.coalesce("repost_author", "credited")),
        is_reply=pl.col("is_reply").fill_null(text.str.contains(r"^@[A-Za-z0-9_]")) & ~is_repost,
        is_quote=pl.col("is_quote").fill_null(False) & ~is_repost,
        # Only web addresses, since a page will offer them to be clicked.
        link=pl.when(link.str.contains(r"^https?://\S+$")).then(link),
    )
    if frame.select(uncredited.any()).item():
        credit = pl.concat_str(pl.lit("RT @"), "repost_author", pl.lit(": "), text)
        frame = frame.with_columns(text=pl.when(uncredited).then(credit).otherwise(text))
    if frame["own_id"].any():
        on_x = pl.col("own_id") & (pl.col("platform") == "x") & pl.col("id").str.contains(r"^[0-9]+$")
        made = pl.concat_str(pl.lit("https://x.com/"), handle, pl.lit("/status/"), "id")
        frame = frame.with_columns(link=pl.when(on_x).then(made).otherwise(link))
    return frame.with_columns(key=_keys(frame)).select(
        pl.col(name).cast(kind, strict=False) for name, kind in SCHEMA.items()
    )


def _usable(frame: pl.DataFrame, tally: Tally) -> pl.DataFrame:
    has_text, possible = pl.col("text").fill_null("") != "", times.is_possible(pl.col("time"))
    kept = frame.filter(has_text & possible)
    tally.posts += kept.height  # First, so that the batch is judged with its good rows.
    if kept.height < frame.height:
        untimed = frame.filter(pl.col("time").is_null())
        if "written" in frame.columns and (examples := untimed["written"].drop_nulls().head(1).to_list()):
            tally.note(f"a time that could not be read: {examples[0][:60]!r}", "time")
        tally.skip(UNTIMED, untimed[LINE])
        tally.skip("a placeholder date, such as 1970", frame.filter(~possible)[LINE])
        tally.skip("no text", frame.filter(~has_text & possible)[LINE], broken=False)
    return kept


def _tidy(texts: pl.Series) -> pl.Series:
    """Decode entities and compose accents, touching only the few texts that need it."""
    # Only entities closed by a semicolon: "&copy=1" in a link is not one.
    if entities := texts.str.extract_all(_ENTITY).explode().drop_nulls().unique().to_list():
        texts = texts.str.replace_many(entities, list(map(html.unescape, entities)))
    return changed(
        texts, texts.str.contains(_COMBINING).fill_null(False), lambda text: text.str.normalize("NFC")
    ).str.strip_chars()


def _keys(frame: pl.DataFrame) -> pl.Series:
    """Platform and id, or else a hash: XXH3, which is fixed, whereas Polars' own changes between versions.

    An id of unknown origin, or else a link, goes into the hash: it tells posts apart, but may be a mere row number.
    """
    keys = frame.select(pl.when("own_id").then(pl.concat_str("platform", "id", separator=":"))).to_series()
    mark = pl.coalesce("id", "link").fill_null("")
    if not keys.has_nulls():
        return keys
    fields = pl.col("time").dt.epoch("us"), pl.col("author").fill_null(""), mark, pl.col("text")
    parts = frame.select(pl.concat_str(fields, separator="\x1f").cast(pl.Binary).filter(keys.is_null())).to_series()
    hashes = pl.Series(list(map(xxh3_64_hexdigest, parts.to_list())), dtype=pl.String)
    return keys.scatter(keys.is_null().arg_true(), hashes) if keys.count() else hashes
