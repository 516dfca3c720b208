"""Knows who sits where and whose move it is, and does undo and saving. It draws nothing."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tablerules.bots.factory import named_bot
from tablerules.bots.fallbacks import AT_RANDOM, lasting_fallback
from tablerules.bots.protocol import Bot, Fallback, Move, Seat
from tablerules.bots.random_stream import bot_seeds
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import inert
from tablerules.engine.memo import Memo, cached_property
from tablerules.engine.moves.choices import move_in_words
from tablerules.engine.views import View
from tablerules.game.game import State, Viewer
from tablerules.game.internals import lasting_view, table_of
from tablerules.match.narration.paragraphs import StoryLine, hidden_again, since_last_move
from tablerules.match.narration.story import News, Story
from tablerules.match.open_picks import has_public_offers
from tablerules.match.presenter import Presenter, Score, presenter_for
from tablerules.match.previews import Previews
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.scene import Scene
from tablerules.match.session.fallback_counts import Fallbacks
from tablerules.match.session.seats import DEFAULT_BOT, HUMAN, SeatNames
from tablerules.match.session.undo_warnings import undo_warning
from tablerules.model.faults import IllegalMove
from tablerules.model.value_words import BY_NUMBER
from tablerules.records.recording import Recording
from tablerules.records.storage import SaveFile, why_not_saved
from tablerules.records.writing import SavedGameWriter

_LINES_AT_A_GLANCE = 200
_STEPS_SAVED_WHOLE = 500  # A longer game's file is only added to, until the game is left.


class Match:
    """Holds a game in play. Change it only through these methods, as each one saves it."""

    def __init__(
        self,
        recording: Recording,
        seats: Sequence[str],
        file: SaveFile | None = None,
        assist: bool = False,
        notes: Sequence[str] = (),
        trusted: bool = False,  # The seats were typed by the user, so they may name Python code.
        names: Sequence[str] = (),  # They come from `clean_name`.
        # Bots that think elsewhere need not be made, which may take a while.
        with_bots: bool = True,
        training: float | None = None,  # The bots train so many times as long as usual.
    ) -> None:
        if HUMAN in seats:
            recording.keep_secrets()
        start = recording.start
        self.recording = recording
        self.game = start.game
        self.seats = list(seats)  # Each is "human" or a bot's name.
        self._playing = list(seats)  # Here a bot's stand-in goes by its own name.
        self.fallbacks = Fallbacks()
        self.names = SeatNames(self._playing, [*names, *[""] * (len(seats) - len(names))])
        self.unasked: set[tuple[int, str]] = set()  # These seats take these actions unasked.
        self._stories: dict[Viewer, Story] = {}
        self._views: dict[Viewer, Memo] = defaultdict(Memo)
        self.assist = assist
        self.notes = list(notes)  # They are shown once, at the start.
        self.file = file
        self.save_problem: str | None = None  # It says why the latest save failed.
        self.fault: RulesetError | None = None  # It has stopped the game.
        self._faulty_mover: int | None = None  # This seat's move ran into it, and so was not made.
        self._with_bots, self._training = with_bots, training
        self._bots = {
            seat: self._bot(seat, name, trusted)
            for seat, name in enumerate(seats)
            if name != HUMAN and with_bots
        }
        for seat, bot in self._bots.items():
            self.note_fallback(seat, lasting_fallback(bot))

    @property
    def state(self) -> State:
        """Return the present state. After an undo, it is another object."""
        return self.recording.state

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.seats) if name == HUMAN]

    @property
    def people_to_move(self) -> list[int]:
        return [seat for seat in self.state.to_move if seat in self.people]

    @property
    def bot_to_move(self) -> int | None:
        """Return the bot to move. People go first, so that no bot's thinking delays a race."""
        return None if self.people_to_move else next(iter(self.state.to_move), None)

    @property
    def asked(self) -> list[int]:
        """List all whom the open decision is for. Who of them has answered may be a secret."""
        table = table_of(self.state)
        return list(table.asked) if table.decision else []

    def view(self, viewer: Viewer) -> View:
        if self.assist and isinstance(viewer, int):
            self.recording.recall(viewer)
        return lasting_view(self.state, viewer, self.assist, self._views[viewer])

    @cached_property
    def presenter(self) -> Presenter:
        return presenter_for(self.recording.start)

    def scene(self, viewer: Viewer, prompt: Prompt | None = None) -> Scene:
        """Build the viewer's scene. With a prompt, it holds every place that can be picked."""
        return self.presenter.scene(self.view(viewer), self.names, prompt.places if prompt else ())

    def story(self, viewer: Viewer, since: int = 0) -> list[StoryLine]:
        """Tell all that the viewer has seen. People are shown `log`, and must remember the rest."""
        return self._story(viewer).lines()[since:]

    def news(self, viewer: Viewer, since: int) -> News:
        """Return what the viewer has seen after so many steps. With -1 the setup is part of it."""
        return self._story(viewer).news(since)

    def _story(self, viewer: Viewer) -> Story:
        if viewer not in self._stories:
            self._stories[viewer] = self.presenter.story(self.recording, viewer, self.names)
        return self._stories[viewer]

    def log(self, viewer: Viewer, whole: bool = False) -> list[StoryLine]:
        """Tell what came since the viewer's last move, or at least the latest 200 lines of that.

        `whole` tells all of it. With `assist` or at the game's end, it tells the whole game.
        """
        is_open = self.assist or self.state.over
        if whole and is_open:
            return self.story(viewer)
        seats = [viewer] if isinstance(viewer, int) else self.people
        most = None if whole else _LINES_AT_A_GLANCE
        lines = since_last_move(self._story(viewer).lines(), seats, most)
        return lines if is_open else hidden_again(lines)

    def forget(self) -> None:
        """Let go of the stories and views, which are worked out anew if they are asked for."""
        self._stories.clear()
        self._views.clear()

    def scores(self, viewer: Viewer) -> list[list[Score]] | None:
        return self.presenter.scores(self.state, viewer, self.names)

    def prompt(self, seat: int) -> Prompt:
        return self.presenter.prompt(self.state, seat, self.names)

    def previews(self, seat: int) -> Previews:
        """Return the seat's previews, which hold only until the game goes on."""
        return Previews(self.recording, seat)

    def hint(self, seat: int) -> Move:
        """Ask a bot what it would pick. This changes nothing, so it may run in a thread."""
        bot = named_bot(DEFAULT_BOT, self.game, 0, training=self._training)
        return bot.choose(Seat(self.state, seat))

    def hint_words(self, seat: int, move: Move, to_type: bool = False) -> str:
        """Put a hint into words. Only the seat that asked may be told them."""
        names = BY_NUMBER if to_type else self.names
        words = f"A bot would pick: {move_in_words(table_of(self.state), seat, move.text, names)}"
        if fallback := move.fallback:
            how = "at random" if fallback.played == AT_RANDOM else "less well than usual"
            words += f". It chose {how}, as {fallback.reason}."
        return inert(words)

    def standing_move(self, prompt: Prompt) -> str | None:
        """Return the offer's move, if its seat takes that action without being asked."""
        offer = prompt.offer
        return offer.move if offer and (prompt.seat, offer.action) in self.unasked else None

    def needless_move(self, prompt: Prompt) -> str | None:
        """Return a move for which a person at their own device need not be asked.

        A quick refusal would tell other people that there was no choice, unless they can see that.
        """
        if prompt.race or not all(option.refuses for option in prompt.outlines):
            return self.standing_move(prompt)
        is_open = has_public_offers(self.state, prompt.seat)
        return prompt.options[0].move if is_open or self.people == [prompt.seat] else None

    def stop_asking(self, prompt: Prompt) -> str:
        """Take this offer unasked from now on, and return its move, or raise IllegalMove."""
        if prompt.offer is None:
            raise IllegalMove("That is for an offer that you can only take or decline.")
        self.unasked.add((prompt.seat, prompt.offer.action))
        return prompt.offer.move

    def ask_again(self, seat: int) -> None:
        self.unasked = {one for one in self.unasked if one[0] != seat}

    def has_secrets(self, seat: int) -> bool:
        """Say whether this person's screen holds anything that the others must not see."""
        mine, theirs = self.view(seat), self.view("spectator")
        own = (n for n, step in self.recording.backwards() if step.seat == seat and step.completes)
        since = next(own, -1)
        return (
            mine.decision == "sealed"
            or (mine.zones, mine.variables) != (theirs.zones, theirs.variables)
            or self.news(seat, since).events != self.news("spectator", since).events
        )

    def think(self, seat: int) -> Move:
        """Ask a bot for its next stage. This changes nothing, so it may run in a thread."""
        return self._bots[seat].choose(Seat(self.state, seat))

    def play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        """Make one stage of a move. Raise IllegalMove, or RulesetError and keep that in `fault`."""
        try:
            self.recording.play(seat, move, after_ms)
        except RulesetError as fault:
            self.fault = fault
            self._faulty_mover = seat
            raise
        self.save()

    def play_bot(self, seat: int) -> None:
        move = self.think(seat)
        self.note_fallback(seat, move.fallback)
        self.play(seat, *move)

    def note_fallback(self, seat: int, fallback: Fallback | None) -> None:
        """Note how a bot chose its move, before that is played. `fallbacks` then counts it."""
        if fallback:
            self.fallbacks.add(self.state, seat, self.seats[seat], fallback)
            if fallback.is_lasting:
                self._playing[seat] = fallback.played

    def take_back(self, seat: int) -> None:
        """Undo one stage of an unfinished move, or raise IllegalMove if there is none."""
        self.recording.take_back(seat)
        self.save()

    def reseat(self, seat: int, who: str, name: str = "") -> None:
        """Hand a seat to `human` or to a bot. Raise what `make_bot` does."""
        if who == HUMAN:
            self.recording.keep_secrets()
        elif self._with_bots:
            self._bots[seat] = self._bot(seat, who, trusted=False)
        self.seats[seat] = self._playing[seat] = who
        given = [name if one == seat else old for one, old in enumerate(self.names.given)]
        if given != self.names.given:
            self._stories.clear()
        self.names = SeatNames(self._playing, given)
        vars(self).pop("writer", None)
        self.ask_again(seat)
        self.save()

    @property
    def last_person(self) -> int:
        """Return the person whose decision an undo takes back."""
        movers = (step.seat for step in reversed(self.recording.steps))
        return next((seat for seat in movers if seat in self.people), self.people[0])

    def undo_warning(self, seat: int) -> str | None:
        """Return what to say before asking whether to undo, or None if there is no need to ask."""
        return undo_warning(self.recording, self._undo_point(seat), [seat, *self.people])

    def undo(self, seat: int) -> None:
        """Go back to the seat's last real decision, or raise IllegalMove if it has made none."""
        self.recording.rewind(self._undo_point(seat))
        self.unasked.clear()  # Otherwise an offer would be taken again at once.
        self.fault = None
        self.save()

    def save(self) -> None:
        """Save the game. One of bots alone, with no file asked for, waits for `close`."""
        if self.file is not None and (self.people or not self.file.automatic):
            is_short = len(self.recording.steps) < _STEPS_SAVED_WHOLE
            self._write(self.file, whole=is_short or self.state.over)

    def close(self) -> Path | None:
        """Save a last time, if need be in the games folder, and return where the game lies."""
        if self.file is None:
            return None
        # Ctrl-C may have come in mid-move or in mid-save, so only the recorded moves are trusted.
        self.recording.rewind(len(self.recording.steps))
        if self.state.over and self.file.automatic:
            self.file.remove()
            self.save_problem = None
            return None
        self._write(self.file)
        if self.save_problem is None:
            return self.file.path
        problem, spare = self.save_problem, SaveFile.in_games_folder(self.game.name)
        self._write(spare)
        kept, self.save_problem = self.save_problem is None, problem
        return spare.path if kept else None

    @cached_property
    def writer(self) -> SavedGameWriter:
        return SavedGameWriter(self.recording, self.seats, self.assist, self.names.given)

    def bot_seed(self, seat: int) -> int:
        return bot_seeds(self.recording.start.seed, len(self.seats))[seat]

    def _bot(self, seat: int, name: str, trusted: bool) -> Bot:
        seed = self.bot_seed(seat)
        return named_bot(name, self.game, seed, trusted=trusted, training=self._training)

    def _write(self, file: SaveFile, whole: bool = True) -> None:
        try:
            self.writer.save(file, whole)
            self.save_problem = None
        except OSError as error:
            self.save_problem = why_not_saved(file.path, error)

    def _undo_point(self, seat: int) -> int:
        if self.fault and self._faulty_mover in self.people:
            return len(self.recording.steps)
        count = self.recording.last_decision(seat)
        if count is None:
            raise IllegalMove("You have made no decision yet that could be undone.")
        return count
