"""Which posts SEER's streams take."""

import polars as pl

from fourw_ontology.domain import Filters
from fourw_tracking.text.tokens import LINK


def text_passes(texts: pl.Series, filters: Filters) -> pl.Series:
    """By its hashtags and links."""
    has_few_tags = texts.str.count_matches("#", literal=True) <= filters.most_hashtags
    return has_few_tags & ~texts.str.contains(LINK) if filters.links else has_few_tags


def post_passes(filters: Filters) -> pl.Expr:
    """By its kind and its author. What a source does not say about an author counts in their favour."""
    spammer = (
        ~pl.col("author_has_bio")
        | (pl.col("author_followers") * 1000 < pl.col("author_posts"))
        | (pl.col("author_posts") == 0)
        | (pl.col("author_likes") == 0)
    )
    reasons = [
        (True, pl.col("^is_extra$")),  # Only a live story has this column, for posts that widened keywords caught.
        (filters.replies, pl.col("is_reply")),
        (filters.quotes, pl.col("is_quote")),
        (filters.spam_accounts, spammer.fill_null(False)),
    ]
    return ~pl.any_horizontal(False, *(reason for applies, reason in reasons if applies))
