"""Decides for a seat of the referee's game: in its mirror, or on determinizations."""

from tablerules.bots.compiled.checkpoints import Checkpoint, read_checkpoint, write_checkpoint
from tablerules.bots.compiled.observation_replay import Remembered, replay
from tablerules.bots.compiled.players import Player, choose
from tablerules.bots.compiled.policy import expected_reward, likeliest_move
from tablerules.bots.compiled.roots import Root, enter_root
from tablerules.bots.compiled.search import Search
from tablerules.bots.compiled.workspace import ruled_out, workspace
from tablerules.fast.runtime.base import BEYOND, NO_ROOM, NONE, NOTHING, Items, stop, work
from tablerules.fast.runtime.lists import copy_items
from tablerules.fast.runtime.machine import apply, move_count, start
from tablerules.fast.runtime.recall import knows
from tablerules.fast.runtime.rules import rules
from tablerules.fast.runtime.sight import sees
from tablerules.fast.runtime.states import restore_fresh, save, size_to_save
from tablerules.fast.runtime.table import card_at, known_by, piles, zone_of
from tablerules.fast.subset import Array, Record, Stop, address_of, size_of


class Request(Record):
    """Lies at `workspace.request`, as each argument or result of a call costs microseconds."""

    size: int  # of the checkpoint, before the call and after it
    move: int  # the answer
    has_skipped: int
    checkpoint: Checkpoint
    seat: int
    player: Player
    bits: int
    moves_made: int
    offered: int  # so many moves, by the referee
    news: int  # so many words follow, of what has happened since the checkpoint


def _news(request: Request) -> Items:
    return Items.at(request + size_of(Request), request.news)


def choose_in_mirror() -> None:
    """Catches up with the game, and chooses a move in it."""
    request = Request(workspace.request)
    words = _news(request)
    read_checkpoint(request.checkpoint, request.size)
    work.given, moves = words[1 : 1 + words[0]], words[1 + words[0] :]
    try:
        if not request.size:
            start(0)
        for place in range(0, len(moves), 3):
            if moves[place + 1] >= move_count(moves[place]):
                stop(BEYOND)
            apply(moves[place], moves[place + 1], moves[place + 2])
    except Stop:
        request.offered = -1
    left, work.given = len(work.given), NOTHING
    if left or move_count(request.seat) != request.offered:
        stop(BEYOND)
    request.size, workspace.has_skipped = write_checkpoint(request.checkpoint), False
    request.move = choose(request.player, request.seat, request.bits, request.moves_made)
    request.has_skipped = workspace.has_skipped


def remember(cards: Array[Remembered], span: int) -> None:
    """Replays the seat's new observations. It comes before the roots are saved."""
    request = Request(workspace.request)
    read_checkpoint(request.checkpoint, request.size)
    if not request.size:
        restore_fresh()
        for card in cards:
            card.mixing = 0
    replay(_news(request), request.seat, cards, span)
    request.size = write_checkpoint(request.checkpoint)


def save_root(root: Root, seat: int, tags: Items, cards: Array[Remembered]) -> None:
    """Adds the seat's memory to the state in hand, whose tokens have these tags, and saves it.

    The others are taken to remember what the seat does, unless it sees that card.
    """
    for token, tag in enumerate(tags):
        known_by()[token] = 0
        for viewer in range(rules.players):
            known_by()[token] |= sees(viewer, token) << viewer
            if workspace.hints:
                ruled_out(viewer)[token] = cards[tag].ruled_out
    for place in range(len(workspace.sightings)):  # What has faded is left out already.
        workspace.sightings[place] = workspace.history.moves
    for token, tag in enumerate(tags):
        if cards[tag].kind != NONE and not sees(seat, token):
            _mark_as_known(seat, token, cards[tag])
    if size_to_save() > len(root.room):
        stop(NO_ROOM)
    root.saved = save(address_of(root.room))
    copy_items(root.memory, workspace.memory)


def _mark_as_known(seat: int, token: int, card: Remembered) -> None:
    """In an unordered zone, any card of the right kind stands for the one that was followed."""
    is_placed = zone_of(token).ordered or card.mixing != 0
    for other in piles()[card_at(token).zone]:
        fits = card.mixing != 0 or card_at(other).kind == card.kind
        if fits and (other == token or not is_placed) and not knows(seat, other):
            known_by()[other] = (1 << rules.players) - 1
            return


def moves_offered(search: Search) -> int:
    enter_root(search, 0)
    return move_count(search.seat)


def choose_at_once(search: Search, player: Player, moves_made: int, shown: Items) -> int:
    """Takes any scores that are `shown` although secrets go into them, as a deal may miss those."""
    enter_root(search, 0)
    if shown and player.policy is not None and player.policy.reads_scores:
        copy_items(workspace.scores, shown)
        workspace.is_scored = True
    workspace.has_skipped = False
    return choose(player, search.seat, search.seed, moves_made)


def likeliest_at_root(search: Search) -> int:
    enter_root(search, 0)
    return likeliest_move(search.policy, search.seat)


def reward_at_root(search: Search) -> int:
    enter_root(search, 0)
    return expected_reward(search.policy, search.seat)
