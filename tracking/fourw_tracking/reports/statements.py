"""Read the kept texts as statements: sentences, with whether each reads as a report."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from math import hypot, log
from typing import Any

import polars as pl

from fourw_tracking.choices import Choices
from fourw_tracking.moments.recent import SEEN_COLUMNS, Seen, seen_of
from fourw_tracking.moments.summarise.quality import judge
from fourw_tracking.prepare import reserved
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.sentences import Sentence, sentences
from fourw_tracking.text.language import ENGLISH, FOLDER, Language, lists_of
from fourw_tracking.text.lines import Lines
from fourw_tracking.text.patterns import any_of
from fourw_tracking.text.tokens import Tokens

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
    tokens = Tokens(parts, choices.language, reserved(choices.domain, choices.language) | lexicon().reserved)
    forms = pl.DataFrame(
        {"line": Lines(tokens).written(), "stems": tokens.lists("stem"), "words": tokens.lists("word")}
    )
    read: dict[str, Any] = dict(zip(parts, forms.iter_rows(), strict=True))
    alike, joints = lexicon().alike, lexicon().joints
    negations, not_denials = lexicon().negations, lexicon().wordings("not_denials")
    halves = tag_halves(forms, choices.language)
    statements = []
    for text, sentence in found:
        body, stems, words = read[sentence.body]
        pairs = (half for pair in zip(stems, words, strict=True) for half in halves.get(pair[1], (pair,)))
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
            stems={alike.get(stem, stem): word for stem, word in pairs if word not in joints},
        )
        if not negations.isdisjoint(statement.words):
            statement.is_negative = not negations.isdisjoint(not_denials.sub("", plain(body)).split())
        statements.append(statement)
    Factual(choices).mark(statements)
    return statements


def tag_halves(tokens: pl.DataFrame, language: Language) -> dict[str, list[tuple[int, str]]]:
    """The two of the story's words, with their stems, that each tag such as "#leedsflood" joins."""
    pairs = tokens.select("stems", "words").explode("stems", "words").drop_nulls().unique()
    stems = {word: stem for stem, word in pairs.iter_rows()}
    tags = tokens["line"].str.extract_all(r"\[#[^\]]+").explode().drop_nulls().str.slice(2).unique()
    return {
        tag: [(stems[half], half) for half in halves]
        for tag in tags
        if tag not in language.common and (halves := split_tag(tag, stems))
    }


def split_tag(tag: str, words: Container[str]) -> tuple[str, str] | None:
    pairs = ((tag[:cut], tag[cut:]) for cut in range(4, len(tag) - 3))
    return next((pair for pair in pairs if pair[0] in words and pair[1] in words), None)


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
        self.elsewhen = any_of([*language.jokes, *language.recaps, *choices.domain.recaps], language)
        self.opinion = language.opinion - lexicon().also_factual - language.own_stop_words
        others = (lists_of(path.stem)["stop_words"].split() for path in FOLDER.glob("??.toml"))
        self.stop_words = language.stop_words
        self.foreign = {word for words in others for word in words if word[1:]} - language.stop_words
        self.foreign -= lexicon().also_english

    def mark(self, statements: list[Statement]) -> None:
        """Match the long lists of wordings on all the statements at once, which is far quicker, and then judge each."""
        lines = pl.DataFrame(
            [(plain(s.body), plain(s.line), plain(s.text.seen.line), s.text.seen.post.text) for s in statements],
            schema=["body", "own", "whole", "text"],
            orient="row",
        )
        chatter = lexicon().wordings("chatter").pattern
        flaws = lines.select(
            chatter=pl.col("body").str.contains(chatter),
            around=pl.col("own").str.contains(chatter),
            other=pl.col("own").str.contains(" [?] ")
            | pl.col("whole").str.contains(self.elsewhen)
            | pl.col("text").str.contains("!!"),
        )
        for statement, (is_chatter, has_chatter, is_flawed) in zip(statements, flaws.iter_rows(), strict=True):
            if statement.text.is_sourced:
                statement.is_factual = len(statement.stems) >= 2 and not is_chatter
            else:
                chats = (is_chatter or has_chatter) and not statement.sentence.is_quotation
                statement.is_factual = not (is_flawed or chats) and self._reports(statement)

    def _reports(self, statement: Statement) -> bool:
        words = lexicon()
        if len(statement.stems) < 2 or not self.opinion.isdisjoint(re.sub(r"<[^ ]+", "", statement.line).split()):
            return False
        if self.judge.profanity.search(statement.text.seen.post.text):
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
        foreign, native = (sum(map(each.__contains__, statement.words)) for each in (self.foreign, self.stop_words))
        unknown = statement.body.count(" [") - statement.body.count("[#")
        is_foreign = (unknown > len(statement.words) / 3 and foreign >= native) or foreign + (unknown > 0) > native + 1
        return not (self.is_english and is_foreign)
