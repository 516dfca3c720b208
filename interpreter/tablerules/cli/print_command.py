"""`tablerules print`."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tablerules.cli.arguments import GameArgument, Players, Settings, fail, options_from
from tablerules.cli.loading import Loader
from tablerules.cli.paper_options import FontFiles, Paper, PaperOption, earlier, explained, warn
from tablerules.compiler.loader import Compiled
from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import counted, inert, joined
from tablerules.paper.pieces import BoxContents, Inventory, contents, inventory_in
from tablerules.paper.sizes import CARD_SIZES, PAPERS, card_size
from tablerules.source.ruleset_source import read_ruleset

_MOST_OFFSET = _MOST_BLEED = 10
_OFFSET = re.compile(r" *([-+]?\d+(?:\.\d+)?) *, *([-+]?\d+(?:\.\d+)?) *")


def command(
    game: GameArgument,
    out: Annotated[
        Path | None, typer.Option("--out", metavar="FILE.pdf", help="The sheets to cut out.")
    ] = None,
    images: Annotated[
        Path | None,
        typer.Option("--images", metavar="DIR", help="A PNG for each card, and deck sheets."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            "--since", metavar="OLD", help="Only what differs from this ruleset, or earlier PDF."
        ),
    ] = None,
    paper: PaperOption = Paper.A4,
    size: Annotated[
        str,
        typer.Option("--size", metavar="SIZE", help=f"{', '.join(CARD_SIZES)}, or 50x75 in mm."),
    ] = "poker",
    bleed: Annotated[
        float, typer.Option("--bleed", metavar="MM", help="How far colours run past the cut.")
    ] = 0,
    backs: Annotated[
        bool | None,
        typer.Option("--backs/--no-backs", help="By default, only if a back has something to say."),
    ] = None,
    offset: Annotated[
        str | None,
        typer.Option("--offset", metavar="X,Y", help="Moves the backs right and down, in mm."),
    ] = None,
    save_ink: Annotated[bool, typer.Option("--save-ink", help="Lines in place of fills.")] = False,
    font: FontFiles = None,
    players: Players = None,
    settings: Settings = None,
) -> None:
    """Make print-and-play sheets of a game's cards and other pieces."""
    # ReportLab is slow to import, and `--help` imports every command.
    from tablerules.documents.fonts import Fonts
    from tablerules.paper.faces import PrintSettings
    from tablerules.paper.files import check_target, put
    from tablerules.paper.sheets import Backs, print_sheets

    if out is None and images is None:
        raise typer.BadParameter("say where it goes, with --out FILE.pdf or --images DIR")
    if out and out.suffix.casefold() != ".pdf":
        raise typer.BadParameter("the file's name must end in .pdf", param_hint="--out")
    if not 0 <= bleed <= _MOST_BLEED:
        raise typer.BadParameter(f"it is from 0 to {_MOST_BLEED} mm", param_hint="--bleed")
    shift = _shift(offset)
    with explained():
        if out:
            check_target(out)
        print_settings, fonts = PrintSettings(card_size(size), bleed, save_ink), Fonts(font)
        loader = Loader()
        presentation = Presentation(loader.load(game, players, options_from(settings)))
        whole = wanted = contents(presentation)
        loader.warn(presentation.warnings)
        if not whole.pieces and not whole.boards:
            fail("this game has no cards, tokens, dice or boards to print")
        if since is not None:
            old = _inventory(since, presentation.rules.players)
            wanted = whole.beyond(old)
            _tell_changes(wanted, whole.outdated(old))
        if backs is None:
            backs = offset is not None or any(one.back and one.back.label for one in whole.pieces)
        warnings: list[str] = []
        if out and (wanted.pieces or wanted.boards):
            sides = Backs(*shift) if backs else None
            printed = print_sheets(
                wanted, whole.inventory, PAPERS[paper], print_settings, sides, fonts
            )
            put(out, printed.pdf)
            warnings += printed.warnings
            how = "on both sides, flipped on the long edge" if backs else "on one side"
            print(inert(f"Wrote {out}: {_summary(wanted)}, on {counted(printed.pages, 'page')}."))
            print(f"Print it at 100%, {how}.")
        if images and wanted.pieces:
            from tablerules.paper.images import write_images

            files, more = write_images(wanted, print_settings, fonts, images)
            warnings += more
            print(inert(f"Wrote {counted(files, 'picture')} to {images}."))
        warn(warnings)
    if players is None:
        _tell_of_more_players(presentation, whole, options_from(settings))


def _shift(offset: str | None) -> tuple[float, float]:
    found = _OFFSET.fullmatch(offset or "0,0")
    if not found or max(abs(float(one)) for one in found.groups()) > _MOST_OFFSET:
        message = f"write two lengths of at most {_MOST_OFFSET} mm, as in 0.5,-1"
        raise typer.BadParameter(message, param_hint="--offset")
    return float(found[1]), float(found[2])


def _inventory(old: str, players: int) -> Inventory:
    if old.casefold().endswith(".pdf"):
        return inventory_in(Path(old))
    return contents(earlier(read_ruleset(old), players)).inventory


def _tell_changes(wanted: BoxContents, outdated: list[str]) -> None:
    new = [f"{count} × {name} [{mark}]" for mark, (name, count) in wanted.inventory.items()]
    for heading, lines in (("Take out of the box:", outdated), ("New or changed:", new)):
        if lines:
            print(heading, *(f"  {inert(line)}" for line in lines), sep="\n")
    if not new:
        print("Nothing is new or changed, so there is nothing to print.")


def _summary(wanted: BoxContents) -> str:
    counts: Counter[str] = Counter()
    for piece in wanted.pieces:
        counts["die face" if piece.front.shape == "die" else piece.front.shape] += piece.copies
    counts["board"] += sum(board.copies for board in wanted.boards)
    return joined(counted(count, what) for what, count in counts.items() if count)


def _tell_of_more_players(
    presentation: Presentation, whole: BoxContents, options: dict[str, str]
) -> None:
    game = presentation.compiled.game
    most = game.player_range[-1]
    if most == game.players:
        return
    with suppress(RulesetError):  # `validate` would report it.
        larger = contents(Presentation(Compiled(presentation.compiled.source, most, options)))
        if larger.inventory != whole.inventory:
            print(f"This is for {counted(game.players, 'player')}. For more, add --players {most}.")
