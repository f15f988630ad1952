"""Choose the posts that are worth the reader's time, and read them.

A post is read if it looks like a report and has words that others have just used and that few read posts have. So the
reading of one piece of news grows with the square root of its posts, and what nobody else says is passed over.
"""

import os

import numpy as np
import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.moments.recent import Recent
from fourw_tracking.moments.report import Text

ALL = bool(os.environ.get("READALL"))
PERIOD = 4  # Windows after which the counts of words are halved.
REMEMBERED = 86_400  # Seconds for which a text's copies are counted towards it.


class Shortlist:
    """Decides on each post as it comes, so chunks change nothing and a live story does not wait."""

    def __init__(self, choices: Choices, recent: Recent) -> None:
        self.choices, self.recent = choices, recent
        self._texts: dict[int, Text] = {}  # By copy, the oldest first.

    def read(self, posts: pl.DataFrame, first: int) -> list[Text]:
        """Take the next weighed posts, which begin at this row of the story, and give those that were read."""
        names = (pl.col(column).str.to_lowercase().is_in(self.choices.sources) for column in ("feed", "author"))
        is_sourced = pl.any_horizontal(names).fill_null(False) & ~pl.col("is_repost")
        source = pl.when(is_sourced).then(pl.coalesce("feed", "@" + pl.col("author")))
        likely = posts.with_row_index("row", first).with_columns(source=source)
        if self.choices.domain.contest and not ALL:
            return []
        chosen = []
        for row, time, copy, author, source in likely.select("row", "seconds", "copy", "author", "source").iter_rows():
            text = self._texts.get(copy)
            if not text or source:
                text = self._texts[copy] = Text(row, time, copy, None, None, None, source)
                chosen.append(text)
            text.posts, text.last = text.posts + 1, time
            text.accounts.update(filter(None, [author]))
        seen = self.recent.seen(np.array([text.row for text in chosen], np.int64))
        for text, each, reading in zip(
            chosen, seen, self.choices.reader.read([s.post.text for s in seen]), strict=True
        ):
            text.seen, text.reading, text.voice, text.words = each, reading, each.voice, each.post.text
        return chosen
