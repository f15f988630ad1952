"""Seeded, invented archives of a given size, for timing."""

import random
from datetime import UTC, datetime, timedelta

from fourw_kg.archive import Folder
from fourw_kg.modeller import quads
from fourw_ontology.iris import iri, moment_iri, participant_iri
from fourw_ontology.moment import Action, Concept, Detail, Keyword, Mention, Moment
from fourw_ontology.participant import Attribute, Participant, Region
from fourw_ontology.post import Post
from fourw_ontology.story import Input, Run, Story
from tests.stories import posts_of

ACTIONS = [Action(name, name.title()) for name in ("goal", "save", "foul", "substitution", "injury", "chance")]
CONCEPTS = [Concept(f"subject {number}", (f"term{number}a", f"term{number}b")) for number in range(15)]
WORDS = [f"word{number}" for number in range(5000)]
STATUSES = ["reported"] * 17 + ["confirmed", "disputed", "held"]


def _participant(name, kind, **more):
    return Participant(participant_iri(name, "", "sport"), name, kind, **more)


def _cast(rng):
    """Two of 40 teams with 18 players each, and a ground."""
    home, away = rng.sample(range(40), 2)
    region = Region(iri("participant", "wikidata", f"Q{home % 5}"), f"Region {home % 5}")
    yield _participant(f"Ground {home}", "place", coordinates=(50.0, float(home)), within=(region,))
    for number in (home, away):
        team = _participant(f"Team {number}", "organisation")
        yield team
        profile = (Attribute("plays_for", team.name, team.iri), Attribute("is", "player"))
        for player in range(number * 18, number * 18 + 18):
            yield _participant(f"Player {player}", "person", aliases=(f"P{player}",), attributes=profile, expected=True)


def _moment(rng, story, begin, cast):
    named, action = rng.sample(cast[1:-2], 4), rng.choice([*ACTIONS, None, None])
    posts = []
    for second in range(8):
        id_, author = str(rng.getrandbits(60)), f"account{rng.randrange(50_000)}"
        text, time = " ".join(rng.choices(WORDS, k=14)), begin + timedelta(seconds=second)
        posts.append(Post(f"example:{id_}", time, text, id_, author, f"https://social.example/{id_}"))
    count = rng.randrange(2, 300)
    return Moment(
        iri=moment_iri(story, begin, 1),
        begin=begin,
        last_posted=posts[-1].time,
        headline=f"{action.label if action else 'Talk'}: {named[0].name}",
        summary=posts[0].text,
        evidence=tuple(posts),
        quoted=(posts[0].key,),
        confidence=round(rng.random(), 2),
        importance=round(rng.random(), 2),
        post_count=count,
        account_count=count,
        status=rng.choice(STATUSES),
        action=action,
        agent=action and named[0].iri,
        details=(Detail("minute", rng.randrange(90)),) if action else (),
        concepts=tuple(rng.sample(CONCEPTS, 2)),
        keywords=tuple(Keyword(word, 0.5) for word in rng.sample(WORDS, 4)),
        mentions=tuple(Mention(who.iri, round(rng.random(), 2)) for who in named),
        places=(cast[0].iri,) if count % 10 == 0 else (),
        inherited_place=cast[0].iri if count % 10 else None,
    )


def story(number):
    """A match of 60 moments, one a day."""
    rng, name = random.Random(number), f"match-{number}"
    begin = datetime(2026, 1, 1, 18, tzinfo=UTC) + timedelta(days=number)
    cast = list(_cast(rng))
    moments = tuple(_moment(rng, name, begin + timedelta(minutes=2 * step + 1), cast) for step in range(60))
    run = Run("0.1.0", begin, (("window", "60"),), (Input(f"{name}.csv", "0" * 64),))
    return Story(name, "sport", begin, begin + timedelta(hours=3), 482, run, moments, tuple(cast))


def archive(path, triples):
    """An archive with at least this many distinct triples. One that is already at the path is used as it is."""
    folder, seen = Folder(path), set()
    if not folder.exists():
        with folder.change() as change:
            while len(seen) < triples:
                made = story(len(change.manifest.stories))
                change.put(made, posts_of(made), {})
                seen.update(hash(quad.triple) for quad in quads([made]))
    return folder
