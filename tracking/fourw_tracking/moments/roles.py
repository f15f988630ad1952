"""The action and roles that a finding's voices agree on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from fourw_ontology.claim import Claim, Span
from fourw_ontology.iris import fold
from fourw_tracking.choices import Choices
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.report import Report, direction
from fourw_tracking.text.language import code_of
from fourw_tracking.text.lexicon import listed, terms_in

VOTED = ("agent", "patient", "topic")
GIVEN = 0.08  # The share of all the voices that must give a role.
KIN_GIVEN = 0.3
CITED = 0.3
PLACED = 0.3
FULLER = 1.5
AGREED = 0.5  # The share of those that must have a word of it in common.
OWN_LANGUAGE = 6  # Voices in another language that one in the story's own is worth.
SURE = 0.5
SYNONYM = 0.6  # The cosine of two descriptions that mean the same.
COMMON = 0.4  # A wording gains by the words that more than this share use, and loses by the others.


@dataclass(frozen=True, eq=False)
class Roles:
    """Each is one voice's wording. `agreement` is the share of the voices that name no other agent or patient."""

    action: str
    agent: Span | None
    patient: Span | None
    topic: Span | None
    place: Span | None
    source: Span | None
    agreement: float
    language: str  # That of the wordings.

    @property
    def terms(self) -> list[str]:
        return [term for span in (self.agent, self.patient) if span for term in terms_in(span.text)]

    def is_stated_by(self, report: Report) -> bool:
        """Whether one report says what they do, by itself."""
        claim = report.claim
        are_others = differs(claim.agent, self.agent) and differs(claim.patient, self.patient)
        is_about = not self.terms or report.figure or not set(self.terms).isdisjoint(report.text.terms)
        return claim.certainty >= SURE and bool(is_about) and not are_others

    def covers(self, names: Iterable[Span]) -> bool:
        """Whether each of these people has a part in them."""
        spans = (self.agent, self.patient, self.topic, self.source)
        said = {term for span in spans if span for term in terms_in(span.text)}
        return not any(said.isdisjoint(terms_in(name.text)) for name in names)

    def names_others_than(self, other: "Roles") -> bool:
        """Whether these have a name in a role, and the others have it nowhere."""
        theirs = {term for span in (other.agent, other.patient, other.topic) if span for term in terms_in(span.text)}
        names = (span for span in (self.agent, self.patient, self.topic) if span and span.kind)
        return any(theirs.isdisjoint(terms_in(span.text)) for span in names)

    def conflicts_with(self, other: "Roles") -> bool:
        """Whether they give the same role to others. One place has many names, but not two on the map."""
        places = differs(self.place, other.place) and self.action not in listed("verbs", "counting")
        return differs(self.agent, other.agent) or differs(self.patient, other.patient) or places

    @property
    def is_speech(self) -> bool:
        return self.action in listed("verbs", "speech")


def roles_in(finding: Finding, choices: Choices) -> Roles:
    """Where its voices are in several languages, the wordings are in the story's own if that has enough."""
    language = choices.language
    spoken: defaultdict[str, list[Claim]] = defaultdict(list)
    for report in finding.voices:
        spoken[language.code if choices.is_patterned else code_of(report.text.words, language)].append(report.claim)
    code = max(spoken, key=lambda code: len(spoken[code]) * (OWN_LANGUAGE if code == language.code else 1))
    weights = Counter[str]()
    for claim in (report.claim for report in finding.voices):
        # A verb that says who did it to whom tells more: "kills" against "dies".
        weights[claim.action] += round(100 * claim.certainty * (FULLER if claim.agent and claim.patient else 1))
    action = max(sorted({claim.action for claim in spoken[code]}), key=weights.__getitem__)
    # Roles are taken from the voices that use that verb, as who "escapes" is not who "releases".
    claims, least = [claim for claim in spoken[code] if claim.action == action], min(2, len(finding.voices))
    kin = [report.claim for report in finding.kin if report.claim.action == action]
    found = {role: agreed((getattr(c, role) for c in claims), max(least, GIVEN * len(claims))) for role in VOTED}
    found["place"] = agreed((c.place for c in spoken[code]), max(least, PLACED / 2 * len(spoken[code])), PLACED)
    for role in ("agent", "patient", "place"):
        # What the other reports of the happening agree on holds here too, unless one of these says otherwise.
        usual = found[role] or agreed((getattr(claim, role) for claim in kin), max(2, KIN_GIVEN * len(kin)))
        if found[role] or not any(differs(getattr(claim, role), usual) for claim in claims):
            found[role] = usual
    found["source"] = agreed((claim.source for claim in spoken[code]), max(least, CITED * len(spoken[code])))
    found = without_doubles(found, action)
    others = sum(differs(c.agent, found["agent"]) or differs(c.patient, found["patient"]) for c in claims)
    return Roles(action, **found, agreement=1 - others / (len(finding.voices) + 1), language=code)


def without_doubles(found: Mapping[str, Span | None], action: str) -> dict[str, Span | None]:
    """The reader may give the same words two roles. The one that the action needs most keeps them."""
    order = ("agent", "topic", "patient") if action in listed("verbs", "speech") else VOTED
    kept: dict[str, Span | None] = dict.fromkeys(found)
    taken: dict[str, set[str]] = {}
    for role in (*order, "place", "source"):
        terms = set(terms_in(span.text)) if (span := found[role]) else set()
        holds_patient = role in ("topic", "source") and taken.get("patient", {""}) <= terms
        if terms and not (holds_patient or any(terms <= old for old in taken.values())):
            kept[role], taken[role] = span, terms
    return kept


def agreed(spans: Iterable[Span | None], least: float, share: float = AGREED) -> Span | None:
    """The wording that has the most of the common words and the fewest others, if enough voices share one of them."""
    given = [span for span in spans if span and terms_in(span.text) and fold(span.text) not in listed("pronouns")]
    uses = Counter(term for span in given for term in terms_in(span.text))
    wordings = Counter(span.text.lower() for span in given)

    def merit(span: Span) -> tuple[float, bool, int]:
        shares = [uses[term] / len(given) if uses[term] > 1 or len(given) == 1 else 0 for term in terms_in(span.text)]
        is_calm = not (span.text.isupper() or (span.kind and span.text.islower()) or "@" in span.text)
        return round(sum(each - min(COMMON, share) for each in shares), 6), is_calm, wordings[span.text.lower()]

    if not (best := max(given, key=merit, default=None)):
        return None
    same = [span for span in given if not differs(span, best)]
    if len(same) < max(least, share * len(given)) or (len(given) > 1 and max(uses.values()) < 2 and best.kind):
        return None
    kinds = Counter(span.kind for span in given if terms_in(span.text) == terms_in(best.text))
    return best._replace(kind=kinds.most_common(1)[0][0])


def differs(span: Span | None, usual: Span | None) -> bool:
    """Whether both are given, and share no word. Two descriptions may still mean the same."""
    if not (span and usual and set(terms_in(span.text)).isdisjoint(terms_in(usual.text))):
        return False
    are_descriptions = span.vector and usual.vector and not (span.kind or usual.kind)
    return not (are_descriptions and direction(span.vector) @ direction(usual.vector) >= SYNONYM)
