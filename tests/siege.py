"""An invented news story with what the reader gives: unnamed actors, figures, sources, denials and a held moment."""

from dataclasses import replace

from fourw_ontology.headlines import values_of, worded
from fourw_ontology.iris import participant_iri
from fourw_ontology.moment import Action, Detail, Turn
from fourw_ontology.participant import Participant
from tests.stories import MAYOR, PORT_ELLERY, _may, _moment, _story


def _unnamed(name, kind="unknown", **more):
    return Participant(participant_iri(name, "siege", None), name, kind, is_named=False, **more)


POLICE, RAIDER, DRIVER = _unnamed("police"), _unnamed("Raider"), _unnamed("Quill's driver")
BANK, MEDAL = _unnamed("bank", "place"), _unnamed("bravery medal")
QUILL = Participant(participant_iri("Edda Quill", "siege", "breaking-news"), "Edda Quill", "person")
CAST = [POLICE, MAYOR, PORT_ELLERY, RAIDER, DRIVER, BANK, MEDAL, QUILL]
BY_MAYOR = Detail("source", MAYOR.name, MAYOR.iri)


def _report(minute, verb, template, **more):
    posts = [(f"first_{minute}", f"Early word of it, {minute}"), (f"second_{minute}", f"More word of it, {minute}")]
    moment = _moment("siege", _may(21, 9, minute), "", posts, action=Action(verb, verb.title()), **more)
    headline = worded(template, values_of(moment, {who.iri: who.name for who in CAST}))
    return replace(moment, headline=headline, template=template)


def _toll(minute, figure, *details, tally="total", **more):
    details = (Detail("counts", "injured"), Detail("figure", figure), Detail("tally", tally), *details)
    opening = "{source} says" if BY_MAYOR in details else "Reported"
    return _report(minute, "injure", opening + ": [{bound} ]{figure} injured", details=details, **more)


STORM = _report(
    0, "storm", "Reported: {agent} storm {patient}[ in {place}]",
    agent=POLICE.iri, patient=BANK.iri, places=(PORT_ELLERY.iri,),
)  # fmt: skip
FIRST = _toll(5, 3, Detail("bound", "at least"), incident=STORM.iri)
SECOND = _toll(10, 1200, BY_MAYOR, incident=STORM.iri, revises=FIRST.iri)
STALE = _toll(15, 3, incident=STORM.iri)
FURTHER = _toll(16, 2, tally="more", incident=STORM.iri)
CHARGE = _report(
    20, "attack", "Unconfirmed: {agent} attacks {patient}", agent=QUILL.iri, patient=RAIDER.iri,
    details=(Detail("held_because", "it accuses someone"),), status="held",
)  # fmt: skip
ELSEWHERE = _toll(25, 1, incident=CHARGE.iri)
FIRE = _report(30, "burn", "Reported: {patient} burned", patient=BANK.iri, places=(BANK.iri,))
FIRE = replace(
    FIRE,
    denials=(FIRE.evidence[1].key,),
    history=(
        Turn(FIRE.begin, "reported", 4, FIRE.evidence[0].key, QUILL.name),
        Turn(FIRE.evidence[1].time, "denied", 3, FIRE.evidence[1].key, MAYOR.name),
        Turn(_may(21, 9, 40), "reported afresh", 6),
    ),
)
SHOVE = _report(35, "not-hit", "Reported: {agent} does not hit {patient}", agent=DRIVER.iri, patient=POLICE.iri)
AWARD = _report(
    50, "win", "Reported: {agent} wins {patient}[ for {topic}]", agent=MAYOR.iri, patient=MEDAL.iri,
    details=(Detail("topic", "calming the raider"),),
)  # fmt: skip
SIEGE = _story(
    "siege",
    "breaking-news",
    _may(21, 8),
    [STORM, FIRST, SECOND, STALE, FURTHER, CHARGE, ELSEWHERE, FIRE, SHOVE, AWARD],
    CAST,
)
