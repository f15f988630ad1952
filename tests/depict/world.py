"""An invented encyclopaedia, with posts about an invented match in it: Norway against Peru, in June 2031."""

NORWAY = ["Eirik Solvang", "Jonas Brekkestad", "Håkon Ødegrav", "Mats Tveitan", "Sindre Aunvik", "Tor Vikanes"]
PERU = ["Iván Quispecar", "Raúl Huamanes", "Julio Condorí", "Beto Yupanca", "Nilo Chavarro", "Óscar Tuestas"]
PEOPLE = [name for pair in zip(NORWAY, PERU, strict=True) for name in pair]
UNNAMED = [NORWAY[-1], *PERU[-3:]]  # The posts lean towards Norway.
RESERVES = [f"Per {letter}agnvik" for letter in "BCDFGHJKLMNPRSTVWZ"] + [f"Ola {letter}orvik" for letter in "BCDFGHJ"]


def article(title, text, *links, **more):
    return {"title": title, "text": text, "links": list(links), **more}


def player(title, nationality, club, country, born=2005, **more):
    name = title.split(" (")[0]
    text = (
        f"{name} (born 3 May {born}) is a {nationality} professional footballer who plays as a forward for league club"
        f" {club} and the {country} national team. He began at St. Olav's."
    )
    return article(title, text, f"{country} national football team", **more)


ARTICLES = [
    *(player(name, "Norwegian", "Fjordby", "Norway", wikidata=f"Q90{n}") for n, name in enumerate(NORWAY)),
    *(player(name, "Peruvian", "Deportivo Sur", "Peru") for name in PERU),
    *(player(name, "Norwegian", "Fjordby", "Norway", born=2012) for name in RESERVES),
    player("Leif Moland (footballer, born 2004)", "Norwegian", "Fjordby", "Norway", born=2004),
    player("Leif Moland (footballer, born 1950)", "Norwegian", "Kystlag", "Norway", born=1950),
    player("Ana Solvang", "Danish", "Sundby", "Denmark"),
    player("Kofi Adjeman", "Ghanaian", "Coast Stars", "Ghana"),
    article("Leif Moland", "Leif Moland may refer to:", "Leif Moland (footballer, born 2004)"),
    article("Dag Rennemo", "Dag Rennemo (born 1 April 1970) is a Norwegian painter who lives in Bergen."),
    article(
        "Luis Paredano",
        "Luis Alberto Paredano (born 9 July 2003), known as Chispa, is a Peruvian footballer who plays for Peru.",
        redirects=["Chispa", "Marta Paredano"],
    ),
    article("Gert Haldorp", "Gert Haldorp (born 2 June 1975) is a Danish coach who manages the Peru national team."),
    article(
        "Norway national football team",
        "The Norway national football team represents Norway in international football.",
        *NORWAY,
        *RESERVES,  # Today's players, who were not there.
    ),
    article("Peru national football team", "The Peru national football team represents Peru in football.", *PERU),
    article("Lions F.C.", "Lions Football Club is a football club based in Harare, Zimbabwe."),
    article("Kenya Farmers Party", "The Kenya Farmers Party, or simply Farmers, is a political party in Kenya."),
    article("Brasa", "Rui Brasa, known as Brasa (born 1 May 1950), is a Portuguese former footballer."),
    article("Tito Brasa", "Tito Brasa (born 1 May 2004) is a Bolivian footballer."),
    article("Norway", "Norway is a country in Northern Europe."),
    article("Sweden", "Sweden is a country in Northern Europe."),
    article("Peru", "Peru is a country in South America."),
    article(
        "Lakeside Arena",
        "Lakeside Arena is a football stadium in Toronto.",
        wikidata="Q800",
        coordinates=[43.6, -79.4],
        within=[{"iri": "urn:fourw:participant:wikidata:Q801", "name": "Toronto"}],
    ),
    article(
        "2031 Nations Trophy Group A",
        "Group A of the 2031 Nations Trophy, a football tournament, consisted of Norway, Peru and Ghana.",
        "2031 Nations Trophy squads",
        *PEOPLE[:8],
        "Leif Moland (footballer, born 2004)",
        "Luis Paredano",
        "Gert Haldorp",
        "Kofi Adjeman",
        "Pablo Sinarticulo",
        "Lakeside Arena",
    ),
    article("2031 Nations Trophy squads", "The squads of a football tournament.", *NORWAY, "Gert Haldorp", *PERU),
    article(
        "Mara Lindholt",
        "Mara Lindholt (born 4 July 1980) is a politician who served as Prime Minister of Norland from 2028 to 2031.",
    ),
    article(
        "Piet Varga",
        "Piet Varga (born 8 May 1975) is a politician who served as Prime Minister of Norland from June to July 2031.",
    ),
    article(
        "Sana Okoro",
        "Sana Okoro (born 1 May 1985) is a politician who has served as Prime Minister of Norland since July 2031.",
    ),
]

# Each name as tracking would give it, with its kind, the most named first.
SPOTTED = [
    ("Norway", "unknown"),
    ("Peru", "unknown"),
    ("Kofi Adjeman", "person"),
    ("Solvang", "person"),
    ("Ghana", "unknown"),
    ("Leif Moland", "person"),
    ("Chispa", "unknown"),
    ("Dag Rennemo", "person"),
    ("Marta Paredano", "person"),
    ("Sinarticulo", "person"),
    ("Hakon Odegrav", "person"),
    *((name, "person") for name in PEOPLE[1:] if name not in (*UNNAMED, "Håkon Ødegrav")),
]
TEXTS = [
    *(f"{words} at Lakeside Arena" for words in ("Norway v Peru is live", "Full house tonight", "Rain")),
    *(f"Join me and {name} in the Sponsor Global Stadium" for name in "ABCDEFGHI"),
    *(f"what a pass by {name} in this match, take {take}" for name, _ in SPOTTED for take in range(3)),
]
