"""Make the template of a reported moment's headline, from its action and the roles that its voices agree on."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from fourw_ontology.claim import Mode, Span
from fourw_ontology.domain import Rule
from fourw_ontology.headlines import can_fill, literal
from fourw_ontology.iris import fold
from fourw_tracking.moments.finding import Finding
from fourw_tracking.moments.report import Report
from fourw_tracking.moments.roles import Roles, differs
from fourw_tracking.text.figures import Figure
from fourw_tracking.text.language import ENGLISH
from fourw_tracking.text.lexicon import listed, table, terms_in

PARTS = ("agent", "patient", "topic", "place")
HEDGED = 1 / 3  # The share of the voices that makes a moment unconfirmed.
LONGEST_GAP = 3  # Words between two parts, in a language other than English.
_LINK = re.compile(r"(\w+) +(?:(?:the|an?|his|her|its|their) +)?$", re.IGNORECASE)


def template_of(finding: Finding, roles: Roles, rule: Rule | None, values: Mapping[str, str]) -> str:
    """The parts, after whose word they rest on. A domain's own headline is used if the `values` fill it."""
    voices, figure = finding.voices, finding.figure
    words = (
        in_english(roles, voices, finding.mode, figure)
        if roles.language == ENGLISH and not (rule and rule.says and rule.action.notation == roles.action)
        else as_posted(roles, voices, bool(figure))
    )
    if rule and finding.mode == "done":
        own = rule.headline.replace("{gist}", words).replace("{label}", rule.action.label)
        words = own if can_fill(own, values) else words
    is_hedged = sum(report.claim.mode == "hedged" for report in voices) >= HEDGED * len(voices)
    if "source" in values:
        verb = "say" if roles.source and is_many(roles.source) and not finding.is_sourced else "says"
        return f"{{source}} {verb}{', unconfirmed' * is_hedged}: {words}"
    return f"{'Unconfirmed' if is_hedged else 'Reported'}: {words}"


def in_english(roles: Roles, voices: Sequence[Report], mode: Mode, figure: Figure | None) -> str:
    """Active where there is an agent, and otherwise passive, with the prepositions that the voices use."""
    verb, *particles = roles.action.split()
    number = f"{'{bound} ' * bool(figure.bound)}{{figure}}{' more' * figure.is_further}" if figure else ""
    patient, topic, place = (f"{{{part}}}" if getattr(roles, part) else "" for part in PARTS[1:])
    topic = topic and f"{link_of('topic', roles, voices) or '–' * bool(patient and not roles.is_speech)} {topic}"
    where = link_of("place", roles, voices)
    if roles.place and roles.patient and set(terms_in(roles.patient.text)) <= set(terms_in(roles.place.text)):
        place = ""
    place = place and f"{where if where in listed('locatives') else 'in'} {place}"
    if roles.agent:
        link, is_plural = link_of("patient", roles, voices) if patient else "", is_many(roles.agent)
        if figure and counts_agent(voices):
            subject, is_plural = f"{number} {{agent}}", figure.value != 1
        elif figure and roles.action not in listed("verbs", "counting"):
            subject, place = "{agent}", f"{place} ({number})"
        else:
            subject, patient = "{agent}", f"{number} {patient}"
        forms = {"planned": f"to {verb}", "denied": f"{'do' if is_plural else 'does'} not {verb}"}
        words = [subject, forms.get(mode, verb if is_plural else third_person(verb)), *particles, link, patient]
    elif patient or figure:
        words = [number, patient, {"planned": "to be", "denied": "not"}.get(mode, ""), participle(verb), *particles]
    else:  # Nobody does it to anybody, so it goes by the voices' own word for it, as in "Explosion".
        said = Counter(each.claim.trigger.text.lower() for each in voices if each.claim.action == roles.action)
        words = [{"planned": "expected", "denied": "no"}.get(mode, ""), said.most_common(1)[0][0]]
    return " ".join(" ".join([*words, topic, place]).split())


