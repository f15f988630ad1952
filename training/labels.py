"""Labelled posts: parse the lines of labelling.md, and keep real posts' labels as a hash and offsets.

python -m training.labels POSTS LINES    add to labels.jsonl; POSTS has `ID text` on each line
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from fourw_ontology.claim import ROLES
from training.corpus import digest

HERE = Path(__file__).parent
KEYS = dict(zip("aptnls", ROLES, strict=True))
MARKS = {"": "done", "?": "hedged", ">": "planned", "-": "denied", "<": "background"}
NAMES = {"P": "person", "H": "harmed", "O": "organisation", "L": "place", "W": "thing"}

Offsets = tuple[int, int]


@dataclass
class Label:
    """One claim. `spans` has its trigger and the roles that the post gives."""

    verb: str
    mode: str
    spans: dict[str, Offsets]


@dataclass
class Example:
    text: str
    claims: list[Label]
    names: list[tuple[int, int, str]]


def places_of(words: str, text: str) -> list[Offsets]:
    """Where a text has some words, as whole words if it can."""
    for pattern in (rf"(?<!\w){re.escape(words)}(?!\w)", f"(?i){re.escape(words)}"):
        if found := [match.span() for match in re.finditer(pattern, text)]:
            return found
    raise ValueError(f"{words!r} is not in {text!r}")


def parse(text: str, parts: list[str]) -> Example:
    """The labels of a line. Words that a post repeats are taken where the claim's parts are closest together."""
    example = Example(text, [], [])
    for part in parts:
        head, *rest = re.split(r"(?:^| )([aptnlsPHOLW])=", part.strip())
        pairs = [(key, value.strip()) for key, value in zip(rest[::2], rest[1::2], strict=True) if value.strip()]
        example.names += [(*at, NAMES[key]) for key, value in pairs if key in NAMES for at in places_of(value, text)]
        if not head:
            continue
        if not (match := re.fullmatch(r"([a-z -]*[a-z])([?><-]?)/(.+)", head)):
            raise ValueError(f"{head!r} is no verb and trigger")
        roles = {KEYS[key]: places_of(value, text) for key, value in pairs if key in KEYS}
        taken = [claim.spans["trigger"] for claim in example.claims]
        choices = [
            {"trigger": at} | {role: min(each, key=lambda o: abs(o[0] - at[0])) for role, each in roles.items()}
            for at in places_of(match[3].strip(), text)
            if at not in taken
        ]
        if choices:
            spans = min(choices, key=lambda spans: max(spans.values())[0] - min(spans.values())[0])
            example.claims.append(Label(match[1], MARKS[match[2]], spans))
    return example


def parsed(path: Path, posts: dict[str, str] | None = None) -> Iterator[Example]:
    """A file's examples, less those whose labels misquote the post. Without `posts`, each line has its own text."""
    for line in filter(str.strip, path.read_text("utf-8").splitlines()):
        first, *parts = map(str.strip, line.split("|"))
        try:
            yield parse(posts[first] if posts else first, parts)
        except (KeyError, ValueError) as error:
            print(f"{path.name}: {error}", file=sys.stderr)


def examples(texts: set[str]) -> list[Example]:
    """The invented posts, and those of these real ones that are labelled."""
    by_hash = {digest(text): text for text in texts}
    rows = map(json.loads, (HERE / "labels.jsonl").read_text("utf-8").splitlines())
    real = [
        Example(by_hash[row["text"]], [Label(**claim) for claim in row["claims"]], row["names"])
        for row in rows
        if row["text"] in by_hash
    ]
    return real + [example for path in sorted(HERE.glob("invented/*.txt")) for example in parsed(path)]


if __name__ == "__main__":
    numbered = dict(line.split(" ", 1) for line in Path(sys.argv[1]).read_text("utf-8").splitlines())
    with (HERE / "labels.jsonl").open("a", encoding="utf-8") as file:
        for each in parsed(Path(sys.argv[2]), numbered):
            print(json.dumps(asdict(each) | {"text": digest(each.text)}, separators=(",", ":")), file=file)
