"""Step 2 of a build: everything that can be read from a post alone. It keeps no state, so chunks can go anywhere."""

from dataclasses import dataclass
from functools import cache

import polars as pl

from fourw_ontology.domain import Domain, Filters
from fourw_tracking.claims.extract import asserted, claims, scorelines
from fourw_tracking.language import Language
from fourw_tracking.names.spots import spots
from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.tokens import LINK, stem_ids, tokenise, without_extras
from fourw_tracking.wording import any_of, words_of

CHUNK = 125_000
QUOTED = r"""(?:["“]|[RM]T )@([A-Za-z0-9_]+):"""  # A repost made by hand, perhaps after a comment.
COPY_LENGTH = 70  # Texts that begin with the same this many letters are copies, so that cut-short reposts count too.


@dataclass(frozen=True)
class Prepared:
    """A chunk of posts in time order with what was read from each, and their claims by the post's `row`."""

    posts: pl.DataFrame
    claims: pl.DataFrame

    def part(self, start: int, end: int) -> "Prepared":
        """The posts of these rows, numbered from 0 again."""
        first, last = self.claims["row"].search_sorted(pl.Series([start, end], dtype=pl.UInt32))
        return Prepared(self.posts[start:end], self.claims[first:last].with_columns(pl.col("row") - start))


def prepare(posts: pl.DataFrame, domain: Domain, language: Language) -> Prepared:
    """Read the tokens, concepts, names and claims of a chunk of the post table."""
    posts = posts.with_columns(
        body=without_extras(pl.col("text").str.strip_prefix("RT @" + pl.col("repost_author").fill_null("") + ": "))
    )
    bodies = posts.select("body").unique().with_row_index("text")
    texts = pl.concat(
        [bodies, tokenise(bodies["body"], language, reserved(domain, language), words=False)], how="horizontal"
    )
    texts = texts.with_columns(
        asserted=asserted(pl.col("line"), domain, language) if domain.rules or domain.slow else pl.col("line"),
        denies=pl.col("line").str.contains(any_of(language.denials, language)) if domain.slow else False,
        spots=spots(pl.col("line"), language),
        copy=copy_of(pl.col("body")),
        reporting=pl.col("stems").list.eval(pl.element().is_in(stem_ids(domain.reports, language))).list.sum(),
    ).with_columns(merit=merit(language), describes=pl.col("reporting") > 0)
    read = pl.concat(
        [
            texts.select("line", "asserted", "spots", "stems", "copy", "merit", "describes", "denies"),
            scorelines(texts, domain.contest, language),
        ],
        how="horizontal",
    )
    which = posts.select("body").join(bodies, on="body", how="left", maintain_order="left")["text"]
    own = posts.select(
        *("key", "time", "text", "id", "author", "link", "is_repost", "repost_time", "reply_to", "is_reply"),
        voice=pl.coalesce(
            pl.col("body").str.extract(QUOTED), pl.when("is_repost").then("repost_author").otherwise("author")
        ),
        feed=pl.when(pl.col("platform") == "feed").then("author_name"),  # Elsewhere anyone can take any name.
        streamed=passes(domain.filters),
    )
    rows = which.to_frame().with_row_index("row")
    claimed = rows.join(claims(texts, domain, language), on="text").drop("text").sort("row", "rule")
    return Prepared(pl.concat([own, read[which]], how="horizontal"), claimed)


def copy_of(body: pl.Expr) -> pl.Expr:
    """A number that copies of a text share, whatever tags, handles and punctuation were added to them."""
    letters = (
        pl.when(body.str.contains(QUOTED))
        .then(body.str.replace(f"(?s)^.*{QUOTED}", ""))
        .otherwise(body)
        .str.replace_all(r"[#@]\w*| [0-9]+$|[^\p{L}\p{N} #@]+", "")
        .str.replace_all(" ", "", literal=True)
        .str.head(COPY_LENGTH)
        .str.to_lowercase()
    )
    return pl.when(letters != "").then(letters).otherwise(body).hash()


def merit(language: Language) -> pl.Expr:
    """A quick guess at how well a text would serve in a summary, for choosing the few that are looked at closely."""
    stems, reporting = pl.col("stems"), pl.col("reporting").clip(0, 3)
    feeling = pl.col("line").str.count_matches(f" (?:{'|'.join(sorted(language.opinion))}|[?]) ")
    return 3 * reporting.cast(pl.Int32) + stems.list.len().clip(0, 12).cast(pl.Int32) - 4 * feeling.cast(pl.Int32)


def passes(filters: Filters) -> pl.Expr:
    """Whether SEER's streams take a post. What a source does not say about an author counts in their favour."""
    text = pl.col("text")
    spammer = (
        ~pl.col("author_has_bio")
        | (pl.col("author_followers") * 1000 < pl.col("author_posts"))
        | (pl.col("author_posts") == 0)
        | (pl.col("author_likes") == 0)
    )
    reasons = [
        (True, text.str.count_matches("#", literal=True) > filters.most_hashtags),
        (True, pl.col("^is_extra$")),  # Only a live story has this column, for posts that widened keywords caught.
        (filters.replies, pl.col("is_reply")),
        (filters.quotes, pl.col("is_quote")),
        (filters.links, text.str.contains(LINK)),
        (filters.spam_accounts, spammer.fill_null(False)),
    ]
    return ~pl.any_horizontal(reason for applies, reason in reasons if applies)


@cache
def reserved(domain: Domain, language: Language) -> frozenset[str]:
    """The words that wordings use. They are read as words, never as names."""
    wordings = [*language.unreal, *language.real, *language.recaps, *language.jokes, *domain.recaps]
    wordings += [*language.denials, *lexicon().reserved] if domain.slow else ()
    wordings += [*language.and_words, *language.of_words]
    for rule in domain.rules:
        wordings += [*rule.says, *rule.hints, *rule.unless]
    for slot in domain.slots:
        wordings += slot.says
    if contest := domain.contest:
        wordings += [*contest.scores, *contest.meets, *contest.belongs]
    return words_of(wordings) - language.particles
