"""What a domain says about its participants."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Cast:
    """Who takes part in a kind of story, in the words that an encyclopaedia would use. All of it is optional."""

    sides: int = 0  # How many organisations face each other.
    described_as: tuple[str, ...] = ()  # Words in the definitions of those who belong in this kind of story.
    members: tuple[str, ...] = ()  # Words for the people who make up a side.
    teams: tuple[str, ...] = ()  # A side's article title, with {} for its name. If any, a place's name means its team.
    rosters: tuple[str, ...] = ()  # Words in the titles of the articles that list who took part in a given year.
    one_place: bool = False  # Whether the whole story has a venue, which its moments inherit.
    venues: tuple[str, ...] = ()  # Words in the names of venues.
