"""DEPICT's fourth step: from names to articles. A wrong namesake is the worst outcome, so doubt means no link."""

from collections.abc import Sequence
from dataclasses import dataclass

from fourw_ontology.iris import fold
from fourw_ontology.participant import Kind, Participant
from fourw_understanding.depict.corpus import Corpus
from fourw_understanding.depict.setting import Setting
from fourw_understanding.depict.similarity import DomainSimilarity, title_similarity, title_words, vouches_for
from fourw_understanding.places import gazetteer
from fourw_understanding.places.usage import Usage
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources import Source
from fourw_understanding.sources.article import Article, bare

THRESHOLD = 0.1
SEARCHED = 40  # Only this many of the most named are searched for. All are looked up by title.
TEAMS_TRIED = 12
MOST_NAMESAKES = 6
MARGIN = 3
YOUNGEST = 12


@dataclass(frozen=True, slots=True)
class Entry:
    """A title that a name means. It has no article when the source knows it only as a link."""

    title: str
    article: Article | None

    @property
    def text(self) -> str:
        return self.article.text if self.article else ""

    @property
    def kind(self) -> Kind:
        return define(self.text).kind


class Resolver:
    """Ranks a name's candidates by what dated pages say of them, then by title similarity times domain similarity."""

    def __init__(self, source: Source, corpus: Corpus, usage: Usage, setting: Setting) -> None:
        self._source, self._corpus, self._usage, self._setting = source, corpus, usage, setting
        self._fit = DomainSimilarity(corpus, setting.cast)

    def resolve(self, ranked: Sequence[Participant]) -> dict[str, Entry]:
        """The entry of each participant that has one, by IRI."""
        teams = [
            participant for participant in ranked if participant.kind != "person" and self._means_team(participant)
        ]
        patterns = {team.iri: self._team_titles(team) for team in teams[:TEAMS_TRIED]}
        titles = {participant.iri: self._titles(participant) for participant in ranked}
        articles = self._source.articles(title for asked in (*patterns.values(), *titles.values()) for title in asked)
        found = {}
        for rank, participant in enumerate(ranked):
            entry = self._team([articles[title] for title in patterns.get(participant.iri, ()) if title in articles])
            candidates = [
                Entry(title, articles.get(title))
                for title in titles[participant.iri]
                if title in articles or title in self._setting.listed
            ]
            entry = entry or self._choose(participant, candidates)
            if rank < SEARCHED and (entry is None or self._may_have_namesakes(entry)):
                hits = [Entry(hit.title, hit) for hit in self._source.search(participant.name)]
                entry = self._choose(participant, candidates + hits)
            if entry:
                found[participant.iri] = entry
        return found

    def _titles(self, participant: Participant) -> list[str]:
        listed = sorted(self._setting.matching(participant.name))
        near = [title for title in listed if title in self._setting.in_events]
        if len(listed) > MOST_NAMESAKES:
            listed = near if len(near) <= MOST_NAMESAKES else []
        country = gazetteer.country(participant.name)
        name = country.name if country else participant.name
        return list(dict.fromkeys([name[:1].upper() + name[1:], *listed]))

    def _means_team(self, participant: Participant) -> bool:
        if any(side.name == participant.name for side in self._setting.sides):
            return True
        return bool(self._setting.cast.teams) and participant.kind != "place"

    def _team_titles(self, team: Participant) -> list[str]:
        country = gazetteer.country(team.name)
        return [pattern.replace("{}", country.name if country else team.name) for pattern in self._setting.cast.teams]

    def _team(self, articles: list[Article]) -> Entry | None:
        teams = {article.title: article for article in articles if not article.disambiguation}
        counts = {title: self._corpus.count(" ".join(title_words(title))) for title in teams}
        # "Vale City" and "Vale United" both fit "Vale", and the posts must say which.
        longer = [title for title in teams if counts[title]] or list(teams)
        if len(longer) > 1 and all(title in self._setting.listed for title in longer[:1]):
            longer = [title for title in longer if title in self._setting.listed]
        return Entry(longer[0], teams[longer[0]]) if len(longer) == 1 else None

    def _may_have_namesakes(self, entry: Entry) -> bool:
        return entry.kind == "person" and entry.title not in self._setting.listed and " " not in bare(entry.title)

    def _choose(self, participant: Participant, candidates: list[Entry]) -> Entry | None:
        by_page: dict[str, Entry] = {}
        for entry in sorted(candidates, key=lambda entry: entry.title not in self._setting.listed):
            if self._similarity(participant.name, entry) and self._is_possible(participant, entry):
                by_page.setdefault(entry.article.title if entry.article else entry.title, entry)
        standing = {entry: found for entry in by_page.values() if (found := self._standing(participant.name, entry))}
        ranked = sorted(standing, key=lambda entry: standing[entry], reverse=True)
        if not ranked or any(self._rivals(participant.name, ranked[0], other, standing) for other in ranked[1:]):
            return None
        return ranked[0]

    def _similarity(self, name: str, entry: Entry) -> float:
        country = gazetteer.country(name)
        if not entry.article:
            return title_similarity(name, entry.title)
        if entry.title != entry.article.title and entry.title not in self._setting.listed:
            return float(vouches_for(entry.article, name))
        if country and entry.title == country.name:
            return 1.0
        similarity = title_similarity(name, entry.title)
        if (
            similarity < 1
            and f" {fold(name)} " in f" {fold(define(entry.text).subject)} "
            and _goes_by(entry.text, name)
        ):
            return 1.0
        return similarity

    def _is_possible(self, participant: Participant, entry: Entry) -> bool:
        definition = define(entry.text)
        if entry.article and entry.article.disambiguation:
            return False
        if not entry.text:  # Only the title can say that this is a person.
            return participant.kind in ("person", "unknown") and _looks_personal(entry.title)
        if entry.kind == "person":
            old_enough = not definition.born or int(definition.born[-4:]) <= self._setting.day.year - YOUNGEST
            return old_enough and not gazetteer.country(participant.name) and not self._is_side(participant)
        if entry.kind == "place":
            return not (self._means_team(participant) and not self._usage.is_place(participant.name, 0.3))
        return entry.kind == "organisation" or bool(entry.article and not entry.article.language.startswith("en"))

    def _is_side(self, participant: Participant) -> bool:
        return any(side.name == participant.name for side in self._setting.sides)

    def _written(self, entry: Entry) -> int:
        return self._corpus.count(" ".join(title_words(entry.title)))

    def _standing(self, name: str, entry: Entry) -> tuple[int, float] | None:
        """How firmly the entry belongs in the story, then its score. None if that is not enough to link."""
        setting, similarity = self._setting, self._similarity(name, entry)
        whole = similarity == 1
        score = similarity * self._fit(entry.article, name) if entry.article and entry.text else 0.0
        if entry.title in setting.listed and entry.kind not in ("place", "organisation"):
            member = setting.side_of(entry.title, entry.article) is not None
            surname = title_words(entry.title)[0] not in fold(name).split()
            if whole or self._written(entry) or (surname and (member or entry.title in setting.in_events)):
                return 1 + (entry.title in setting.in_events or member) + member, score
        if whole and entry.title in setting.listed:
            return 1, score
        if whole and entry.kind == "place" and entry.title == bare(entry.title):
            sure = gazetteer.find(name) or (not gazetteer.named(name) and " " in name and score > 0)
            if sure and (self._usage.is_place(name) or gazetteer.country(name)):
                return 1, score
        died = define(entry.text).died
        if not whole and (not self._written(entry) or (died and int(died[-4:]) < setting.day.year)):
            return None
        # A title that needs brackets has namesakes, and a story of this kind is no proof that this one is meant.
        if (
            entry.title != bare(entry.title)
            and entry.kind == "person"
            and not (entry.article and setting.tied_to(entry.article))
        ):
            return None
        return (0, score) if score >= THRESHOLD else None

    def _rivals(self, name: str, best: Entry, other: Entry, standing: dict[Entry, tuple[int, float]]) -> bool:
        (best_level, _), (other_level, _) = standing[best], standing[other]
        best_whole, other_whole = (self._similarity(name, entry) == 1 for entry in (best, other))
        if best_whole and not other_whole:
            return False
        if best_level > other_level:
            return (
                not other_whole
                and MARGIN * self._written(other) > max(1, self._written(best))
                and self._written(other) > 1
            )
        return best_whole or best_level > 0 or MARGIN * self._written(other) > self._written(best)


def _goes_by(text: str, name: str) -> bool:
    from fourw_understanding.profiles.facts import NAMING, profile

    return any(fact.name in NAMING and fold(fact.value) == fold(name) for fact in profile(text))


def _looks_personal(title: str) -> bool:
    words = bare(title).split()
    capitalised = words[0][0].isupper() and any(letter.isupper() for letter in words[-1])
    return len(words) <= 4 and capitalised and not any(word.isupper() or not word[0].isalpha() for word in words)
