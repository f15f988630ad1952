"""What can happen in a kind of story. Domains are data: docs/domains.md describes the file behind these records."""

from dataclasses import dataclass, field
from typing import Literal

from fourw_ontology.cast import Cast
from fourw_ontology.moment import Action, Concept


@dataclass(frozen=True, slots=True)
class Filters:
    """Which posts SEER's streams leave out. Claims are read from every post."""

    replies: bool = False
    quotes: bool = False
    links: bool = False
    spam_accounts: bool = True
    most_hashtags: int = 5


@dataclass(frozen=True, slots=True)
class Contest:
    """How posts name the two sides that meet in a story, and give the score between them."""

    scores: tuple[str, ...]  # Patterns with two {side} and either {score} or two {number}.
    meets: tuple[str, ...] = ()  # Patterns with two {side}.
    belongs: tuple[str, ...] = ()  # Patterns with {agent} and {side}.
    affixes: tuple[str, ...] = ()  # Letters that tags add to a side's name.


@dataclass(frozen=True, slots=True)
class Slot:
    """A detail that posts give about an action. Its value is a placeholder, or without one the words matched."""

    name: str
    says: tuple[str, ...]
    most: int | None = None
    within: int = 0  # How far apart two numbers may be and still agree.


@dataclass(frozen=True, slots=True)
class Follows:
    """The action comes this many minutes after another, when both are found."""

    action: str
    least: float
    most: float


@dataclass(frozen=True, slots=True)
class LeadsTo:
    """The action brings about another, when that comes within so many seconds."""

    action: str
    seconds: int


@dataclass(frozen=True, slots=True)
class Replaces:
    """The action takes the place of another that was reported about the same happening."""

    action: str
    seconds: int  # How long after the other it may come.
    share: float  # How much support it needs, as a share of the other's.
    same_agent: bool = False


@dataclass(frozen=True, slots=True)
class Rule:
    """How people report an action, and how it behaves in time."""

    action: Action
    says: tuple[str, ...] = ()  # Patterns that report it, best first.
    verbs: tuple[str, ...] = ()  # The reader's verbs that mean it, in any language.
    hints: tuple[str, ...] = ()  # Words that back a report when the post names the agent too.
    unless: tuple[str, ...] = ()  # Words that make a sentence about something else.
    headline: str = "{label}[: {agent}]"
    slots: tuple[str, ...] = ()
    agent: Literal["required", "optional", "none"] = "required"
    importance: float = 0.5
    reaction: float = 0.2  # The support needed, as a multiple of the square root of posts a minute.
    repeats: bool = False  # Whether one agent can do it again.
    alone: int = 0  # Seconds within which reports of it are about one happening, whoever they name.
    in_pauses: bool = False  # Whether it can happen between a pause and the restart.
    scores_for: Literal["own side", "other side"] | None = None
    marks: Literal["start", "pause", "restart", "decider", "end"] | None = None
    follows: tuple[Follows, ...] = ()
    replaces: tuple[Replaces, ...] = ()
    leads_to: tuple[LeadsTo, ...] = ()


@dataclass(frozen=True, slots=True)
class Domain:
    """The concepts that SEER watches, and the actions that claims are read for."""

    name: str
    window: int = 60  # Seconds.
    slow: bool = False  # Whether reports of one thing trickle in over many windows, in words that nobody can list.
    signs: tuple[str, ...] = ()  # Words by which a story of this kind is recognised.
    concepts: tuple[Concept, ...] = ()
    terms: tuple[str, ...] = ()
    rules: tuple[Rule, ...] = ()
    slots: tuple[Slot, ...] = ()
    filters: Filters = field(default_factory=Filters)
    contest: Contest | None = None
    cast: Cast = field(default_factory=Cast)
    recaps: tuple[str, ...] = ()  # Words that place a sentence in another story.
    reports: tuple[str, ...] = ()  # Words of those who describe what happens, as against what they feel.
    not_names: tuple[str, ...] = ()  # Words that the posts capitalise but that name no participant.
    harmless: tuple[str, ...] = ()  # Words of crime or harm that are only figures of speech in this kind of story.
