"""Notes what chance gave each seat in a playtest's game: the causes that results are regressed on.

For each seat and each subject, such as a card, a cause is what was taken or dealt, less what was to
be expected. Its mean is 0 at every point, so a game that the referee has to finish brings in no
bias, although its causes and its bans end early.
"""

from tablerules.bots.compiled.environment import sides
from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel
from tablerules.fast.runtime.chance import below, mixed
from tablerules.fast.runtime.lists import appended
from tablerules.fast.runtime.rules import DONE, EVERYONE, NO_ITEM, NO_ONE, NOBODY, SET, Zone, rules
from tablerules.fast.runtime.sight import holding_zone, sees
from tablerules.fast.runtime.table import Group, card_at, draft_of, kind_of, piles, table, zone_of
from tablerules.fast.runtime.watchers import MOVED, MOVED_SORTED, SHUFFLED, Watcher
from tablerules.fast.subset import F32, Array, Record, inline, wrapping_add
from tablerules.measure.rows import card_uses as uses
from tablerules.measure.rows.recorder import Recorder, whose
from tablerules.measure.rows.subjects import HELD, OWN, PLACED, SHARED, THEIRS
from tablerules.model.rules import NO_FACE

# The first seven are causes. `GAINED` is the part of `CHOSEN` that is about gains, and `BLINDLY` is
# about actions that were taken at random. A card is `DEALT` from a shared pile. It is `DRAWN` from
# the seat's own, or turned up for all in the seat's turn. `WON` is what came to the seat from a
# shared zone after a shuffle, which is a draw of chance only in random play.
CHOSEN, GAINED, BLINDLY, DEALT, DRAWN, BARRED, WON, CAUSES = range(8)
# These are plain counts. A seat has `HAD` what chance gave it, and `GOT` what came in any way.
OFFERED, TAKEN, HAD, GOT, KINDS = range(CAUSES, CAUSES + 5)
BARRED_PERCENT = 10  # the chance that a disturbed seat may not choose a subject

# What a stage's items are. `FACED_CARDS` have a face chosen for them next.
NOTHING_JUDGED, CARDS, FACED_CARDS, FACES, VALUES, SPACES, PILES = range(7)
# A `MIXED` card was shuffled, and has lain hidden since.
_UNSHUFFLED, _MIXED, _ONCE_MIXED = range(3)


class StageTopic(Record):
    what: int
    judged_from: int  # the places of cards, as `subjects` names them
    values: Items  # the subject of each, or NOBODY
    are_gains: bool  # the values


class ActionTopic(Record):
    subject: int  # or NOBODY
    stages: Array[StageTopic]


class Mention(Record):
    """A move is about a subject."""

    move: int
    subject: int
    is_gain: bool
    weight: float


class Causes(Watcher):
    recorder: Recorder
    subjects: int
    looks: Array[Items]  # the subjects that a card is, with no face in play and with each face
    actions: Array[ActionTopic]
    all_cells: Array[F32]  # by game, seat, kind of cause and subject
    cells: Array[F32]  # those of the game in hand

    even: Array[F32]  # a 1 for each move
    scratch: Array[F32]  # room for as many chances
    mentions: Array[Mention]  # of the decision in hand, in the order of its moves
    mentioned: int
    decision: int  # its number, in all games
    offered_in: Items  # for each subject, the latest decision that offered it
    mixing: Items  # for each card
    pools: Items  # Subjects that were shuffled together lead here to the same one, plus 1.

    @inline
    def of(self, seat: int, kind: int) -> Array[F32]:
        start = (seat * KINDS + kind) * self.subjects
        return self.cells[start : start + self.subjects]

    @inline
    def subjects_of(self, card: int, face: int) -> Items:
        return self.looks[kind_of(card).first_look + face + 1]


def begin_causes(causes: Causes, game: int) -> None:
    size = rules.players * KINDS * causes.subjects
    causes.cells, causes.handled = causes.all_cells[game * size :][:size], _handled
    for card in range(len(causes.mixing)):
        causes.mixing[card] = _UNSHUFFLED


def draw_bans(causes: Causes, bot_seeds: Items) -> None:
    for seat, seed in enumerate(bot_seeds):
        barred = causes.of(seat, BARRED)
        for subject in range(len(barred)):
            bits = mixed(wrapping_add(mixed(seed), subject))
            barred[subject] = float(below(bits, 100) < BARRED_PERCENT)


