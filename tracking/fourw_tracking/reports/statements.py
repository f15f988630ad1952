"""Read the kept texts as statements: sentences, with whether each reads as a report."""

import re
from collections import Counter
from dataclasses import dataclass, field
from math import hypot, log
from typing import Any

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.language import ENGLISH
from fourw_tracking.prepare import reserved
from fourw_tracking.recent import SEEN_COLUMNS, Seen, seen_of
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.sentences import Sentence, sentences
from fourw_tracking.summaries.quality import judge
from fourw_tracking.tokens import tokenise
from fourw_tracking.wording import any_of

MOST_TEXTS = 10_000


@dataclass(eq=False)
class Text:
    """A text's first post, and the counts of all that copy it."""

    seen: Seen
    row: int
    rate: int  # How many texts its window has.
    source: str | None  # The name of its account or feed, if the user listed that.
    posts: int = 0
    authors: set[str] = field(default_factory=set)
    ids: set[str] = field(default_factory=set)
    last: float = 0
    is_sensitive: bool = False

    @property
    def is_sourced(self) -> bool:
        return self.source is not None


@dataclass(eq=False)
class Statement:
    """A sentence of a text. `line`, `body` and `cited` are the lines of its parts, and `words` those of its body."""

    text: Text
    time: float
    sentence: Sentence
    line: str
    body: str
    cited: str
    words: list[str]
    stems: dict[int, str]  # Each stem of the body, or the one that stands for it, and the word as written.
    is_factual: bool = False
    is_negative: bool = False
    vector: dict[int, float] = field(default_factory=dict)  # Of length 1, with the heaviest stem first.

    @property
    def speaker(self) -> str:
        return self.text.seen.speaker


def texts_of(kept: pl.DataFrame) -> list[Text]:
    """One for each text, however many windows it was posted in. A long story keeps the best of each window."""
    best = kept.filter((pl.col("place").rank("ordinal") <= MOST_TEXTS) | pl.col("is_sourced"))
    texts: dict[tuple[int, bool], Text] = {}
    for values, row in zip(best.select(SEEN_COLUMNS).iter_rows(), best.iter_rows(named=True), strict=True):
        first = Text(seen_of(values), row["row"], row["rate"], row["source"])
        text = texts.setdefault((row["copy"], row["is_sourced"]), first)
        text.posts += row["posts"]
        text.authors.update(row["authors"])
        text.ids.update(row["ids"])
        text.last = row["last"].timestamp()
    return list(texts.values())


def statements_of(texts: list[Text], choices: Choices) -> list[Statement]:
    """In time order."""
    found = [(text, sentence) for text in texts for sentence in sentences(text.seen.post.text)]
    parts = pl.Series(list(dict.fromkeys(part for _, sentence in found for part in sentence[:3])), dtype=pl.String)
    if not found:
        return []
    tokens = tokenise(parts, choices.language, reserved(choices.domain, choices.language) | lexicon().reserved)
    read: dict[str, Any] = dict(zip(parts, tokens.select("line", "stems", "words").iter_rows(), strict=True))
    alike, joints, is_factual = lexicon().alike, lexicon().joints, Factual(choices)
    statements = []
    for text, sentence in found:
        body, stems, words = read[sentence.body]
        statement = Statement(
            *(
                text,
                text.seen.post.time.timestamp(),
                sentence,
                read[sentence.outside][0],
                body,
                read[sentence.cited][0],
            ),
            words=[word for word in plain(body).split() if word not in ".,:"] or [""],
            stems={alike.get(stem, stem): word for stem, word in zip(stems, words, strict=True) if word not in joints},
        )
        statement.is_factual = is_factual(statement)
        statement.is_negative = not lexicon().negations.isdisjoint(
            lexicon().wordings("not_denials").sub("", plain(body)).split()
        )
        statements.append(statement)
    return statements


def weigh(statements: list[Statement]) -> dict[int, float]:
    """Each stem's weight, which also gives each statement its vector. The whole story's words tell none apart."""
    uses = Counter(stem for statement in statements for stem in statement.stems)
    total = len(statements) + 200  # As if among other talk, so that the words of a very short story still count.
    weights = {stem: log(total / max(count, 5)) * (1 if count > 1 else 0.6) for stem, count in uses.items()}
    for statement in statements:
        own = sorted(((weights[stem], stem) for stem in statement.stems), reverse=True)
        length = hypot(*(weight for weight, _ in own))
        statement.vector = {stem: weight / length for weight, stem in own}
    return weights


class Factual:
    """Whether a statement reads as a report, and not as opinion, a question, a joke or an advertisement."""

    def __init__(self, choices: Choices) -> None:
        language = choices.language
        self.judge, self.is_english = judge(choices.domain, language), language.code == ENGLISH
        self.elsewhen = re.compile(any_of([*language.jokes, *language.recaps, *choices.domain.recaps], language))
        self.opinion = language.opinion - set(lexicon().lists["also_factual"].split()) - language.own_stop_words

    def __call__(self, statement: Statement) -> bool:
        text, words = statement.text.seen.post.text, lexicon()
        if statement.text.is_sourced:
            return len(statement.stems) >= 2 and not words.find("chatter", plain(statement.body))
        if len(statement.stems) < 2 or self.judge.profanity.search(text) or "!!" in text:
            return False
        own = plain(statement.line)
        if " ? " in own or self.elsewhen.search(plain(statement.text.seen.line)):
            return False
        if not self.opinion.isdisjoint(re.sub(r"<[^ ]+", "", statement.line).split()):
            return False
        if statement.sentence.is_quotation:
            return True
        first = statement.words[0]
        if (
            first in words.commands
            or first in words.auxiliaries
            or (first in words.unclear and not statement.sentence.cited)
        ):
            return False
        is_foreign = (
            self.is_english and statement.body.count(" [") - statement.body.count("[#") > len(statement.words) / 3
        )
        return not (is_foreign or words.find("chatter", plain(statement.body)) or words.find("chatter", own))