def counted(roles: Roles, voices: Sequence[Report]) -> str:
    """What a figure counts, as in "hostages held"."""
    verb, *particles = roles.action.split()
    if roles.agent and counts_agent(voices):
        return plainly(roles.agent)
    done = " ".join([participle("die" if verb == "kill" else verb), *particles])
    return f"{plainly(roles.patient)} {done}".strip() if verb in listed("verbs", "counting") else roles.action


def plainly(span: Span | None) -> str:
    text = " ".join(span.text.replace("#", "").split()) if span else ""
    return text.lower() if text.isupper() and len(text) > 5 else text


def as_posted(roles: Roles, voices: Sequence[Report], has_figure: bool) -> str:
    """In any language: the parts in the order and with the small words that the most voices give them."""
    frames = Counter(frame_of(report, roles, has_figure) for report in voices)
    return max(frames, key=lambda frame: ("{figure}" in frame, frame.count("{"), frames[frame], -len(frame)))


def frame_of(report: Report, roles: Roles, has_figure: bool) -> str:
    """The run of agreed parts around the trigger."""
    claim, text = report.claim, report.text.words
    parts = sorted(
        [(claim.trigger, literal(claim.trigger.text.lower())), *blanks_in(report, roles, has_figure)],
        key=lambda part: part[0][:2],
    )
    runs, end = [""], 0
    for span, blank in parts:
        gap = text[end : span.start].lower()
        if span.start < end:
            continue
        if runs[-1] and (len(gap.split()) > LONGEST_GAP or re.search(r"[^\w\s'’]|\d", gap)):
            runs.append("")
        runs[-1] += (gap if runs[-1] else "") + blank
        end = span.end
    return " ".join(next((run for run in runs if claim.trigger.text.lower() in run), runs[0]).split())


def blanks_in(report: Report, roles: Roles, has_figure: bool) -> Iterator[tuple[Span, str]]:
    if has_figure and report.claim.figure:
        yield report.claim.figure, "{figure}"
    for part in PARTS:
        if (span := getattr(report.claim, part)) and getattr(roles, part) and not differs(span, getattr(roles, part)):
            yield span, f"{{{part}}}"


def link_of(part: str, roles: Roles, voices: Sequence[Report]) -> str:
    """The preposition, or none, that most voices put before a role when it follows the verb."""
    links = Counter[str]()
    for report in voices:
        claim, span = report.claim, getattr(report.claim, part)
        if span and not differs(span, getattr(roles, part)) and claim.action == roles.action:
            found = _LINK.search(report.text.words[claim.trigger.end : span.start].replace("#", ""))
            link = found[1].lower() if found and found[1].lower() in listed("links") else ""
            if span.start > claim.trigger.start and (link or part != "place") and link != "of":
                links[link if link not in roles.action.split() else ""] += 1
    return links.most_common(1)[0][0] if links else ""


def counts_agent(voices: Sequence[Report]) -> bool:
    """Whether the figure mostly stands just before the agent, as in "two gunmen"."""
    claims = [report.claim for report in voices if report.claim.agent and report.claim.figure]
    near = sum(
        bool(c.agent and c.figure and -1 <= c.agent.start - c.figure.end < 12 and c.agent.text[-1] in "sne")
        for c in claims
    )
    return 2 * near > len(claims)


def is_many(agent: Span) -> bool:
    words = fold(agent.text).split()
    head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    if agent.kind in ("person", "thing", "place"):
        return "and" in words
    return head in listed("plurals") or (head.endswith("s") and not head.endswith(("ss", "us", "is", "news")))


def third_person(verb: str) -> str:
    """
    >>> [third_person(verb) for verb in ("storm", "crash", "deny", "say")]
    ['storms', 'crashes', 'denies', 'says']
    """
    return re.sub("(?<=[^aeiou])y$", "ie", verb) + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


def participle(verb: str) -> str:
    """
    >>> [participle(verb) for verb in ("stab", "close", "identify", "shoot", "open")]
    ['stabbed', 'closed', 'identified', 'shot', 'opened']
    """
    stem = re.sub(r"^([^aeiou]*[aeiou])([bdgmnpt])$", r"\1\2\2", re.sub("(?<=[^aeiou])y$", "i", verb))
    return str(table("verbs", "passive").get(verb, stem.removesuffix("e") + "ed"))
