"""A story full of the text that breaks files, and of places where a handle or a post's words could hide."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from fourw_ontology.iris import moment_iri, participant_iri
from fourw_ontology.moment import Action, Concept, Detail, Keyword, Mention, Moment
from fourw_ontology.participant import Participant
from fourw_ontology.post import Post
from fourw_ontology.story import Run, Story

NAME = 'Storm <i>"Éowyn"</i> & co'
BEGIN = datetime(2026, 10, 24, 23, 30, tzinfo=UTC)
MARKUP = '<img src=x onerror="window.ran=1"> *bold* [a](http://b.example) `c` &amp; {{ d }}'
QUOTATION = "nobody will be left without a roof tonight"


def _person(name, **more):
    return Participant(participant_iri(name, NAME, "news"), name, "person", **more)


ODD = _person('=Zoë <b>O\'Neill</b>\t\x0b& "Co"', aliases=("@zoe_private", "zoe_private", "Zoë"))
HANDLE = _person("@only_a_handle", rank=2)
BARE_HANDLE = _person("StormDesk24", rank=3)
SUSPECT = _person("Quentin Suspect", rank=4)


def moment(minutes, headline, texts=("Something happened",), story=NAME, **more):
    begin = BEGIN + timedelta(minutes=minutes)
    ids = [f"9123456789012{minutes:03}{index}" for index in range(len(texts))]
    posts = tuple(Post(f"x:{id_}", begin, text, id_, "StormDesk24") for id_, text in zip(ids, texts, strict=True))
    iri = moment_iri(story, begin, 1)
    return Moment(
        iri, begin, begin + timedelta(minutes=5), headline, texts[0], posts, (posts[0].key,), 0.5, 0.5, 4, **more
    )


_scripted = moment(2, f"1. {MARKUP}", [f"# {MARKUP}\n\n- item"], mentions=(Mention(ODD.iri, 1.0),))

AWKWARD = Story(
    NAME,
    "news",
    BEGIN,
    BEGIN + timedelta(hours=1),
    10,
    Run("0.1.0", BEGIN, (("sources", "@trusted_desk"),)),
    (
        moment(0, "=1+1", ["{=SUM(A1:A2)}"], mentions=(Mention(ODD.iri, 1.0), Mention(BARE_HANDLE.iri, 0.5))),
        moment(1, "Bell\x07 and \x1b[2Jescape", ["\x1b]0;title\x07 \x9b31m\u202edrawkcab\r\x00 ⚽ \uffff"]),
        replace(_scripted, evidence=(replace(_scripted.evidence[0], link="javascript:window.ran=1"),)),
        moment(
            10,
            f"StormDesk24 reports @only_a_handle says “{QUOTATION}”",
            [f"She said {QUOTATION}, per @hidden_source", "An unquoted aside"],
            action=Action("says", "Says"),
            agent=HANDLE.iri,
            details=(Detail("quotation", QUOTATION), Detail("office", "Minister")),
            concepts=(Concept("shelter"),),
            keywords=(Keyword("hidden_source", 1.0),),
        ),
        moment(20, "Reported: the harbour wall gave way at high tide", ["OMG the harbour wall gave way at high tide"]),
        moment(30, "Quentin Suspect looted a shop", ["Quentin Suspect did it"], status="held", agent=SUSPECT.iri),
    ),
    (ODD, HANDLE, BARE_HANDLE, SUSPECT),
    (f"A note with {MARKUP}",),
)
