"""Find the posts that must not be published on a crowd's word: those that accuse, identify or expose a person."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from fourw_tracking.choices import Choices
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People
from fourw_tracking.text.language import ENGLISH

EXPOSED = 0.3  # Someone with no title is known for the harm if this share of the lines that name them speak of it.
HELD = 0.4  # A moment is held if this share of its posts are sensitive. Fewer are left out of it.


def forms(word: str) -> set[str]:
    """A word with the endings that it may take."""
    roots = (word.removesuffix("e"), word + word[-1])
    return {word, word + "s", word + "es", *(root + ending for root in roots for ending in ("ed", "ing", "ings"))}


class Screen:
    """Reads lines. It errs towards holding, since a journalist can confirm a moment but cannot unpublish one."""

    def __init__(self, choices: Choices, people: People) -> None:
        harmless = set(choices.domain.harmless)
        self.harms = {form for word in lexicon().harms - harmless for form in forms(word)} - harmless
        self.people = people
        self.can_read = choices.language.code == ENGLISH
        self.exposed: set[Words] = set()
        self.last_names: set[str] = set()

    def learn(self, lines: Iterable[str]) -> None:
        """Find the suspects and victims, under all their names. Merely naming one then gives them away."""
        people = self.people
        harmed = Counter(who for line in lines if self.speaks_of_harm(line) for who in set(self.named(line)))
        exposed = {who for who, count in harmed.items() if count >= EXPOSED * people.uses[who]} - people.titled
        words = {word for who in exposed for word in who} - people.resolver.language.given_names
        namesakes = {who for who in people.uses if not words.isdisjoint(who) and people.may_be_person(who)}
        self.exposed = exposed | (namesakes - people.titled)
        lasts = {who[-1] for who in people.uses if people.kind(who) == "person"}
        self.last_names = set(filter(people.resolver.is_name, lasts))

    def named(self, line: str) -> list[Words]:
        """Those in a line who may be people, less any with a title who only stand by."""
        people, is_ordinary = self.people, self.people.resolver.language.is_ordinary
        found = [who for who in people.in_line(line) if people.may_be_person(who)]
        if not people.titled.isdisjoint(found):
            standing = self._in_wordings("bystanders", line) & people.titled
            found = [who for who in found if who not in standing]
        # One unknown word is more often a brand than a name, as ordinary ones are a title's capitals,
        # unless the sentence is plainly about it.
        if doubtful := {
            who for who in found if people.kind(who) == "unknown" and (len(who) == 1 or is_ordinary(who[0]))
        }:
            doubtful -= self._in_wordings("accused", re.sub(r"\[(?!@)", "", line))
        return [who for who in found if who not in doubtful]

    def _in_wordings(self, name: str, line: str) -> set[Words]:
        return {who for match in lexicon().wordings(name).finditer(line) for who in self.people.in_line(match[0])}

    def speaks_of_harm(self, line: str) -> bool:
        words = plain(line)
        return not (self.can_read and self.harms.isdisjoint(words.split()) and not lexicon().find("private", words))

    def is_sensitive(self, line: str, cited: Collection[Words] = ()) -> bool:
        """Whether a post's line is. Those whom it cites are not those whom it is about."""
        if self.exposed and not self.exposed.isdisjoint(self.people.in_line(line)):
            return True
        if not self.speaks_of_harm(line):
            return False
        if any(who not in cited and who not in self.people.titled for who in self.named(line)):
            return True
        # Those with titles are in every story's posts, so for them the harm must be in the same sentence.
        for sentence in filter(self.speaks_of_harm, re.split(r" [.?] ", line)):
            if any(who not in cited for who in self.named(sentence)) or not self.last_names.isdisjoint(
                sentence.split()
            ):
                return True
        words = plain(line)
        return bool(lexicon().find("private", words)) and not lexicon().roles.isdisjoint(words.split())
