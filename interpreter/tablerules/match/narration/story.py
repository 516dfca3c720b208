"""A game in sentences, as one viewer saw it.

The moves are made again on a traced copy of the game, so no sentence can touch the game itself.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, TypeVar

from tablerules.compiler.presentation import Presentation
from tablerules.diagnostics.diagnostic import RulesetError
from tablerules.diagnostics.wording import joined, spoken
from tablerules.engine.names import place_name
from tablerules.engine.sight import ALL_SEEING, SPECTATOR, sees
from tablerules.engine.table import Table
from tablerules.engine.views import CardView
from tablerules.game.game import State, Viewer
from tablerules.game.internals import table_of
from tablerules.knowledge.events import Event, capital, cards_that
from tablerules.knowledge.secret_reads import BLANK, Blank, cards_in, if_known
from tablerules.match.narration.default_sentences import (
    details,
    is_housekeeping,
    joined_to,
    move_sentence,
    offer_sentence,
    refusal_sentence,
)
from tablerules.match.narration.phrases import Phrases, as_sentence
from tablerules.match.narration.race_verdicts import RaceVerdicts, with_open_offers
from tablerules.match.narration.trace import Trace, Visit
from tablerules.model.faults import IllegalMove
from tablerules.model.ir.steps import NO_ACTION
from tablerules.model.ir.terms import Listing, Local
from tablerules.model.ir.trace_probes import LISTENER, At
from tablerules.model.rules import REFUSALS, Asking
from tablerules.model.types import LABEL, CardType, FaceOf, ZoneOf
from tablerules.records.recording import Start, Step

Result = TypeVar("Result")
Kind = Literal["move", "reaction", "note", "detail"]
_TRAFFIC = ("move", "turn", "show", "swap", "reverse", "shuffle", "roll", "uncover")


@dataclass(frozen=True, slots=True)
class Line:
    """A move opens a paragraph. A note is the ruleset's own words, and a detail the least."""

    kind: Kind
    text: str
    seat: int | None = None  # who moved or reacted
    event: int = 0  # how many of the viewer's events came before it
    # How many steps of the recording had been made. It counts others' secret stages: never show it.
    step: int = field(default=0, compare=False, repr=False)
    later: str | None = None  # without the cards that were shown to all for a moment


def viewer_number(viewer: Viewer) -> int:
    return viewer if isinstance(viewer, int) else ALL_SEEING if viewer == "all" else SPECTATOR


class Story:
    def __init__(self, start: Start, presentation: Presentation, viewer: Viewer) -> None:
        self._start, self._presentation, self._viewer = start, presentation, viewer
        self._teller: _Teller | None = None
        self._traced = True

    def lines(self, steps: Sequence[Step]) -> list[Line]:
        """All that has happened after these steps. Only new steps cost anything."""
        whole = max((count for count, step in enumerate(steps, 1) if step.completes), default=0)
        try:
            return self._follow(steps[:whole])
        except (RulesetError, IllegalMove):
            if not self._traced:
                raise
            # Probes take work too, so the traced game may pass a limit that the real one keeps.
            self._traced, self._teller = False, None
            return self._follow(steps[:whole])

    def _follow(self, steps: Sequence[Step]) -> list[Line]:
        teller = self._teller
        if teller is None or teller.steps != steps[: len(teller.steps)]:
            game = self._presentation.compiled.game if self._traced else self._start.game
            teller = _Teller(replace(self._start, game=game), self._presentation, self._viewer)
        self._teller = None  # until it is whole again
        for step in steps[len(teller.steps) :]:
            teller.tell(step)
        self._teller = teller
        return teller.lines


