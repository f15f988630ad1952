"""Step 2 of a build: everything that can be read from a post alone. It keeps no state, so chunks can go anywhere."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from fourw_ontology.domain import Domain
from fourw_tracking.arrays import Numbers, numbered, spans
from fourw_tracking.bursts.seer.filters import post_passes, text_passes
from fourw_tracking.names.spots import spots
from fourw_tracking.text.concordance import Concordance
from fourw_tracking.text.copy_numbers import QUOTED, copy_of
from fourw_tracking.text.extract import asserted, claims, scorelines
from fourw_tracking.text.language import Language
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.patterns import words_of
from fourw_tracking.text.promise import promise
from fourw_tracking.text.tokens import LONGEST_TEXT, Tokens, without_extras
from fourw_tracking.text.vocabulary import PLAIN, stem_ids

CHUNK, CHUNK_LETTERS = 125_000, 16_000_000


@dataclass(frozen=True)
class Prepared:
    """A chunk of posts in time order with what was read from each, and their claims by the post's `row`."""

    posts: pl.DataFrame
    claims: pl.DataFrame
    spots: pl.Series  # Unmarked, by the numbers in the posts' `uses`.

    def part(self, start: int, end: int) -> "Prepared":
        """The posts of these rows, numbered from 0 again."""
        first, last = self.claims["row"].to_numpy().searchsorted(np.array([start, end], np.uint32)).tolist()
        return Prepared(self.posts[start:end], self.claims[first:last].with_columns(pl.col("row") - start), self.spots)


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
    own = posts.select(
        *("key", "time", "text", "id", "author", "link", "is_repost", "repost_time", "reply_to", "is_reply"),
        voice=pl.coalesce(texts["quoted"], pl.when("is_repost").then("repost_author").otherwise("author")),
        feed=pl.when(pl.col("platform") == "feed").then("author_name"),  # Elsewhere anyone can take any name.
        streamed=post_passes(domain.filters) & text_passes(distinct_texts, domain.filters)[written],
    )
    claimed = claimed.sort("text", maintain_order=True)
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
    """What can be read from each text, the claims by the text's number, and the spots."""
    tokens = Tokens(bodies, language, reserved(domain, language))
    lines = Lines(tokens)
    index, (forms, texts) = Concordance(lines, wordings_of(domain, language)), spots(lines)
    texts = texts.with_columns(line=lines.written(), stems=tokens.lists("stem"))
    reporting = tokens.count(pl.col("stem").is_in(stem_ids(domain.reports, language)))
    quoted = bodies.str.extract(QUOTED)
    texts = texts.with_columns(
        asserted=asserted(texts["line"], index, domain, language) if domain.rules else pl.col("line"),
        quoted=quoted,
        copy=copy_of(tokens, bodies, quoted),
        merit=merit(tokens, reporting, texts["stems"]),
        describes=reporting > 0,
        promise=promise(tokens),
    )
    scores = scorelines(texts["asserted"], index, domain.contest, language)
    return texts.hstack(scores), claims(texts, index, domain, language), forms


def merit(tokens: Tokens, reporting: Numbers, stems: pl.Series) -> pl.Series:
    """A quick guess at how well a text would serve in a summary, for choosing the few that are looked at closely."""
    is_felt = (pl.col("kind") == PLAIN) & pl.col("core").is_in([*tokens.language.opinion, "?"])
    feeling = tokens.count(is_felt)
    return pl.Series(3 * reporting.clip(0, 3) + stems.list.len().to_numpy().clip(0, 12) - 4 * feeling, dtype=pl.Int32)


@cache
def reserved(domain: Domain, language: Language) -> frozenset[str]:
    """The words that wordings use. They are read as words, never as names."""
    return words_of(wordings_of(domain, language)) - language.particles


def wordings_of(domain: Domain, language: Language) -> list[str]:
    wordings = [*language.unreal, *language.real, *language.recaps, *language.jokes, *domain.recaps]
    wordings += [*language.and_words, *language.of_words]
    for rule in domain.rules:
        wordings += [*rule.says, *rule.hints, *rule.unless]
    for slot in domain.slots:
        wordings += slot.says
    if contest := domain.contest:
        wordings += [*contest.scores, *contest.meets, *contest.belongs]
    return wordings
