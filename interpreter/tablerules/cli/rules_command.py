"""`tablerules rules`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import GameArgument, Players, Settings, fail, options_from
from tablerules.cli.loading import Loader
from tablerules.cli.paper_options import FontFiles, Paper, PaperOption, earlier, explained, warn
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.wording import inert
from tablerules.paper.files import put
from tablerules.paper.sizes import PAPERS
from tablerules.rulebook.chapters import rulebook
from tablerules.rulebook.differences import differences

_NARROWEST, _WIDEST = 30, 100


def command(
    game: GameArgument,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Write it as FILE.pdf or FILE.html."),
    ] = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="With --out: only what a variant changes.")
    ] = False,
    paper: PaperOption = Paper.A4,
    font: FontFiles = None,
    players: Players = None,
    settings: Settings = None,
) -> None:
    """Print a game's rulebook, or write it to a file."""
    if out and out.suffix.casefold() not in (".pdf", ".html"):
        raise typer.BadParameter("the file's name must end in .pdf or .html", param_hint="--out")
    if diff and out is None:
        raise typer.BadParameter("add --out FILE, or use `show --diff`", param_hint="--diff")
    loader = Loader()
    presentation = Presentation(loader.load(game, players, options_from(settings)))
    if out is None:
        from tablerules.documents.text_writer import print_document

        width = max(_NARROWEST, min(shutil.get_terminal_size().columns, _WIDEST))
        print_document(rulebook(presentation), width)
        return
    loader.warn(presentation.warnings)
    with explained():
        _write_rulebook(presentation, out, diff, paper, font)
    print(inert(f"Wrote {out}."))


def _write_rulebook(
    presentation: Presentation, out: Path, diff: bool, paper: Paper, font: list[Path] | None
) -> None:
    book, compiled = rulebook(presentation, for_print=True), presentation.compiled
    if diff:
        parent = compiled.source.parent()
        if parent is None:
            fail(f'"{compiled.source.reference}" is no variant: it has no `extends`')
        book = differences(rulebook(earlier(parent, compiled.game.players), for_print=True), book)
    # Each writer's library is slow to import.
    if out.suffix.casefold() == ".html":
        from tablerules.documents.html_writer import as_html

        put(out, as_html(book, "rulebook").encode())
    else:
        from tablerules.documents.fonts import Fonts
        from tablerules.documents.pdf_writer import as_pdf

        pdf, warnings = as_pdf(book, PAPERS[paper], Fonts(font))
        put(out, pdf)
        warn(warnings)
