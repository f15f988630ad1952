"""Run the reader, and turn its chances for each token into claims and names."""

import json
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import Stemmer
from numpy.typing import NDArray

from fourw_ontology.claim import ROLES, Claim, NameKind, Reading, Span
from fourw_understanding.reader.text import MODES, TAGS, WEIGHTS, blanked

LEAST_TRIGGER = 0.25  # Low, since a claim counts only by its certainty, and only with others.
LEAST_PERSON = 0.3  # Low, since the screen must not miss one.
SURE_VERB = 0.7
LONGEST_ROLE = 16  # Tokens.
REMEMBERED = 30_000  # Texts whose readings are kept.
PERSON, HARMED = TAGS.index("person"), TAGS.index("harmed")
KINDS: tuple[NameKind | None, ...] = (None, "person", "person", "organisation", "place", "thing")
_IRREGULAR = """take took taken, give gave given, make made, break broke broken, steal stole stolen, throw threw thrown,
bite bit bitten, catch caught, sell sold, buy bought, pay paid, hide hid hidden, drive drove driven, fall fell"""
IRREGULAR = {form: forms.split()[0] for forms in _IRREGULAR.split(",") for form in forms.split()}
_STOP = re.compile(r"(?:(?<=[a-z]{4})[.!?:]|\|)(?=\s)|\n")

Floats = NDArray[np.float32]


class Reader:
    """Loads its weights when it is first asked, and remembers its latest readings.

    >>> claim = Reader().read(["Two people killed as a bus overturns in Porto"])[0].claims[0]
    >>> claim.action, claim.figure.text
    ('kill', 'Two')
    """

    def __init__(self, folder: Path = WEIGHTS) -> None:
        self.folder = folder
        self._reading = lru_cache(REMEMBERED)(self._read)

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return list(map(self._reading, texts))

    @cached_property
    def _parts(self) -> tuple[Any, Any, "Verbs"]:
        import onnxruntime
        from tokenizers import Tokenizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        session = onnxruntime.InferenceSession(self.folder / "reader.onnx", options, ["CPUExecutionProvider"])
        verbs = Verbs(*json.loads((self.folder / "verbs.json").read_bytes()))
        return session, Tokenizer.from_file(str(self.folder / "tokenizer.json")), verbs

    def _read(self, text: str) -> Reading:
        """One post at a time: quantisation scales by the whole batch, so neighbours would change a reading."""
        session, tokeniser, verbs = self._parts
        encoding = tokeniser.encode(plain := blanked(text))
        outputs = session.run(None, {"ids": np.array([encoding.ids])})
        triggers, modes, chances, tags, pointers, vectors, actions = outputs
        tokens = Pieces(plain, encoding.offsets, tags, vectors)
        claims: dict[Span, Claim] = {}
        for place in (-triggers).argsort(kind="stable")[: np.count_nonzero(triggers >= LEAST_TRIGGER)].tolist():
            if (trigger := tokens.span(place, place)) and not any(trigger.start == old.start for old in claims):
                ends = zip(ROLES, pointers[place, ::2], pointers[place, 1::2], strict=True)
                roles = {role: tokens.role(*likeliest(starts, stops), place) for role, starts, stops in ends}
                mode = MODES[modes[place].argmax()]
                verb, chance = verbs.of(trigger.text, chances[place])
                certainty = round(
                    float(triggers[place] * (1 - modes[place, -1] * (mode != MODES[-1])) * chance**0.5), 2
                )
                trigger = trigger._replace(kind=None, vector=packed(actions[place]))
                claims[trigger] = Claim(verb, trigger, mode, certainty, **roles)
        people = tokens.people()
        return Reading(tuple(claims.values()), tuple(people), tuple(people.values()), packed(vectors[1:-1].sum(0)))


class Verbs:
    """Those that the reader has learnt, and the rarer English ones."""

    def __init__(self, learnt: list[str], rare: list[str]) -> None:
        self.learnt, self.stem = learnt, Stemmer.Stemmer("english").stemWord
        self.by_stem = {self.stem(verb): verb for verb in sorted(rare + learnt, key=len, reverse=True)}

    def of(self, trigger: str, chances: Floats) -> tuple[str, float]:
        """The verb, and how sure that is. In doubt an English verb stands for itself: the nearest may say otherwise."""
        likeliest, chance = self.learnt[chances.argmax()], float(chances.max())
        own = IRREGULAR.get(word := trigger.lower()) or self.by_stem.get(self.stem(word))
        if own and (chance < SURE_VERB or own == likeliest):
            return likeliest if own == likeliest.split()[0] else own, max(chance, SURE_VERB)
        return likeliest, chance


class Pieces:
    """One post's tokens, with their chances of being each kind of name and their vectors."""

    def __init__(self, text: str, offsets: list[tuple[int, int]], tags: Floats, vectors: Floats) -> None:
        self.text, self.offsets, self.tags, self.vectors = text, offsets, tags, vectors

    def span(self, first: int, last: int) -> Span | None:
        """The whole words of these tokens. The first and last tokens of a post stand for none."""
        text, start, end = self.text, self.offsets[first][0], self.offsets[last][1]
        while start < end and not text[start].isalnum() and text[start] not in "@$£€":
            start += 1
        while start < end and not text[end - 1].isalnum() and text[end - 1] != "%":
            end -= 1
        if start >= end:
            return None
        while start and text[start - 1].isalnum():
            start -= 1
        while end < len(text) and text[end].isalnum():
            end += 1
        chances = self.tags[first : last + 1].sum(0)
        chances[PERSON] += chances[HARMED]
        return Span(start, text[start:end], KINDS[chances.argmax()], packed(self.vectors[first : last + 1].sum(0)))

    def role(self, first: int, last: int, trigger: int) -> Span | None:
        """A role stays within one sentence: the one nearest its trigger."""
        for stop in _STOP.finditer(self.text, self.offsets[first][0], self.offsets[last][1]):
            after = next((n for n in range(first, last + 1) if self.offsets[n][0] >= stop.end()), last + 1)
            if first < after <= last:
                first, last = (after, last) if trigger >= after else (first, after - 1)
        return self.span(first, last)

    def people(self) -> dict[Span, float]:
        """Each person's name, and the chance that the post says harm of them."""
        chances, found = self.tags[:, PERSON] + self.tags[:, HARMED], {}
        for is_person, run in groupby(range(len(chances)), (chances >= LEAST_PERSON).tolist().__getitem__):
            if is_person and (name := self.span((places := list(run))[0], places[-1])):
                found[name] = round(float(self.tags[places, HARMED].sum() / chances[places].sum()), 2)
        return found


def likeliest(starts: Floats, ends: Floats) -> tuple[int, int]:
    """The first and last token of a role, from the logarithms of their chances, or zeros if it is likelier absent."""
    if starts[0] + ends[0] > 2 * np.log(0.5):
        return 0, 0
    length = np.arange(len(ends)) - np.arange(len(starts))[:, None]
    both = np.where((length >= 0) & (length < LONGEST_ROLE), starts[:, None] + ends, -np.inf)[1:, 1:]
    first, last = divmod(int(both.argmax()), len(both))
    return first + 1, last + 1


def packed(vector: Floats) -> bytes:
    return bytes((vector * (127 / (np.abs(vector).max() + 1e-6))).astype(np.int8))
