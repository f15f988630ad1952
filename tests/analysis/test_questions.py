"""Each question against answers read off the invented stories."""

from datetime import date

import pytest

from benchmarks.archives import archive as invented
from fourw.archive import Archive
from fourw_kg.questions import QUESTIONS
from fourw_ontology.errors import FourwError
from tests.analysis import test_particulars
from tests.siege import SIEGE
from tests.stories import FINAL, SEMI_FINAL, STORIES, write_archive

OPENER, _, CHANGE, EQUALISER = FINAL.moments
INES, MAJA, ADA, TOMAS, HARBOUR = "Inês Duarte", "Maja Lindqvist", "Ada Okafor", "Tomas Reyl", "Harbour City"

# The question, its parameters, the columns to look at, and the rows.
ANSWERS = [
    (
        "timeline",
        {"story": "final"},
        "status action agent",
        [
            ("confirmed", "goal", MAJA),
            ("retracted", None, None),
            ("reported", "substitution", ADA),
            ("reported", "goal", INES),
        ],
    ),
    ("who-did-what", {"what": "Goal"}, "story agent", [("semi-final", INES), ("final", MAJA), ("final", INES)]),
    ("who-did-what", {"what": "substitution"}, "agent patient", [(ADA, "Silva")]),
    ("who-did-what", {"what": "red-card"}, "agent", []),
    (
        "who-did-what",
        {"story": "flood"},
        "agent action status",
        [(TOMAS, "wrongdoing", "held"), (INES, "announces", "provisional")],
    ),
    ("biggest", {"story": "final"}, "importance posts", [(1.0, 200), (0.8, 90), (0.25, 20), (0.2, 20)]),
    (
        "between",
        {"since": "2026-05-09 19:35", "until": "2026-05-09 20:15", "timezone": "Europe/London"},
        "status",
        [
            ("retracted",),
            ("reported",),
        ],
    ),
    ("between", {"since": "2026-05-02", "until": date(2026, 5, 2)}, "story", [("semi-final",), ("semi-final",)]),
    (
        "most-frequent",
        {},
        "name moments as_agent",
        [
            (INES, 4, 3),
            (HARBOUR, 3, 0),
            (TOMAS, 3, 1),
            (ADA, 2, 1),
            (MAJA, 2, 1),
            ("Mill Bridge", 2, 0),
            ("Silva", 2, 0),
            ("Port Ellery", 1, 0),
            ("Silva", 1, 1),
            ("Upland Rovers", 1, 0),
        ],
    ),
    ("most-frequent", {"story": "semi-final"}, "name moments", [(INES, 2), (ADA, 1), (HARBOUR, 1), ("Silva", 1)]),
    (
        "involving",
        {"who": "@InesDuarte"},
        "story role",
        [
            ("semi-final", "agent"),
            ("semi-final", "named"),
            ("final", "agent"),
            ("flood", "agent"),
        ],
    ),
    ("involving", {"who": "silva", "story": "final"}, "role status", [("named", "retracted"), ("patient", "reported")]),
    (
        "before-and-now",
        {"who": "ines duarte"},
        "period story",
        [
            ("before", "semi-final"),
            ("before", "semi-final"),
            ("before", "final"),
            ("now", "flood"),
        ],
    ),
    (
        "before-and-now",
        {"who": "Duarte", "what": "scoring", "since": "2026-05-09"},
        "period summary",
        [
            ("before", SEMI_FINAL.moments[0].summary),
            ("now", EQUALISER.summary),
        ],
    ),
    ("named-together", {"who": "Okafor"}, "other_name times", [(HARBOUR, 2), ("Silva", 1), (INES, 1)]),
    (
        "named-together",
        {"who": "Okafor", "story": "final"},
        "other_name moments",
        [(HARBOUR, CHANGE.iri), ("Silva", CHANGE.iri)],
    ),
    (
        "named-together",
        {"story": "semi-final"},
        "name other_name",
        [(ADA, HARBOUR), (ADA, INES), (HARBOUR, INES), ("Silva", INES)],
    ),
    (
        "go-betweens",
        {"who": ADA, "other": MAJA},
        "name with_who with_other ever_together",
        [(HARBOUR, 2, 1, False), (INES, 1, 1, False)],
    ),
    ("go-betweens", {"who": ADA, "other": INES}, "name ever_together", [(HARBOUR, True)]),
    (
        "where",
        {"region": "Northland", "story": "flood"},
        "place basis agent latitude",
        [
            ("Mill Bridge", "reported", None, 54.51),
            ("Mill Bridge", "reported", None, 54.51),
            ("Port Ellery", "reported", INES, 54.52),
        ],
    ),
    ("where", {"region": "Mill Bridge"}, "named status", [(TOMAS, "reported"), ("", "disputed")]),
    ("where", {"story": "semi-final"}, "place basis", [("Quayside Park", "inherited")] * 2),
    ("subjects-over-time", {"story": "final"}, "subject posts", [("scoring", 90), ("cards", 20), ("scoring", 200)]),
    (
        "subjects-over-time",
        {"by": "day"},
        "subject moments",
        [("scoring", 1), ("cards", 1), ("scoring", 2), ("cards", 1), ("flooding", 3)],
    ),
    (
        "entrances-and-exits",
        {"story": "semi-final"},
        "name first_moment last_moment",
        [
            (name, SEMI_FINAL.moments[first].begin, SEMI_FINAL.moments[last].begin)
            for name, first, last in [(ADA, 0, 0), (HARBOUR, 0, 0), (INES, 0, 1), ("Silva", 1, 1)]
        ],
    ),
    ("what-followed", {"after": OPENER}, "moment", [(moment.iri,) for moment in FINAL.moments[1:]]),
    (
        "evidence",
        {"moment": OPENER.iri},
        "author link earliest quoted status",
        [
            ("upland_una", OPENER.evidence[0].link, True, True, "confirmed"),
            ("stats_sol", OPENER.evidence[1].link, False, False, "confirmed"),
        ],
    ),
    ("to-check", {}, "reason accounts", [("few voices", 2), ("disputed", None), ("awaits review", 2)]),
    ("to-check", {"few": 15, "story": "final"}, "moment", [(CHANGE.iri,)]),
    (
        "why-attached",
        {"who": "Rovers", "moment": OPENER},
        "role share text",
        [("named", 0.5, "Lindqvist heads Rovers in front")],
    ),
    (
        "why-attached",
        {"who": INES, "moment": EQUALISER},
        "role author",
        [("agent", "quay_watcher"), ("agent", "terrace_tam")],
    ),
    ("why-attached", {"who": INES, "moment": OPENER}, "role", []),
    ("never-figured", {}, "story name posts", [("final", "Noor Haddad", 0)]),
    (
        "by-attribute",
        {"having": "harbour", "attribute": "plays_for", "story": "final"},
        "agent action retrieved",
        [
            (ADA, "substitution", date(2026, 5, 1)),
            (INES, "goal", date(2026, 5, 1)),
        ],
    ),
    ("by-attribute", {"having": "Footballer"}, "agent action", [(INES, "goal"), (INES, "goal"), (INES, "announces")]),
    ("wikipedia", {"who": "Duarte"}, "wikipedia wikidata", [("https://wiki.example/In%C3%AAs_Duarte", "Q900000001")]),
    (
        "wikipedia",
        {"story": "flood"},
        "name wikidata",
        [(INES, "Q900000001"), ("Mill Bridge", None), ("Port Ellery", "Q900000011"), (TOMAS, None)],
    ),
    (
        "provenance",
        {"story": "final"},
        "version kind name value",
        [
            ("0.1.0", "correction", "Confirmed", "Goal, 20': Maja Lindqvist (Upland Rovers), 0-1"),
            ("0.1.0", "input", "final.csv", f"{5:064x}"),
            ("0.1.0", "setting", "detector", "seer"),
            ("0.1.0", "setting", "domain", "football"),
            ("0.1.0", "setting", "window", "60"),
        ],
    ),
]


