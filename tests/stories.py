"""Small invented stories with their posts.

Inês Duarte is in all three stories. Each match has its own Silva. Between them, the moments have every status.
"""

from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import polars as pl

from fourw_ontology.correction import Correction
from fourw_ontology.iris import iri, moment_iri, participant_iri
from fourw_ontology.moment import Action, Concept, Detail, Keyword, Mention, Moment
from fourw_ontology.participant import Attribute, Participant, Region
from fourw_ontology.post import Post
from fourw_ontology.story import Input, Run, Story
from fourw_tracking.table import SCHEMA


def _named(name, kind, story="", domain="football", **more):
    return Participant(participant_iri(name, story, domain, more.get("wikidata")), name, kind, **more)


HARBOUR = _named("Harbour City", "organisation", aliases=("Harbour", "#HarbourCity"))
ROVERS = _named("Upland Rovers", "organisation", aliases=("Rovers",))
PLAYS_FOR_HARBOUR = Attribute(
    "plays_for", HARBOUR.name, HARBOUR.iri, "https://wiki.example/In%C3%AAs_Duarte", date(2026, 5, 1)
)
DUARTE = _named(
    "Inês Duarte",
    "person",
    aliases=("Duarte", "@inesduarte"),
    wikidata="Q900000001",
    article="https://wiki.example/In%C3%AAs_Duarte",
    attributes=(Attribute("is", "footballer"), PLAYS_FOR_HARBOUR),
)
OKAFOR = _named("Ada Okafor", "person", aliases=("Okafor",), attributes=(PLAYS_FOR_HARBOUR,))
LINDQVIST = _named("Maja Lindqvist", "person", attributes=(Attribute("plays_for", ROVERS.name, ROVERS.iri),))
UNUSED = _named("Noor Haddad", "person", expected=True)
SEMI_SILVA = _named("Silva", "person", "semi-final")
FINAL_SILVA = _named("Silva", "person", "final")
NORTHLAND = Region(iri("participant", "wikidata", "Q900000010"), "Northland")
PORT = Region(iri("participant", "wikidata", "Q900000011"), "Port Ellery")
GROUND = _named("Quayside Park", "place", coordinates=(54.5, -3.25), within=(PORT, NORTHLAND))
PORT_ELLERY = _named("Port Ellery", "place", wikidata="Q900000011", coordinates=(54.52, -3.2), within=(NORTHLAND,))
BRIDGE = _named("Mill Bridge", "place", domain="breaking-news", coordinates=(54.51, -3.21), within=(PORT, NORTHLAND))
MAYOR = _named("Tomas Reyl", "person", domain="breaking-news", aliases=("the mayor",))

GOAL = Action("goal", "Goal")
SCORING = Concept("scoring", ("goal", "score"))
CARDS = Concept("cards", ("booked", "card"))
FLOODING = Concept("flooding", ("flood", "river", "water"))


def _moment(story, begin, headline, posts, *, named=(), **more):
    """Posts are (author, text), ten seconds apart, and the first is quoted."""
    number = int(begin.timestamp())
    evidence = tuple(
        Post(
            key=f"example:{number}{index}",
            time=begin + timedelta(seconds=10 * index),
            text=text,
            id=f"{number}{index}",
            author=author,
            link=f"https://social.example/{author}/{number}{index}",
        )
        for index, (author, text) in enumerate(posts)
    )
    usual = {"confidence": 0.8, "importance": 0.5, "post_count": 20, "account_count": 15}
    return Moment(
        iri=moment_iri(story, begin, 1),
        begin=begin,
        last_posted=evidence[-1].time,
        headline=headline,
        summary=f"@{evidence[0].author}: {evidence[0].text}",
        evidence=evidence,
        quoted=(evidence[0].key,),
        mentions=tuple(Mention(who.iri, share) for who, share in named),
        **usual | more,
    )


def _story(name, domain, begin, moments, participants, notes=()):
    settings = (("detector", "seer"), ("domain", domain), ("window", "60"))
    run = Run("0.1.0", begin + timedelta(days=1), settings, (Input(f"{name}.csv", f"{len(name):064x}"),))
    ranked = tuple(
        replace(who, rank=rank, post_count=0 if who.expected else 100 - 10 * rank)
        for rank, who in enumerate(participants, 1)
    )
    count = sum(len(moment.evidence) for moment in moments) + 2
    return Story(name, domain, begin, begin + timedelta(hours=3), count, run, tuple(moments), ranked, notes)


