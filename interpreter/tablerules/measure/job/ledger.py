"""Adds up, over a playtest's games, which moves are made and what each gives and takes."""

from tablerules.fast.runtime.base import NONE, Items, card_of
from tablerules.fast.runtime.rules import EVERYONE, NOBODY, TOP_ONLY, Action, Zone, rules
from tablerules.fast.runtime.sight import team_of
from tablerules.fast.runtime.states import restore_fresh
from tablerules.fast.runtime.table import card_at, draft_of, table, values, zone_of
from tablerules.fast.runtime.watchers import CHANGED, MOVED, MOVED_SORTED, Watcher
from tablerules.fast.subset import Array, Record, inline
from tablerules.measure.job.causes import side_of
from tablerules.measure.rows.accounts import BY_FACE, BY_SPACE, BY_VALUE

# An entry has these counts. `OFFERED` and `CHOSEN` go by the first pick, where there was a choice.
# A use is `REPEATED` if its seat has made that move before in the game.
USED, REPEATED, OFFERED, CHOSEN, COUNTS = range(5)
# For each resource, it has what its player has gained and lost, and then what the others have.
GAINED, LOST, OTHERS_GAINED, OTHERS_LOST, FLOWS = range(5)
_LARGEST = 10**9  # of a change, so that no sum overflows


class Account(Record):
    """Follows a variable."""

    slot: int
    owners: int
    is_joint: bool  # It is a team's, or common to the one side.
    resource: int
    goods: int  # It is a map of so many, or else this is 0.
    amounts: Items  # the latest, by owner and good


class PickFacts(Record):
    how: int
    values: int


class SourceFacts(Record):
    entry: int
    picks: Array[PickFacts]
    latest: int  # the entry of its latest use
    seat: int  # who used it then, or NOBODY


class Use(Record):
    source: int
    entry: int
    seat: int


class ZoneAccount(Record):
    resource: int
    kinds: int  # 0 if the zone is nobody's, and 1 if its cards are counted together


class Ledger(Watcher):
    accounts: Array[Account]
    zones: Array[ZoneAccount]  # by kind
    kind_places: Items  # for each kind of card, its place among those of its type
    sources: Array[SourceFacts]
    actions: Items  # the source of each, or NOBODY
    is_bid: Array[bool]  # for each action: it picks nothing but numbers
    source: Items  # Its one item is the source that is at work.
    resources: int

    counts: Items
    flows: Items
    within: Items  # for each entry, another in the course of which it was used, plus 1
    sold: Items  # for each kind of card
    prices: Items  # by kind of card and resource

    # Seats that move together are all told of first. Their actions then run in that order.
    waiting: Array[Use]
    queued: int
    run: int
    game: int
    used_in: Items  # by entry and seat, the latest game
    decision: int
    offered_in: Items  # for each entry, the latest decision that offered it
    # A lot is sold if a seat gets it and pays, by steps of one source that come after a bid,
    # unless that source is an action of its own, or the seat has itself put the card on show.
    is_after_bid: bool
    seller: int  # the source under which these were noted
    lots: Items  # for each seat, a card plus 1
    shown_by: Items  # for each card, a seat or NOBODY
    paid: Items  # by seat and resource
    # Bids may instead be paid at once, and paid back to those who are outbid.
    stakes: Items  # by seat and resource
    staked_in: Items  # for each seat, the action by which it has last paid


def begin_ledger(ledger: Ledger) -> None:
    ledger.acted, ledger.handled, ledger.watched = _acted, _handled, _watched
    ledger.source[0], ledger.is_after_bid = 0, False
    ledger.queued, ledger.run = 0, 0
    ledger.game += 1
    _settle(ledger, True)
    _forget_stakes(ledger)
    restore_fresh()
    for account in ledger.accounts:
        _compare(ledger, account, False)


def end_ledger(ledger: Ledger) -> None:
    _settle(ledger, True)


