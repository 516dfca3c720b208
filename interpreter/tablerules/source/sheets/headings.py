"""Recognises a column by what designers usually call it, such as a name or a quantity."""

import re
from collections.abc import Callable

from tablerules.diagnostics.wording import closest, quoted
from tablerules.source.sheets.fields import letters, words_in
from tablerules.source.sheets.numbers import bare_quantity, decimal
from tablerules.source.tree import Scalar

DOUBTFUL, SURE = 1, 2
_SURE = {
    *("copies", "copy", "qty", "qtty", "qnty", "qnt", "qt", "quantity", "quantities", "quant"),
    *("count", "cnt", "amount", "amt", "howmany", "duplicates", "duplication", "dupes", "repeat"),
    *("repeats", "frequency", "freq", "multiplicity", "instances", "occurrences", "pieces", "pcs"),
    *("anzahl", "anz", "menge", "stück", "stückzahl", "exemplare", "quantité", "quantite", "qté"),
    *("qte", "exemplaires", "cantidad", "copias", "cópias", "quantidade", "qtd", "quantità"),
    *("copie", "aantal", "antal", "antall", "ilość", "počet", "määrä", "количество", "колво"),
    *("枚数", "数量", "수량"),
}
# The others may also be what a card gives or does, such as an amount of gold.
_UNMISTAKABLE = re.compile(r"copies|q[tn]+y|quantit\w+|anzahl|exemplai?res?|cantidad|aantal|枚数")
# These are just as often a card's serial number or its rank.
_DOUBTFUL = {"", "n", "no", "nr", "nb", "num", "number", "x", "times", "total", "nombre", "q"}
_FILLERS = {"of", "in", "per", "the", "to", "card", "cards", "deck", "print", "box", "set", "game"}
_FOR_PLAYERS = re.compile(r"\d+p?|players?")
_MOST_COPIES = 100
_DISTINCT = 5  # so many different values, with none repeated, are serial numbers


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


def likeness(heading: str, texts: list[str]) -> int:
    """Returns SURE for a column that looks like a quantity, DOUBTFUL if it may be one, or 0."""
    # A formula with no stored value may be any number.
    values = [decimal("2" if text == "=" else bare_quantity(text)) for text in texts if text]
    counts = [int(one) for one in values if one is not None and one >= 0 and one.denominator == 1]
    if not counts or 2 * len(counts) < len(values):
        return SURE if values and _UNMISTAKABLE.fullmatch(heading.casefold()) else 0
    words = words_in(heading)
    telling = [word for word in words if word not in _FILLERS and not _FOR_PLAYERS.fullmatch(word)]
    sure = [word for word in telling if word not in _DOUBTFUL]
    if "".join(sure) in _SURE or "".join(sure).removesuffix("cards") in _SURE:
        return SURE
    if sure and closest("".join(sure), ["copies", "quantity"], 0.82):
        return SURE
    if sure:
        return DOUBTFUL if is_unmistakable(heading) else 0
    counts_cards = telling or "#" in heading
    if counts_cards and {"of", "in", "per", "to", "cards"} & set(words):
        return SURE
    if words[:2] in (["in", "deck"], ["per", "deck"]):
        return SURE
    is_serial = counts == list(range(min(counts[0], 1), len(counts) + min(counts[0], 1)))
    is_serial |= len(set(counts)) == len(counts) >= _DISTINCT
    is_serial |= counts == list(range(counts[0], counts[0] + len(counts))) and len(counts) > 2
    is_serial |= min(counts) > _MOST_COPIES or any(re.match(r"0\d", text) for text in texts)
    return int(bool(counts_cards or heading == "×") and "card" not in words and not is_serial)


def likeness_under(heading: Scalar, cells: list[Scalar]) -> int:
    """Judges as `likeness` does, but knows serial numbers that count the lines, gaps and all."""
    like = likeness(heading.text, [cell.text for cell in cells])
    counts_lines = (cell.text == str(cell.span.line - heading.span.line) for cell in cells)
    is_serial = like == DOUBTFUL and not is_unmistakable(heading.text) and all(counts_lines)
    return 0 if is_serial else like


def is_unmistakable(heading: str) -> bool:
    return any(map(_UNMISTAKABLE.fullmatch, re.findall(r"[^\W_]+", heading.casefold())))


def likeliest(likenesses: dict[int, int], texts: Callable[[int], list[str]]) -> list[int]:
    """The places of the likeliest columns. Of several that hold the same, the first counts."""
    best = max(likenesses.values(), default=0)
    different: dict[tuple[str, ...], int] = {}
    for place, like in likenesses.items():
        if like and like == best:
            different.setdefault(tuple(texts(place)), place)
    return list(different.values())


def as_written(heading: str) -> str:
    """How `copies` names a column that is no field."""
    name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
    is_name = name.isidentifier() and not heading.startswith("#")
    return name if is_name else quoted(" ".join(heading.split()))