def _may(day, hour, minute=0):
    return datetime(2026, 5, day, hour, minute, tzinfo=UTC)


SEMI_FINAL = _story(
    "semi-final",
    "football",
    _may(2, 14),
    [
        _moment(
            "semi-final",
            _may(2, 14, 12),
            "Goal, 12': Inês Duarte (Harbour City), 1-0",
            [("quay_watcher", "Duarte scores for Harbour City, 1-0"), ("terrace_tam", "GOAL Duarte, Okafor's cross")],
            named=[(DUARTE, 0.9), (HARBOUR, 0.5), (OKAFOR, 0.25)],
            action=GOAL,
            agent=DUARTE.iri,
            details=(Detail("minute", 12), Detail("score", "1-0"), Detail("side", HARBOUR.name, HARBOUR.iri)),
            concepts=(SCORING,),
            keywords=(Keyword("goal", 0.95), Keyword("duarte", 0.75)),
            inherited_place=GROUND.iri,
            confidence=0.95,
            importance=0.9,
            post_count=120,
            account_count=100,
        ),
        _moment(
            "semi-final",
            _may(2, 14, 40),
            "Yellow card: Silva",
            [("upland_una", "Silva booked for a foul on Duarte"), ("terrace_tam", "Yellow card for Silva")],
            named=[(SEMI_SILVA, 1.0), (DUARTE, 0.5)],
            action=Action("yellow-card", "Yellow card"),
            agent=SEMI_SILVA.iri,
            concepts=(CARDS,),
            inherited_place=GROUND.iri,
            importance=0.3,
            post_count=3,
            account_count=2,
        ),
    ],
    [DUARTE, HARBOUR, OKAFOR, SEMI_SILVA, GROUND],
)

FINAL = _story(
    "final",
    "football",
    _may(9, 18),
    [
        _moment(
            "final",
            _may(9, 18, 20),
            "Goal, 20': Maja Lindqvist (Upland Rovers), 0-1",
            [("upland_una", "Lindqvist heads Rovers in front"), ("stats_sol", '=1+1 <b>Lindqvist</b> "scores" & ⚽')],
            named=[(LINDQVIST, 1.0), (ROVERS, 0.5)],
            action=GOAL,
            agent=LINDQVIST.iri,
            details=(Detail("minute", 20), Detail("score", "0-1"), Detail("side", ROVERS.name, ROVERS.iri)),
            concepts=(SCORING,),
            keywords=(Keyword("header", 0.5),),
            inherited_place=GROUND.iri,
            importance=0.8,
            post_count=90,
            account_count=80,
            status="confirmed",
        ),
        _moment(
            "final",
            _may(9, 18, 35),
            "Talk of a red card for Silva",
            [("terrace_tam", "Silva sent off, surely"), ("quay_watcher", "No card for Silva after all")],
            named=[(FINAL_SILVA, 1.0)],
            concepts=(CARDS,),
            inherited_place=GROUND.iri,
            confidence=0.25,
            importance=0.2,
            status="retracted",
        ),
        _moment(
            "final",
            _may(9, 19, 15),
            "Substitution: Ada Okafor on for Silva",
            [("quay_watcher", "Okafor replaces Silva for Harbour City"), ("stats_sol", "Okafor on, Silva off")],
            named=[(OKAFOR, 1.0), (FINAL_SILVA, 1.0), (HARBOUR, 0.5)],
            action=Action("substitution", "Substitution"),
            agent=OKAFOR.iri,
            patient=FINAL_SILVA.iri,
            inherited_place=GROUND.iri,
            importance=0.25,
        ),
        _moment(
            "final",
            _may(9, 19, 40),
            "Goal, 82': Inês Duarte (Harbour City), 1-1",
            [("quay_watcher", "Duarte equalises past Lindqvist, 1-1"), ("terrace_tam", "Duarte again!\nWhat a goal")],
            named=[(DUARTE, 1.0), (LINDQVIST, 0.5)],
            action=GOAL,
            agent=DUARTE.iri,
            details=(Detail("minute", 82), Detail("score", "1-1"), Detail("side", HARBOUR.name, HARBOUR.iri)),
            concepts=(SCORING,),
            keywords=(Keyword("equaliser", 1.0),),
            inherited_place=GROUND.iri,
            confidence=0.9,
            importance=1.0,
            post_count=200,
            account_count=170,
        ),
    ],
    [DUARTE, LINDQVIST, HARBOUR, ROVERS, OKAFOR, FINAL_SILVA, GROUND, UNUSED],
    notes=("The goals found add up to 1-1, but the reported final score is 2-1.",),
)
FINAL = replace(
    FINAL, corrections=(Correction(1, "confirm", _may(10, 19), "Confirmed", "Seen on replay.", FINAL.moments[0].iri),)
)

