"""A real `tablerules serve` on loopback, and tabs that speak to it as the pages do."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from itertools import count
from urllib.parse import urlsplit

import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from commands import COMMAND

PATIENCE = 60  # seconds
_SEEDED = """from tablerules.engine import chance
chance.new_seed = lambda: {}
from tablerules.cli import main
main()"""


class Served:
    def __init__(self, folder, *arguments, seed=None):
        """With a seed, every table is dealt by it."""
        self._command = COMMAND if seed is None else [sys.executable, "-c", _SEEDED.format(seed)]
        self.folder, self._arguments, self.port = folder, [*map(str, arguments)], 0
        self.start()

    def start(self):
        """Again on the same port, after `kill`."""
        flags = ["--no-browser", "--port", str(self.port), "--folder", str(self.folder)]
        self.errors = self.folder.with_name(f"{self.folder.name}.stderr")
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [*self._command, "serve", *self._arguments, *flags],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env={**os.environ, "XDG_DATA_HOME": str(self.folder.parent)},
            )
        first = self.process.stdout.readline()
        assert first, self.errors.read_text()
        self.host_link = first.split()[-1]
        link = urlsplit(self.host_link)
        self.port, self.key, self.url = link.port, link.fragment, f"http://{link.netloc}/"
        self._host = None

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)
        assert self.errors.read_text() == ""

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.kill() if failure else self.stop()

    @property
    def host(self):
        self._host = self._host or Tab(self, self.key, "host")
        return self._host

    def open(self, game, seats, pace=0, **options):
        """The answer has the table's id and its invitation."""
        number = [one["name"] for one in self.host.page["games"]].index(game)
        options = {name: str(value) for name, value in options.items()}
        answer = self.host.ask("open", game=number, seats=seats, options=options, pace=pace)
        assert "invite" in answer, answer
        return answer

    def seated(self, game, seats, **options):
        """The table's id, and a tab for each person, once the game has begun."""
        table, tabs = self.open(game, seats, **options), []
        for name in ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")[: seats.count("human")]:
            tabs.append(Tab(self, table["invite"]))
            assert tabs[-1].ask("join", name=name).keys() == {"id"}
        for tab in tabs:
            tab.until(lambda page: "scene" in page)
        return table["table"], tabs

    def saved(self, table):
        return json.loads((self.folder / f"{table}.json").read_text())

    @contextmanager
    def full_disk(self):
        """No file of the server can take another byte."""
        process = psutil.Process(self.process.pid)
        before = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, before)

    def listing(self, table):
        self.host.ask("ping")
        both = self.host.page["tables"] + self.host.page["played"]
        return next(one for one in both if one["id"] == table)


class Tab:
    def __init__(self, served, key, kind="table", **more):
        self.key, self.page, self.gone, self.notices, self.received = key, {}, None, [], []
        self._ids, self._due = count(1), 0.0
        address = f"ws://127.0.0.1:{served.port}/socket"
        self.socket = connect(
            address, proxy=None, open_timeout=PATIENCE, max_queue=None, legacy=True, **more
        )
        with suppress(ConnectionClosed):  # a full server has said so already
            self.socket.send(json.dumps({"page": kind, "key": key}))
        while not self.page and not self.gone:
            self.read()

    def read(self):
        self.received.append(self.socket.recv(PATIENCE))
        message = json.loads(self.received[-1])
        self.page = followed(self.page, message)
        self.key, self.gone = message.get("key", self.key), message.get("gone", self.gone)
        self.notices += [message["notice"]] if "notice" in message else []
        return message

    def ask(self, do, **fields):
        number = next(self._ids)
        # This stays within the rate limit, under which a long silence saves up only one burst.
        self._due = max(self._due, time.monotonic() - 2) + 1 / 19
        time.sleep(max(0, self._due - time.monotonic()))
        self.socket.send(json.dumps({"do": do, "id": number, **fields}))
        while (message := self.read()).get("id") != number and not self.gone:
            pass
        return message

    def until(self, holds):
        while not holds(self.page):
            self.read()
        return self.page

    def dismissed(self):
        while not self.gone:
            self.read()
        return self.gone

    def move(self, option=0, **more):
        turn = self.until(lambda page: "prompt" in page)["turn"]
        return self.ask("move", turn=turn, option=option, **more)


def finish(tabs):
    """Each takes its first option until the game is over."""
    while all(tab.ask("ping") for tab in tabs) and not tabs[0].page.get("over"):
        if mover := next((tab for tab in tabs if "prompt" in tab.page), None):
            mover.move()


def followed(page, message):
    """The page after a message's frames, as `link.js` works it out."""
    for frame in message.get("frames", ()):
        page = frame.get("page", page)
        for path, *value in frame.get("patch", ()):
            page = _changed(page, path, value)
    return page


def _changed(old, path, value):
    key, *rest = path
    if rest:
        value = [_changed(old[key], rest, value)]
    if isinstance(old, list):
        return [*old[:key], *value, *old[key + 1 :]] if value else old[:key]
    return {**old, key: value[0]} if value else {k: v for k, v in old.items() if k != key}
