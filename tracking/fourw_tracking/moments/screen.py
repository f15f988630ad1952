"""Find what must not be published on a crowd's word: whatever accuses, identifies or exposes a person."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from fourw_ontology.claim import Claim, Reading, Span
from fourw_ontology.iris import fold
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.likeness import PATIENT
from fourw_tracking.moments.report import Rarity, Report, Text
from fourw_tracking.moments.roles import Roles
from fourw_tracking.moments.summarise.quality import own_words
from fourw_tracking.moments.support import independent
from fourw_tracking.names.people import People, people_in
from fourw_tracking.names.spans import Words, words_in
from fourw_tracking.text.language import is_measured
from fourw_tracking.text.lexicon import listed, stems, term_of, terms_in

HARMFUL = 0.2  # The reader's chance of harm from which a name is not cleared. Low, so that it fails closed.
EXPOSED = 0.5  # Someone is known for the harm if this share of the posts that name them say it.

ALLEGED = "name in sensitive posts"
LEAST_WORDS = 2  # That most of them share, beside the name.
LEAST_VOICES, SOON = 3, 4  # Voices, and the windows that they must come within.

ACCUSES = "It accuses a named person, or tells of harm to them."
EXPOSES = "It names someone who is known here mainly for an allegation or as a victim."
PRIVATE = "It gives someone's religion, health or sexuality."
UNREAD = "It may name a person, in a language that the reader was not measured on."


class Screen:
    """It errs towards holding, since a journalist can confirm a moment but cannot unpublish one."""

    def __init__(self, choices: Choices, cast: People, texts: Sequence[Text]) -> None:
        self.choices, self.cast = choices, cast
        self.harms = stems("screen", "harms") - set(map(term_of, choices.domain.harmless))
        named = Counter(who for text in texts for who in self.people(text.reading.names))
        harmed = Counter(who for text in texts for who in self.harmed(text.reading))
        self.exposed = {who for who, count in harmed.items() if count >= EXPOSED * named[who]}
        # A tag, a handle or a name that the reader missed gives them away too.
        cleared = {word for who in named.keys() - self.exposed for word in who}
        self._telling = {who[-1] for who in self.exposed if len(who[-1]) > 3} - cleared - choices.language.common

    def people(self, names: Iterable[Span]) -> set[Words]:
        return {self.cast.who(name) for span in names for name in people_in(span.text)}

    def harmed(self, reading: Reading) -> set[Words]:
        """Those of whom the reader finds harm said, and as a floor those in a claim with one of the listed words."""
        names = [name for name, harm in zip(reading.names, reading.harms, strict=True) if harm >= HARMFUL]
        for claim in reading.claims:
            roles = [span for span in (claim.agent, claim.patient) if span]
            is_speech = claim.action in listed("verbs", "speech")
            if not is_speech and not self.harms.isdisjoint(map(term_of, (claim.action, fold(claim.trigger.text)))):
                names += [name for name in reading.names if any(r.start <= name.start < r.end for r in roles)]
        return self.people(names)

    def judge(self, finding: Finding, roles: Roles) -> tuple[str | None, set[str]]:
        """Why a finding must be held, if it must, and the keys of its posts that may not be published.

        It holds the name and not the news: a moment that names nobody is published if two of its voices can be.
        """
        texts = {report.text for report in (*finding.reports, *finding.denials)}
        reasons = {text: reason for text in texts if (reason := self.reason(text.words, text.reading))}
        withheld, voices = {text.seen.post.key for text in reasons}, [report.text for report in finding.voices]
        given = [reasons[text] for text in voices if text in reasons]
        spans = (roles.agent, roles.patient, roles.topic, roles.place, roles.source)
        said = {word for span in spans if span for word in fold(span.text).split()}
        uses = Counter(who for text in voices for who in self.people(text.reading.names) if not said.isdisjoint(who))
        # Of namesakes, it is about the one whom its posts name most.
        named = {max((who for who in uses if word in who), key=uses.__getitem__, default=()) for word in said} - {()}
        if not self.exposed.isdisjoint(named):
            return given[0] if given else EXPOSES, withheld
        is_cleared = len(given) < len(voices) / 2 if named else len(voices) - len(given) >= min(2, len(voices))
        return None if is_cleared and not (given and self.is_private(" ".join(said))) else given[0], withheld

    def untold(self, found: Mapping[Finding, Roles], texts: Sequence[Text]) -> Iterator[Finding]:
        """A finding for each allegation in which the reader found no clear action, so that the journalist sees it."""
        spans = (span for roles in found.values() for span in (roles.agent, roles.patient, roles.topic) if span)
        told, reports = {word for span in spans for word in words_in(span.text)}, defaultdict[Words, list[Report]](list)
        for text in texts:
            for name in text.reading.names:
                for who in (who for who in self.people([name]) & self.exposed if who[-1] not in told):
                    claim = Claim(ALLEGED, name, patient=name._replace(kind="person"))
                    reports[who].append(Report(text, claim, Rarity()))
        for own in reports.values():
            # Posts that come together in like words tell of something. Scattered ones only insult.
            soon = independent(each for each in own if each.time - own[0].time <= SOON * self.choices.window)
            words = Counter(term for each in soon for term in each.text.terms if term not in each.terms[PATIENT])
            if len(soon) >= LEAST_VOICES and sum(2 * count > len(soon) for count in words.values()) >= LEAST_WORDS:
                yield Finding(own, "done", LEAST_VOICES)

    def hides(self, who: Words) -> bool:
        """Whether a name, however it was found, is an exposed person's or gives one away."""
        return who in self.exposed or not self._telling.isdisjoint(who)

    def is_private(self, text: str) -> bool:
        return not stems("screen", "private").isdisjoint(terms_in(text))

    def is_plain(self, word: str, hidden: set[str]) -> bool:
        """Whether a keyword can stand beside anyone's name."""
        return fold(word) not in hidden and self.harms.isdisjoint(terms_in(word)) and not self.is_private(word)

    def reason(self, text: str, reading: Reading | None = None) -> str | None:
        """Why a post must be held, if it must. One that has not been read is read only if a word in it gives cause."""
        words = fold(own_words(text)).split()
        is_private = not stems("screen", "private").isdisjoint(terms := terms_in(own_words(text)))
        if is_private and not listed("screen", "individuals").isdisjoint(words):
            return PRIVATE
        if not self._telling.isdisjoint(words):
            return EXPOSES
        is_suspect = is_private or not self.choices.domain.contest or not stems("screen", "harms").isdisjoint(terms)
        if not reading and is_suspect and self.choices.reader:
            [reading] = self.choices.reader.read([text])
        if not reading or not reading.names:
            return None
        if is_private or self.harmed(reading):
            return PRIVATE if is_private else ACCUSES
        if not self.exposed.isdisjoint(self.people(reading.names)):
            return EXPOSES
        return None if is_measured(text) else UNREAD
