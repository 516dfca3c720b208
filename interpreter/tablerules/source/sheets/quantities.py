"""Recognises the column that says how many there are of each card."""

import json
import re

from tablerules.diagnostics.wording import closest
from tablerules.source.sheets.cells import bare_quantity
from tablerules.source.sheets.numbers import decimal

_SURE = {
    *("copies", "copy", "qty", "qtty", "qnty", "qnt", "qt", "quantity", "quantities", "quant"),
    *("count", "cnt", "amount", "amt", "howmany", "duplicates", "duplication", "dupes", "repeat"),
    *("repeats", "frequency", "freq", "multiplicity", "instances", "occurrences", "pieces", "pcs"),
    *("anzahl", "anz", "menge", "stück", "stückzahl", "exemplare", "quantité", "quantite", "qté"),
    *("qte", "exemplaires", "cantidad", "copias", "cópias", "quantidade", "qtd", "quantità"),
    *("copie", "aantal", "antal", "antall", "ilość", "počet", "määrä", "количество", "колво"),
    *("枚数", "数量", "수량"),
}
# These are just as often a card's serial number or its rank.
_DOUBTFUL = {"", "n", "no", "nr", "nb", "num", "number", "x", "times", "total", "nombre", "q"}
_FILLERS = {"of", "in", "per", "the", "to", "card", "cards", "deck", "print", "box", "set", "game"}
_FOR_PLAYERS = re.compile(r"\d+p?|players?")
_DISTINCT = 5  # so many different values, with none repeated, are serial numbers


def likeness(heading: str, texts: list[str]) -> int:
    """2 for a column that looks like a quantity, 1 for one that may be, and 0 for any other."""
    # A formula with no stored value may be any number.
    values = [decimal("2" if text == "=" else bare_quantity(text)) for text in texts if text]
    counts = [int(one) for one in values if one is not None and one >= 0 and one.denominator == 1]
    if not counts or 2 * len(counts) < len(values):
        return 0
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).casefold()
    words = re.findall(r"[^\W_]+", spaced)
    telling = [word for word in words if word not in _FILLERS and not _FOR_PLAYERS.fullmatch(word)]
    sure = [word for word in telling if word not in _DOUBTFUL]
    if "".join(sure) in _SURE or "".join(sure).removesuffix("cards") in _SURE:
        return 2
    if sure:
        return 2 if closest("".join(sure), ["copies", "quantity"], 0.82) else 0
    counts_cards = telling or "#" in heading
    if counts_cards and {"of", "in", "per", "to", "cards"} & set(words):
        return 2
    if words[:2] in (["in", "deck"], ["per", "deck"]):
        return 2
    is_serial = counts == list(range(min(counts[0], 1), len(counts) + min(counts[0], 1)))
    is_serial |= len(set(counts)) == len(counts) >= _DISTINCT
    return int(bool(counts_cards or heading == "×") and "card" not in words and not is_serial)


def as_written(heading: str) -> str:
    """How `copies` names a column that is no field."""
    name = "_".join(re.findall(r"[^\W_]+", heading.casefold()))
    is_name = name.isidentifier() and not heading.startswith("#")
    return name if is_name else json.dumps(" ".join(heading.split()), ensure_ascii=False)