@pytest.mark.parametrize(("name", "parameters", "columns", "rows"), ANSWERS, ids=[answer[0] for answer in ANSWERS])
def test_answers(archive, name, parameters, columns, rows):
    answer = archive.ask(name, **parameters)
    assert answer.select(columns.split()).rows() == rows
    assert not {"who", "what", "since", "few", "region"} & set(answer.columns)
    assert {"status", "statuses"} & set(answer.columns) or name in ("never-figured", "wikipedia", "provenance")


@pytest.mark.parametrize("name", [name for name, q in QUESTIONS.items() if not any(p.required for p in q.parameters)])
def test_an_answer_about_everything_is_that_of_the_question_as_written(tmp_path_factory, tmp_path, name):
    def cells(rows):
        return [[sorted(str(cell).split("; ")) for cell in row] for row in rows]  # GROUP_CONCAT has no order.

    larger = Archive(invented(tmp_path_factory.getbasetemp() / "invented", 20_000).path)
    archive = Archive(write_archive(tmp_path / "archive", [*STORIES, SIEGE]).path)
    assert archive.ask(name).height
    for one in (archive, larger):
        answer = one.ask(name)
        assert cells(answer.rows()) == cells(one.query(QUESTIONS[name].sparql)[answer.columns].rows())


def test_every_question_has_a_known_answer():
    assert {answer[0] for answer in (*ANSWERS, *test_particulars.ANSWERS)} == set(QUESTIONS)


