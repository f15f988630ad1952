"""DEPICT's fourth step: from names to articles. A wrong namesake is the worst outcome, so doubt means no link."""

from collections.abc import Sequence
from typing import NamedTuple

from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant
from fourw_tracking.text.language import language
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.entry import Entry, looks_personal
from fourw_understanding.depict.setting import Setting
from fourw_understanding.depict.sides import homes
from fourw_understanding.depict.similarity import DomainSimilarity, name_similarity, title_similarity, title_words
from fourw_understanding.depict.teams import team, team_titles
from fourw_understanding.places import gazetteer
from fourw_understanding.places.namesakes import settled
from fourw_understanding.places.placing import PLACE_NOT_TEAM
from fourw_understanding.places.usage import Usage
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources import Source
from fourw_understanding.sources.article import Article, bare

THRESHOLD = 0.1
SEARCHED = 30  # Only this many of the most named are searched for. All are looked up by title.
TEAMS_TRIED = 8
MOST_NAMESAKES = 6
MARGIN = 3  # How many times as often the posts must write one namesake's full name as another's.
YOUNGEST = 12


class Standing(NamedTuple):
    """How well an entry fits a name, in order of weight."""

    listed: int  # One each for being on a dated page, being on one about the event, and being on a side.
    whole: bool  # Whether the name is all of the entry's name.
    score: float
    written: int  # How many texts hold the entry's name in full.


