"""Other languages get what English gets, and one happening is one moment in all of them."""

import pytest

from tests.crowd import Crowd, facts
from tests.news.newsroom import Newsroom, at, details, parts, published

ARRESTS = {
    "en": ("Police have arrested the train driver", "BREAKING: police arrest train driver"),
    "fr": ("La police a arrêté le conducteur du train", "Le conducteur du train a été arrêté par la police"),
    "de": ("Die Polizei hat den Lokführer festgenommen", "Polizei nimmt den Lokführer des Zuges fest"),
    "es": ("La policía detiene al conductor del tren", "El conductor del tren ha sido detenido por la policía"),
    "pt": ("A polícia prendeu o maquinista do trem", "O maquinista do trem foi preso pela polícia"),
    "it": ("La polizia ha arrestato il macchinista del treno", "Il macchinista del treno arrestato dalla polizia"),
}
TOLLS = {
    "en": ("At least 14 people killed in train crash in Lyon", "Train crash in Lyon leaves at least 14 dead"),
    "fr": ("Au moins 14 morts dans un accident de train à Lyon", "Lyon : un accident de train fait au moins 14 morts"),
    "de": ("Mindestens 14 Tote bei Zugunglück in Lyon", "Bei einem Zugunglück in Lyon starben mindestens 14 Menschen"),
    "es": ("Al menos 14 muertos en un accidente de tren en Lyon", "Mueren al menos 14 personas en un tren en Lyon"),
    "pt": ("Pelo menos 14 mortos em acidente de trem em Lyon", "Acidente de trem deixa pelo menos 14 mortos em Lyon"),
    "it": ("Almeno 14 morti in un incidente ferroviario a Lyon", "Incidente del treno a Lyon, sono almeno 14 i morti"),
}
ALLEGATIONS = {
    "fr": (
        "Daniel Ferrow a volé l'argent du barrage",
        "Le maire Daniel Ferrow a volé tout l'argent du barrage",
        "Daniel Ferrow a détourné l'argent du barrage, selon la presse",
        "Scandale : Daniel Ferrow a volé l'argent destiné au barrage",
        "On apprend que Daniel Ferrow a volé l'argent de la ville",
    ),
    "de": (
        "Daniel Ferrow hat das Geld für den Damm gestohlen",
        "Bürgermeister Daniel Ferrow hat Geld gestohlen",
        "Daniel Ferrow stahl das Geld für den Damm, berichtet die Zeitung",
        "Skandal: Daniel Ferrow hat das ganze Geld gestohlen",
        "Daniel Ferrow hat jahrelang Geld der Stadt gestohlen",
    ),
    "es": (
        "Daniel Ferrow robó el dinero de la presa",
        "El alcalde Daniel Ferrow ha robado el dinero de la presa",
        "Daniel Ferrow robó todo el dinero que era para la presa",
        "Escándalo: Daniel Ferrow robó dinero de la ciudad",
        "Daniel Ferrow robó el dinero durante años, según la prensa",
    ),
    "pt": (
        "Daniel Ferrow roubou o dinheiro da barragem",
        "O prefeito Daniel Ferrow roubou dinheiro da barragem",
        "Daniel Ferrow roubou todo o dinheiro que era para a barragem",
        "Escândalo: Daniel Ferrow roubou dinheiro da cidade",
        "Daniel Ferrow desviou o dinheiro da barragem, diz jornal",
    ),
    "it": (
        "Daniel Ferrow ha rubato i soldi della diga",
        "Il sindaco Daniel Ferrow ha rubato i soldi per la diga",
        "Daniel Ferrow ha rubato tutti i soldi destinati alla diga",
        "Scandalo: Daniel Ferrow ha rubato i soldi della città",
        "Daniel Ferrow ha rubato soldi per anni, secondo la stampa",
    ),
    "nl": (
        "Daniel Ferrow heeft het geld voor de dijk gestolen",
        "Burgemeester Daniel Ferrow heeft geld van de dijk gestolen",
        "Daniel Ferrow stal het geld voor de dijk, meldt de krant",
        "Schandaal: Daniel Ferrow heeft al het geld gestolen",
        "Daniel Ferrow heeft jarenlang geld van de stad gestolen",
    ),
}
SPANISH_REMARKS = [
    "bajo la lluvia", "en un partido muy cerrado", "con la grada en pie", "por la banda izquierda", "esta tarde",
    "hoy domingo", "cerca del área", "ante su afición", "en el estadio del norte", "con mucho ruido",
]  # fmt: skip