FLOOD = _story(
    "flood",
    "breaking-news",
    _may(20, 6),
    [
        _moment(
            "flood",
            _may(20, 6, 30),
            "Reported: 40 people evacuated at Mill Bridge",
            [("ellery_news", "Mayor Tomas Reyl says 40 evacuated at Mill Bridge"), ("river_ro", "40 moved out")],
            named=[(BRIDGE, 0.5), (MAYOR, 0.5)],
            action=Action("evacuation", "Evacuation"),
            details=(Detail("quantity", 40), Detail("unit", "people")),
            concepts=(FLOODING,),
            places=(BRIDGE.iri,),
            importance=0.7,
            leads_to=(moment_iri("flood", _may(20, 8, 50), 1),),
        ),
        _moment(
            "flood",
            _may(20, 7, 10),
            "Reported: Mill Bridge has collapsed",
            [("river_ro", "Hearing that Mill Bridge has collapsed"), ("ellery_news", "Not true: the bridge stands")],
            named=[(BRIDGE, 0.5)],
            concepts=(FLOODING,),
            places=(BRIDGE.iri,),
            confidence=0.4,
            account_count=None,
            status="disputed",
            denials=(f"example:{int(_may(20, 7, 10).timestamp())}1",),
        ),
        _moment(
            "flood",
            _may(20, 7, 45),
            "Reported: Tomas Reyl embezzled the levee fund",
            [("anon_gull", "Reyl embezzled the levee fund, pass it on"), ("anon_tern", "Reyl pocketed the money")],
            named=[(MAYOR, 1.0)],
            action=Action("wrongdoing", "Wrongdoing"),
            agent=MAYOR.iri,
            confidence=0.3,
            post_count=2,
            account_count=2,
            status="held",
        ),
        _moment(
            "flood",
            _may(20, 8, 50),
            "Reported: Inês Duarte opens a shelter in Port Ellery",
            [("ellery_news", "Inês Duarte and the mayor open a shelter in Port Ellery"), ("river_ro", "Shelter open")],
            named=[(DUARTE, 0.5), (MAYOR, 0.5), (PORT_ELLERY, 0.5)],
            action=Action("announces", "Announces"),
            agent=DUARTE.iri,
            concepts=(FLOODING,),
            places=(PORT_ELLERY.iri,),
            status="provisional",
            revises=moment_iri("flood", _may(20, 6, 30), 1),
        ),
    ],
    [BRIDGE, MAYOR, PORT_ELLERY, DUARTE],
)

STORIES = (SEMI_FINAL, FINAL, FLOOD)


def posts_of(story):
    """A story's post table: its evidence, with a post that nothing quotes at each end."""
    posts = [
        Post(f"example:{story.name}-first", story.begin, "Unquoted early chatter", f"{story.name}-first", "early_bird"),
        *(post for moment in story.moments for post in moment.evidence),
        Post(f"example:{story.name}-last", story.end, "Unquoted late chatter", f"{story.name}-last", "night_owl"),
    ]
    flags = {"platform": "example", "is_repost": False, "is_reply": False, "is_quote": False}
    rows = [{name: getattr(post, name) for name in Post.__slots__} | flags for post in posts]
    return pl.DataFrame(rows, schema=SCHEMA).unique("key").sort("time", "key")


def write_archive(path, stories=STORIES):
    """Write the stories to an archive, and return its Folder."""
    from fourw_kg.archive import Folder

    folder = Folder(path)
    for story in stories:
        folder.write(story, posts_of(story), {})
    return folder