def test_a_changed_figure_is_spelled_out(archive):
    changes = archive.ask("what-followed", after=OPENER)["changes"].to_list()
    assert [set(change.split("; ")) for change in changes] == [
        {""},
        {""},
        {"minute from 20 to 82", "score from 0-1 to 1-1"},
    ]


def test_counts_agree_with_the_tables(archive):
    figured = archive.participants().filter(archive.participants()["moments"] > 0)
    columns = ("participant", "moments", "as_agent")
    assert set(archive.ask("most-frequent").select(columns).rows()) == set(figured.select(columns).rows())
    ties = archive.ties().filter(kind="named together").select("source_label", "target_label", "weight")
    places = set(archive.participants().filter(kind="place")["name"])
    pairs = archive.ask("named-together").select("name", "other_name", "times").rows()
    assert sorted(pair for pair in pairs if places.isdisjoint(pair)) == sorted(ties.rows())


def test_the_archives_zone_applies_to_questions(archive):
    found = Archive(archive.path, "Asia/Tokyo").ask("between", since="2026-05-10", until="2026-05-10T03:30")
    assert [time.isoformat() for time in found["first_reported"]] == ["2026-05-10T03:20:00+09:00"]


def test_parameters_are_values_and_never_syntax(awkward):
    name = awkward.stories()[0].name
    assert '"' in name
    assert awkward.ask("timeline", story=name)["story"].to_list() == [name] * 6
    with pytest.raises(FourwError, match="No story is called"):
        awkward.ask("timeline", story='" } UNION { ?moment ?p ?story } #')


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("timelime", {}, "Did you mean 'timeline'"),
        ("involving", {}, "needs who"),
        ("involving", {"name": "Silva"}, r"It takes: who \[story\]"),
        ("involving", {"who": "Lindqvist"}, "Did you mean 'Maja Lindqvist'"),
        ("by-attribute", {"having": "footbaler"}, "Did you mean 'footballer'"),
        ("by-attribute", {"having": "Harbour", "attribute": "plays for"}, "Did you mean 'plays_for'"),
        ("who-did-what", {"what": "gaol"}, "Did you mean"),
        ("evidence", {"moment": "the goal"}, "will not do for moment"),
        ("evidence", {"moment": "urn:fourw:moment:gone"}, "No moment is"),
        ("to-check", {"few": "some"}, "will not do for few"),
        ("to-check", {"few": "9" * 30}, "will not do for few"),
        ("subjects-over-time", {"by": "week"}, "Either hour or day"),
        ("between", {"since": "2026-05-09", "until": "2026-05-09", "timezone": "BST"}, "not a time zone"),
        ("between", {"since": "2026-05-10", "until": "2026-05-09"}, "ends before it begins"),
    ],
)
def test_slips(archive, name, parameters, message):
    with pytest.raises(FourwError, match=message):
        archive.ask(name, **parameters)


def test_the_command_lists_them_and_prints_a_query_that_runs(archive, run):
    assert all(question.title in run("questions").stdout for question in QUESTIONS.values())
    assert archive.query(run("questions", "timeline").stdout).height == 10
    assert archive.questions()["name"].to_list() == list(QUESTIONS)
