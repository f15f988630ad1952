"""Stories with less, or nothing, of what their posts said and who wrote them."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from fourw_kg.publishing import detached
from fourw_ontology.iris import fold
from fourw_ontology.moment import Detail, Moment, with_evidence
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Story

ACCOUNT = "[account]"
_MENTION = re.compile(r"(?<!\w)@(\w+(?:[.@-]\w+)*)")
_WORD = re.compile(r"\w+")
_QUOTATION = re.compile(r'["“«]([^"”»]+)["”»]')
COPIED = 6  # This many words in a row from a post are its text. Fewer may be a name or an office.


def accounts(posts: Sequence[Post], texts: Iterable[str] = ()) -> set[str]:
    """The handles, in lower case, that wrote the posts or are mentioned in them or in the other texts."""
    mentioned = _MENTION.findall("\n".join(text for text in (*texts, *(post.text for post in posts)) if "@" in text))
    return {handle.casefold() for handle in (*mentioned, *(post.author for post in posts)) if handle}


def only_quoted(stories: Sequence[Story]) -> list[Story]:
    """Each moment keeps only the posts that its summary quotes."""

    def trim(moment: Moment) -> Moment:
        return with_evidence(moment, (post for post in moment.evidence if post.key in moment.quoted))

    return [replace(story, moments=tuple(map(trim, story.moments))) for story in stories]


def without_posts(stories: Sequence[Story]) -> list[Story]:
    """No evidence, summary, keyword, quotation or handle. A participant known only by a handle is left out."""
    posts = [post for story in stories for moment in story.moments for post in moment.evidence]
    handles = accounts(posts, [alias for story in stories for who in story.participants for alias in who.aliases])

    def word(match: re.Match[str]) -> str:
        # Accounts also take ordinary words and names as their handles, and those have to stay.
        text = match[0]
        ordinary = text.isdigit() or (text.isalpha() and (text.istitle() or text.isupper() or text.islower()))
        return ACCOUNT if not ordinary and text.casefold() in handles else text

    def mask(text: str) -> str:
        return _WORD.sub(word, _MENTION.sub(ACCOUNT, text))

    return [_story(story, mask, handles) for story in stories]


def _story(story: Story, mask: Callable[[str], str], handles: set[str]) -> Story:
    gone = {p.iri for p in story.participants if mask(p.name) != p.name}
    names = {word for p in story.participants for word in _WORD.findall(p.name.casefold())}
    shown = {p.iri: p.name for p in story.participants if p.iri not in gone}

    def profile(p: Participant) -> Participant:
        return replace(
            p,
            aliases=tuple(a for a in p.aliases if mask(a) == a and a.casefold().lstrip("#") not in handles),
            attributes=tuple(a for a in p.attributes if a.participant not in gone and mask(a.value) == a.value),
        )

    return replace(
        story,
        moments=tuple(_moment(moment, mask, gone, names, shown) for moment in story.moments),
        participants=tuple(profile(p) for p in story.participants if p.iri not in gone),
        title=mask(story.title),
        notes=tuple(map(mask, story.notes)),
        # A journalist's note may quote any post, and not only the evidence.
        corrections=tuple(
            replace(c, summary=c.kind.capitalize(), note=None) for c in story.corrections if c.target not in gone
        ),
        run=replace(story.run, settings=tuple((name, mask(value)) for name, value in story.run.settings)),
    )


def _bare_headline(moment: Moment, shown: dict[str, str]) -> str:
    """A headline from the moment's facts alone."""
    if moment.action:
        label, agent = moment.action.label, shown.get(moment.agent or "")
        return f"{label}: {agent}" if agent else f"Reported: {label}"
    named = [shown[mention.participant] for mention in moment.mentions if mention.participant in shown]
    about = ", ".join(named[:3] or [concept.name for concept in moment.concepts])
    return f"Talk of {about}" if about else "A burst of posts"


def _moment(
    moment: Moment, mask: Callable[[str], str], gone: set[str], names: set[str], shown: dict[str, str]
) -> Moment:
    said = " | ".join(" ".join(_WORD.findall(post.text.casefold())) for post in moment.evidence)
    known = names | set(_WORD.findall(moment.action.label.casefold() if moment.action else ""))

    def copied(text: str) -> bool:
        """Posts and headlines state bare facts alike, so a run counts only if it is not mostly names and figures."""
        words = _WORD.findall(text.casefold())
        runs = (words[start : start + COPIED] for start in range(len(words) - COPIED + 1))
        return any(
            " ".join(run) in said and 2 * sum(word in known or word.isdigit() for word in run) <= COPIED for run in runs
        )

    quotations = {fold(text) for text in _QUOTATION.findall(moment.headline)}

    def safe(detail: Detail) -> bool:
        text = str(detail.value)
        return mask(text) == text and not (copied(text) or fold(text) in quotations)

    headline = moment.headline
    if moment.template:  # It is in our own words, but for any detail that copies a post.
        for copy in filter(copied, (str(detail.value) for detail in moment.details)):
            headline = re.sub(re.escape(copy), "[quotation]", headline, flags=re.I)
    headline = _QUOTATION.sub("[quotation]", headline)
    if not moment.template and copied(headline):
        headline = _bare_headline(moment, shown)
    moment = detached(with_evidence(moment, ()), gone)
    return replace(
        moment,
        headline=mask(headline),
        template="",
        keywords=(),
        details=tuple(filter(safe, moment.details)),
        concepts=tuple(concept for concept in moment.concepts if mask(concept.name) == concept.name),
        history=tuple(replace(turn, source=turn.source and mask(turn.source)) for turn in moment.history),
    )
