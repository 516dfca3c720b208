"""Keeps a server's tables in a folder, so that the next start finds them all."""

import json
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tablerules.diagnostics.wording import inert
from tablerules.records.storage import games_folder
from tablerules.system.whole_files import write_whole
from tablerules.web import Refusal
from tablerules.web.tables.table_record import KEY, SUFFIX, TableRecord, new_key, read_record

_SERVERS = 20  # One user may run so many at once.


class TableFolder:
    """Belongs to one server, until its process ends in whatever way."""

    def __init__(self, path: Path) -> None:
        """Take the folder, or raise OSError. Raise Timeout if another server has it."""
        self.path = path
        path.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds links and hands.
        self._lock = FileLock(path / "lock", thread_local=False)
        self._lock.acquire(blocking=False)
        key = _settings(path).get("key")
        self.host_key = key if isinstance(key, str) and KEY.fullmatch(key) else new_key()
        self.records, self.problems = _read_records(path)

    def settle(self, port: int) -> None:
        """Keep the host's key and port. Only a change is written, as the disk may be full."""
        settings = {"key": self.host_key, "port": port}
        try:
            if settings != _settings(self.path):
                write_whole(self.path / "server", json.dumps(settings))
        except OSError as error:
            raise _unusable(self.path, error) from None

    def release(self) -> None:
        self._lock.release()


def _read_records(folder: Path) -> tuple[dict[str, TableRecord], list[str]]:
    """Return the sound records by id, the oldest first, and what is wrong with each other one."""
    records: dict[str, TableRecord] = {}
    problems, links = [], set[str]()
    # The copy that a backup makes of a file has a longer name, and so comes after it.
    for path in sorted(folder.glob(f"*{SUFFIX}"), key=lambda path: (len(path.name), path.name)):
        try:
            record = read_record(path)
            own = {record.invite, *filter(None, record.keys)}
            if own & links:
                raise ValueError("it has the links of another table")
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            problems.append(inert(f'"{path}" is damaged, and is left as it is: {cause}.'))
        else:
            records[record.id] = record
            links |= own
    for record in records.values():
        if (sequel := records.get(record.sequel)) and sequel.returning is None:
            # In such a record, only a new name shows that a seat has changed hands.
            pairs = enumerate(zip(record.names, sequel.names, sequel.keys, strict=False))
            sequel.returning = [seat for seat, (old, new, key) in pairs if key and old == new]
    return dict(sorted(records.items(), key=lambda item: item[1].created)), problems


def _settings(folder: Path) -> dict[str, object]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return dict(json.loads((folder / "server").read_bytes()))
    return {}


def _candidates(chosen: Path | None, port: int) -> list[Path]:
    """List the folders to try. Servers that run side by side each find theirs by their port."""
    first = games_folder().with_name("tables")
    usual = [first, *(first.with_name(f"tables-{n}") for n in range(2, _SERVERS + 1))]
    return [chosen] if chosen else sorted(usual, key=lambda p: _settings(p).get("port") != port)


def claim_folder(chosen: Path | None, port: int) -> TableFolder:
    paths = _candidates(chosen, port)
    for path in paths:
        try:
            return TableFolder(path.absolute())
        except Timeout:
            continue
        except OSError as error:
            raise _unusable(path, error) from None
    raise Refusal(f'another server keeps its tables in "{paths[0]}". Name another with --folder')


def games_with_tables(chosen: Path | None, port: int) -> set[str]:
    """Return the rulesets of the open tables in the folder that a server would try first."""
    records, _ = _read_records(_candidates(chosen, port)[0])
    return {record.game for record in records.values() if not record.closed}


def _unusable(folder: Path, error: OSError) -> Refusal:
    return Refusal(f'tables cannot be kept in "{folder}": {error.strerror}')
