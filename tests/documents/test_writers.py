"""Each writer shows all that a document says, and takes none of it for markup."""

import re
from html import unescape
from io import BytesIO

import pdfplumber
import pytest

from tablerules.documents.document import Chart, Command, Document, Item, Point, Section, Table
from tablerules.documents.fonts import Fonts
from tablerules.documents.html_writer import as_html
from tablerules.documents.pdf_writer import as_pdf
from tablerules.documents.text_writer import as_text, print_document
from tablerules.model.value_words import Phrase


def html_text(document):
    return unescape(re.sub(r"<[^>]*>", " ", as_html(document, "rulebook").partition("<main>")[2]))


def pdf_text(document):
    with pdfplumber.open(BytesIO(as_pdf(document, (210, 297), Fonts())[0])) as pdf:
        return " ".join(page.extract_text() for page in pdf.pages)


@pytest.mark.parametrize("write", [as_text, html_text, pdf_text])
@pytest.mark.parametrize("kind", [str, Phrase])
def test_every_text_is_shown_as_it_is(write, kind):
    texts = [kind(f"<b>[red]{{{{{n}}}}}&amp;\x1b") for n in range(12)]
    a, b, c, d, e, f, g, h, i, j, k, m = texts
    blocks = [e, Item(f, g, ((1, h),)), Table([i], [[j]], caption=k), Command(m)]
    shown = write(Document(a, [b], [Section(d, blocks)], [c]))
    assert [text for text in texts if text.replace("\x1b", r"\x1b") not in shown] == []


def test_a_terminal_wraps_all_but_commands(capsys):
    item = Item("Draw", "Take the top card of the deck.", ((0, "Look"), (1, "Keep it")))
    command = Command("tablerules play a-game-with-a-long-name")
    print_document(Document("Game", [], [Section("Moves", [item, command])]), 26)
    assert capsys.readouterr().out.splitlines()[2:] == [
        "Moves",
        "  Draw: Take the top",
        "    card of the deck.",
        "    - Look",
        "      - Keep it",
        f"  {command.text}",
    ]


@pytest.mark.parametrize(("rows", "charts", "is_folded"), [(19, 1, 0), (20, 1, 1), (20, 0, 0)])
def test_a_page_folds_a_long_table_beside_a_chart(rows, charts, is_folded):
    blocks = [Table(["n"], [["1"]] * rows), *[Chart("Wins", ["a"], {"": [Point(1)]})] * charts]
    page = as_html(Document("Game", [], [Section("Cards", blocks)]), "report")
    assert (page.count("<details>"), page.count("<svg")) == (is_folded, charts)