def find_mentions(causes: Causes, seat: int) -> None:
    """Find the subjects that each of the seat's legal moves is about."""
    causes.mentioned, move = 0, 0
    for group in draft_of(seat).groups:
        stage = group.stage
        if stage.picks not in (NO_ITEM, DONE):
            topic = causes.actions[stage.action.index].stages[stage.number]
            if topic.what != NOTHING_JUDGED:
                _mention_group(causes, seat, group, topic, move)
        move += len(group.items)


@inline
def _mention_group(causes: Causes, seat: int, group: Group, topic: StageTopic, first: int) -> None:
    for place, picked in enumerate(group.items):
        is_set = group.stage.picks == SET and picked != NONE
        for item in Items(picked) if is_set else group.items[place : place + 1]:
            if item >= 0:  # It is neither none nor of a sort that goes uncounted.
                _mention_item(causes, seat, group, topic, first + place, item)


def _mention_item(
    causes: Causes, seat: int, group: Group, topic: StageTopic, move: int, item: int
) -> None:
    if topic.what in (VALUES, SPACES):
        item = rules.zones[item].key if topic.what == SPACES else item
        if 0 <= item < len(topic.values) and topic.values[item] != NOBODY:
            _mention(causes, move, topic.values[item : item + 1], topic.are_gains, 1.0)
        return
    card, face = item, NO_FACE
    if topic.what == FACES:
        card, face = card_of(item), index_of(item)
    elif topic.what == PILES:
        if not piles()[item]:
            return
        card = piles()[item][len(piles()[item]) - 1]
    place = _place_of(causes, seat, card)
    is_own = place in (HELD, OWN)
    if not sees(seat, card) or not place & topic.judged_from:
        return
    following = group.stage.following
    if topic.what != FACED_CARDS or following is None:
        _mention(causes, move, causes.subjects_of(card, face), not is_own, 1.0)
        return
    # The card stands for the faces that it can be played with, and for its back only if it must.
    refuel()
    faces = Items(following.items(appended(group.bound, card)))
    back, fronts = kind_of(card).type.back, 0
    for one in faces:
        fronts += index_of(one) != back
    for one in faces:
        if index_of(one) != back or not fronts:
            subjects = causes.subjects_of(card_of(one), index_of(one))
            _mention(causes, move, subjects, not is_own, 1.0 / max(1, fronts))


@inline
def _place_of(causes: Causes, seat: int, card: int) -> int:
    zone, owner = zone_of(card), whose(causes.recorder, seat, card_at(card).zone)
    if zone.on_board:
        return PLACED
    if owner == uses.MINE:
        return OWN if zone.seen_by == EVERYONE else HELD
    return THEIRS if owner == uses.THEIRS else SHARED


def _mention(causes: Causes, move: int, subjects: Items, is_gain: bool, weight: float) -> None:
    for subject in subjects:
        if causes.mentioned < len(causes.mentions):
            one = causes.mentions[causes.mentioned]
            one.move, one.subject, one.is_gain, one.weight = move, subject, is_gain, weight
            causes.mentioned += 1


def apply_bans(causes: Causes, seat: int, chances: Array[F32]) -> None:
    """Take the chance from moves that the seat is barred from, unless it has no others."""
    barred, count, latest = causes.of(seat, BARRED), 0, -1
    for one in causes.mentions[: causes.mentioned]:
        if barred[one.subject] > 0.0 and one.move != latest:
            count, latest = count + 1, one.move
    if count < len(chances):
        for one in causes.mentions[: causes.mentioned]:
            if barred[one.subject] > 0.0:
                chances[one.move] = 0.0


def note_choice(causes: Causes, seat: int, chances: Array[F32], move: int, is_blind: bool) -> None:
    """Note which move was taken against these odds. A blind move is drawn with even ones."""
    draft, total = draft_of(seat), _sum(chances)
    causes.decision += 1
    if len(draft.groups) > 1 and not draft.begun:
        _note_action(causes, seat, chances, move, is_blind)
    for one in causes.mentions[: causes.mentioned]:
        is_taken = float(one.move == move)
        _offer(causes, seat, one.subject, is_taken)
        surprise = one.weight * (is_taken - chances[one.move] / total)
        causes.of(seat, CHOSEN)[one.subject] += surprise
        if one.is_gain:
            causes.of(seat, GAINED)[one.subject] += surprise


