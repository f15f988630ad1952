"""Choose the posts that are worth the reader's time.

A post is read if it looks like a report, and has words that others have just used and that few read posts have. So
the reading of one piece of news grows with the square root of its posts, and a burst of talk is read more.
"""

from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf, sqrt

import polars as pl

from fourw_ontology.claim import Reading
from fourw_tracking.choices import Choices
from fourw_tracking.moments.report import Text
from fourw_tracking.text.lexicon import listed
from fourw_tracking.text.vocabulary import stem_ids

PERIOD = 4  # Windows after which the counts of words are halved.
REMEMBERED = 86_400  # Seconds for which a text's copies count towards it.


@dataclass(frozen=True)
class Appetite:
    """How much of a story is read."""

    least_promise: float = 0.08
    quiet: int = 12  # Posts of a period that are read whatever their words.
    company: int = 2  # Recent posts that must use a word before it is wanted.
    depth: float = 1.2  # A word is wanted in this many posts, times the square root of those that use it.
    wanted: float = 0.9  # The wanted words that a post needs, times its promise.
    most_uses: float = inf  # A word is not wanted if the whole story has this many times its recent uses.


# Patterns have read every post for what usually happens, so the reader looks only for the unexpected.
UNEXPECTED = Appetite(least_promise=0.6, quiet=0, company=3, depth=1.8, wanted=2.8, most_uses=1.15)


@dataclass(eq=False)
class Likely:
    """A post that may be read, with the counts of its copies."""

    text: Text
    stems: set[int]
    is_read: bool = False


class Shortlist:
    """Decides on each post as it comes, so chunks change nothing and a live story does not wait."""

    def __init__(self, choices: Choices) -> None:
        self.choices = choices
        self.appetite = UNEXPECTED if choices.is_patterned else Appetite()
        self._texts = OrderedDict[int, Text]()  # By copy, the oldest first.
        self._heard, self._read, self._ever = Counter[int](), Counter[int](), Counter[int]()  # Posts, by stem.
        self._firsts: dict[int, Likely] = {}  # The post that brought each word in, until others use the word too.
        self._period = self._reads = 0
        grave = listed("screen", "harms") if choices.is_patterned else ()
        self._grave = set(stem_ids(grave, choices.language)) - set(stem_ids(choices.domain.harmless, choices.language))

    def choose(self, posts: pl.DataFrame, first: int) -> list[Text]:
        """Take the next weighed posts, which begin at this row of the story, and give those to be read."""
        names = (pl.col(column).str.to_lowercase().is_in(self.choices.sources) for column in ("feed", "author"))
        is_sourced = pl.any_horizontal(names).fill_null(False) & ~pl.col("is_repost")
        source = pl.when(is_sourced).then(pl.coalesce("feed", "@" + pl.col("author")))
        columns = posts.select("seconds", "copy", "voice", "text", "account", "stems", "promise", source=source)
        is_likely = (pl.col("promise") >= self.appetite.least_promise) | pl.col("source").is_not_null()
        chosen: list[Text] = []
        for row, time, copy, voice, words, author, stems, promise, title in (
            columns.with_row_index("row", first).filter(is_likely).iter_rows()
        ):
            self._move_to(time)
            if title or not (text := self._texts.get(copy)):
                text = self._texts[copy] = Text(row, time, copy, voice, words, Reading(), title)
                chosen += self._weigh(Likely(text, set(stems)), promise)
            text.posts, text.last = text.posts + 1, time
            text.accounts.update(filter(None, [author]))
        return chosen

    def _weigh(self, post: Likely, promise: float) -> Iterator[Text]:
        """The post, if it is to be read, after any earlier ones that prove to have had its news first."""
        heard, read, appetite = self._heard, self._read, self.appetite
        heard.update(post.stems)
        wanted = [s for s in post.stems if heard[s] >= appetite.company and read[s] < appetite.depth * sqrt(heard[s])]
        if appetite.most_uses < inf:
            self._ever.update(post.stems)
            wanted = [stem for stem in wanted if self._ever[stem] <= appetite.most_uses * heard[stem]]
        is_grave = bool(wanted) and not self._grave.isdisjoint(post.stems)  # The screen must see these.
        if post.text.source or is_grave or self._reads < appetite.quiet or promise * len(wanted) >= appetite.wanted:
            firsts = Counter(self._firsts[stem] for stem in wanted if stem in self._firsts)
            earlier = sorted(
                (each for each, n in firsts.items() if n > 1 and not each.is_read), key=lambda e: e.text.row
            )
            for each in (*earlier, post):
                each.is_read, self._reads = True, self._reads + 1
                read.update(each.stems)
                each.text.is_late = each is not post
                yield each.text
        self._firsts.update((stem, post) for stem in post.stems if heard[stem] == 1)

    def _move_to(self, time: float) -> None:
        if (period := int(time // (PERIOD * self.choices.window))) > self._period:
            halvings, start = min(period - self._period, 32), (period - 1) * PERIOD * self.choices.window
            self._heard, self._read = (
                Counter({stem: count >> halvings for stem, count in old.items() if count >> halvings})
                for old in (self._heard, self._read)
            )
            self._firsts = {stem: post for stem, post in self._firsts.items() if post.text.time >= start}
            while self._texts and next(iter(self._texts.values())).time < time - REMEMBERED:
                self._texts.popitem(last=False)
            self._period, self._reads = period, 0
