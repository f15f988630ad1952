"""What typed and untyped moments share: evidence, summary, mentions and keywords."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from fourw_ontology.moment import Detail, Keyword, Mention, Moment
from fourw_tracking.bursts.topics import Topic
from fourw_tracking.choices import Choices
from fourw_tracking.moments.recent import Backing, Seen
from fourw_tracking.moments.screen import Screen
from fourw_tracking.moments.summarise.quality import judge
from fourw_tracking.moments.summarise.registry import SUMMARISERS
from fourw_tracking.moments.summarise.summary import Summary, summarise
from fourw_tracking.names.roster import Roster
from fourw_tracking.names.spans import Words
from fourw_tracking.text.lexicon import terms_in
from fourw_tracking.text.patterns import reserved
from fourw_tracking.text.tokens import spellings

LEAST_SHARE = 0.15
MOST_MENTIONS = 6
MOST_KEYWORDS = 8


@dataclass
class Drafter:
    """Drafts moments that have no IRI, headline, confidence or importance yet."""

    choices: Choices
    roster: Roster
    screen: Screen

    def __post_init__(self) -> None:
        self.judge = judge(self.choices.domain, self.choices.language)
        self.words: dict[int, str] = {}

    def learn_words(self, topics: Sequence[Topic]) -> None:
        """Find how the posts most often spell each keyword's stem."""
        texts: set[str] = set()
        for topic in topics:
            sample = [seen for part in topic.parts for seen in part.sample]
            for stem in topic.keywords:
                texts.update(islice((seen.post.text for seen in sample if stem in seen.stems), 5))
        keywords, language = {stem for topic in topics for stem in topic.keywords}, self.choices.language
        pairs = spellings(list(texts), language, reserved(self.choices.domain, language)).items()
        self.words = {stem: word for stem, word in pairs if stem in keywords and not self.judge.profanity.search(word)}

    def shares(self, backing: Backing) -> list[tuple[Words, float]]:
        """The participants that a fair share of the posts name, the most named first."""
        counts = self.roster.count(Counter(backing.named.values()))
        shares = [
            (who, n / len(backing.named)) for who, n in counts.items() if who in self.roster.participants and n > 1
        ]
        return sorted((pair for pair in shares if pair[1] >= LEAST_SHARE), key=lambda pair: (-pair[1], pair[0]))

    def summary(self, sample: Sequence[Seen], topic: Topic) -> Summary:
        ours = [seen for seen in sample if not self.roster.resolver.sides.names_stranger(seen.left, seen.right)]
        return summarise(ours or sample, topic.keywords, self.judge, SUMMARISERS[self.choices.summariser])

    def screened_summary(self, sample: Sequence[Seen], topic: Topic) -> tuple[Summary, str | None]:
        """A summary whose evidence the screen clears, or if there is none, any summary and why it must be held."""
        left, reason = list(sample), None
        while left:
            summary = self.summary(left, topic)
            reasons = {post.key: why for post in summary.evidence if (why := self.screen.reason(post.text))}
            if not reasons:
                return summary, None
            left, reason = [seen for seen in left if seen.post.key not in reasons], next(iter(reasons.values()))
        return self.summary(sample, topic), reason

    def draft(self, begin: float, backing: Backing, topic: Topic, summary: Summary, reason: str | None) -> Moment:
        """With a `reason` to hold it, a moment is held. Any other gives away nobody whom the screen hides."""
        hidden = set() if reason else {word for who in self.screen.exposed for word in who}
        shares = [(who, share) for who, share in self.shares(backing) if reason or not self.screen.hides(who)]
        mentions = {self.roster.participants[who].iri: round(share, 2) for who, share in reversed(shares)}
        keywords = {self.words[stem]: round(burst, 2) for stem, burst in topic.keywords.items() if stem in self.words}
        keywords = {word: burst for word, burst in keywords.items() if self.screen.is_plain(word, hidden)}
        # A concept's name stands beside whoever is named, so it may bring in no harm that the posts do not speak of.
        unsaid = self.screen.harms.difference(*(terms_in(post.text) for post in summary.evidence))
        concepts = (concept for concept in self.choices.domain.concepts if concept.name in topic.concepts)
        concepts = (each for each in concepts if not mentions or unsaid.isdisjoint(terms_in(each.name)))
        return Moment(
            iri="",
            begin=datetime.fromtimestamp(begin, UTC),
            last_posted=datetime.fromtimestamp(max(begin, backing.last), UTC),
            headline="",
            summary=summary.text,
            evidence=summary.evidence,
            quoted=tuple(seen.post.key for seen in summary.quoted),
            confidence=0,
            importance=0,
            post_count=len(backing.named),
            account_count=len(backing.accounts) or None,
            status="held" if reason else "reported" if backing.is_settled else "provisional",
            details=(Detail("held_because", reason),) if reason else (),
            concepts=tuple(concepts),
            keywords=tuple(Keyword(*pair) for pair in highest(keywords)[:MOST_KEYWORDS]),
            mentions=tuple(Mention(*pair) for pair in highest(mentions)[:MOST_MENTIONS]),
        )


def highest(values: dict[str, float]) -> list[tuple[str, float]]:
    return sorted(values.items(), key=lambda pair: (-pair[1], pair[0]))
