"""The participants as keywords for collecting more posts (Mamo 2019, section 5.2.6)."""

from collections.abc import Iterable

from fourw_ontology.folding import unaccented
from fourw_ontology.iris import fold
from fourw_ontology.participant import Participant
from fourw_tracking.text.language import language

SHORTEST = 4


def keywords(participants: Iterable[Participant]) -> list[str]:
    """People by surname, as posts write them, with every distinctive alias, and each also without its accents.

    A single word that is short, ordinary or a common first name would collect posts about other things.

    >>> ana = Participant("", "Ana Quispecár", "person", aliases=("Nitinha", "Ana"))
    >>> keywords([ana, Participant("", "Jo White", "person")])
    ['Quispecár', 'Quispecar', 'Nitinha', 'Jo White']
    """
    found: dict[str, str] = {}
    for one in participants:
        surname = one.name.split()[-1]
        short = one.kind == "person" and "-" not in surname and _is_distinctive(surname)
        name = surname if short else one.name
        # A platform that matches "Reis" also matches "Ana Reis".
        aliases = [alias for alias in one.aliases if _is_distinctive(alias) and f" {name} " not in f" {alias} "]
        for word in [name, *aliases] if one.kind != "unknown" or _is_distinctive(name) else ():
            for form in (word, unaccented(word)):
                found.setdefault(form.casefold(), form)
    return list(found.values())


def _is_distinctive(name: str) -> bool:
    folded, words = fold(name), language()
    ordinary = folded in words.common or folded in words.given_names or folded in words.also_names
    return " " in name or (len(folded) >= SHORTEST and not ordinary)
