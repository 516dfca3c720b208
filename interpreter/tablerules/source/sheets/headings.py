"""What designers usually call their columns."""

import re

from tablerules.source.sheets.fields import letters


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(f"(?:card|karten?)?(?:{'|'.join(words.split())})s?")


NAME = _any_of("name title titel titre titolo título nom nome nombre naam nazwa název название")
WEAK_NAME = _any_of("card karte carte carta item label")
RULE = _any_of(
    "text maintext ruletext rulestext rule effect effecttext ability abilitytext abilities "
    "description desc body effekt beschreibung effet texte texto"
)
GROUP = _any_of(
    "type subtype kind suit colou?r faction class category rarity deck set element tribe family "
    "typ art farbe couleur tipo"
)
POINTS = _any_of("point victorypoint vp score pt punkte siegpunkte punto value wert worth")
UNWANTED = _any_of(
    "note comment remark notizen kommentar art artwork artist illustrator illustration image "
    "imagefile imagepath img picture icon file filename url font fontsize layout todo "
    "date datum created updated modified lastupdated lastmodified lastchanged lastedited added"
)
DATE = _any_of(
    "date datum fecha data day time birthday born year when created updated released releasedate"
)
_OTHERS = _any_of("id cost kosten price power attack defen[cs]e health hp level rank tag number")


def is_a(kind: re.Pattern[str], heading: str) -> bool:
    return bool(kind.fullmatch(letters(heading)))


def is_usual(heading: str) -> bool:
    kinds = (NAME, WEAK_NAME, RULE, GROUP, POINTS, UNWANTED, _OTHERS)
    return any(is_a(kind, heading) for kind in kinds)
