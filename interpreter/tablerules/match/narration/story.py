"""A game in sentences, as one viewer saw it.

The moves are made again on a traced copy of the game, so no sentence can touch the game itself.
"""

from bisect import bisect
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.moves.decisions import legal_moves
from tablerules.engine.seen_values import card_place, footprint_name
from tablerules.engine.sight import ALL_SEEING, SPECTATOR, sees
from tablerules.engine.table import Table
from tablerules.game.game import State, Viewer
from tablerules.game.internals import observer_of, table_of
from tablerules.knowledge.events import (
    ActEvent,
    Event,
    MoveEvent,
    SayEvent,
    ShowEvent,
    StartEvent,
    TellEvent,
)
from tablerules.knowledge.observer import Observer
from tablerules.knowledge.secret_reads import BLANK, Blank, cards_in, if_known
from tablerules.match.narration.default_sentences import (
    NOTES,
    DetailWriter,
    MoveClause,
    move_clause,
    offer_clause,
    refusal_sentence,
)
from tablerules.match.narration.own_sentences import SentenceFiller, as_sentence
from tablerules.match.narration.paragraphs import LineKind, StoryLine, add_line
from tablerules.match.narration.race_verdicts import RaceVerdicts, with_open_offers
from tablerules.match.narration.trace import ProbeVisit, Trace
from tablerules.model.faults import IllegalMove
from tablerules.model.ir.steps import NO_ACTION
from tablerules.model.ir.terms import Listing, Local
from tablerules.model.ir.trace_probes import LISTENER, At
from tablerules.model.rules import Asking
from tablerules.model.types import LABEL, CardType, Either, FaceOf, ZoneOf, certain, item_of
from tablerules.model.value_words import SeatNumber, Wording
from tablerules.records.checkpoints import Checkpoints
from tablerules.records.recording import Recording, Start
from tablerules.records.timeline import Mark, Step

Result = TypeVar("Result")
STEP = attrgetter("step")
_STEPS_KEPT = 16  # The events of so many steps can be had without telling them again.


class News(NamedTuple):
    """What a viewer has seen since some step."""

    events: list[Event]
    lines: list[StoryLine]
    earlier: int  # So many of the viewer's events came before these.


class _Told(NamedTuple):
    """The events of one decision."""

    step: int
    events: list[Event]


class _Moment(NamedTuple):
    state: State
    restore_trace: Callable[[], None]
    events: int
    lines: int


def viewer_number(viewer: Viewer) -> int:
    return viewer if isinstance(viewer, int) else ALL_SEEING if viewer == "all" else SPECTATOR


class Story:
    """Tells one viewer a recorded game. It keeps all lines, but only the latest events."""

    def __init__(
        self, recording: Recording, presentation: Presentation, viewer: Viewer, names: Wording
    ) -> None:
        self._recording, self._presentation = recording, presentation
        self._viewer, self._names = viewer_number(viewer), names
        self._writer: _StoryWriter | None = None
        self._mark = Mark()
        self._traced = True

    def lines(self) -> list[StoryLine]:
        """All that has happened. Only new steps cost anything."""
        return self._followed(None).lines

    def news(self, since: int) -> News:
        """What came after so many steps. With -1 the setup is part of it."""
        writer = self._followed(since)
        told = writer.told[bisect(writer.told, since, key=STEP) :]
        events = [event for one in told for event in one.events]
        lines = writer.lines[bisect(writer.lines, since, key=STEP) :]
        return News(events, lines, writer.events - len(events))

    def _followed(self, since: int | None) -> "_StoryWriter":
        try:
            return self._follow(since)
        except (RulesetError, IllegalMove):
            if not self._traced:
                raise
            # Probes take work too, so the traced game may pass a limit that the real one keeps.
            self._traced = False
            return self._follow(since)

    def _follow(self, since: int | None) -> "_StoryWriter":
        recording, writer = self._recording, self._writer
        settled, valid = recording.settled, self._mark.holds_for(recording.cuts)
        self._writer = None  # until it is whole again
        if writer and since is not None and since < writer.forgotten:
            valid = min(valid, since)
        if writer is None or valid < 0:
            game = self._presentation.compiled.game if self._traced else recording.start.game
            start = replace(recording.start, game=game)
            writer = _StoryWriter(start, self._presentation, self._viewer, self._names)
        elif valid < writer.steps:
            writer.go_back(valid)
        for step in recording.steps[writer.steps : settled]:
            writer.tell(step)
            writer.forget(min(writer.steps - _STEPS_KEPT, settled if since is None else since))
        self._writer, self._mark = writer, recording.mark(settled)
        return writer