class _Teller:
    def __init__(self, start: Start, presentation: Presentation, viewer: Viewer) -> None:
        self.steps: list[Step] = []
        self.lines: list[Line] = []
        self._viewer, self._eyes = viewer, viewer_number(viewer)
        self._trace = Trace(presentation, self._eyes)
        zones = presentation.looks.zones
        self._hands = {spoken(name) for name, look in zones.items() if look.layout == "hand"}
        self._logged = self._events = 0
        self._asked: Table | None = None  # as it was when the open decision began
        self._answers: dict[int, Step] = {}
        self._state: State = self._listening(start.state)
        self._narrate(None)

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
        is_last = step.completes and self._state.to_move == [step.seat]
        self._listening(lambda: self._state.apply(step.seat, step.move, step.after_ms))
        self.steps.append(step)
        self._answers[step.seat] = step
        if is_last:
            asked, self._asked = self._asked, None
            self._narrate(asked)

    def _happenings(self, visits: list[Visit]) -> Iterator[tuple[list[Event], Visit | None]]:
        """Each visit, after the events that came since the one before."""
        table = table_of(self._state)
        whole, table.log = table.log, table.log[: self._logged]
        for visit in (*visits, None):
            end = visit.logged if visit else len(whole)
            table.log += whole[len(table.log) : end]
            events = self._state.events(self._viewer, self._events)
            yield events, visit
            self._events += len(events)
        table.log, self._logged = whole, len(whole)

    def _narrate(self, asked: Table | None) -> None:
        visits = self._trace.finish_move()
        race = None
        if asked and asked.decision and asked.decision.kind is Asking.RACE:
            race = RaceVerdicts(asked, self._eyes, self._answers)
            self._trace.race_is_open = race.is_open
        entries: dict[int, Visit] = {}  # of the actions, by seat
        for one in visits:
            if one.probe.action:
                entries.setdefault(one.values[one.probe.parameters[0]], one)
        waiting: list[tuple[int, Event]] = []
        missed = race.missed() if race else ""
        for events, visit in self._happenings(visits):
            for number, event in enumerate(events, self._events):
                if event.kind == "act" and event.seat is not None and asked:
                    self._move(number, event, entries.get(event.seat), asked, race)
                elif not event.quiet and self._is_told(event, visit):
                    waiting.append((number, event))
            if missed:
                self._add("reaction", missed, self._events + len(events) - 1)
                missed = ""
            if visit and visit not in entries.values() and (said := self._said(visit)):
                self._details(waiting)
                self._add("note", said[0], self._events + len(events), later=said[1])
        self._details(waiting)

    def _add(
        self, kind: Kind, text: str, event: int, seat: int | None = None, later: str | None = None
    ) -> None:
        if text:
            later = None if later == text else later
            self.lines.append(Line(kind, text, seat, max(0, event), len(self.steps), later))

    def _is_told(self, event: Event, visit: Visit | None) -> bool:
        if (
            visit is None
            or visit.probe.at is not At.EFFECT
            or event.kind in ("say", "tell", "start")
        ):
            return True
        *_, root = lineage = list(visit.lineage())
        if event.kind in _TRAFFIC and any(one.told for one in lineage):
            return False
        if root.probe.at is At.SETUP:
            return event.kind == "show"
        if event.kind == "move" and root.probe.action:  # the move's own sentence has named these
            laid = (cards_in(one.type, root.values[one]) for one in root.probe.laid)
            return (
                not visit.touched <= {card for cards in laid for card in cards} or not root.is_open
            )
        return bool(root.probe.action) or not is_housekeeping(event, self._hands)

    def _details(self, waiting: list[tuple[int, Event]]) -> None:
        events = [event for _, event in waiting]
        for place, event, text in details(events, self._state.game.players, self._hands):
            number, last = waiting[place][0], self.lines[-1] if self.lines else None
            is_next = last and last.kind == "move" and last.step == len(self.steps)
            if last and is_next and not last.later and (both := joined_to(last.text, event, text)):
                self.lines[-1] = replace(last, text=both)
            elif not (
                last and last.step == len(self.steps) and last.text == text and event.kind == "move"
            ):
                kind: Kind = "note" if event.kind in ("say", "show", "tell") else "detail"
                self._add(kind, text, number, later=_hidden_again(event))
        waiting.clear()

    def _said(self, visit: Visit) -> tuple[str, str] | None:
        """The author's sentence, now and later, if the viewer knows all that it takes."""
        telling = visit.probe.telling
        if telling is None or not if_known(lambda: visit.is_known and visit.covered):
            return None
        now = Phrases(visit.covered).sentence(telling, visit.value)
        if now is None:
            return None
        visit.told = True
        later = Phrases(visit.covered, self._fleeting(visit)).sentence(telling, visit.value)
        return as_sentence(now), as_sentence(later or "")

    def _fleeting(self, visit: Visit) -> set[int]:
        table = table_of(self._state)
        return {card for card in visit.passing if not sees(table, self._eyes, card)}

    def _move(
        self,
        number: int,
        event: Event,
        visit: Visit | None,
        asked: Table,
        race: RaceVerdicts | None,
    ) -> None:
        seat = event.seat
        assert seat is not None and asked.decision is not None
        text, later = event.text, None
        if (
            self._answers[seat].move == REFUSALS.get(asked.decision.kind)
            and self._answers[seat].opens
        ):
            text = self._refusal(seat, asked)
        elif visit and (said := self._said(visit)):
            text, later = said
        elif visit and visit.is_open:
            text = if_known(lambda: _usual(seat, visit, ())) or text
            later = if_known(lambda: _usual(seat, visit, self._fleeting(visit)))
        if race and visit and visit.is_open:
            self._add("reaction", text.rstrip(".!") + race.of(seat), number, seat)
        else:
            self._add("reaction" if race else "move", text, number, seat, later)

    def _refusal(self, seat: int, asked: Table) -> str:
        """That a seat had no choice may be a secret, so it is told only where all can see one."""
        assert asked.decision is not None
        offers = if_known(lambda: with_open_offers(asked, self._eyes, seat).drafts[seat][0])
        if self._eyes in (seat, ALL_SEEING):
            offers = asked.drafts[seat][0]
        actions = dict.fromkeys(spoken(move.partition(" ")[0]) for move in offers or ())
        actions.pop(self._answers[seat].move, None)
        if not actions:
            return ""
        if asked.decision.kind is Asking.MAY_REPEAT:
            return f"Seat {seat + 1} is done."
        return refusal_sentence(f"seat {seat + 1}", actions)