def note_options(ledger: Ledger, seat: int, move: int) -> None:
    """The seat makes this move, of several that begin an action."""
    ledger.decision += 1
    for group in draft_of(seat).groups:
        action = group.stage.action
        if not action.is_refusal and ledger.actions[action.index] != NOBODY:
            source = ledger.sources[ledger.actions[action.index]]
            _offer(ledger, source.entry, 0 <= move < len(group.items))
            for place in range(len(group.items) if source.picks else 0):
                entry = _entry(ledger, source, group.items[place : place + 1])
                if entry != source.entry:
                    _offer(ledger, entry, place == move)
        move -= len(group.items)


@inline
def _offer(ledger: Ledger, entry: int, is_chosen: bool) -> None:
    ledger.counts[entry * COUNTS + OFFERED] += ledger.offered_in[entry] != ledger.decision
    ledger.counts[entry * COUNTS + CHOSEN] += is_chosen
    ledger.offered_in[entry] = ledger.decision


def _entry(ledger: Ledger, source: SourceFacts, items: Items) -> int:
    """A pick that is still to come counts as its first value."""
    place = 0
    for number, pick in enumerate(source.picks):
        value = 0
        if number < len(items):
            item = items[number]
            if item < 0:
                return source.entry
            if pick.how == BY_VALUE:
                value = item
            elif pick.how == BY_SPACE:
                value = rules.zones[item].key
            else:
                value = ledger.kind_places[
                    card_at(card_of(item) if pick.how == BY_FACE else item).kind
                ]
            if not 0 <= value < pick.values:
                return source.entry
        place = place * pick.values + value
    return source.entry + (1 + place if source.picks else 0)


def _acted(watcher: int, action: Action, bound: Items, time: int) -> None:
    ledger = Ledger(watcher)
    _settle(ledger, True)
    ledger.is_after_bid = action.is_refusal or ledger.is_bid[action.index]
    if not action.is_refusal and ledger.actions[action.index] != NOBODY:
        outer = ledger.sources[ledger.source[0]].latest
        source = ledger.sources[ledger.actions[action.index]]
        source.latest, source.seat = _entry(ledger, source, bound[action.given :]), bound[0]
        ledger.counts[source.latest * COUNTS + USED] += 1
        if table.decision is not None and action.steps is not None:
            _wait(ledger, ledger.actions[action.index], source)
        place = source.latest * rules.players + source.seat
        ledger.counts[source.latest * COUNTS + REPEATED] += ledger.used_in[place] == ledger.game
        ledger.used_in[place] = ledger.game
        if not ledger.within[source.latest]:
            ledger.within[source.latest] = outer + 1


def _wait(ledger: Ledger, number: int, source: SourceFacts) -> None:
    if ledger.run or ledger.queued == len(ledger.waiting):
        ledger.queued, ledger.run = 0, 0
    use = ledger.waiting[ledger.queued]
    use.source, use.entry, use.seat = number, source.latest, source.seat
    ledger.queued += 1


def _watched(watcher: int, what: int, number: int) -> None:
    ledger = Ledger(watcher)
    if what == CHANGED:
        _compare(ledger, ledger.accounts[number], True)
    elif ledger.run < ledger.queued and ledger.waiting[ledger.run].source == number:
        use, source = ledger.waiting[ledger.run], ledger.sources[number]
        source.latest, source.seat = use.entry, use.seat
        ledger.run += 1


def _compare(ledger: Ledger, account: Account, is_noted: bool) -> None:
    for owner in range(account.owners):
        value = values()[account.slot + owner]
        if not account.goods:
            _update(ledger, account, owner, 0, value, is_noted)
        elif not is_noted:
            for good in range(account.goods):
                _update(ledger, account, owner, good, 0, False)
        if account.goods and value != NONE:
            for pair in Items(value):
                if Items(pair)[0] >= 0:
                    _update(ledger, account, owner, Items(pair)[0], Items(pair)[1], is_noted)


