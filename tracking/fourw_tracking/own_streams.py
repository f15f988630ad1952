"""Keep the texts from which a story forms streams of its own: the likeliest reports of each window, with their copies.

Where reports trickle in over hours, what they have in common shows only across the whole story. So this keeps a
bounded sample, and the Finish step gathers it.
"""

import polars as pl

from fourw_tracking.moments.recent import SEEN_COLUMNS

MOST_A_WINDOW = 400
LEAST_STEMS = 2


class OwnStreams:
    """With `everyone` off, only the posts of the user's sources are kept."""

    def __init__(self, window: int, sources: frozenset[str], everyone: bool) -> None:
        self.window, self.sources, self.everyone = window, sources, everyone
        self.closed: list[pl.DataFrame] = []
        self.open: list[pl.DataFrame] = []  # The posts of the latest window, which may get more.

    def add(self, posts: pl.DataFrame, row: int) -> None:
        """Take the next prepared posts, of which the first has this row in the story."""
        if not (self.everyone or self.sources):
            return
        names = (pl.col(column).str.to_lowercase().is_in(self.sources) for column in ("feed", "author"))
        is_sourced = pl.any_horizontal(names).fill_null(False) & ~pl.col("is_repost")
        # A reply that opens with a handle is conversation. One that does not goes on with its author's own thread.
        is_talk = pl.col("text").str.starts_with("@")
        kept = (
            posts.with_row_index("row", row)
            .filter(~is_talk, pl.col("stems").list.len() >= LEAST_STEMS, is_sourced | self.everyone)
            .select(
                *SEEN_COLUMNS,
                *("row", "copy", "merit"),
                is_sourced=is_sourced,
                source=pl.when(is_sourced).then(pl.coalesce("feed", "@" + pl.col("author"))),
                window=pl.col("time").dt.epoch("s") // self.window,
            )
        )
        if kept.height:
            latest = kept["window"][-1]
            self.open.append(kept)
            if self.open[0]["window"][0] < latest:
                waiting = pl.concat(self.open)
                self.closed.append(best_texts(waiting.filter(pl.col("window") < latest)))
                self.open = [waiting.filter(pl.col("window") == latest)]

    def forget_before(self, time: float) -> None:
        kept = (part.filter(pl.col("window") >= time // self.window) for part in self.closed)
        self.closed = [part for part in kept if part.height]

    def texts(self) -> pl.DataFrame:
        """A row for each text kept in each window, in time order."""
        parts = self.closed + ([best_texts(pl.concat(self.open))] if self.open else [])
        return pl.concat(parts) if parts else pl.DataFrame()


def best_texts(posts: pl.DataFrame) -> pl.DataFrame:
    """Each text's first post, with the number of its `posts`, their `authors` and `ids`, and the `last` one's time."""
    texts = posts.group_by("window", "copy", "is_sourced", maintain_order=True).agg(
        pl.all().first(),
        posts=pl.len(),
        authors=pl.col("author").drop_nulls().unique(maintain_order=True),
        ids=pl.col("id").drop_nulls(),
        last=pl.col("time").last(),
    )
    worth = pl.col("merit") + 4 * pl.col("posts").log(2).round().cast(pl.Int32) + 1000 * pl.col("is_sourced")
    return (
        texts.with_columns(place=worth.rank("ordinal", descending=True).over("window"))
        .filter((pl.col("place") <= MOST_A_WINDOW) | pl.col("is_sourced"))
        .with_columns(rate=pl.len().over("window"))
    )
