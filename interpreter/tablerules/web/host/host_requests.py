"""Answers the host's requests. Even the host picks games and bots only from the server's lists."""

import asyncio
from collections.abc import Awaitable, Callable

from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import counted, spoken
from tablerules.game.game import Game
from tablerules.game.internals import program_of
from tablerules.match.session.seats import HUMAN
from tablerules.model.rules import BOT_NAMES, Option
from tablerules.records import SavedGameError
from tablerules.records.reading import read_saved_game
from tablerules.records.restoration import restore_under
from tablerules.rulebook.phrases import written
from tablerules.web import Refusal, limits
from tablerules.web.host.overview import Overview
from tablerules.web.host.rule_changes import differences
from tablerules.web.host.table_registry import TableRegistry, options_as_text
from tablerules.web.host.watched_ruleset import RulesetVersion, WatchedRuleset
from tablerules.web.page_messages import Client, Json, PageRequest, encoded, patch
from tablerules.web.tables.table_record import TableRecord
from tablerules.web.tables.table_runner import TableRunner
from tablerules.web.tables.wire import lean


class HostRequests:
    def __init__(self, registry: TableRegistry, overview: Overview) -> None:
        self._registry, self._overview = registry, overview
        self._clients: list[Client] = []
        self._page: Json = {}
        self._shown_doubts: dict[str, tuple[str, list[str]]] = {}

    def admit(self, client: Client) -> None:
        self.publish(even_alone=True)
        self._clients.append(client)
        client.send(encoded({"frames": [{"page": self._page}]}))

    def release(self, client: Client) -> None:
        self._clients.remove(client)

    def publish(self, even_alone: bool = False) -> None:
        if self._clients or even_alone:
            old, self._page = self._page, self._overview.page()
            if changes := patch(old, self._page):
                for client in self._clients:
                    client.send(encoded({"frames": [{"patch": changes}]}))

    async def handle(self, request: PageRequest) -> Json:
        handlers: dict[str, Callable[[PageRequest], Awaitable[Json]]] = {
            "describe": self._describe,
            "open": self._open,
            "reseat": self._reseat,
            "new_rules": self._new_rules,
            "close": self._close,
            "details": self._details,
        }
        if (handler := handlers.get(request.get("do", str))) is None:
            raise Refusal("The host's page takes no such request.")
        try:
            return await handler(request)
        except RulesetError as error:
            raise Refusal("\n".join(one.message for one in error.diagnostics)) from None
        except SavedGameError as error:
            raise Refusal(str(error)) from None
        finally:
            self.publish()

    async def _version(self, ruleset: WatchedRuleset) -> RulesetVersion:
        await asyncio.to_thread(ruleset.refresh)
        if ruleset.is_broken or ruleset.version is None:
            raise Refusal(f"{ruleset.name} has a mistake. Mend it, and save it again.")
        return ruleset.version

    def _ruleset(self, request: PageRequest) -> WatchedRuleset:
        registry = self._registry
        return registry.rulesets[registry.offered[request.index("game", len(registry.offered))]]

    def _record(self, request: PageRequest) -> TableRecord:
        record = self._registry.records.get(request.get("table", str))
        if record is None or record.is_done:
            raise Refusal("That game is no longer under way.")
        return record

    async def _table(self, request: PageRequest) -> TableRunner:
        return await self._registry.table(self._record(request))

    async def _describe(self, request: PageRequest) -> Json:
        version = await self._version(self._ruleset(request))
        players = request.maybe("players", int)
        game = await asyncio.to_thread(version.game, players, {})
        return {
            "title": game.name,
            "text": game.text,
            "players": game.players,
            "counts": list(game.player_range),
            "options": [*map(_option, game.options.values())],
            "bots": _bots(game),
        }

    async def _open(self, request: PageRequest) -> Json:
        ruleset, seats = self._ruleset(request), request.get("seats", list)
        version, options = await self._version(ruleset), request.maybe("options", dict) or {}
        if not all(isinstance(value, str) for value in options.values()):
            raise Refusal("An option's value must be given as text.")
        game = await asyncio.to_thread(version.game, len(seats), options)
        for who in seats:
            _require_player(who, game)
        pace = request.index("pace", 100 * limits.SLOWEST_PACE + 1) / 100
        names, keys = [""] * len(seats), [""] * len(seats)
        record = TableRecord("", ruleset.reference, "", "", options, seats, names, keys, pace)
        await self._registry.open(record)
        return {"table": record.id, "invite": record.invite}

    async def _reseat(self, request: PageRequest) -> Json:
        table, who = await self._table(request), request.get("who", str)
        seat = request.index("seat", len(table.record.seats))
        _require_player(who, table.online.match.game)

        def reseat() -> None:
            self._record(request)  # The game may have ended meanwhile.
            table.online.reseat(seat, who)
            table.tabs.dismiss(seat, "The host has given your seat to someone else.")

        await table.run(reseat)
        table.train_bots()
        return {}

    async def _new_rules(self, request: PageRequest) -> Json:
        """Go on under the latest rules, or answer with the differences to be accepted first."""
        table, sure = await self._table(request), request.maybe("sure", bool)
        record, folder = table.record, self._registry.folder.path
        version = await self._version(self._registry.rulesets[record.game])

        def go_on() -> Json:
            table.online.save()
            saved = read_saved_game(record.saved_game(folder))
            restored = restore_under(saved, version.source, {})
            match, doubts = table.online.match, list(restored.notes)
            if stop := restored.stop:  # The move itself may be a secret, and the host a player.
                lost = counted(len(saved.moves) - stop.number + 1, "move")
                doubts.append(
                    f"Move {stop.number} is no longer legal, so the game goes {lost} back."
                )
            if record.begun:
                doubts += differences(match.state, restored.recording.state, match.names)
            # The host's yes is for what was shown, and not for a later save or a later move.
            shown = self._shown_doubts.pop(record.id, None)
            if doubts and not (sure and shown in (None, (version.mark, doubts))):
                self._shown_doubts[record.id] = version.mark, doubts
                return {"doubts": doubts}
            start = restored.recording.start
            table.online.go_on_with(restored.recording, version.mark)
            record.title, record.options = start.game.name, options_as_text(start.options)
            table.online.write_record()
            table.tabs.tell("The game goes on under new rules.")
            return {}

        answer = await table.run(go_on)
        table.train_bots()
        return answer

    async def _close(self, request: PageRequest) -> Json:
        await self._registry.close_table(self._record(request))
        return {}

    async def _details(self, request: PageRequest) -> Json:
        problem = self._registry.problem(request.get("table", str))
        return {"details": problem.details if problem else ""}


def _bots(game: Game) -> list[str]:
    return [*BOT_NAMES, *program_of(game).checked.strategies]


def _require_player(who: object, game: Game) -> None:
    if who != HUMAN and who not in _bots(game):
        raise Refusal(f"A seat is for a person or one of these bots: {', '.join(_bots(game))}.")


def _option(option: Option) -> Json:
    is_flag = isinstance(option.value, bool)
    return lean(
        name=option.name,
        label=spoken(option.name),
        text=option.text,
        value=written(option.value),
        choices=("true", "false") if is_flag else option.choices,
        number=not is_flag and isinstance(option.value, int),
        min=option.minimum,
        max=option.maximum,
    )