def _usual(seat: int, visit: Visit, forgotten: Collection[int]) -> str:
    action, phrases = visit.probe.action, Phrases(visit.covered, forgotten)
    assert action is not None
    values = [(one.local, visit.local(one.local)) for one in action.choices]
    faced = {
        visit.values[one.local][0] for one in action.choices if _is_named_face(visit, one.local)
    }
    picks: list[tuple[str, str]] = []
    for local, value in values:
        if (
            isinstance(local.type, CardType)
            and local in visit.probe.laid
            and visit.values[local] in faced
        ):
            continue
        words = _places(visit, seat, cards_in(local.type, value)) or phrases.words(
            local.type, value
        )
        if not picks or not (
            words == "nothing" or (isinstance(local.type, FaceOf) and value is BLANK)
        ):
            picks.append((local.name, words))
    direct = not (values and isinstance(values[0][0].type, ZoneOf))
    if action.number == NO_ACTION:
        return f"Seat {seat + 1} chooses the {spoken(picks[0][0])}: {picks[0][1]}."
    source = action.choices[0].source if len(action.choices) == 1 else None
    if isinstance(source, Listing) and len(source.items) == 1 and direct:
        return offer_sentence(f"seat {seat + 1}", action.procedure.name, picks[0][1])
    return move_sentence(f"seat {seat + 1}", action.procedure.name, picks, direct)


def _is_named_face(visit: Visit, local: Local) -> bool:
    return isinstance(local.type, FaceOf) and visit.local(local) is not BLANK


def _places(visit: Visit, seat: int, cards: list[int]) -> str:
    """Hidden cards and those of a grid are picked by their place."""
    table = visit.covered
    if any(isinstance(card, Blank) for card in cards):
        return ""
    in_grid = all(table.rules.zones[table.where[card]].kind.columns for card in cards)
    unseen = (c for c in cards if visit.table and not sees(visit.table, visit.trace.viewer, c))
    blind = any(table.rules.zones[table.where[card]].kind.ordered for card in unseen)
    if not in_grid and not blind:
        return ""

    def words(card: int) -> str:
        place = place_name(table, card, seat)
        is_known = card not in visit.cover.unknown and card not in visit.passing
        return f"{table.cards[card][LABEL]} ({place})" if is_known else place

    return joined(map(words, cards))


def _hidden_again(event: Event) -> str | None:
    """What was shown to some seats stays: its viewer may not have been at the screen then."""
    if event.kind != "show" or event.audience is not None:
        return None
    unseen = [replace(one, card=CardView("", hidden=True)) for one in event.cards]
    place = event.text.removesuffix(f"{cards_that(event.cards, 'is', 'are')} shown.")
    return capital(f"{place}{cards_that(unseen, 'was', 'were')} shown.")