class _StoryWriter:
    def __init__(
        self, start: Start, presentation: Presentation, viewer: int, names: Wording
    ) -> None:
        self.steps = self.events = 0  # that have been told
        self.lines: list[StoryLine] = []
        self.told: list[_Told] = []
        self.forgotten = -1  # The events up to this step are no longer among those.
        self._viewer, self._names = viewer, names
        self._trace = Trace(presentation, viewer)
        zones = presentation.looks.zones
        hands = {spoken(name) for name, look in zones.items() if look.layout == "hand"}
        self._detail_writer = DetailWriter(names, start.game.players, hands)
        self._joinable: MoveClause | None = None  # the last line, if it may take in card traffic
        self._asked: Table | None = None  # as it was when the open decision began
        self._answers: dict[int, Step] = {}
        self._state: State = self._listening(start.state)
        self._observer = observer_of(self._state, viewer)
        self._narrate(None)
        self._checkpoints = Checkpoints(self._moment())

    def _moment(self) -> _Moment:
        return _Moment(self._state.clone(), self._trace.checkpoint(), self.events, len(self.lines))

    def go_back(self, count: int) -> None:
        """Go back to this step, or to a little before it."""
        self._checkpoints.drop_after(count)
        self.steps, (state, restore_trace, self.events, lines) = self._checkpoints.latest(count)
        restore_trace()
        self._state = state.clone()
        self._observer = Observer(table_of(self._state).clone(), self._viewer)
        self.forgotten = min(self.forgotten, self.steps)
        del self.lines[lines:], self.told[bisect(self.told, self.steps, key=STEP) :]

    def forget(self, count: int) -> None:
        """Let go of the events up to this step."""
        self.forgotten = max(self.forgotten, count)
        del self.told[: bisect(self.told, count, key=STEP)]

    def _listening(self, run: Callable[[], Result]) -> Result:
        token = LISTENER.set(self._trace.listen)
        try:
            return run()
        finally:
            LISTENER.reset(token)

    def tell(self, step: Step) -> None:
        table = table_of(self._state)
        if self._asked is None:
            self._asked, self._answers = table.clone(), {}
        self._listening(lambda: self._state.apply(step.seat, step.move, step.after_ms))
        self.steps += 1
        self._answers[step.seat] = step
        if step.closes:
            asked, self._asked = self._asked, None
            self._narrate(asked)
            if self._checkpoints.is_due(self.steps):
                self._checkpoints.keep(self.steps, self._moment())

    def _happenings(
        self, visits: list[ProbeVisit]
    ) -> Iterator[tuple[list[Event], ProbeVisit | None]]:
        """Each visit, after the events that came since the one before."""
        table, read = table_of(self._state), 0
        self.told.append(_Told(self.steps, []))
        for visit in (*visits, None):
            end = visit.logged - self._trace.forgotten if visit else len(table.log)
            events, read = self._observer.events_of(table.log[read:end]), end
            yield events, visit
            self.told[-1].events.extend(events)
            self.events += len(events)

    def _narrate(self, asked: Table | None) -> None:
        visits = self._trace.finish_move()
        race = None
        if asked and asked.decision and asked.decision.kind is Asking.RACE:
            race = RaceVerdicts(asked, self._viewer, self._answers, self._names)
            self._trace.onlooker.race_is_open = race.is_open
        entries: dict[int, ProbeVisit] = {}  # of the actions, by seat
        for one in visits:
            if one.probe.action:
                entries.setdefault(one.values[one.probe.parameters[0]], one)
        waiting: list[tuple[int, Event]] = []
        missed = race.missed() if race else ""
        for events, visit in self._happenings(visits):
            for number, event in enumerate(events, self.events):
                if isinstance(event, ActEvent) and asked:
                    self._move(number, event, entries.get(event.seat), asked, race)
                elif not event.quiet and self._is_told(event, visit):
                    waiting.append((number, event))
            if missed:
                self._add("reaction", missed, self.events + len(events) - 1)
                missed = ""
            if visit and visit not in entries.values() and (said := self._said(visit)):
                self._details(waiting)
                self._add("note", said[0], self.events + len(events), later=said[1])
        self._details(waiting)
        self._joinable = None
        self._trace.forget(table_of(self._state))

    def _add(
        self,
        kind: LineKind,
        text: str,
        event: int,
        seat: int | None = None,
        later: str | None = None,
    ) -> None:
        if text:
            later, self._joinable = None if later == text else later, None
            add_line(self.lines, StoryLine(kind, text, seat, max(0, event), self.steps, later))

    def _is_told(self, event: Event, visit: ProbeVisit | None) -> bool:
        is_always_told = isinstance(event, SayEvent | TellEvent | StartEvent)
        if visit is None or visit.probe.at is not At.EFFECT or is_always_told:
            return True
        *_, root = lineage = list(visit.lineage())
        if event.handles_cards and any(one.told for one in lineage):
            return False
        if root.probe.at is At.SETUP:
            return isinstance(event, ShowEvent)
        if isinstance(event, MoveEvent) and root.probe.action:
            # The move's own sentence has named the cards that it lays down.
            laid = (cards_in(one.type, root.values[one]) for one in root.probe.laid)
            return (
                not visit.touched <= {card for cards in laid for card in cards} or not root.is_open
            )
        return bool(root.probe.action) or not self._detail_writer.is_housekeeping(event)

    def _details(self, waiting: list[tuple[int, Event]]) -> None:
        for detail in self._detail_writer.details([event for _, event in waiting]):
            place, event, text, _ = detail
            if self._joinable and (both := self._detail_writer.joined_to(self._joinable, detail)):
                self._joinable = both
                self.lines[-1] = replace(self.lines[-1], text=both.sentence(self._names))
            elif not (isinstance(event, MoveEvent) and self._has_just_told(text)):
                # What was shown to some seats stays, as they may not have been at the screen then.
                later = None
                if isinstance(event, ShowEvent) and event.audience is None:
                    later = event.later_sentence(self._names)
                kind: LineKind = "note" if isinstance(event, NOTES) else "detail"
                self._add(kind, text, waiting[place][0], later=later)
        waiting.clear()

    def _has_just_told(self, text: str) -> bool:
        return any(line.step == self.steps and line.text == text for line in self.lines[-1:])

    def _said(self, visit: ProbeVisit) -> tuple[str, str] | None:
        """The author's sentence, now and later, if the viewer knows all that it takes."""
        template = visit.probe.template
        if template is None or not if_known(lambda: visit.is_known and visit.covered):
            return None
        filler = SentenceFiller(visit.covered, self._names)
        now = filler.sentence(template, visit.value)
        if now is None:
            return None
        visit.told = True
        later = filler._replace(forgotten=self._fleeting(visit)).sentence(template, visit.value)
        return as_sentence(now, self._names), as_sentence(later, self._names)

    def _fleeting(self, visit: ProbeVisit) -> set[int]:
        table = table_of(self._state)
        return {card for card in visit.passing if not sees(table, self._viewer, card)}

    def _move(
        self,
        number: int,
        event: ActEvent,
        visit: ProbeVisit | None,
        asked: Table,
        race: RaceVerdicts | None,
    ) -> None:
        seat, names = event.seat, self._names
        text, later, clause = event.sentence(names), None, None
        if event.refusal:
            text = self._refusal(seat, asked)
        elif visit and (said := self._said(visit)):
            text, later = said
        elif visit and visit.is_open:
            clause = if_known(lambda: _usual(seat, visit, (), names))
            hidden_again = if_known(lambda: _usual(seat, visit, self._fleeting(visit), names))
            text = clause.sentence(names) if clause else text
            later = hidden_again.sentence(names) if hidden_again else None
        if race and visit and visit.is_open:
            self._add("reaction", text.rstrip(".!") + race.of(seat), number, seat)
        else:
            self._add("reaction" if race else "move", text, number, seat, later)
            if clause and later in (None, text):
                self._joinable = clause

    def _refusal(self, seat: int, asked: Table) -> str:
        """Word a refusal only where the viewer can see that there was a choice."""
        assert asked.decision is not None
        is_own = self._viewer in (seat, ALL_SEEING)
        table = asked if is_own else if_known(lambda: with_open_offers(asked, self._viewer, seat))
        moves = legal_moves(table, seat) if table else []
        names = dict.fromkeys(move.action.name for move in moves if not move.action.refusal)
        if not names:
            return ""
        if asked.decision.kind is Asking.MAY_REPEAT:
            return f"{self._names.called(seat)} is done."
        return refusal_sentence(self._names.called(seat), names)