class Resolver:
    """Ranks a name's candidates by what dated pages say of them, then by title similarity times domain similarity."""

    def __init__(self, source: Source, corpus: Corpus, usage: Usage, setting: Setting) -> None:
        self._source, self._corpus, self._usage, self._setting = source, corpus, usage, setting
        self._fit = DomainSimilarity(corpus, setting.cast)

    def resolve(self, ranked: Sequence[Participant]) -> dict[str, Entry]:
        """The entry of each participant that has one, by IRI."""
        self._places = {one.name for one in ranked if one.kind == "place"}
        teams = [one for one in ranked if one.kind != "person" and self._means_team(one)][:TEAMS_TRIED]
        patterns = {one.iri: team_titles(one.name, self._setting.cast) for one in teams}
        titles = {one.iri: self._titles(one.name) for one in ranked}
        articles = self._source.articles(title for asked in (*patterns.values(), *titles.values()) for title in asked)
        found: dict[str, Entry | None] = {}
        candidates: dict[str, list[Entry]] = {}
        for rank, one in enumerate(ranked):
            known = (title for title in titles[one.iri] if title in articles or title in self._setting.listed)
            candidates[one.iri] = [Entry(title, articles.get(title)) for title in known]
            entry = self._team(one, [articles[title] for title in patterns.get(one.iri, ()) if title in articles])
            entry = entry or self._choose(one, candidates[one.iri])
            if entry is None or self._is_lone_name(one.name, entry):
                entry = None
                if rank < SEARCHED:
                    candidates[one.iri] += [Entry(hit.title, hit) for hit in self._source.search(one.name)]
                    entry = self._choose(one, candidates[one.iri])
            found[one.iri] = entry
        # Those who resolved describe the story in the encyclopaedia's own words, which the posts seldom use.
        self._fit.learn([entry.text for entry in found.values() if entry and entry.kind == "person"])
        for one in ranked:
            if found[one.iri] is None and " " in one.name:
                found[one.iri] = self._choose(one, candidates[one.iri])
        return {iri: entry for iri, entry in found.items() if entry}

    def _titles(self, name: str) -> list[str]:
        listed = sorted(self._setting.matching(name))
        if len(listed) > MOST_NAMESAKES:
            near = [title for title in listed if title in self._setting.in_events]
            listed = near if len(near) <= MOST_NAMESAKES else []
        country = gazetteer.country(name)
        untitled = [name.split(" ", 1)[1]] if name.count(" ") > 1 and fold(name.split()[0]) in language().common else []
        return list(dict.fromkeys([country.name if country else name[:1].upper() + name[1:], *untitled, *listed]))

    def _is_side(self, one: Participant) -> bool:
        return any(side.name == one.name for side in self._setting.sides)

    def _means_team(self, one: Participant) -> bool:
        return self._is_side(one) or (bool(self._setting.cast.teams) and one.kind != "place")

    def _is_lone_name(self, name: str, entry: Entry) -> bool:
        """One person's whole name is often another's surname."""
        return entry.kind == "person" and " " not in name and entry.title not in self._setting.listed

    def _choose(self, one: Participant, candidates: list[Entry]) -> Entry | None:
        pages: dict[str, Entry] = {}
        for entry in sorted(candidates, key=lambda entry: entry.title not in self._setting.listed):
            if name_similarity(one.name, entry) and self._is_possible(one, entry):
                pages.setdefault(entry.article.title if entry.article else entry.title, entry)
        standings = {entry: found for entry in pages.values() if (found := self._standing(one.name, entry))}
        if not standings:
            return None
        best, *others = sorted(standings, key=standings.__getitem__, reverse=True)
        if any(_is_rival(standings[other], standings[best]) for other in others):
            return None
        namesakes = sum(entry.kind in ("person", "unknown") for entry in pages.values()) > 1
        return None if standings[best].whole and namesakes and self._is_lone_name(one.name, best) else best

    def _is_possible(self, one: Participant, entry: Entry) -> bool:
        if entry.article and entry.article.disambiguation:
            return False
        if not entry.text:
            return one.kind in ("person", "unknown") and looks_personal(entry.title)
        if entry.kind == "person":
            born = define(entry.text).born
            old_enough = not born or int(born[-4:]) <= self._setting.day.year - YOUNGEST
            return old_enough and not gazetteer.country(one.name) and not self._is_side(one)
        if entry.kind == "place":
            team_name = self._means_team(one) and not self._usage.is_place(one.name, PLACE_NOT_TEAM)
            return not (team_name or self._is_side(one) or one.kind == "person")
        return entry.kind == "organisation" or bool(entry.article and not entry.article.language.startswith("en"))

    def _standing(self, name: str, entry: Entry) -> Standing | None:
        """None if there is too little to link on."""
        setting, similarity = self._setting, name_similarity(name, entry)
        whole, written = similarity == 1, self._corpus.count(" ".join(title_words(entry.title)))
        score = similarity * self._fit(entry.article, name) if entry.article and entry.text else 0.0
        if entry.kind == "organisation" and not written and title_similarity(name, entry.title) < 1:
            return None  # Many things share a short name, so some post must give the long one.
        if entry.title in setting.listed:
            member = setting.side_of(entry.title, entry.article) is not None
            near = member or entry.title in setting.in_events
            surname = title_words(entry.title)[0] not in fold(name).split()
            if whole or (entry.kind in ("person", "unknown") and (written or (surname and near))):
                return Standing(1 + near + member, whole, score, written)
        if whole and entry.title == bare(entry.title) and self._is_plain(name, entry, score):
            return Standing(0, whole, max(score, THRESHOLD), written)
        if score < THRESHOLD or self._is_elsewhere(entry):
            return None
        died = define(entry.text).died
        if not whole and (not written or (died and int(died[-4:]) < setting.day.year)):
            return None
        # A title that needs brackets has namesakes, whom a line of work or a nationality does not tell apart.
        if entry.kind == "person" and entry.title != bare(entry.title):
            side = setting.tied_to(entry.article) if entry.article else None
            return Standing(0, whole, score, written) if side and not side.country else None
        return Standing(0, whole, score, written)

    def _is_plain(self, name: str, entry: Entry, score: float) -> bool:
        """Whether the name has only one likely meaning, whatever the story is about."""
        if entry.kind == "place":
            sure = settled([name])[0] if gazetteer.named(name) else " " in name and score > 0
            return bool(gazetteer.country(name) or (sure and (name in self._places or self._usage.is_place(name))))
        coined = fold(name) not in language().common and fold(name) not in language().given_names
        lone = " " not in name and not name.isupper() and name == entry.title
        general = not self._setting.cast.described_as  # In a sport, a company's name may mean its team.
        return entry.kind == "organisation" and general and coined and lone and not gazetteer.named(name)

    def _is_elsewhere(self, entry: Entry) -> bool:
        """Every country has its Labour Party. An organisation must be of a country that the posts are about."""
        countries = homes(entry.article) if entry.kind == "organisation" and entry.article else set()
        return bool(countries) and not any(self._corpus.is_about(country.words) for country in countries)

    def _team(self, one: Participant, articles: list[Article]) -> Entry | None:
        """A nickname here is some club's real name elsewhere, so other clubs must be from where the sides are."""
        entry = team(articles, self._corpus)
        if not entry or not entry.article or gazetteer.country(one.name) or entry.title in self._setting.listed:
            return entry
        countries = homes(entry.article)
        if self._is_side(one):
            known = not countries or any(self._corpus.count(word) for country in countries for word in country.words)
        else:
            known = any(countries & homes(side.article) for side in self._setting.sides if side.article)
        return entry if known else None


def _is_rival(other: Standing, best: Standing) -> bool:
    """Whether the runner-up is close enough that the name must stay unlinked."""
    if best.whole and not other.whole:
        return False
    if best.listed > other.listed:
        return not other.whole and other.written > 1 and MARGIN * other.written > best.written
    return best.whole or best.listed > 0 or MARGIN * other.written > best.written
