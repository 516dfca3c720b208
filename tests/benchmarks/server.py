"""The server

`serve` runs 100 tables on loopback for 40 s. Each makes a move every two seconds: twenty are late
in Forest Shuffle, and the rest play the other three games. Every seat is a socket of its own. A
move is timed by the clock, from its sending until the last seat that it changes anything for has
its update. The idle server gets the same mix of moves, one at a time. This needs a quiet machine.
"""

import asyncio
import json
import tempfile
import time
from itertools import count, cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

import psutil
from websockets.asyncio.client import connect

from benchmarks.page import Row
from tablerules.game.internals import rules_of, table_of
from tablerules.records.recording import Recording, Start
from tablerules.web.host.watched_ruleset import WatchedRuleset
from tablerules.web.tables.online_match import OnlineMatch
from tablerules.web.tables.table_record import TableRecord, new_key
from web.serving import Served, followed

PLAYERS = {"forest-shuffle": 2, "maulwurf": 2, "limits": 4, "muecke-mit-tuecke": 4}
FOREST, *OTHERS = PLAYERS
LATE = 0.4  # of the deck is left when the measuring begins
EVERY = 2.0


class Seat:
    async def sit(self, served, key):
        self.page, self.updates, self._answers, self._ids = {}, [], {}, count(1)
        self.socket = await connect(
            f"ws://127.0.0.1:{served.port}/socket", proxy=None, ping_interval=None
        )
        await self.socket.send(json.dumps({"page": "table", "key": key}))
        self._reader = asyncio.create_task(self._read())
        await self.ask("ping")
        return self

    async def _read(self):
        async for text in self.socket:
            now, message = time.perf_counter(), json.loads(text)
            assert "gone" not in message, message
            if "frames" in message:
                self.page = followed(self.page, message)
                self.updates.append((now, len(text)))
            elif "id" in message:
                self._answers.pop(message["id"]).set_result(message)

    async def ask(self, do, **fields):
        number = next(self._ids)
        answer = self._answers[number] = asyncio.get_running_loop().create_future()
        await self.socket.send(json.dumps({"do": do, "id": number, **fields}))
        return await answer


class Table:
    def __init__(self, game, seed):
        self.game, self.random = game, Random(seed)

    async def open(self, served, keys):
        if keys:
            self.seats = [await Seat().sit(served, key) for key in keys]
            return
        seats = ["human"] * PLAYERS[self.game]
        options = {"limit_ms": 20_000} if self.game == "muecke-mit-tuecke" else {}
        invite = served.open(self.game, seats, **options)["invite"]
        self.seats = [await Seat().sit(served, invite) for _ in seats]
        for number, seat in enumerate(self.seats):
            await seat.ask("join", name=f"P{number}")

    def _liking(self, option):
        """Players who grow forests, and are in no hurry to end a game."""
        if self.game == FOREST:
            is_sapling = "sapling" in option["label"] or "warning" in option
            return 2 * (option["action"] == "play") - 3 * is_sapling + self.random.random()
        return (
            2 * option.get("refuses", 0) - (option["action"] == "challenge") + self.random.random()
        )

    async def move(self, settle=0.5):
        """Its seconds and the sizes of its updates, or None if nobody is asked."""
        seat = next((one for one in self.seats if "prompt" in one.page), None)
        if seat is None:
            await asyncio.sleep(settle)
            return None
        options = seat.page["prompt"]["options"]
        best = max(range(len(options)), key=lambda number: self._liking(options[number]))
        for one in self.seats:
            one.updates.clear()
        start = time.perf_counter()
        answer = await seat.ask("move", turn=seat.page["turn"], option=best)
        confirmed = time.perf_counter()
        await asyncio.sleep(settle)
        updates = [one.updates[0] for one in self.seats if one.updates]
        arrived = max([confirmed, *(when for when, _ in updates)])
        return (arrived - start, [size for _, size in updates]) if len(answer) == 1 else None


def late_forests(folder, count):
    """Their entries, with the games saved as if a server had been stopped."""
    ruleset, records = WatchedRuleset(FOREST), []
    ruleset.refresh()
    source, game = ruleset.version.source, ruleset.version.game(PLAYERS[FOREST], {})
    for seed in range(count):
        recording, random = Recording(Start(source, game, seed)), Random(seed)
        state, deck = recording.state, rules_of(game).zone_kinds["deck"].zones_of(0)[0]
        dealt = len(table_of(state).zones[deck])
        while len(table_of(state).zones[deck]) > LATE * dealt:
            liking = {
                move: 2 * move.startswith("play") - 3 * ("sapling" in move) + random.random()
                for move in state.moves(state.to_move[0])
            }
            recording.play(state.to_move[0], max(liking, key=liking.get))
        seating = ["human"] * 2, ["Ann", "Bo"], [new_key(), new_key()]
        records.append(TableRecord(f"late-{seed}", FOREST, game.name, "", {}, *seating, begun=True))
        OnlineMatch(records[-1], recording, folder).save_everything()
    return records


async def measure(served, forests, seconds):
    others, server = cycle(OTHERS), psutil.Process(served.process.pid)
    tables = [Table(next(others) if n % 5 else FOREST, n) for n in range(5 * len(forests))]
    for number, table in enumerate(tables):
        await table.open(served, None if number % 5 else forests[number // 5].keys)

    idle = [found[0] for table in tables if (found := await table.move(settle=0.03))]
    times, sizes, memory = {game: [] for game in PLAYERS}, [], []

    async def keep_moving(table):
        moment = time.perf_counter() + table.random.random() * EVERY
        for _ in range(int(seconds / EVERY)):
            await asyncio.sleep(moment - time.perf_counter())
            moment += EVERY
            if found := await table.move():
                times[table.game].append(found[0])
                sizes.extend(found[1] if table.game == FOREST else ())

    async def watch_memory():
        for _ in range(4):
            memory.append(server.memory_info().rss / 1e6)
            await asyncio.sleep(seconds / 4)
        memory.append(server.memory_info().rss / 1e6)

    before = sum(server.cpu_times()[:2])
    await asyncio.gather(watch_memory(), *map(keep_moving, tables))
    spent, busy = sum(server.cpu_times()[:2]) - before, [t for own in times.values() for t in own]
    return [
        Row("A move on the idle server", *median_and_tail(idle)),
        Row(f"A move at {len(tables)} tables", *median_and_tail(busy)),
        Row("The server's CPU time for a move", f"{1000 * spent / len(busy):.1f} ms"),
        Row(
            f"Memory after {len(busy):,} moves", f"{memory[-1]:.0f} MB", f"From {memory[0]:.0f} MB"
        ),
        Row(
            "An update late in Forest Shuffle",
            f"{median(sizes):,.0f} bytes",
            f"At most {max(sizes):,}",
        ),
    ]


def median_and_tail(times):
    return (
        f"{1000 * median(times):.0f} ms",
        f"19 in 20 within {1000 * quantiles(times, n=20)[-1]:.0f} ms",
    )


def rows(brief):
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch) / "tables").mkdir()
        forests = late_forests(folder, 1 if brief else 20)
        with Served(folder) as served:
            return asyncio.run(measure(served, forests, seconds=4 if brief else 40))
