"""Give the copies of a text one number."""

import numpy as np
import polars as pl

from fourw_tracking.arrays import changed, places_in
from fourw_tracking.text.tokens import TOKEN, Tokens

QUOTED = r"""(?:["“]|[RM]T )@([A-Za-z0-9_]+):"""  # A repost made by hand, perhaps after a comment.
NO_LETTERS = r"[^\p{L}\p{N}]+"
COPY_LENGTH = 70  # Texts that begin with the same this many letters are copies, so that cut-short reposts count too.


def copy_of(tokens: Tokens, bodies: pl.Series, quoted: pl.Series) -> pl.Series:
    """A number that copies of a text share, whatever tags, handles and punctuation were added to them."""
    token = pl.col("token")
    is_tag = token.str.starts_with("#") | token.str.starts_with("@")
    letters = tokens.vocabulary.select(pl.when(is_tag).then(pl.lit("")).otherwise(token).str.to_lowercase()).to_series()
    letters = changed(letters, letters.str.contains("[^a-z0-9]"), lambda text: text.str.replace_all(NO_LETTERS, ""))
    sizes = letters.str.len_chars().to_numpy().astype(np.int32).take(tokens.numbers)
    # A number at the very end only tells one copy from the next.
    lasts = tokens.bounds[1:] - 2
    sizes[lasts[bodies.str.contains(" [0-9]+$").to_numpy()]] = 0
    # A comment before a repost is no part of it.
    rows = quoted.is_not_null().arg_true().to_numpy()
    comments = (bodies.gather(rows).str.extract(f"(?s)^(.*{QUOTED})")).str.count_matches(TOKEN)
    sizes[places_in(tokens.bounds[rows], comments.to_numpy().astype(np.int64))] = 0
    totals, starts = sizes.cumsum(), tokens.bounds[:-1]
    before = totals.take(starts) - sizes.take(starts)
    cuts = np.minimum(totals.searchsorted(before + COPY_LENGTH, "right"), lasts + 1)  # The stop has no letters.
    hashes = letters.hash().to_numpy().take(tokens.numbers)
    hashes *= sizes > 0
    # The sum of each word's hash times (2 * where in the text it ends + 1), so that the order counts.
    # `totals` run through all the texts, so what came `before` a text is taken out again.
    edges = np.column_stack([starts, cuts]).ravel()
    plain, placed = (np.add.reduceat(each, edges)[::2] for each in (hashes, hashes * totals.view(np.uint64)))
    sums = (2 * (placed - plain * before.view(np.uint64)) + plain) * (cuts > starts)
    return pl.Series(np.where(sums, sums, bodies.hash().to_numpy()))
