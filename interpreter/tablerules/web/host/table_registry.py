"""All tables of one server. A table is in memory while it is used, and else only on disk."""

import asyncio
import gc
import logging
import re
import secrets
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.engine.chance import new_seed
from tablerules.records import SavedGameError
from tablerules.records.reader import read_saved_game
from tablerules.records.recording import Recording, Start
from tablerules.records.restoration import own_rules, restore
from tablerules.rulebook.phrases import written
from tablerules.source.pictures import Picture
from tablerules.web import Refusal, limits
from tablerules.web.host.folder import Folder
from tablerules.web.host.watched_ruleset import Edition, Ruleset
from tablerules.web.tables.bot_pool import BotPool
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key
from tablerules.web.tables.table_runner import TableRunner
from tablerules.web.tables.trouble import Trouble, fault_trouble

Result = TypeVar("Result")
_THREADS = 64  # so many tables can be slow at once without holding up another
_SLEEP_AFTER = 120  # seconds without anyone at a table
_QUIET = 10  # seconds without a move at any table
_COLLECTIONS = 100  # short searches for garbage, after which a whole one is due
_CANNOT_OPEN = "This table cannot be opened. The host's page says why."


class TableRegistry:
    def __init__(self, folder: Folder, references: Sequence[str]) -> None:
        self.folder = folder
        self.offered = list(references)
        self.entries = folder.entries
        known = (*references, *(entry.game for entry in self.entries.values()))
        self.rulesets = {reference: Ruleset(reference) for reference in known}
        self.tables: dict[str, TableRunner] = {}
        self.problems: dict[str, Trouble] = {}  # why a table cannot be opened
        self._doors: dict[str, asyncio.Lock] = {}
        self._opening = 0
        self._reading: dict[str, asyncio.Future[None]] = {}
        self._threads = ThreadPoolExecutor(_THREADS)
        self._bots = BotPool()

    async def in_thread(self, work: Callable[[], Result]) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)

    def entry_for(self, key: str) -> TableRecord | None:
        for entry in self.entries.values():
            if not entry.closed and any(same(key, one) for one in (entry.invite, *entry.keys)):
                return entry
        return None

    def picture(self, key: str) -> Picture | None:
        looks = (table.sitting.match.presenter.looks for table in self.tables.values())
        return next((one.pictures[key] for one in looks if key in one.pictures), None)

    def trouble(self, table_id: str) -> Trouble | None:
        table = self.tables.get(table_id)
        return table.trouble if table else self.problems.get(table_id)

    # Opening tables

    async def open(self, entry: TableRecord) -> TableRunner:
        """A new game for this entry, under its ruleset's latest sound edition."""
        if self._opening + sum(not one.is_done for one in self.entries.values()) >= limits.TABLES:
            raise Refusal(
                f"At most {limits.TABLES} games can be under way. The host can close some."
            )
        self._opening += 1
        try:
            sitting = await self.in_thread(lambda: self._deal(entry))
        finally:
            self._opening -= 1
        self.entries[entry.id] = entry
        return self._set_up(sitting)

    def _deal(self, entry: TableRecord) -> OnlineMatch:
        ruleset = self.rulesets[entry.game]
        ruleset.refresh()
        if (edition := ruleset.edition) is None:
            raise Refusal("The ruleset has a mistake, which the host must mend first.")
        game = edition.game(len(entry.seats), entry.options)
        stem = "-".join(re.findall(r"[a-z0-9]+", ruleset.name.casefold().removesuffix(".yaml")))
        entry.id = f"{stem[:40] or 'game'}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"
        entry.title, entry.rules, entry.begun = game.name, edition.mark, not entry.free
        start = Start(edition.source, game, new_seed(), entry.options)
        sitting = OnlineMatch(entry, Recording(start), self.folder.path)
        sitting.save()
        sitting.change_entry()
        return sitting

    async def rematch(self, table: TableRunner) -> None:
        """With the same people, who each get a link of their own on their page."""
        old = table.entry
        async with self._door(old):
            if (sequel := self.entries.get(old.sequel)) and not sequel.closed:
                return
            keys = [key and new_key() for key in old.keys]
            seating = (dict(old.options), list(old.seats), list(old.names), keys, old.pace)
            returning = [seat for seat, key in enumerate(keys) if key]
            entry = TableRecord("", old.game, "", "", *seating, returning=returning)
            try:
                await self.open(entry)
            except RulesetError:
                raise Refusal(
                    "The ruleset has changed too much. The host can start anew."
                ) from None

            def announce() -> None:
                table.sitting.change_entry(sequel=entry.id)
                table.audience.sequel = entry

            try:
                await table.run(announce)
            except Refusal:  # Nobody has its links, so it would only stand in the host's list.
                with suppress(Refusal):
                    await self.close_table(entry)
                raise

    async def close_table(self, entry: TableRecord) -> None:
        """Its saved game need not open. If the closing cannot be kept, the table stays open."""
        async with self._door(entry):
            table, folder = self.tables.get(entry.id), self.folder.path

            def close() -> None:
                entry.write(folder, closed=True)
                if table:
                    table.sitting.put_away()
                    table.audience.dismiss_all("The host has closed this table.")

            try:
                await (table.run if table else self.in_thread)(close)
            except OSError as error:
                cause = f'nothing can be saved in "{folder}": {error.strerror}'
                raise Refusal(f"The table is still open, because {cause}.") from None

    async def table(self, entry: TableRecord) -> TableRunner:
        async with self._door(entry):
            if entry.id not in self.tables:
                try:
                    self._set_up(await self.in_thread(lambda: self._restore(entry)))
                except SavedGameError as error:
                    self.problems[entry.id] = Trouble(str(error))
                    raise Refusal(_CANNOT_OPEN) from None
                except RulesetError as fault:
                    self.problems[entry.id] = fault_trouble(fault)
                    raise Refusal(_CANNOT_OPEN) from None
                self.problems.pop(entry.id, None)
            self.tables[entry.id].used = time.monotonic()
            return self.tables[entry.id]

    def _restore(self, entry: TableRecord) -> OnlineMatch:
        """The saved game alone says what is played. The entry may be a step behind it."""
        saved = read_saved_game(entry.saved_game(self.folder.path))
        if len(saved.seats) != len(entry.seats):
            raise SavedGameError(f'"{saved.path}" is not for the {len(entry.seats)} seats here')
        ruleset = self.rulesets[entry.game]
        ruleset.refresh()
        edition, entry.options = ruleset.edition, options_as_text(saved.options)
        if edition is None or edition.text != saved.ruleset:
            own = Edition(replace(own_rules(saved), origin=edition.source if edition else None))
            # Another release may have written the same rules in other words.
            edition = edition if edition and edition.text == own.text else own
        entry.rules = edition.mark
        restored = restore(saved, (edition.source, edition.game(len(saved.seats), entry.options)))
        if restored.stop:
            stop = restored.stop.told("spectator")
            raise SavedGameError(f'"{saved.path}" cannot be played as it was: {stop}')
        return OnlineMatch(entry, restored.recording, self.folder.path)

    def _set_up(self, sitting: OnlineMatch) -> TableRunner:
        table = self.tables[sitting.entry.id] = TableRunner(sitting, self._threads, self._bots)
        table.audience.sequel = self.entries.get(sitting.entry.sequel)
        table.teach_bots()
        return table

    def _door(self, entry: TableRecord) -> asyncio.Lock:
        return self._doors.setdefault(entry.id, asyncio.Lock())

    # Upkeep

    def read_again(self, ruleset: Ruleset) -> None:
        reading = self._reading.get(ruleset.reference)
        if reading is None or reading.done():
            self._reading[ruleset.reference] = asyncio.ensure_future(self._read(ruleset))

    async def _read(self, ruleset: Ruleset) -> None:
        try:
            await self.in_thread(ruleset.refresh)
        except Exception:
            logging.getLogger(__name__).exception("%s cannot be read", ruleset.name)

    async def tidy(self) -> None:
        for ruleset in self.rulesets.values():
            if ruleset.was_saved():
                self.read_again(ruleset)
        for table in list(self.tables.values()):
            door = self._door(table.entry)
            if table.is_idle and time.monotonic() - table.used > _SLEEP_AFTER and not door.locked():
                async with door:
                    await self.tables.pop(table.entry.id).stop()
        if gc.get_count()[2] > _COLLECTIONS and all(
            time.monotonic() - table.used > _QUIET for table in self.tables.values()
        ):
            gc.collect()

    async def close(self) -> None:
        for table in list(self.tables.values()):
            await table.stop()
        self._bots.close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.folder.release()


def options_as_text(options: Mapping[str, object]) -> dict[str, str]:
    return {name: written(v) if isinstance(v, bool) else str(v) for name, v in options.items()}


def same(given: str, key: str) -> bool:
    """In a time that does not tell how much of it was right."""
    return bool(key) and given.isascii() and secrets.compare_digest(given, key)