def _usual(seat: int, visit: ProbeVisit, forgotten: Collection[int], names: Wording) -> MoveClause:
    action, filler = visit.probe.action, SentenceFiller(visit.covered, names, forgotten)
    assert action is not None
    made = [
        one for one in action.choices if not one.when or visit.values[one.local] not in (None, ())
    ]
    values = [(one.local, visit.local(one.local)) for one in made]
    faced = {visit.values[one.local][0] for one in made if _is_named_face(visit, one.local)}
    picks: list[tuple[str, str]] = []
    for local, value in values:
        if (
            isinstance(certain(local.type), CardType)
            and local in visit.probe.laid
            and visit.values[local] in faced
        ):
            continue
        if picks and isinstance(certain(local.type), FaceOf) and value is BLANK:
            continue
        cards = cards_in(local.type, value)
        has_others = isinstance(item_of(local.type), Either) and len(cards) < len(value)
        places = "" if has_others else _places(visit, seat, cards, names)
        footprint = footprint_name(visit.covered, local.type, value)
        known = footprint or places or filler.known(local.type, value)
        if not picks or known != []:
            picks.append((local.name, names.words(known)))
    direct = not any(
        isinstance(certain(local.type), ZoneOf) or footprint_name(visit.covered, local.type, value)
        for local, value in values[:1]
    )
    if action.number == NO_ACTION:
        return MoveClause(
            SeatNumber(seat), f"chooses the {spoken(picks[0][0])}", picks[0][1], colon=True
        )
    source = made[0].source if len(made) == len(action.choices) == 1 else None
    if isinstance(source, Listing) and len(source.items) == 1 and direct:
        return offer_clause(seat, action.procedure.name, picks[0][1])
    return move_clause(seat, action.procedure.name, picks, direct)


def _is_named_face(visit: ProbeVisit, local: Local) -> bool:
    return isinstance(certain(local.type), FaceOf) and visit.local(local) is not BLANK


def _places(visit: ProbeVisit, seat: int, cards: list[int], names: Wording) -> str:
    """Name cards by their places if they are hidden or in a grid, or else return nothing."""
    table = visit.covered
    if any(isinstance(card, Blank) for card in cards):
        return ""
    in_grid = all(table.rules.zones[table.where[card]].kind.columns for card in cards)
    unseen = (c for c in cards if visit.table and not sees(visit.table, visit.onlooker.viewer, c))
    blind = any(table.rules.zones[table.where[card]].kind.ordered for card in unseen)
    if not in_grid and not blind:
        return ""

    def words(card: int) -> str:
        place = names.place(*card_place(table, card), seat)
        is_known = card not in visit.cover.unknown and card not in visit.passing
        return f"{names.words(table.cards[card][LABEL])} ({place})" if is_known else place

    return joined(map(words, cards))
