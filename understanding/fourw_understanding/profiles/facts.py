"""From chunks to attributes: each verb, with each of its prepositions, names a list of values."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from fourw_understanding.profiles.definition import define
from fourw_understanding.profiles.grammar import Chunk, chunks, join

COPULAS = {"is": "is", "are": "is", "was": "was", "were": "was", "been": "is", "being": "is"}
NAMING = ("known_as", "referred_to", "called", "nicknamed", "abbreviated_as", "abbreviated_to", "shortened_to")
_STARTS, _ENDS = ("from", "since", "between"), ("to", "until", "through")
_NOTHING = Chunk("", ("",), ("",))


@dataclass(frozen=True, slots=True)
class Fact:
    """An attribute's value in full, its head for comparing profiles, and the dates that the sentence gives it."""

    name: str
    value: str
    head: str
    since: str | None = None
    until: str | None = None


@lru_cache(maxsize=4096)
def profile(text: str) -> tuple[Fact, ...]:
    """The facts in the definition sentence of an article's text.

    >>> for fact in profile("Ana Reis is a Welsh rower who rows for Thames club Vale and the Wales national team."):
    ...     print(fact.name, "|", fact.value, "|", fact.head)
    is | Welsh rower | rower
    rows_for | Vale | vale
    rows_for | Wales national team | wales national team
    """
    definition = define(text)
    life = [Fact(name, day, day) for name, day in (("born", definition.born), ("died", definition.died)) if day]
    return tuple(dict.fromkeys([*life, *_Reader(chunks(definition.sentence)).read()]))


