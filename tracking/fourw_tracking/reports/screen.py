"""Find the posts that must not be published on a crowd's word: those that accuse, identify or expose a person."""

import re
from collections import Counter
from collections.abc import Iterable

from fourw_tracking.choices import Choices
from fourw_tracking.language import ENGLISH
from fourw_tracking.names.spots import Words
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.people import People

EXPOSED = 0.3  # Someone with no title is known for the harm if this share of the posts that name them speak of it.
HELD = 0.4  # A moment is held if this share of its posts are sensitive. Fewer are left out of it.


def forms(word: str) -> set[str]:
    """A word with the endings that it may take."""
    roots = (word.removesuffix("e"), word + word[-1])
    return {word, word + "s", word + "es", *(root + ending for root in roots for ending in ("ed", "ing", "ings"))}


class Screen:
    """Reads lines. It errs towards holding, since a journalist can confirm a moment but cannot unpublish one."""

    def __init__(self, choices: Choices, people: People) -> None:
        self.harms = {form for word in lexicon().harms - set(choices.domain.harmless) for form in forms(word)}
        self.harms -= set(choices.domain.harmless)
        self.people = people
        self.can_read = choices.language.code == ENGLISH
        self.exposed: set[Words] = set()
        self.last_names: set[str] = set()

    def learn(self, lines: Iterable[str]) -> None:
        """Find the suspects and victims. Merely naming one then gives them away."""
        named, harmed = Counter[Words](), Counter[Words]()
        for line in lines:
            names = set(self.named(line))
            named.update(names)
            harmed.update(names if names and self.speaks_of_harm(plain(line)) else ())
        people = self.people
        self.exposed = {who for who, n in harmed.items() if n >= EXPOSED * named[who] and who not in people.titled}
        self.last_names = {
            who[-1] for who in named if people.kind(who) == "person" and people.resolver.is_name(who[-1])
        }

    def named(self, line: str) -> list[Words]:
        """Those in a line who may be people, less any with a title who only stand by."""
        standing = {
            who for match in lexicon().wordings("bystanders").finditer(line) for who in self.people.in_line(match[0])
        }
        standing &= self.people.titled
        people = self.people
        found = [who for who in people.in_line(line) if people.may_be_person(who) and who not in standing]
        # One unknown word is more often a brand or a slip than a name, unless the sentence is plainly about it.
        if any(len(who) == 1 and people.kind(who) == "unknown" for who in found):
            subjects = {
                who
                for match in lexicon().wordings("accused").finditer(line)
                for who in people.in_line(re.sub(r"\[[^@ ]+", "", match[0]))
            }
            return [who for who in found if len(who) > 1 or people.kind(who) == "person" or who in subjects]
        return found

    def speaks_of_harm(self, words: str) -> bool:
        return not self.can_read or not self.harms.isdisjoint(words.split()) or bool(lexicon().find("private", words))

    def is_sensitive(self, line: str) -> bool:
        words = plain(line)
        if not self.speaks_of_harm(words):
            return bool(self.exposed) and not self.exposed.isdisjoint(self.people.in_line(line))
        if self.named(line) or not self.last_names.isdisjoint(line.split()):
            return True
        return bool(lexicon().find("private", words)) and not lexicon().roles.isdisjoint(words.split())