def _update(
    ledger: Ledger, account: Account, owner: int, good: int, amount: int, is_noted: bool
) -> None:
    amount = 0 if amount == NONE else max(-_LARGEST, min(_LARGEST, amount))
    place = owner * max(1, account.goods) + good
    change, account.amounts[place] = amount - account.amounts[place], amount
    if change and is_noted:
        _note(ledger, owner, account.is_joint, account.resource + good, change)


def _note(ledger: Ledger, owner: int, is_team: bool, resource: int, change: int) -> None:
    source = _at_work(ledger)
    is_own = source.seat == NOBODY or owner == (team_of(source.seat) if is_team else source.seat)
    flow = (GAINED if is_own else OTHERS_GAINED) + (change < 0)
    ledger.flows[(source.latest * ledger.resources + resource) * FLOWS + flow] += abs(change)
    if not ledger.is_after_bid:
        return
    stakes = ledger.stakes[owner * ledger.resources :][: ledger.resources]
    ledger.paid[owner * ledger.resources + resource] -= min(0, change)
    if change < 0 and source.seat == owner and ledger.staked_in[owner] != source:
        ledger.staked_in[owner] = source
        for place in range(len(stakes)):
            stakes[place] = 0
    if ledger.staked_in[owner] == source:
        stakes[resource] -= change


def _at_work(ledger: Ledger) -> SourceFacts:
    if ledger.source[0] != ledger.seller:
        _settle(ledger, False)
        ledger.seller = ledger.source[0]
    return ledger.sources[ledger.seller]


def _handled(watcher: int, how: int, cards: Items, place: int) -> None:
    ledger = Ledger(watcher)
    if how not in (MOVED, MOVED_SORTED):
        return
    for card in cards:
        origin, target = rules.zones[card_at(card).came_from], zone_of(card)
        if origin.kind != target.kind or side_of(origin) != side_of(target):
            _note_card(ledger, origin, card, -1)
            _note_card(ledger, target, card, 1)
        is_on_show = origin.kind and origin.seen_by in (EVERYONE, TOP_ONLY)
        is_won = ledger.is_after_bid and side_of(target) not in (NOBODY, ledger.shown_by[card])
        is_own_doing = ledger.sources[ledger.source[0]].seat == side_of(target)
        if not is_on_show or side_of(origin) != NOBODY:
            ledger.shown_by[card] = side_of(origin)
        elif is_won and not is_own_doing:
            ledger.lots[side_of(target)] = card + 1


def _note_card(ledger: Ledger, zone: Zone, card: int, change: int) -> None:
    account = ledger.zones[zone.kind]
    if account.kinds:
        place = ledger.kind_places[card_at(card).kind] if account.kinds > 1 else 0
        _note(ledger, side_of(zone), zone.seat == NOBODY, account.resource + place, change)


def _settle(ledger: Ledger, is_final: bool) -> None:
    """A lot for which nothing is paid yet waits until the next action, as a trigger may charge."""
    is_sold = False
    for seat, lot in enumerate(ledger.lots):
        paid = ledger.paid[seat * ledger.resources :][: ledger.resources]
        if lot:
            stakes = ledger.stakes[seat * ledger.resources :][: ledger.resources]
            price, kind = paid if _is_any(paid) else stakes, card_at(lot - 1).kind
            if is_final or _is_any(price):
                ledger.sold[kind] += 1
                ledger.lots[seat], is_sold = 0, True
                for resource, amount in enumerate(price):
                    ledger.prices[kind * ledger.resources + resource] += max(0, amount)
        for resource in range(len(paid)):
            paid[resource] = 0
    if is_sold:
        _forget_stakes(ledger)


def _is_any(amounts: Items) -> bool:
    most = 0
    for amount in amounts:
        most = max(most, amount)
    return most > 0


def _forget_stakes(ledger: Ledger) -> None:
    for place in range(len(ledger.stakes)):
        ledger.stakes[place] = 0
