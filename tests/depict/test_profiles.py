import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_understanding.profiles.definition import define
from fourw_understanding.profiles.facts import profile


def lines(text):
    return "; ".join(f"{fact.name}={fact.value}" for fact in profile(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Ana Reis (Portuguese: [ˈɐnɐ]; born 2 May 1990), known as Nita, is a Welsh retired racing driver. She won.",
            "born=2 May 1990; known_as=Nita; is=Welsh retired racing driver",
        ),
        (
            "Jo Vale plays as a full back for league club Fjordby, on loan from Sundby, and the Wales national team.",
            "plays_as=full back; plays_for=Fjordby; plays_on_loan_from=Sundby; plays_for=Wales national team",
        ),
        (
            "Vale Rowing Club, commonly referred to as simply Vale, is a club based in St. Ives, a town in Cornwall.",
            "referred_to=Vale; is=club; based_in=St. Ives",
        ),
        ("Vale is a team that competes in the top tier of rowing.", "is=team; competes_in=top tier of rowing"),
        ("Jo Vale is the manager of league club Fjordby.", "is=manager; manager_of=Fjordby"),
        (
            "Jo Vale is a politician who served as Minister of Trade, Ports and Fisheries from May to June 2020.",
            "is=politician; served_as=Minister of Trade, Ports and Fisheries;"
            " served_from=May 2020; served_until=June 2020",
        ),
        ("The V1 is a car designed and built by Vale.", "is=car; designed_by=Vale; built_by=Vale"),
        ("Jo Vale is a rower who has never competed for Wales.", "is=rower"),
        ("Jo Vale is a rower whose father coached Wales.", "is=rower"),
    ],
)
def test_profiles(text, expected):
    assert lines(text) == expected


def test_a_national_team_does_not_shrink_to_team():
    heads = [
        profile(f"Jo Vale is a rower who rows for the {name} national team.")[-1].head for name in ("Wales", "Peru")
    ]
    assert heads == ["wales national team", "peru national team"]


WORDS = "Vale is a the who which and , of in from to as 2020 May 3 ( ) . 's plays known rower one not for on loan"


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text(max_size=60) | st.lists(st.sampled_from(WORDS.split()), max_size=20).map(" ".join))
def test_any_text_gives_facts_made_of_its_own_words(text):
    assert define(text).kind in ("person", "organisation", "place", "unknown")
    for fact in profile(text):
        assert fact.name
        assert fact.value[0] in text
