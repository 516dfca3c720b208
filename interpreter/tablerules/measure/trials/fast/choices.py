"""Finds what each legal move is about, bars some, and notes which was taken against the odds."""

from tablerules.fast.runtime.base import NONE, Items, card_of, index_of, refuel
from tablerules.fast.runtime.lists import appended
from tablerules.fast.runtime.rules import DONE, NO_ITEM, NOBODY, SET
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.table import Group, card_at, draft_of, kind_of, piles
from tablerules.fast.subset import F32, Array, Record
from tablerules.measure.run.card_uses import MINE
from tablerules.measure.run.fast.plays import whose
from tablerules.measure.trials.fast import ledger as columns
from tablerules.measure.trials.fast.ledger import Ledger
from tablerules.model.rules import NO_FACE

# What a stage's items are. `FACED_CARDS` have a face chosen for them next.
NOTHING_JUDGED, CARDS, FACED_CARDS, FACES, VALUES, PILES = range(6)


class StageTopic(Record):
    what: int
    gives_up: bool  # a card of the player's own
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


class Choices(Record):
    ledger: Ledger
    actions: Array[ActionTopic]
    mentions: Array[Mention]  # of the decision in hand, in the order of its moves
    count: int
    decision: int  # its number, in all games
    offered_in: Items  # for each subject, the latest decision that offered it


def find_mentions(choices: Choices, seat: int) -> None:
    choices.count, move = 0, 0
    for group in draft_of(seat).groups:
        stage = group.stage
        if stage.picks not in (NO_ITEM, DONE):
            topic = choices.actions[stage.action.index].stages[stage.number]
            for place in range(len(group.items) if topic.what else 0):
                items = group.items[place : place + 1]
                if stage.picks == SET and items[0] != NONE:
                    items = Items(items[0])
                for item in items:
                    if item != NONE:
                        _mention_item(choices, seat, group, topic, move + place, item)
        move += len(group.items)


def _mention_item(
    choices: Choices, seat: int, group: Group, topic: StageTopic, move: int, item: int
) -> None:
    if topic.what == VALUES:
        if topic.values[item] != NOBODY:
            _mention(choices, move, topic.values[item : item + 1], topic.are_gains, 1.0)
        return
    card, face = item, NO_FACE
    if topic.what == FACES:
        card, face = card_of(item), index_of(item)
    elif topic.what == PILES:
        if not piles()[item]:
            return
        card = piles()[item][len(piles()[item]) - 1]
    is_own = whose(seat, card_at(card).zone) == MINE
    if not sees(seat, card) or (is_own and topic.gives_up):
        return
    following = group.stage.following
    if topic.what != FACED_CARDS or following is None:
        _mention(choices, move, choices.ledger.subjects_of(card, face), not is_own, 1.0)
        return
    # The card stands for the faces that it can be played with, and for its back only if it must.
    refuel()
    faces, back, fronts = (
        Items(following.items(appended(group.bound, card))),
        kind_of(card).type.back,
        0,
    )
    for one in faces:
        fronts += index_of(one) != back
    for one in faces:
        if index_of(one) != back or not fronts:
            subjects = choices.ledger.subjects_of(card_of(one), index_of(one))
            _mention(choices, move, subjects, not is_own, 1.0 / max(1, fronts))


def _mention(choices: Choices, move: int, subjects: Items, is_gain: bool, weight: float) -> None:
    for subject in subjects:
        if choices.count < len(choices.mentions):
            one = choices.mentions[choices.count]
            one.move, one.subject, one.is_gain, one.weight = move, subject, is_gain, weight
            choices.count += 1


def bar(choices: Choices, seat: int, chances: Array[F32]) -> None:
    """Takes the chance from moves that the seat is barred from, unless it has no others."""
    barred, count, latest = choices.ledger.column(seat, columns.BARRED), 0, -1
    for one in choices.mentions[: choices.count]:
        if barred[one.subject] > 0.0 and one.move != latest:
            count, latest = count + 1, one.move
    for one in choices.mentions[: choices.count if count < len(chances) else 0]:
        if barred[one.subject] > 0.0:
            chances[one.move] = 0.0


def note_choice(choices: Choices, seat: int, chances: Array[F32], move: int, blindly: bool) -> None:
    ledger, draft, total, first = choices.ledger, draft_of(seat), _sum(chances), 0
    choices.decision += 1
    for group in draft.groups[: len(draft.groups) * (len(draft.groups) > 1 and not draft.begun)]:
        last, action = first + len(group.items), group.stage.action
        subject = NOBODY if action.is_refusal else choices.actions[action.index].subject
        if subject != NOBODY:
            is_taken = float(first <= move < last)
            _offer(choices, seat, subject, is_taken)
            if blindly:
                odds = _sum(chances[first:last]) / total
                ledger.column(seat, columns.BLINDLY)[subject] += is_taken - odds
        first = last
    for one in choices.mentions[: choices.count]:
        is_taken = float(one.move == move)
        _offer(choices, seat, one.subject, is_taken)
        surprise = one.weight * (is_taken - chances[one.move] / total)
        ledger.column(seat, columns.CHOSEN)[one.subject] += surprise
        if one.is_gain:
            ledger.column(seat, columns.GAINED)[one.subject] += surprise


def _offer(choices: Choices, seat: int, subject: int, is_taken: float) -> None:
    choices.ledger.column(seat, columns.TAKEN)[subject] += is_taken
    if choices.offered_in[subject] != choices.decision:
        choices.offered_in[subject] = choices.decision
        choices.ledger.column(seat, columns.OFFERED)[subject] += 1.0


def _sum(chances: Array[F32]) -> float:
    total = 0.0
    for chance in chances:
        total += chance
    return total
