"""The folder that keeps a server's tables, so that the next start finds them all."""

import json
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tablerules.records.storage import SaveFile, games_folder
from tablerules.web import Refusal
from tablerules.web.tables.entry import SUFFIX, Entry, new_key, read_entry

_SERVERS = 20  # at once, for one user


class Folder:
    """One server has it, until its process ends in whatever way."""

    def __init__(self, path: Path) -> None:
        """Raises OSError, and Timeout if another server has it."""
        self.path = path
        path.mkdir(mode=0o700, parents=True, exist_ok=True)  # it holds links and hands
        self._lock = FileLock(path / "lock", thread_local=False)
        self._lock.acquire(blocking=False)
        key = _settings(path).get("key")
        self.host_key = key if isinstance(key, str) and key else new_key()
        self.problems: list[str] = []

    def settle(self, port: int) -> None:
        text = json.dumps({"key": self.host_key, "port": port})
        SaveFile(self.path / "server", replace=True).write(text)

    def entries(self) -> list[Entry]:
        found = []
        for path in self.path.glob(f"*{SUFFIX}"):
            try:
                found.append(read_entry(path))
            except (OSError, ValueError) as error:
                self.problems.append(f'"{path}" cannot be read, and is left as it is: {error}')
        return sorted(found, key=lambda entry: entry.created)

    def release(self) -> None:
        self._lock.release()


def _settings(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / "server").read_bytes()))
    return {}


def claim_folder(chosen: Path | None, port: int) -> Folder:
    """Servers that run side by side get one each, and find it again by their port."""
    first = games_folder().with_name("tables")
    usual = [first, *(first.with_name(f"tables-{n}") for n in range(2, _SERVERS + 1))]
    paths = [chosen] if chosen else sorted(usual, key=lambda p: _settings(p).get("port") != port)
    for path in paths:
        try:
            return Folder(path.absolute())
        except Timeout:
            continue
        except OSError as error:
            raise Refusal(f'tables cannot be kept in "{path}": {error.strerror}') from None
    raise Refusal(f'another server keeps its tables in "{paths[0]}". Name another with --folder')
