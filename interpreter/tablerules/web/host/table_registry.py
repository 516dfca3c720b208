"""Holds all tables of one server. A table is in memory while it is used, and else only on disk."""

import asyncio
import gc
import logging
import re
import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.chance import new_seed
from tablerules.records import SavedGameError
from tablerules.records.reading import read_saved_game
from tablerules.records.recording import Recording, Start
from tablerules.records.restoration import own_rules, restore
from tablerules.rulebook.phrases import written
from tablerules.source.pictures import Picture
from tablerules.web import Refusal, limits
from tablerules.web.host.folder import TableFolder
from tablerules.web.host.watched_ruleset import RulesetVersion, WatchedRuleset
from tablerules.web.tables.bot_pool import BotPool
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key
from tablerules.web.tables.table_runner import TableProblem, TableRunner, fault_problem

_QUIET = 10  # So many seconds without a move at any table are a quiet moment.
_COLLECTIONS = 5_000  # After so many short garbage collections, a whole one is due.
_CANNOT_OPEN = "This table cannot be opened. The host's page says why."


class TableRegistry:
    def __init__(self, folder: TableFolder, references: Sequence[str]) -> None:
        self.folder = folder
        self.offered = list(references)
        self.records = folder.records
        known = (*references, *(record.game for record in self.records.values()))
        self.rulesets = {reference: WatchedRuleset(reference) for reference in known}
        self.tables: dict[str, TableRunner] = {}
        self.problems: dict[str, TableProblem] = {}  # These say why a table cannot be opened.
        self._locks: dict[str, asyncio.Lock] = {}
        self._opening = 0
        self._reading: dict[str, asyncio.Future[None]] = {}
        self._bots = BotPool()

    def record_for(self, key: str) -> TableRecord | None:
        for record in self.records.values():
            if not record.closed and any(same(key, one) for one in (record.invite, *record.keys)):
                return record
        return None

    def picture(self, key: str) -> Picture | None:
        """Find a picture. Call it in a thread, as a game's looks may have yet to be worked out."""
        looks = (table.online.match.presenter.looks for table in [*self.tables.values()])
        return next((one.pictures[key] for one in looks if key in one.pictures), None)

    def problem(self, table_id: str) -> TableProblem | None:
        table = self.tables.get(table_id)
        return table.problem if table else self.problems.get(table_id)

    # Opening tables

    async def open(self, record: TableRecord) -> TableRunner:
        """Deal a new game for this record, under its ruleset's latest sound version."""
        if self._opening + sum(not one.is_done for one in self.records.values()) >= limits.TABLES:
            raise Refusal(
                f"At most {limits.TABLES} games can be under way. The host can close some."
            )
        self._opening += 1
        try:
            online = await asyncio.to_thread(self._deal, record)
        finally:
            self._opening -= 1
        self.records[record.id] = record
        return self._set_up(online)

    def _deal(self, record: TableRecord) -> OnlineMatch:
        ruleset = self.rulesets[record.game]
        ruleset.refresh()
        if (version := ruleset.version) is None:
            raise Refusal("The ruleset has a mistake, which the host must mend first.")
        game = version.game(len(record.seats), record.options)
        stem = "-".join(re.findall(r"[a-z0-9]+", ruleset.name.casefold().removesuffix(".yaml")))
        record.id = f"{stem[:40] or 'game'}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"
        record.title, record.rules, record.begun = game.name, version.mark, not record.free
        start = Start(version.source, game, new_seed(), record.options)
        online = OnlineMatch(record, Recording(start), self.folder.path)
        online.save()
        online.change_record()
        return online

    async def rematch(self, table: TableRunner) -> None:
        """Open a new table for the same people, who each get a link of their own on their page."""
        old = table.record
        async with self._lock_of(old):
            if (sequel := self.records.get(old.sequel)) and not sequel.closed:
                return
            keys = [key and new_key() for key in old.keys]
            seating = (dict(old.options), list(old.seats), list(old.names), keys, old.pace)
            returning = [seat for seat, key in enumerate(keys) if key]
            record = TableRecord("", old.game, "", "", *seating, returning=returning)
            try:
                await self.open(record)
            except RulesetError:
                raise Refusal(
                    "The ruleset has changed too much. The host can start anew."
                ) from None

            def announce() -> None:
                table.online.change_record(sequel=record.id)
                table.tabs.sequel = record

            try:
                await table.run(announce)
            except Refusal:  # Nobody has its links, so it would only stand in the host's list.
                with suppress(Refusal):
                    await self.close_table(record)
                raise

    async def close_table(self, record: TableRecord) -> None:
        """Close a table, even one whose game does not open. If that cannot be saved, it stays."""
        async with self._lock_of(record):
            table, folder = self.tables.get(record.id), self.folder.path

            def close() -> None:
                record.write(folder, closed=True)
                if table:
                    table.online.save_everything()
                    table.tabs.dismiss_all("The host has closed this table.")

            try:
                await (table.run if table else asyncio.to_thread)(close)
            except OSError as error:
                cause = f'nothing can be saved in "{folder}": {error.strerror}'
                raise Refusal(f"The table is still open, because {cause}.") from None

    async def table(self, record: TableRecord) -> TableRunner:
        async with self._lock_of(record):
            if record.id not in self.tables:
                try:
                    self._set_up(await asyncio.to_thread(self._restore, record))
                except SavedGameError as error:
                    self.problems[record.id] = TableProblem(str(error))
                    raise Refusal(_CANNOT_OPEN) from None
                except RulesetError as fault:
                    self.problems[record.id] = fault_problem(fault)
                    raise Refusal(_CANNOT_OPEN) from None
                self.problems.pop(record.id, None)
            self.tables[record.id].used = time.monotonic()
            return self.tables[record.id]

    def _restore(self, record: TableRecord) -> OnlineMatch:
        """Open a table from its saved game, as the record may be a step behind that."""
        saved = read_saved_game(record.saved_game(self.folder.path))
        if len(saved.seats) != len(record.seats):
            raise SavedGameError(f'"{saved.path}" is not for the {len(record.seats)} seats here')
        ruleset = self.rulesets[record.game]
        ruleset.refresh()
        version, record.options = ruleset.version, options_as_text(saved.options)
        if version is None or version.text != saved.ruleset:
            own = RulesetVersion(
                replace(own_rules(saved), origin=version.source if version else None)
            )
            # Another release may have written the same rules in other words.
            version = version if version and version.text == own.text else own
        record.rules = version.mark
        restored = restore(saved, (version.source, version.game(len(saved.seats), record.options)))
        if restored.stop:
            stop = restored.stop.told("spectator")
            raise SavedGameError(f'"{saved.path}" cannot be played as it was: {stop}')
        return OnlineMatch(record, restored.recording, self.folder.path)

    def _set_up(self, online: OnlineMatch) -> TableRunner:
        table = self.tables[online.record.id] = TableRunner(online, self._bots)
        table.tabs.sequel = self.records.get(online.record.sequel)
        table.train_bots()
        return table

    def _lock_of(self, record: TableRecord) -> asyncio.Lock:
        return self._locks.setdefault(record.id, asyncio.Lock())

    # Upkeep

    def read_again(self, ruleset: WatchedRuleset) -> None:
        reading = self._reading.get(ruleset.reference)
        if reading is None or reading.done():
            self._reading[ruleset.reference] = asyncio.ensure_future(self._read(ruleset))

    async def _read(self, ruleset: WatchedRuleset) -> None:
        try:
            await asyncio.to_thread(ruleset.refresh)
        except Exception:
            logging.getLogger(__name__).exception("%s cannot be read", ruleset.name)

    async def tidy(self) -> None:
        for ruleset in self.rulesets.values():
            if ruleset.was_saved():
                self.read_again(ruleset)
        for table in list(self.tables.values()):
            record, lock = table.record, self._lock_of(table.record)
            patience = 0 if record.closed else _QUIET if record.result else limits.SLEEP_SECONDS
            if time.monotonic() - table.used <= patience or lock.locked():
                continue
            if table.is_idle:
                async with lock:
                    await self.tables.pop(record.id).stop()
            elif record.result:
                table.rest()
        if gc.get_count()[2] > _COLLECTIONS and all(
            time.monotonic() - table.used > _QUIET for table in self.tables.values()
        ):
            gc.collect()

    async def close(self) -> None:
        for table in list(self.tables.values()):
            await table.stop()
        self._bots.close()
        self.folder.release()


def options_as_text(options: Mapping[str, object]) -> dict[str, str]:
    return {name: written(v) if isinstance(v, bool) else str(v) for name, v in options.items()}


def same(given: str, key: str) -> bool:
    """Compare keys in a time that does not tell how much of one was right."""
    return bool(key) and given.isascii() and secrets.compare_digest(given, key)
