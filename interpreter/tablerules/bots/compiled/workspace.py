"""The bots' working memory inside one engine, and the list of features that is built in it."""

from tablerules.bots.compiled.feature_schema import ActionSchema, FeatureSchema, LookSchema
from tablerules.bots.compiled.network import NO_ROW, Block, Feature, Policy, hashed, row_in, slot_of
from tablerules.fast.runtime.base import WORKSPACE, Items
from tablerules.fast.runtime.rules import Action, rules
from tablerules.fast.runtime.table import card_at, kind_of, record_at
from tablerules.fast.runtime.watchers import Watcher
from tablerules.fast.subset import F32, I32, Array, Record, inline, sqrt
from tablerules.model.types import FACE

ACTS = 4  # the latest, which are features
TRIES = 32  # So many of the latest moves are remembered by their keys.
FAULT_EFFORT = 3000
_EXACT = 12  # numbers up to this have a feature each
_SIZE = -(2**40)  # no bucket has this number


class Act(Record):
    """One of the latest moves, as a bot remembers it."""

    seat: int
    key: int  # 0 before the first
    is_secret: bool
    player: int  # that it picked, or NOBODY
    words: int  # a key for the other values that it picked


class SeatRecord(Record):
    """What all have seen one seat do. Suits and words have a bit each."""

    laid: LookSchema  # the latest card that came out of its hand
    laid_in: int  # that card's zone, or 0
    unfollowed: int  # suits, since it last took a card
    named: int  # words that it has asked for, and not been asked for since
    refused: int  # words that it was asked for, since it last took a card
    once_refused: int  # and before that


class History(Record):
    moves: int  # whole ones, that were not secret
    changed_at: int  # so many had been made when a card was last moved or hidden
    led: int  # the suit of the first card that was laid down and still lies there
    led_in: int  # that card's zone, or 0
    asked: int  # the seat of the latest ask
    asked_for: int  # its words, until a third seat moves


class Preview(Record):
    """The state of the preview that is running."""

    action: ActionSchema
    pick: int  # the card that the move picks, or NOBODY
    is_guess: bool  # A later stage could go otherwise.
    met_secret: bool
    has_before: bool  # `workspace.befores` is filled for this decision
    steps_left: int
    digest: int  # of its features
    latest: int  # the digest of the decision's move before, or NONE
    aside: int  # the effort that is put down to expressions


class Histogram(Record):
    """Counts the known cards of some zones by their suits and ranks."""

    cards: int
    groups: Array[I32]
    ranks: Array[I32]
    rank_bits: Items  # for each group


class ExpressionStats(Record):
    """What an expression gave and cost in the random games that choose a policy's expressions."""

    uses: int
    cost: int
    first: int  # of its values
    changes: int  # how many were other than that
    series: int  # a hash of them all


class Workspace(Record):
    schema: FeatureSchema
    policy: Policy
    seat: int
    effort: int  # grows by about 1 for each nanosecond on a usual machine

    features: Array[Feature]
    first: int  # of the list that is being built
    end: int
    options: Array[Array[Feature]]  # an option is a move whose probability was worked out
    probs: Array[F32]  # for each option
    blocks: Block  # for each option, its units and outputs
    # Those before these belong to decisions that a training still needs.
    kept_features: int
    kept_options: int
    position: Array[Feature]  # what the seat knew of the position that was last encoded
    units: Block  # for the position
    zeros: Block
    outputs: Block  # those of the critic, and of a move without features

    histograms: Array[Histogram]
    histogram_words: Items  # where all of theirs lie
    scores: Items
    winners: int  # of the game whose rewards were last worked out
    is_scored: bool
    has_skipped: bool  # a strategy's rule took a secret or went wrong; its reader resets it
    memory: Items  # where the next six lie
    acts: Array[Act]  # the latest first
    seats: Array[SeatRecord]
    history: History
    tries: Items  # a `whole_move_key` for each move, in a ring
    hints: Items  # see `ruled_out`; empty if the rules tell nothing
    sightings: Items  # see `sightings_of`; empty where nobody forgets
    preview: Preview
    befores: Items  # the value of each of the schema's `afters`
    unseen: Array[I32]  # for each kind, among the histograms
    truths: Items  # also there: for each of a card's expressions, a type and its kinds that meet it
    stats: Array[ExpressionStats]  # empty unless the training is choosing expressions
    recall: Watcher
    watcher: Watcher
    request: int  # the address of what a seat of the referee's game is asked


workspace = Workspace(WORKSPACE)


@inline
def look_with(card: int, face: int) -> LookSchema:
    return workspace.schema.looks[kind_of(card).first_look + face + 1]


@inline
def look_of(card: int) -> LookSchema:
    return look_with(card, record_at(card_at(card).look)[FACE])


@inline
def schema_of(action: Action) -> ActionSchema:
    return workspace.schema.refusal if action.is_refusal else workspace.schema.actions[action.index]


@inline
def ruled_out(seat: int) -> Items:
    """Gives, for each token, a bit for each kind of its type that the seat was told it is not."""
    return workspace.hints[seat * rules.card_count : (seat + 1) * rules.card_count]


def add_feature(key: int, weight: float) -> None:
    """Adds a feature whose key comes from `hashed`. The weights of equal keys add up."""
    slot = slot_of(workspace.policy, key)
    row, features, end = row_in(workspace.policy, slot, key), workspace.features, workspace.end
    if row != NO_ROW:
        place = slot.place
        if workspace.first <= place < end and features[place].row == row:
            features[place].weight += weight
        elif end < len(features):
            features[end].row, features[end].weight = row, weight
            slot.place, workspace.end = end, end + 1


@inline
def add_flag(key: int, more: int) -> None:
    add_feature(hashed(key, more), 1.0)


@inline
def bucket_of(number: int) -> int:
    bucket, rest = 0, abs(number)
    while rest > _EXACT:
        bucket, rest = bucket + 4, rest * 2 // 3
    return bucket + rest if number >= 0 else -bucket - rest


def add_number(key: int, number: int) -> None:
    """Adds a one-hot feature for the number's range, and one that grows with it."""
    add_flag(key, bucket_of(number))
    if number:
        add_feature(hashed(key, _SIZE), number * 0.25)


def end_features() -> Array[Feature]:
    """Ends a list of features. Large weights are damped, so that none drowns the others."""
    found = workspace.features[workspace.first : workspace.end]
    for feature in found:
        size = abs(feature.weight)
        if size > 1.0:
            damped = sqrt(size) if size < 9.0 else min(6.0, sqrt(3.0 * sqrt(size)))
            feature.weight = damped if feature.weight > 0.0 else -damped
    workspace.first = workspace.end
    workspace.effort += 20 * len(found) + 50
    return found
