"""Plays a match on the full screen: it picks whose eyes are used, and shows everyone's moves."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from tablerules.bots.protocol import Move
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import capital
from tablerules.documents.document import Document
from tablerules.engine.views import View
from tablerules.game.game import State, Viewer
from tablerules.match.narration.paragraphs import StoryLine
from tablerules.match.presenter import Score
from tablerules.match.prompts import Prompt
from tablerules.match.scenes.moments import Moment, moments, still_shown, touched
from tablerules.match.scenes.scene import Spot
from tablerules.match.scenes.scene_frames import reading_time
from tablerules.match.session.device import Device
from tablerules.match.session.match import Match
from tablerules.model.faults import IllegalMove
from tablerules.model.value_words import ZoneName
from tablerules.terminal.screen.blocks import above, paragraph
from tablerules.terminal.screen.card_painter import SpotMark
from tablerules.terminal.screen.controls import DOUBLE_PRESS, MOVE, Controls, Leave, in_thread
from tablerules.terminal.screen.display import Display, now
from tablerules.terminal.screen.pages import Band
from tablerules.terminal.screen.palette import ACCENT, WARNING
from tablerules.terminal.screen.picker import BACK_KEYS, Selection
from tablerules.terminal.screen.race_panel import RacePanel


class _Undone(Exception):
    pass


class MatchScreen(Controls):
    HELP = {
        "← → ↑ ↓ Tab": "Move the cursor. Typing a number, or a cell's name in capitals, goes to it",
        "Enter": "Pick what is under the cursor. Or click on it",
        "Esc": "Go one stage back in an unfinished move",
        "h": "Ask a bot what it would pick",
        "a": "Take an offer now and whenever it comes again. At any other move, end that",
        "u": "Undo your last decision",
        "Space": "Cut a pause short. In a race, let it pass",
        "+ -": "Make the pauses shorter or longer",
    }

    def __init__(self, display: Display, match: Match, pace: float = 1) -> None:
        super().__init__(display, Device(match), pace)
        self._match, self._shared = match, self.device.shared
        self._view = match.view(self._viewer)  # This is what is drawn.
        self._latest_move = match.recording.settled  # So many steps came before it.
        # Unless the move that led here was seen, a race needs a start signal.
        self._watched = False
        self._thinking: asyncio.Future[Move] | None = None

    @property
    def state(self) -> State:
        return self._match.state

    @property
    def _viewer(self) -> Viewer:
        return self.device.viewer

    def scores(self) -> list[list[Score]] | None:
        return self._match.scores(self._viewer)

    def rulebook(self) -> Document:
        return self._match.presenter.rulebook

    def whole_log(self) -> Sequence[StoryLine]:
        return self.page.log if self.page.passing else self._match.log(self._viewer, whole=True)

    async def run(self) -> None:
        with suppress(Leave):
            await self._begin()
            while True:
                with suppress(_Undone):
                    await self._next()

    async def _begin(self) -> None:
        match = self._match
        if notes := [*match.notes, *match.fallbacks.lines()]:
            await self._cover(match.game.name, " ".join(notes), {"enter": "play"})
        events = [] if match.recording.steps else match.news(self._viewer, -1).events
        if any(event.kind == "show" for event in events):
            view, shown = still_shown(self._view, events)
            await self._hold(
                Moment(view, shown, len(events), len(shown)), [], match.story(self._viewer)
            )
        self._set_table()
        self._rest([])

    async def _next(self) -> None:
        match = self._match
        if match.fault or self.state.over:
            await self._end()
        elif self.state.race:
            await self._race()
        elif match.people_to_move:
            await self._ask(match.people_to_move[0])
        elif (seat := match.bot_to_move) is not None:
            await self._bot(seat)

    # Whose eyes, and what they see

    def _set_table(self, offered: Collection[ZoneName] = ()) -> None:
        viewer, match = self._viewer, self._match
        self.device.show(viewer)
        view, events = match.view(viewer), match.news(viewer, self._latest_move).events
        self._set(view, touched(view, events), match.log(viewer), offered)
        self.page.passing = False

    def _set(
        self,
        view: View,
        spots: set[Spot],
        log: Sequence[StoryLine],
        offered: Collection[ZoneName] = (),
    ) -> None:
        page, match, self._view = self.page, self._match, view
        page.scene = match.presenter.scene(view, match.names, offered)
        page.marks, page.barred = dict.fromkeys(spots, SpotMark.TOUCHED), {}
        warnings = [match.save_problem, *match.fallbacks.lines(with_lasting=False)[-1:]]
        page.log, page.aside, page.warning = log, None, " ".join(filter(None, warnings))

    def _look_as(self, viewer: Viewer) -> None:
        if viewer != self._viewer:
            self.device.show(viewer)
            self._set_table()

    def _name(self, seat: int) -> str:
        return capital(self._match.names.name(seat))

    async def _hand_to(self, seat: int) -> None:
        if not (step := self.device.hand_over(seat)):
            return
        await self._put_away()
        if step.cover:
            heading = f"{self._name(seat)} takes the keyboard"
            words = "The others look away, and then you press Enter."
            await self._cover(heading, words, {"enter": "show my cards"})
        self._look_as(seat)

    async def _put_away(self) -> None:
        """On a shared keyboard, let a person see what came of their move, then hide their cards."""
        viewer, step = self._viewer, self.device.hand_over("spectator")
        if step and step.hide and isinstance(viewer, int):
            self._say(
                f"{self._name(viewer)}, your cards are about to be hidden.", {" ": "hide them"}
            )
            await self._pause(self._rested + MOVE * self._pace)
            self._look_as("spectator")

    # Moves

    async def _ask(self, seat: int) -> None:
        match = self._match
        prompt = match.prompt(seat)
        if (move := match.needless_move(prompt)) is None:
            await self._hand_to(seat)
            self._set_table(prompt.places)
            who = f"{self._name(seat)}, choose" if self._shared else "Choose"
            self.selection = Selection(prompt, match.previews(seat), self.page, who)
            try:
                move = await self._select(self.selection)
            finally:
                self.selection = None
        if move is None:
            match.take_back(seat)
        else:
            await self._play(seat, move)

    async def _select(self, selection: Selection) -> str | None:
        """Wait for the person's move, or return None to go one stage back."""
        prompt = selection.prompt
        while True:
            back = {"escape": "back"} if prompt.begun or selection.narrowed else {}
            always = {"a": "always"} if prompt.offer else {}
            self._offer({"enter": "pick", **back, **always, "h": "hint"})
            if (given := await self._input()) is None:
                continue
            if given.key in BACK_KEYS and back and not selection.narrowed:
                return None
            if given.key == "h":
                await self._hint(selection)
            elif given.key == "a" and (move := self._always(prompt)):
                return move
            elif option := selection.take(given):
                keys = {"y": "do it", "n": "go back"}
                question = f"{capital(option.action)} {option.label}?"
                if not option.warning or await self._cover(question, option.warning, keys) == "y":
                    return option.move

    async def _hint(self, selection: Selection) -> None:
        self.page.aside = partial(paragraph, "A bot is thinking.")
        self.display.show(self.page)
        move = await in_thread(partial(self._match.hint, selection.prompt.seat))
        selection.point_at(move.text)
        words = self._match.hint_words(selection.prompt.seat, move)
        self.page.aside = partial(paragraph, words, style=ACCENT)

    def _always(self, prompt: Prompt) -> str | None:
        if prompt.offer:
            return self._match.stop_asking(prompt)
        self._match.ask_again(prompt.seat)
        self.page.aside = partial(paragraph, "You will be asked about every offer.")
        return None

    async def _bot(self, seat: int) -> None:
        match = self._match
        await self._put_away()
        self._say(f"{match.names.title(seat)} is to move.", {" ": "hurry"})
        self._thinking = thinking = in_thread(partial(match.think, seat))
        while not thinking.done():
            if (given := await self._input(unless=thinking)) and given.key == " ":
                self._rested = 0
        await self._pause(self._rested)
        await self._play_bot(seat, thinking.result())

    async def _race(self) -> None:
        match = self._match
        if self._shared:
            self._look_as("spectator")
        bots = [seat for seat in self.state.to_move if seat not in match.people]
        if not match.people_to_move:
            self._say("The bots may react.", {" ": "hurry"})
            await self._pause(self._rested)
        else:
            if not self._watched:
                words = "The time runs from when the table shows."
                await self._cover("A race comes next", words, {"enter": "show the table"})
            racing = RacePanel(self.device, self.display, self.page)
            self._race_keys, self._rested = racing.keys, 0
            for seat, reaction in (await racing.run()).items():
                await self._play(seat, *reaction)
        for bot in bots:
            await self._play_bot(bot, await in_thread(partial(match.think, bot)))
        if self.state.race:  # The next has begun, and must not show before its time runs.
            self._watched = False
            return
        self._say("The race is over.", {" ": "go on"})  # This pause also takes late keys.
        await self._pause(max(self._rested, now() + DOUBLE_PRESS * self._pace))

    async def _play_bot(self, seat: int, move: Move) -> None:
        self._match.note_fallback(seat, move.fallback)
        await self._play(seat, *move)

    async def _play(self, seat: int, move: str, after_ms: int | None = None) -> None:
        match, state, before = self._match, self.state, self._view
        is_mover = self._shared and self._viewer == seat
        public = (match.view("spectator"), match.log("spectator")) if is_mover else None
        earlier, made = match.log(self._viewer), match.recording.settled
        try:
            match.play(seat, move, after_ms)
        except RulesetError:  # It is kept in `match.fault`.
            self._set_table()
            return
        news = match.news("spectator", made).events if public else []
        if public and any(event.kind == "show" and event.audience is None for event in news):
            self.device.show("spectator")  # Everyone at the keyboard may look.
            before, earlier = public
        events, lines, count = match.news(self._viewer, made)
        if any(line.kind == "reaction" for line in lines):
            await self._hold(Moment(before, set(), 0, 0), earlier, lines, "The race is over.")
        for moment in moments(before, events):
            await self._hold(
                moment, earlier, [one for one in lines if one.event < count + moment.told]
            )
        if lines:
            self._latest_move = made
            self._rest(lines)
        if events or seat == self._viewer or seat not in state.to_move:
            self._set_table()
        self._watched = True

    async def _hold(
        self, moment: Moment, earlier: list[StoryLine], lines: list[StoryLine], words: str = ""
    ) -> None:
        self._set(moment.view, moment.touched, earlier + lines)
        self.page.passing = True
        self._say(
            "Look now: this is shown for a moment." if moment.shown else words, {" ": "go on"}
        )
        seconds = reading_time(lines, moment.shown) * self._pace
        await self._pause(await self.display.drawn() + seconds)

    async def _end(self) -> None:
        match, page = self._match, self.page
        if self._shared:
            self._look_as("spectator")
        if match.fault:
            cause = match.fault.diagnostics[0].message
            lines = ["The rules went wrong, and the game cannot go on.", cause]
            page.prompt = Band(lambda width: above(paragraph(x, width, WARNING) for x in lines))
        else:
            words = f"The game is over. {page.scene.verdict}"
            page.prompt = Band(partial(paragraph, words, style=ACCENT))
        self._race_keys = set()
        self._offer({})
        if not match.fault:
            await self._pause(self._rested + MOVE * self._pace)
            await self.read("s")
        while True:
            await self._input()

    async def _undo(self) -> None:
        match = self._match
        seat = match.last_person
        if self._thinking:
            await asyncio.wait([self._thinking])
        try:
            warning = match.undo_warning(seat)
        except IllegalMove as refusal:
            self.page.aside = partial(paragraph, str(refusal), style=WARNING)
            return
        if warning or self._shared:
            whose = f"{match.names.name(seat)}'s" if self._shared else "your"
            keys = {"y": "undo", "n": "keep playing"}
            if await self._cover(f"Undo {whose} last decision?", warning or "", keys) != "y":
                return
        match.undo(seat)
        self.device.show("spectator")
        self._latest_move, self._watched = match.recording.settled, False
        self._set_table()
        raise _Undone


def play(match: Match) -> None:
    """Play until the person leaves. What a bot raises is raised here, with the screen closed."""
    Display(lambda display: MatchScreen(display, match).run()).perform()
