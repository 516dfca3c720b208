"""Holds a match whose people are at their own devices, and saves each change before it is told."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from tablerules.bots.protocol import Move
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import inert
from tablerules.game.internals import table_of
from tablerules.match.previews import Previews
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.scene import Spot
from tablerules.match.session.match import Match
from tablerules.match.session.seats import HUMAN, clean_name
from tablerules.model.faults import IllegalMove
from tablerules.records.recording import Note, Recording
from tablerules.records.storage import SaveFile, why_not_saved
from tablerules.web import Refusal, limits
from tablerules.web.tables.table_record import TableRecord, new_key
from tablerules.web.tables.timing import RaceJudge

_BREAK = 600  # A gap of more seconds between two moves is no playing time.
_RECORD_EVERY = 60  # The record may lag so many seconds, as the saved game says where play stands.
_NOT_SAVED = "The host's computer cannot save the game, so nothing has changed. Try again."


@dataclass
class Vote:
    """The people at a table vote on taking back a seat's last decision."""

    seat: int
    warning: str
    deadline: float
    agreed: set[int] = field(default_factory=set)


class OnlineMatch:
    """Serves one thread at a time. A method that raises Refusal has changed nothing."""

    def __init__(self, record: TableRecord, recording: Recording, folder: Path) -> None:
        self.record, self._folder = record, folder
        self._file = SaveFile(record.saved_game(folder), replace=True)
        self.save_problem = ""  # Only the host is told this.
        self._moved_at = time.monotonic()
        self._written_seconds = record.seconds
        self._go_on(self._new_match(recording))
        self._summarise()

    def _go_on(self, match: Match) -> None:
        self.match, self.key = match, new_key()  # Bots know the recording by this key.
        self._earlier_fallbacks = self.record.fallbacks
        self._noted = ""
        self._begin_anew()

    def _new_match(self, recording: Recording) -> Match:
        return Match(recording, self.record.seats, names=self.record.names, with_bots=False)

    def _begin_anew(self) -> None:
        self._epoch, self._turns = new_key()[:8], [0] * len(self.record.seats)
        self._prompts: dict[int, Prompt] = {}
        self._whole_prompts: dict[int, Prompt] = {}  # They last while a set is picked.
        self._chosen: dict[int, list[Spot]] = {}  # These members of a set are picked so far.
        self._previews: tuple[str, int, Previews] | None = None
        self._race: tuple[int, RaceJudge] | None = None
        self.vote: Vote | None = None

    # Moves

    def turn(self, seat: int) -> str:
        """Name the seat's question. The name counts only its own moves, so it tells nothing."""
        return f"{self._epoch}.{seat}.{self._turns[seat]}"

    def prompt(self, seat: int | None) -> Prompt | None:
        match = self.match
        if seat not in match.people_to_move or match.fault or not self.record.begun:
            return None
        if seat not in self._prompts:
            if seat not in self._whole_prompts:
                self._whole_prompts[seat] = match.prompt(seat)
            whole, chosen = self._whole_prompts[seat], self._chosen.get(seat, [])
            options = tuple(whole.next_picks(chosen))
            self._prompts[seat] = replace(whole, outlines=options, picked=(*whole.picked, *chosen))
        return self._prompts[seat]

    def previews(self, seat: int) -> Previews:
        if self._previews is None or self._previews[:2] != (self.turn(seat), seat):
            self._previews = self.turn(seat), seat, self.match.previews(seat)
        return self._previews[2]

    @property
    def judge(self) -> RaceJudge | None:
        state = self.match.state
        if state.race is None or not self.record.begun:
            return None
        logged = len(table_of(state).log)
        if self._race is None or self._race[0] != logged:
            self._race = logged, RaceJudge(state.race.limit_ms, time.monotonic())
        return self._race[1]

    def play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        try:
            with self._saved_or_undone():
                self.match.play(seat, move, after_ms)
        except RulesetError:  # It is kept in `match.fault`.
            self._begin_anew()
            return
        self._answered(seat, [])
        self._whole_prompts.pop(seat, None)
        self.vote = None
        self._count_time()

    def play_bot(self, seat: int, move: Move) -> None:
        if move.fallback and self._noted != self.turn(seat):  # A full disk makes it come again.
            self._noted = self.turn(seat)
            self.match.note_fallback(seat, move.fallback)
            self._keep_fallbacks()
        self.play(seat, *move)

    def _keep_fallbacks(self) -> None:
        """Add the fallbacks to the record, as a match counts only since it was last opened."""
        counted, earlier = self.match.fallbacks, self._earlier_fallbacks
        moves = counted.lines(with_secrets=True, with_lasting=False)
        new = [
            one for one in counted.lines(with_secrets=True) if one in moves or one not in earlier
        ]
        if self.record.fallbacks != earlier + new:
            self.record.fallbacks = earlier + new
            self.write_record()

    @property
    def fallbacks(self) -> list[str]:
        """List what all may be told of the moves that bots did not make as their names say."""
        return self.record.fallbacks if self.record.is_done else self.match.fallbacks.lines()

    def choose_member(self, seat: int, spot: Spot) -> None:
        self._answered(seat, [*self._chosen.get(seat, []), spot])

    def take_back(self, seat: int) -> None:
        if not (chosen := self._chosen.get(seat, [])):
            with self._saved_or_undone():
                self.match.take_back(seat)
            self._whole_prompts.pop(seat, None)
        self._answered(seat, chosen[:-1])

    def _answered(self, seat: int, chosen: list[Spot]) -> None:
        self._chosen[seat] = chosen
        self._turns[seat] += 1
        self._prompts.pop(seat, None)

    # Undo

    def propose_undo(self, seat: int) -> None:
        match = self.match
        if match.state.over or match.state.race and not match.fault:
            raise Refusal("Nothing can be undone during a race, or once the game is over.")
        if self.vote:
            raise Refusal("An undo is being decided already.")
        try:
            warning = match.undo_warning(seat) or ""
        except IllegalMove as refusal:
            raise Refusal(str(refusal)) from None
        self.vote = Vote(seat, warning, time.monotonic() + limits.VOTE_SECONDS)
        # Someone who plays only against bots is asked in the others' place.
        if not warning or len(match.people) > 1:
            self.agree(seat)

    def agree(self, seat: int) -> None:
        if (vote := self.vote) is None:
            return
        if {seat, *vote.agreed}.issuperset(set(self.match.people) - set(self.record.free)):
            with self._saved_or_undone():
                self.match.undo(vote.seat)
            self._begin_anew()
        vote.agreed.add(seat)

    @contextmanager
    def _saved_or_undone(self) -> Iterator[None]:
        recording = self.match.recording
        steps, count, notes = recording.steps, len(recording.steps), list(recording.notes)
        try:
            yield
            self.save()
        except IllegalMove as refusal:
            raise Refusal(str(refusal)) from None
        except Refusal:
            recording.return_to(steps[:count])
            recording.notes = notes
            raise

    # Notes, seats and rules

    def pin(self, seat: int, text: str) -> None:
        recording, text = self.match.recording, " ".join(text.split())
        if not 0 < len(text) <= limits.NOTE_LETTERS:
            raise Refusal(f"A note has 1 to {limits.NOTE_LETTERS} characters.")
        if len(recording.notes) >= limits.NOTES:
            raise Refusal(f"A game can have at most {limits.NOTES} notes.")
        with self._saved_or_undone():
            recording.notes.append(Note(len(recording.steps), self.record.names[seat], inert(text)))
        self.write_record()

    def seat_guest(self, name: str) -> int:
        record = self.record
        try:
            name = clean_name(name)
        except ValueError as error:
            raise Refusal(f"Choose another name: {error}.") from None
        if not name:
            raise Refusal("Type a name first.")
        if not record.free or record.result:
            raise Refusal("Every seat is taken, but you can watch.")
        if name.casefold() in map(str.casefold, record.names):
            raise Refusal("Someone at this table has that name already.")
        seat = record.free[0]
        self.reseat(seat, HUMAN, name, new_key())
        return seat

    def reseat(self, seat: int, who: str, name: str = "", key: str = "") -> None:
        """Hand a seat on, which ends its link. A person's seat without a key is free."""
        record, had_begun = self.record, self.record.begun
        seats, names, keys = list(record.seats), list(record.names), list(record.keys)
        seats[seat], names[seat], keys[seat] = who, name, key
        self.change_record(
            seats=seats,
            names=names,
            keys=keys,
            begun=had_begun or not replace(record, seats=seats, keys=keys).free,
            returning=[one for one in record.returning or () if one != seat],
        )
        if not had_begun:
            self._moved_at = time.monotonic()
        self.match.reseat(seat, who, name)
        self._prompts, self._whole_prompts, self._chosen[seat], self.vote = {}, {}, [], None
        with suppress(Refusal):
            self.save()

    def go_on_with(self, recording: Recording, rules: str) -> None:
        """Go on under other rules. The game so far stays in a file of its own."""
        match, spare = (
            self._new_match(recording),
            self._file.path.with_suffix(f".{new_key()[:6]}.json"),
        )
        with self._saving():
            SaveFile(spare).write(self.match.writer.text())
            self._file.write(match.writer.text())
        self.record.rules = rules
        self._go_on(match)
        self.write_record()

    # Saving

    def save(self, whole: bool = False) -> None:
        """Save the game. Its views are most of the work, so they wait until it is left or over."""
        with self._saving():
            self.match.writer.save(self._file, whole or self.match.state.over)

    def change_record(self, **changes: object) -> None:
        """Change what only the record keeps: links, seats and the way to the rematch."""
        with self._saving():
            self.record.write(self._folder, **changes)

    def write_record(self) -> None:
        """Bring the record up to date. The saved game has the same, so a failure loses nothing."""
        self._summarise()
        self._written_seconds = self.record.seconds
        with suppress(Refusal):
            self.change_record()

    def save_everything(self) -> None:
        with suppress(Refusal):
            self.save(whole=True)
        self.write_record()

    @contextmanager
    def _saving(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.save_problem = why_not_saved(self._file.path, error)
            raise Refusal(_NOT_SAVED) from None
        self.save_problem = ""

    def _count_time(self) -> None:
        record, now = self.record, time.monotonic()
        record.seconds += min(now - self._moved_at, _BREAK)
        record.moves, self._moved_at = len(self.match.recording.steps), now
        if self.match.state.over or record.seconds - self._written_seconds > _RECORD_EVERY:
            self.write_record()

    def _summarise(self) -> None:
        record, match = self.record, self.match
        record.moves, record.notes = len(match.recording.steps), list(match.recording.notes)
        if match.state.over and not record.result:
            try:
                scene = match.scene("spectator")
            except RulesetError as fault:
                match.fault = fault
                return
            scores = [str(one.score) for one in scene.seats if one.score is not None]
            scored = f" Scores: {', '.join(scores)}." if set(scores) - {"0"} else ""
            record.result = scene.verdict + scored