@dataclass
class _Reader:
    """Walks the chunks. Whatever describes something other than the article's subject is skipped."""

    chunks: list[Chunk]
    facts: list[Fact] = field(default_factory=list)
    verb: str = ""  # Empty while skipping.
    preposition: str = ""
    resumed: str = ""  # The preposition that a list goes back to after an interruption.
    paired: str = ""  # The first verb of "owned and run by".
    owning: str = ""  # The attribute, such as mayor_of, that further bare names belong to.
    undated: int = 0  # The first fact that the next span of time would date.
    defined: bool = False  # Whether the main verb has come.

    def read(self) -> list[Fact]:
        self.chunks = [
            chunk for chunk in self.chunks if chunk.label != "RB" or chunk.text in ("formerly", "previously")
        ]
        index = 0
        while index < len(self.chunks):
            step = getattr(self, f"_{self._at(index).label.lower()}", None)
            index += 1 + (step(index) or 0 if step else 0)
        return self.facts

    def _at(self, index: int) -> Chunk:
        return self.chunks[index] if 0 <= index < len(self.chunks) else _NOTHING

    def _labels(self, start: int, count: int) -> str:
        return " ".join(self._at(index).label for index in range(start, start + count))

    def _name(self, index: int) -> None:
        chunk, past = self._at(index), self._at(index - 1).label == "RB"
        before, earlier = self._at(index - 1 - past), self._at(index - 2 - past)
        verb = COPULAS.get(chunk.words[-1], chunk.words[-1])
        describes_subject = self.verb in ("is", "was") and not self.preposition
        if not self.defined and chunk.tags[0] in ("BE", "HAVE", "VB"):
            self.defined = True
        elif before.text == "to" and chunk.tags[0] in ("VB", "BE", "HAVE"):
            verb = self.verb and f"{self.verb}_to_{verb}"
        elif before.label in ("IN", "OF", "NOT") or "NOT" in chunk.tags:
            verb = ""
        elif before.label == "WHO":
            # "Which" and "that" after any other value are about that value.
            about_subject = (
                before.text == "who" or earlier.label == "CC" or self.verb in ("is", "was", "based", "located")
            )
            verb = verb if about_subject and (self.verb or before.text == "who") else ""
        elif before.label in ("VALUE", "DATE") and self.defined:
            verb = verb if describes_subject or self.verb in ("is", "was", "based", "located") else ""
        elif not self.verb and self.defined and self._labels(index - 2 - past, 2) != "COMMA CC":
            verb = ""
        if (past or "formerly" in chunk.words) and verb in ("known", "called", "named", "referred"):
            verb = f"formerly_{verb}"
        self.paired = self.verb if verb and before.label == "CC" and earlier.label == "NAME" else ""
        self.verb, self.undated = verb.replace("-", "_"), len(self.facts)
        self.preposition = self.resumed = self.owning = ""

    def _aside(self, index: int) -> None:
        self.verb = ""

    def _who(self, index: int) -> int:
        if self._at(index + 1).label in ("NAME", "RB"):
            return 0
        if self._labels(index + 1, 4) == "PRP NAME COMMA CC":  # ", which she captains, and"
            return 2
        self.verb = ""
        return 0

    def _prp(self, index: int) -> None:
        if self._at(index - 1).label not in ("CC", "COMMA"):
            self.verb = ""

    def _of(self, index: int) -> int:
        return self._in(index)

    def _in(self, index: int) -> int:
        word, noun = self._at(index).text, self._at(index + 1)
        if noun.label == "DATE" and word in _STARTS:
            return self._span(index)
        if word == "in" and noun.words[:2] in (("terms", "of"), ("addition",)):
            return 1
        if word == "as" and self.preposition == "to" and self.verb.endswith("referred"):
            return 0
        if (word, noun.text, self._at(index + 2).text) == ("as", "well", "as"):
            self.chunks[index + 2] = Chunk("CC", ("and",), ("CC",))
            return 1
        if self.verb in ("known", "named", "referred") and self.preposition and word not in ("as", "by"):
            self.verb = ""  # "known as Vale Bank for sponsorship reasons"
        self.resumed = self.resumed or (self.preposition if self.preposition in ("for", "with") else "")
        if word == "on" and noun.tags == ("NN",) and self._at(index + 2).label == "IN":  # "on loan from"
            self.preposition = f"on_{noun.text}_{self._at(index + 2).text}"
            return 2
        self.preposition = f"{self.preposition}_{word}" if self._at(index - 1).label == "IN" else word
        return 0

    def _span(self, index: int) -> int:
        since = self._at(index + 1).text
        joins = ("and",) if self._at(index).text == "between" else _ENDS
        closed = self._at(index + 2).text in joins and self._at(index + 3).label == "DATE"
        until = self._at(index + 3).text if closed else None
        if until and not since[-4:].isdigit():  # "from May to June 2020"
            since = f"{since} {until[-4:]}"
        self.facts[self.undated :] = [replace(fact, since=since, until=until) for fact in self.facts[self.undated :]]
        for preposition, day in (("since" if self._at(index).text == "since" else "from", since), ("until", until)):
            if day and self.verb:
                self.facts.append(Fact(f"{self.verb}_{preposition}", day, day))
        self.undated = len(self.facts)
        return 3 if closed else 1

    def _date(self, index: int) -> None:
        if self._at(index - 1).label in ("IN", "DT") or (self.facts and self.facts[-1].value[-4:].isdigit()):
            self._add(self._attribute(), self._at(index).text, self._at(index).text)

    def _value(self, index: int) -> int:
        length = self._title_length(index)
        parts = self.chunks[index : index + length]
        chunk = Chunk("VALUE", sum((part.words for part in parts), ()), sum((part.tags for part in parts), ()))
        article = self._at(index - 1).label == "DT"
        before = self._at(index - 1 - article)
        if not self.defined and not self.verb and before.text == "or" and chunk.tags[-1] == "NNP" and index > 2:
            self._add("known_as", chunk.text, chunk.text)
        listing = self.verb in ("is", "was") and not self.preposition
        if before.label == "COMMA" and article and not listing and not {"NN", "JJ"}.isdisjoint(chunk.tags):
            self.verb = ""  # "based in Vale, a suburb of Bath"
        if before.label == "CC" and self.verb:
            self._go_on(chunk, article, self._at(index - 2 - article).label == "COMMA")
        if (
            before.label == "COMMA"
            and self.owning
            and "NN" in chunk.tags
            and chunk.words[chunk.tags.index("NN")][-1] == "s"
        ):
            self.verb = ""  # "the home of Vale, founding members of the League"
        elif self.owning and listing and chunk.tags[-1] == "NNP" and "OF" not in chunk.tags:
            owner = _entity(chunk.words, chunk.tags)
            self._add(self.owning, owner, owner)
        else:
            self._record(chunk)
        return length - 1

    def _title_length(self, index: int) -> int:
        """How many chunks make up an office such as "Minister of Trade and Ports", or "one of the A and B"."""
        first, end = self._at(index), index + 1
        if first.words[:2] == ("one", "of") and self._labels(end, 2) == "CC VALUE":
            return 3
        if (
            self._attribute().split("_")[-1] not in ("is", "was", "as")
            or self._attribute() in NAMING
            or _first_noun(first)
        ):
            return 1
        if self._at(end).text == "for" and set(self._at(end + 1).tags) == {"NNP"}:
            end += 2
        elif "OF" not in first.tags or "DT" in first.tags:
            return 1
        length = end - index
        while self._at(end).label in ("COMMA", "CC"):
            end += 1 + (self._labels(end, 2) == "COMMA CC")
            if set(self._at(end).tags) != {"NNP"} or self._at(end + 1).text == "for":
                break
            end += 1
            if self._at(end - 2).label == "CC":
                return end - index
        return length

    def _go_on(self, chunk: Chunk, article: bool, comma: bool) -> None:
        """After "and", decide which list the value belongs to."""
        common = chunk.tags[-1] == "NN"
        if self.resumed and (
            comma or self.preposition.startswith("on_") or (article and common and "NNP" in chunk.tags)
        ):
            self.preposition, self.resumed = self.resumed, ""
        elif self.verb in ("is", "was") and _first_noun(chunk) and self.facts and self.facts[-1].value[-1:].isalnum():
            self.preposition = "" if self.facts[-1].value.split()[-1][0].isupper() else self.preposition

    def _record(self, chunk: Chunk) -> None:
        name, words, tags = self._attribute(), chunk.words, chunk.tags
        cut = tags.index("OF") if "OF" in tags else len(tags)
        self.owning = ""
        if name in ("is", "was"):
            noun = _first_noun(chunk)
            if noun and tags[cut - 1] == "NN" and "NNP" in tags[cut:] and words[0] != "one" and tags[-1] != "CD":
                owner = _entity(words[cut + 1 :], tags[cut + 1 :])
                self._add(name, join(words[:cut]), noun)
                self.owning = f"{noun}_of".replace("-", "_")
                self._add(self.owning, owner, owner)
            else:
                self._add(name, chunk.text, noun or chunk.text)
        elif name not in NAMING or "NNP" in tags:
            value = _entity(words, tags)
            head = value if "NNP" in tags else _first_noun(chunk) or value
            self._add(self.paired and name.replace(self.verb, self.paired, 1), value, head)
            self._add(name, value, head)

    def _attribute(self) -> str:
        return f"{self.verb}_{self.preposition}" if self.verb and self.preposition else self.verb

    def _add(self, name: str, value: str, head: str) -> None:
        if name:
            self.facts.append(Fact(name, value, head.lower()))


def _first_noun(chunk: Chunk) -> str | None:
    """The common noun that heads the phrase, before any "of"."""
    cut = chunk.tags.index("OF") if "OF" in chunk.tags else len(chunk.tags)
    return chunk.words[cut - 1] if chunk.tags[cut - 1] in ("NN", "JJ") else None


def _entity(words: tuple[str, ...], tags: tuple[str, ...]) -> str:
    """A name that follows its description stands alone: "League club Vale" is "Vale"."""
    start = next((index for index, tag in enumerate(tags) if tag not in ("DT", "RB")), 0)
    end = tags.index("OF") if "OF" in tags else len(tags)
    nouns = [index for index in range(start, end) if tags[index] == "NN"]
    if nouns and nouns[-1] < end - 1 and tags[nouns[-1] + 1] == "NNP" and tags[end - 1] != "JJ":
        start = nouns[-1] + 1
    return join(words[start:])