def _note_action(causes: Causes, seat: int, chances: Array[F32], move: int, is_blind: bool) -> None:
    first, total = 0, _sum(chances)
    for group in draft_of(seat).groups:
        last, action = first + len(group.items), group.stage.action
        subject = NOBODY if action.is_refusal else causes.actions[action.index].subject
        if subject != NOBODY:
            is_taken = float(first <= move < last)
            _offer(causes, seat, subject, is_taken)
            if is_blind:
                causes.of(seat, BLINDLY)[subject] += is_taken - _sum(chances[first:last]) / total
        first = last


def _offer(causes: Causes, seat: int, subject: int, is_taken: float) -> None:
    causes.of(seat, TAKEN)[subject] += is_taken
    if causes.offered_in[subject] != causes.decision:
        causes.offered_in[subject] = causes.decision
        causes.of(seat, OFFERED)[subject] += 1.0


def _sum(chances: Array[F32]) -> float:
    total = 0.0
    for chance in chances:
        total += chance
    return total


def _handled(watcher: int, how: int, cards: Items, place: int) -> None:
    causes = Causes(watcher)
    if how not in (SHUFFLED, MOVED, MOVED_SORTED) or not cards:
        return
    seat, is_pile = _owner(place), rules.zones[place].seen_by == NO_ONE
    if how == MOVED:
        _note_drawn(causes, seat, cards, is_pile)
    if how != SHUFFLED and seat != NOBODY:
        _note_won(causes, seat, cards)
    if how == SHUFFLED and is_pile:
        _join_pools(causes, cards)
    for card in cards:
        if how == SHUFFLED or causes.mixing[card] == _MIXED:
            causes.mixing[card] = _MIXED if is_pile else _ONCE_MIXED


@inline
def side_of(zone: Zone) -> int:
    """A team goes by its first seat, which has its number."""
    return zone.seat if zone.seat != NOBODY else zone.team


@inline
def _owner(place: int) -> int:
    return side_of(holding_zone(rules.zones[place]))


def _note_won(causes: Causes, seat: int, cards: Items) -> None:
    for card in cards:
        if _owner(card_at(card).came_from) == NOBODY:
            for subject in causes.subjects_of(card, NO_FACE):
                causes.of(seat, GOT)[subject] += 1.0
                causes.of(seat, WON)[subject] += float(causes.mixing[card] != _UNSHUFFLED)


def _note_drawn(causes: Causes, seat: int, cards: Items, is_hidden: bool) -> None:
    pile, left = card_at(cards[0]).came_from, 0
    for card in cards:
        if causes.mixing[card] != _MIXED or card_at(card).came_from != pile:
            return
    is_shared, is_had = _owner(pile) == NOBODY, not is_hidden
    cause = DEALT if is_shared and seat != NOBODY else DRAWN
    if seat == NOBODY and is_shared:
        is_had = sides() == 1
        seat = causes.recorder.actor if table.turns is None else table.turns.player
        seat = 0 if is_had else seat
    if seat == NOBODY or (cause == DRAWN and is_hidden):
        return
    for card in piles()[pile]:
        left += causes.mixing[card] == _MIXED
    column, share = causes.of(seat, cause), len(cards) / (len(cards) + left)
    for card in cards:
        for subject in causes.subjects_of(card, NO_FACE):
            column[subject] += 1.0 - share
            causes.of(seat, HAD)[subject] += float(is_had)
    for card in piles()[pile]:
        if causes.mixing[card] == _MIXED:
            for subject in causes.subjects_of(card, NO_FACE):
                column[subject] -= share


def _join_pools(causes: Causes, cards: Items) -> None:
    """A card is drawn only in place of those that it was shuffled with."""
    first = NOBODY
    for card in cards:
        for subject in causes.subjects_of(card, NO_FACE):
            while causes.pools[subject]:
                subject = causes.pools[subject] - 1
            first = subject if first == NOBODY else first
            if subject != first:
                causes.pools[max(subject, first)] = min(subject, first) + 1
                first = min(subject, first)
