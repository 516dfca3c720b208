"""The host's page: games, diagnostics and tables. It holds no seat's link and no hidden card."""

from functools import lru_cache

import segno

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.match.session.seats import HUMAN
from tablerules.model.rules import BOT_NAMES
from tablerules.source.bundled import bundled_rulesets
from tablerules.system.shell import as_argument
from tablerules.web import limits
from tablerules.web.host.table_registry import TableRegistry
from tablerules.web.messages import Json
from tablerules.web.tables.table_record import TableRecord
from tablerules.web.tables.wire import lean

_GAMES_LISTED = 200  # of those that are done
_DIAGNOSTICS_SHOWN = 20


class Overview:
    def __init__(self, house: TableRegistry, guest_url: str, is_local: bool) -> None:
        self._house, self._guest_url, self._is_local = house, guest_url, is_local
        folders = {name: path.parent.name for name, path in bundled_rulesets().items()}
        self._games = [
            {"name": house.rulesets[one].name, "group": folders.get(one, "yours")}
            for one in house.offered
        ]

    def page(self) -> Json:
        house = self._house
        done = [one for one in house.entries.values() if one.is_done][-_GAMES_LISTED:]
        under_way = [one for one in house.entries.values() if not one.is_done]
        return {
            "games": self._games,
            "bots": BOT_NAMES,
            "local": self._is_local,
            "problems": list(house.folder.problems),
            "rulesets": [
                lean(
                    name=one.name,
                    mark=one.edition and one.edition.mark,
                    broken=one.is_broken,
                    diagnostics=_shown(one.diagnostics),
                )
                for one in house.rulesets.values()
                if one.diagnostics or (one.edition and not one.is_bundled)
            ],
            "tables": [self._summary(one) | self._controls(one) for one in under_way],
            "played": [*map(self._summary, done)],
        }

    def _summary(self, entry: TableRecord) -> Json:
        table = self._house.tables.get(entry.id)
        present = table.audience.present if table else ()
        seats = [
            lean(
                name=entry.names[seat] or f"Seat {seat + 1}",
                bot=who != HUMAN and who,
                free=seat in entry.free,
                away=bool(entry.keys[seat]) and seat not in present,
            )
            for seat, who in enumerate(entry.seats)
        ]
        trouble = self._house.trouble(entry.id)
        file = as_argument(str(entry.saved_game(self._house.folder.path)))
        return lean(
            id=entry.id,
            title=entry.title,
            options=[f"{name}={value}" for name, value in entry.options.items()],
            seats=seats,
            invite=not entry.closed and entry.invite,
            created=round(entry.created),
            seconds=round(entry.seconds),
            moves=entry.moves,
            result=entry.result,
            notes=list(entry.notes),
            fallbacks=entry.fallbacks if entry.is_done else table and table.audience.fallbacks,
            replay=f"tablerules replay {file}",
            problem=trouble and trouble.summary,
            details=bool(trouble and trouble.details),
        )

    def _controls(self, entry: TableRecord) -> Json:
        house, link = self._house, f"{self._guest_url}table#{entry.invite}"
        ruleset, table = house.rulesets[entry.game], house.tables.get(entry.id)
        edition = None if ruleset.is_broken else ruleset.edition
        return lean(
            link=link,
            code=_qr_code(link),
            begun=entry.begun,
            outdated=edition and edition.mark != entry.rules,
            learning=table and table.audience.learning,
        )


def _shown(diagnostics: list[Diagnostic]) -> list[str]:
    """Errors come first, so that no number of warnings hides one."""
    found = sorted(diagnostics, key=lambda one: one.severity != "error")
    more = len(found) - _DIAGNOSTICS_SHOWN
    rest = [f"And {more} more, which `tablerules validate` lists."] * (more > 0)
    return [*map(str, found[:_DIAGNOSTICS_SHOWN]), *rest]


@lru_cache(maxsize=limits.TABLES)
def _qr_code(link: str) -> str:
    """A row of 0s and 1s to a line, with the margin that a scanner needs."""
    rows = segno.make_qr(link, error="m").matrix_iter(border=4)
    return "\n".join("".join(map(str, row)) for row in rows)
