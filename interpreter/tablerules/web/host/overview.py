"""Builds the host's page of games, diagnostics and tables, without a seat's link or hidden card."""

from functools import lru_cache

import segno

from tablerules.diagnostics.diagnostic import Diagnostic
from tablerules.match.session.seats import SeatNames
from tablerules.model.rules import BOT_NAMES
from tablerules.source.bundled import bundled_rulesets
from tablerules.system.shell import as_argument
from tablerules.web import limits
from tablerules.web.host.table_registry import TableRegistry
from tablerules.web.page_messages import Json
from tablerules.web.tables.table_record import TableRecord
from tablerules.web.tables.wire import lean, seats

_GAMES_LISTED = 200  # So many of the finished games are listed.
_DIAGNOSTICS_SHOWN = 20


class Overview:
    def __init__(self, registry: TableRegistry, guest_url: str, is_local: bool) -> None:
        self._registry, self._guest_url, self._is_local = registry, guest_url, is_local
        folders = {name: path.parent.name for name, path in bundled_rulesets().items()}
        self._games = [
            {"name": registry.rulesets[one].name, "group": folders.get(one, "yours")}
            for one in registry.offered
        ]

    def page(self) -> Json:
        registry = self._registry
        done = [one for one in registry.records.values() if one.is_done][-_GAMES_LISTED:]
        under_way = [one for one in registry.records.values() if not one.is_done]
        return {
            "games": self._games,
            "bots": BOT_NAMES,
            "local": self._is_local,
            "problems": list(registry.folder.problems),
            "rulesets": [
                lean(
                    name=one.name,
                    mark=one.version and one.version.mark,
                    broken=one.is_broken,
                    diagnostics=_shown(one.diagnostics),
                )
                for one in registry.rulesets.values()
                if one.diagnostics or (one.version and not one.is_bundled)
            ],
            "tables": [self._summary(one) | self._controls(one) for one in under_way],
            "played": [*map(self._summary, done)],
        }

    def _summary(self, record: TableRecord) -> Json:
        table = self._registry.tables.get(record.id)
        present = table.tabs.present if table else ()
        problem = self._registry.problem(record.id)
        file = as_argument(str(record.saved_game(self._registry.folder.path)))
        return lean(
            id=record.id,
            title=record.title,
            options=[f"{name}={value}" for name, value in record.options.items()],
            seats=seats(record, SeatNames(record.seats, record.names), present),
            invite=not record.closed and record.invite,
            created=round(record.created),
            seconds=round(record.seconds),
            moves=record.moves,
            result=record.result,
            notes=list(record.notes),
            fallbacks=record.fallbacks if record.is_done else table and table.tabs.fallbacks,
            replay=f"tablerules replay {file}",
            problem=problem and problem.summary,
            details=bool(problem and problem.details),
        )

    def _controls(self, record: TableRecord) -> Json:
        registry, link = self._registry, f"{self._guest_url}table#{record.invite}"
        ruleset, table = registry.rulesets[record.game], registry.tables.get(record.id)
        version = None if ruleset.is_broken else ruleset.version
        return lean(
            link=link,
            code=_qr_code(link),
            begun=record.begun,
            outdated=version and version.mark != record.rules,
            learning=table and table.tabs.learning,
        )


def _shown(diagnostics: list[Diagnostic]) -> list[str]:
    """List the first diagnostics. Errors come first, so that no number of warnings hides one."""
    found = sorted(diagnostics, key=lambda one: one.severity != "error")
    shown = [*map(str, found[:_DIAGNOSTICS_SHOWN])]
    if more := len(found) - len(shown):
        shown.append(f"And {more} more, which `tablerules validate` lists.")
    return shown


@lru_cache(maxsize=limits.TABLES)
def _qr_code(link: str) -> str:
    """Encode a link as rows of 0s and 1s, with the margin that a scanner needs."""
    rows = segno.make_qr(link, error="m").matrix_iter(border=4)
    return "\n".join("".join(map(str, row)) for row in rows)
