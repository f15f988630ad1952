"""Step 2 of a build: everything that can be read from a post alone. It keeps no state, so chunks can go anywhere."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import numbered, spans
from fourw_tracking.bursts.seer.filters import post_passes, text_passes
from fourw_tracking.contest.scorelines import scorelines_in
from fourw_tracking.moments.summarise.quality import merit
from fourw_tracking.names.spans import name_spans
from fourw_tracking.table import widened
from fourw_tracking.text.claim_table import claim_table
from fourw_tracking.text.copy_numbers import QUOTED, copy_of
from fourw_tracking.text.cuts import matcher_for
from fourw_tracking.text.language import Language
from fourw_tracking.text.promise import promise
from fourw_tracking.text.tokens import LONGEST_TEXT, without_extras
from fourw_tracking.text.vocabulary import stem_ids

CHUNK, CHUNK_LETTERS = 125_000, 16_000_000


@dataclass(frozen=True)
class Prepared:
    """A chunk of posts in time order with what was read from each, and their claims by the post's `row`."""

    posts: pl.DataFrame
    claims: pl.DataFrame
    spans: pl.Series  # The name spans, by the numbers in the posts' `uses`.

    def part(self, start: int, end: int) -> "Prepared":
        """The posts of these rows, numbered from 0 again."""
        first, last = self.claims["row"].to_numpy().searchsorted(np.array([start, end], np.uint32)).tolist()
        return Prepared(self.posts[start:end], self.claims[first:last].with_columns(pl.col("row") - start), self.spans)


def chunk_size_for(texts: pl.Series) -> int:
    """How many posts like these to prepare at once. Memory goes by their length."""
    letters = int(texts.str.len_chars().clip(1, LONGEST_TEXT).sum())
    return min(CHUNK, CHUNK_LETTERS * len(texts) // letters)


def prepare(posts: pl.DataFrame, domain: Domain, language: Language) -> Prepared:
    """Read the tokens, concepts, names and claims of a chunk of the post table."""
    written, distinct_texts = numbered(uncredited(posts["text"], posts["repost_author"]))
    numbers, own_words = numbered(distinct_texts.to_frame().select(without_extras(pl.first())).to_series())
    texts, claimed, forms = read(own_words, domain, language)
    which = numbers.take(written)
    texts = texts[which]
    account, origin = pl.coalesce("author_id", "author"), pl.when("is_repost").then("repost_author")
    own = widened(posts).select(
        *("key", "time", "text", "id", "author", "link", "is_repost", "repost_time", "reply_to", "is_reply"),
        account=account,
        voice=pl.coalesce(texts["quoted"], origin.otherwise(account)),
        credit=pl.coalesce(texts["quoted"], origin.otherwise("author")),
        feed=pl.when(pl.col("platform") == "feed").then("author_name"),  # Elsewhere anyone can take any name.
        streamed=post_passes(domain.filters) & text_passes(distinct_texts, domain.filters)[written],
    )
    counts = np.bincount(claimed["text"].to_numpy(), minlength=len(own_words))
    places, rows = spans((counts.cumsum() - counts).take(which), counts.take(which))
    claimed = claimed.drop("text")[places].insert_column(0, pl.Series("row", rows, pl.UInt32))
    return Prepared(own.hstack(texts.drop("quoted")), claimed, forms)


def uncredited(texts: pl.Series, authors: pl.Series) -> pl.Series:
    """Without the repost marks whose end only the author's name shows, as when it has a space."""
    if not len(odd := authors.str.contains(r"[^A-Za-z0-9_]").arg_true()):
        return texts
    return texts.clone().scatter(odd, texts[odd].str.strip_prefix("RT @" + authors[odd] + ": "))


def read(bodies: pl.Series, domain: Domain, language: Language) -> tuple[pl.DataFrame, pl.DataFrame, pl.Series]:
    """What can be read from each text, the claims by the text's number, and the spans."""
    matcher, cut = matcher_for(bodies, domain, language)
    tokens, quoted = matcher.sentences.tokens, bodies.str.extract(QUOTED)
    names, texts = name_spans(matcher.sentences)
    reporting = tokens.count(pl.col("stem").is_in(stem_ids(domain.reports, language)))
    texts = texts.with_columns(
        stems=tokens.lists("stem"),
        quoted=quoted,
        copy=copy_of(tokens, bodies, quoted),
        merit=merit(matcher, cut, domain),
        describes=reporting > 0,
        promise=promise(tokens),
    )
    claims = claim_table(matcher, cut, () if domain.slow else domain.rules)
    return texts.hstack(scorelines_in(matcher, cut, domain.contest)), claims, names