@pytest.fixture(scope="module")
def crash(tmp_path_factory):
    room = Newsroom()
    for start, tellings in ((30, TOLLS), (200, ARRESTS)):
        room.say(start, *(text for texts in zip(*tellings.values(), strict=True) for text in texts))
    return room.build(tmp_path_factory.mktemp("crash"))


def test_one_happening_in_six_languages_is_one_moment_in_the_storys_own(crash):
    arrest = at(crash.story, 200)
    assert parts(crash.story, arrest) == ("arrest", "police", "train driver")
    assert arrest.post_count == 12
    assert crash.moments(what="arrest") == [arrest]


def test_one_figure_in_six_languages_is_one_moment(crash):
    (toll,) = (moment for moment in crash.story.moments if "figure" in details(moment))
    assert (details(toll)["figure"], details(toll)["bound"], toll.post_count) == (14, "at least", 12)


@pytest.mark.parametrize("code", ALLEGATIONS)
def test_an_allegation_is_held_in_any_language(tmp_path, code):
    room = Newsroom(())
    room.say(30, *ALLEGATIONS[code])
    built = room.build(tmp_path)
    assert "ferrow" not in published(built, tmp_path)
    (moment,) = built.story.moments
    assert moment.status == "held"
    assert "Daniel Ferrow" in moment.headline and "daniel ferrow" in parts(built.story, moment)
    assert any("measured" in note for note in built.story.notes) == (code == "nl")


def test_a_spanish_story_has_spanish_headlines_and_keywords(tmp_path):
    room = Newsroom(())
    for number in range(40):
        room.add(
            number * 9,
            f"Qué día tan largo para todos los que esperan {' y '.join(room.random.sample(SPANISH_REMARKS, 2))}",
        )
    room.say(
        30,
        "La policía cierra el puente del norte por la crecida",
        "La policía ha cerrado el puente del norte",
        "ÚLTIMA HORA: la policía cierra el puente del norte",
        "El puente del norte ha sido cerrado por la policía",
        "La policía cierra el puente del norte tras las lluvias",
        "Policía cierra el puente del norte hasta mañana",
    )
    story = room.build(tmp_path).story
    (bridge,) = story.moments
    assert ("language", "es") in story.run.settings
    assert parts(story, bridge) == ("close", "policía", "puente del norte")
    assert "cierra" in bridge.headline and bridge.post_count == 6
    words = {keyword.word for keyword in bridge.keywords}
    assert "puente" in words and not {"el", "la", "del"} & words


class SpanishCrowd(Crowd):
    def __init__(self):
        super().__init__(chatter=0)
        for number in range(300):
            who = self.random.choice(["Tomas Okoreh", "Luca Brandolin", "Marco Tessaly"])
            opening = self.random.choice(["Viendo el Northport - Eastvale", f"Me gusta cómo juega {who}"])
            self.add(number / 3, f"{opening} {self.remark()}")

    def remark(self):
        return " ".join(self.random.sample(SPANISH_REMARKS, 2))


def test_a_spanish_match_has_goals_and_cards(tmp_path):
    crowd = SpanishCrowd()
    crowd.say(20, 30, "¡Gol de Tomas Okoreh {}!", "Tomas Okoreh marca {}", "GOOOL, marca Tomas Okoreh el 1-0 {}")
    crowd.say(
        50,
        18,
        "Tarjeta amarilla para Luca Brandolin {}",
        "Luca Brandolin ve la tarjeta amarilla {}",
        "Amonestado Luca Brandolin {}",
    )
    story = crowd.story(tmp_path, domain="football")
    assert facts(story) == [(20, "goal", "Okoreh"), (50, "yellow-card", "Brandolin")]
