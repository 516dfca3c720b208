"""Short texts that are not Unicode are read in their own encoding."""

from itertools import pairwise

import pytest

from source.helpers import game
from source.sheets.decks import assuming, deck, drafted, keys_in, ruleset
from tablerules.source.encodings import decode

_WORDS = (
    "Mücke|Bär|Größe|Käfer|Löwe|Fuß|Übermut|Öl|Château|Épée|Forêt|Fée|Maître|Cœur|Œuf|Noël|"
    "Garçon|Niño|Dragón|Águila|Búho|Araña|¿Qué?|Città|Perché|Più|Dragão|Maçã|Poção|Bjørn|"
    "Blåbær|Räv|Örn|Ål|Café|Pokémon|naïve|Señor|Þór|Jörð|Ælf|Héros|Zoë|Voilà|Île|5 €|£3|Don’t|"
    "“Go”|2×|1–3|½ coin|90°|Wait…|a • b|3 × 3|—|„Fuß“"
)
WESTERN = _WORDS.split("|")


@pytest.mark.parametrize("form", ["Name,Points\n%s,1\n", game("name: %s")])
def test_one_or_two_western_words_are_enough(form):
    texts = [form % words for words in (*WESTERN, *map(" ".join, pairwise(WESTERN)))]
    assert [text for text in texts if decode(text.encode("cp1252"), "a").text != text] == []


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Größe Bär Löwe", "cp1252"),
        ("Łoś Żubr Wąż Niedźwiedź Jeż", "cp1250"),
        ("Kůň Medvěd Liška Ježek Zajíc", "cp1250"),
        ("Выдра Волк Медведь", "cp1251"),
        ("Λύκος Αρκούδα Αλεπού", "cp1253"),
        ("Kılıç Ayı Kuş Tavşan Büyücü Dağ", "cp1254"),
        ("Mücke Bär Käfer Löwe", "mac_roman"),
        ("カワウソ くま 魔法使い", "shift_jis"),
        ("수달 호랑이 여우", "cp949"),
    ],
)
def test_a_list_is_read_in_its_encoding_and_says_how_to_name_that(names, encoding):
    sheet = "Name,Points,Notes\n" + "".join(f"{one},1,Draw two cards.\n" for one in names.split())
    wanted = [(1, name, 1) for name in names.split()]
    cards, [said] = assuming(ruleset(sheet.encode(encoding)))
    assert cards == drafted() == wanted
    for saved in (encoding, "utf-8", "utf-16"):
        assert deck(ruleset(sheet.encode(saved), how=keys_in(said.hints[0]))) == wanted


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(("name", "encoding"), [("Żółć", "Windows-1250"), ("Mücke", "CP850")])
def test_a_named_encoding_overrides_the_guess(name, encoding):
    sheet = f"Name,Points\n{name},1".encode(encoding)
    assert deck(ruleset(sheet, how=f"encoding: {encoding}")) == [(1, name, 1)]
