"""A journalist's list of participants."""

import pytest

from fourw_ontology.errors import FourwError
from fourw_ontology.participant import KnownName
from fourw_tracking.inputs import read_names

LISTED = (
    KnownName("Zoë Marlow", "person", ("Zo", "@zmarlow"), "Harbour Party"),
    KnownName("Harbour Party", "organisation"),
)


@pytest.mark.parametrize(
    "content",
    [
        "name,type,team,aliases,notes\nZoë Marlow,person,Harbour Party,Zo; @zmarlow,\nHarbour Party,organization,,,\n",
        'Our list\n\nFull Name;Kind;Party;AKA\n Zoe\u0308  Marlow ;PERSON;Harbour Party;"Zo, @zmarlow"\n'
        ";;;\nHarbour Party;Org\n",
        "Name\tSurname\tType\tSide\tAlias\nZoë\tMarlow\tperson\tHarbour Party\tZo|@zmarlow\n"
        "\tHarbour Party\tparty\n".encode("utf-16"),
        [
            {"name": "Zoë Marlow", "type": "person", "side": "Harbour Party", "aliases": ["Zo", "@zmarlow"]},
            {"name": "Harbour Party", "type": "organisation"},
        ],
    ],
    ids=["plain", "untidy", "two name columns", "JSON"],
)
def test_a_table(save, content):
    assert read_names(save(content)) == LISTED


@pytest.mark.parametrize("header", ["", "Name\r\n"])
def test_a_bare_list(save, header):
    content = f'{header}Zoë Marlow\r\n\r\nTom Reed, Jr.\r\n"Harbour Party"\r\nZoë Marlow\r\nNorth End'
    names = [known.name for known in read_names(save(content))]
    assert names == ["Zoë Marlow", "Tom Reed, Jr.", "Harbour Party", "North End"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "it is empty"),
        ("name,type\n", "lists no names"),
        ("Zoë Marlow,7\nTom Reed,9\n", "no column is called name"),
        ("Zoë Marlow,person\nTom Reed,person\n", "no column is called name"),
        ("name,type\nZoë Marlow,person\nReed, Tom,person\n", "line 3"),
    ],
)
def test_what_is_unclear_is_refused(save, content, message):
    with pytest.raises(FourwError, match=message):
        read_names(save(content))
