"""Resolution and extrapolation together: everything that a knowledge source says about a story's names."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from fourw_ontology.cast import Cast
from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant
from fourw_understanding.depict import offices
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.entry import Entry, looks_personal
from fourw_understanding.depict.extrapolation import by_attributes
from fourw_understanding.depict.ranking import find_sides
from fourw_understanding.depict.resolution import Resolver
from fourw_understanding.depict.setting import Setting, find_setting
from fourw_understanding.depict.sides import Side, nationalities
from fourw_understanding.depict.similarity import vouches_for
from fourw_understanding.places.usage import Usage
from fourw_understanding.profiles.facts import NAMING, profile
from fourw_understanding.sources import Source
from fourw_understanding.sources.article import bare

SIDE_NAMES = 3
RESOLVED = 100  # DEPICT's filter: only the most named are looked up.


@dataclass(frozen=True, slots=True)
class Link:
    """A participant under the name and aliases that the source gives, and their place in the story."""

    participant: Participant
    entry: Entry | None = None
    side: str | None = None
    outsider: bool = False  # The source shows that they are talked about, but do not take part.


def link(ranked: Sequence[Participant], corpus: Corpus, cast: Cast, source: Source, extrapolator: str) -> list[Link]:
    """A link for each participant, in order, and then one for each that was extrapolated."""
    usage, day, spotted = Usage(corpus.texts), corpus.days[1], find_sides(ranked, cast)
    entries = {side.iri: entry for side in spotted if (entry := _side_entry(side, corpus, usage, cast, source))}
    sides = [Side(side.name, entries[side.iri].article if side.iri in entries else None) for side in spotted]
    setting = find_setting([participant.name for participant in ranked], sides, day, cast, source)
    wanted = [one for rank, one in enumerate(ranked) if one not in spotted and (rank < RESOLVED or one.expected)]
    entries |= Resolver(source, corpus, usage, setting).resolve(wanted)

    pages: dict[str, Entry] = {}  # A snapshot may hold one page under two titles.
    entries = {iri: pages.setdefault(entry.text or entry.title, entry) for iri, entry in entries.items()}
    links = [_link(participant, entries.get(participant.iri), setting) for participant in ranked]
    resolved = [one.entry for one in links if one.entry and not one.outsider]
    taken = {fold(one.participant.name) for one in links}
    for entry in _extrapolate(extrapolator, resolved, setting, corpus, source):
        if fold(name := bare(entry.title)) not in taken:
            taken.add(fold(name))
            links.append(_link(Participant(entry.title, name, "person", expected=True), entry, setting))
    if extrapolator != "none" and not any(
        _is_venue(one.participant.name, cast) for one in links if one.participant.kind == "place"
    ):
        links += _listed_venue(setting, corpus, source)
    return _with_aliases(links, corpus, source)


def _side_entry(side: Participant, corpus: Corpus, usage: Usage, cast: Cast, source: Source) -> Entry | None:
    """Posts may mostly use a nickname, so the side's other names are tried too."""
    for name in [side.name, *(alias for alias in side.aliases if alias[0].isupper())][:SIDE_NAMES]:
        alone = Setting(cast, corpus.days[1], [Side(name, None)])
        if found := Resolver(source, corpus, usage, alone).resolve([replace(side, name=name)]):
            return found[side.iri]
    return None


def _is_venue(title: str, cast: Cast) -> bool:
    words = fold(bare(title)).split()
    return len(words) > 1 and not {words[0], words[-1]}.isdisjoint(map(fold, cast.venues))


def _listed_venue(setting: Setting, corpus: Corpus, source: Source) -> list[Link]:
    """Of the venues that the dated pages list, the one that the posts name most."""
    named = {title: corpus.count(bare(title)) for title in sorted(setting.in_events) if _is_venue(title, setting.cast)}
    articles = source.articles(title for title, count in named.items() if count)
    places = [entry for title, article in articles.items() if (entry := Entry(title, article)).kind == "place"]
    return [
        Link(Participant(entry.title, bare(entry.title), "place", post_count=named[entry.title], expected=True), entry)
        for entry in sorted(places, key=lambda entry: -named[entry.title])[:1]
    ]


def _extrapolate(method: str, resolved: list[Entry], setting: Setting, corpus: Corpus, source: Source) -> list[Entry]:
    if method == "communities":
        from fourw_understanding.depict.communities import by_communities

        return by_communities(resolved, setting, corpus, source)
    return by_attributes(resolved, setting, corpus, source) if method == "attributes" else []


def _link(participant: Participant, entry: Entry | None, setting: Setting) -> Link:
    if any(side.name == participant.name for side in setting.sides):
        return Link(replace(participant, kind="organisation"), entry)
    if entry is None:
        # The surname of someone who is listed is not an outsider's.
        namesakes = setting.in_events & setting.matching(participant.name.split()[-1])
        shared = participant.kind in ("person", "unknown") and any(map(looks_personal, namesakes))
        return Link(
            participant, outsider=bool(setting.sides and setting.events) and not (shared or participant.expected)
        )
    kind = entry.kind if entry.kind != "unknown" else participant.kind if entry.text else "person"
    # People are named in full. Places and organisations keep the name that the story knows them by.
    name = bare(entry.article.title if entry.article else entry.title) if kind == "person" else participant.name
    aliases = tuple(alias for alias in dict.fromkeys([participant.name, *participant.aliases]) if alias != name)
    side = setting.side_of(entry.title, entry.article)
    elsewhere = entry.title not in setting.in_events or bool(entry.article and nationalities(entry.article))
    other = kind != "person" or (bool(setting.events) and side is None and elsewhere)
    outsider = bool(setting.sides) and other and not participant.expected
    return Link(
        replace(participant, name=name, kind=kind, aliases=aliases), entry, side.name if side else None, outsider
    )


def _with_aliases(links: list[Link], corpus: Corpus, source: Source) -> list[Link]:
    """Add the names that each goes by, except those that could mean someone else in the story."""
    articles = {one.participant.name: one.entry.article for one in links if one.entry and one.entry.article}
    english = {name: article for name, article in articles.items() if article.language.startswith("en")}
    people = {one.participant.name for one in links if one.participant.kind == "person"}
    found = offices.titles({name: english[name].text if name in english else "" for name in sorted(people)}, corpus)
    redirects = source.redirects(article.title for article in articles.values())
    for name, article in articles.items():
        others = found.setdefault(name, [])
        others += [fact.value for fact in (profile(article.text) if name in english else ()) if fact.name in NAMING]
        others += [
            title
            for title in sorted(redirects.get(article.title, ()))
            if title == bare(title) and corpus.count(title) and vouches_for(article, title)
        ]
    uses = Counter(alias for aliases in found.values() for alias in {fold(alias) for alias in aliases})
    # An unlinked name that is exactly an alias is that alias, and no one else.
    rivals = (one.participant.name for one in links if one.entry or fold(one.participant.name) not in uses)
    named = [(name, f" {fold(name)} ") for name in rivals]

    def extended(participant: Participant) -> Participant:
        aliases = {fold(alias): alias for alias in (participant.name, *participant.aliases)}
        for alias in found.get(participant.name, ()):
            shared = any(f" {fold(alias)} " in words for name, words in named if name != participant.name)
            if uses[fold(alias)] == 1 and len(alias) > 2 and not shared:
                aliases.setdefault(fold(alias), alias)
        return replace(participant, aliases=tuple(dict.fromkeys([*participant.aliases, *list(aliases.values())[1:]])))

    return [replace(one, participant=extended(one.participant)) for one in links]
