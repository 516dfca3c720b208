"""How our words, shuffles and scores read in OpenSpiel. Nothing here knows what is legal."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from classics import advice
from classics.recording import CHANCE, Step

SUITS = ["clubs", "diamonds", "hearts", "spades"]
RANKS = dict(zip(["A", *map(str, range(2, 11)), *"JQK"], "A23456789TJQK", strict=True))
RANK_FIRST = {f"{r} of {s}": letter + s[0].upper() for r, letter in RANKS.items() for s in SUITS}
SUIT_FIRST = {label: short[::-1] for label, short in RANK_FIRST.items()}
WORTH = {f"{r} of {s}": str(n) for n, r in enumerate(RANKS, 1) for s in SUITS}
GIN_CARDS = {label: short[0] + short[1].lower() for label, short in RANK_FIRST.items()}
COLOURS = {colour: colour[0].upper() for colour in ("red", "yellow", "green", "white", "blue")}


def prefixed(words, ours, theirs=""):
    return {f"{ours}{our}": f"{theirs}{their}" for our, their in words.items()}


def gin_melds():
    """We name the cards of a meld in the order of our card list, and OpenSpiel in its own."""
    labels = {short: label for label, short in GIN_CARDS.items()}
    order = [f"{rank} of {suit}" for suit in SUITS for rank in RANKS]
    for meld in advice.MELDS.values():
        shorts = advice.GIN.card_ints_to_card_strings(meld)
        *others, last = sorted((labels[short] for short in shorts), key=order.index)
        yield f"lay {', '.join(others)} and {last}", "".join(shorts)


def one_stage(step, _players):
    return [step]


def hint_then_friend(step, players):
    """We ask what a hint names, and then who gets it, unless only one player can."""
    if step.seat == CHANCE:
        return [step]

    def first_stage(words):
        return re.sub(r" player \+\d", "", words)

    def friend(words):
        return f"seat {(step.seat + int(words.split()[2])) % players + 1}"

    first = Step(step.seat, dict.fromkeys(map(first_stage, step.offered)), first_stage(step.taken))
    alike = [words for words in step.offered if first_stage(words) == first.taken]
    if len(alike) == 1:
        return [first]
    return [first, Step(step.seat, dict.fromkeys(map(friend, alike)), friend(step.taken))]


def quantity_then_pips(step, _players):
    """We ask how many dice a bid names, and then which number, unless only one can be bid."""
    if step.seat == CHANCE:
        return [step]
    quantities = dict.fromkeys(words.partition("-")[0] for words in step.offered)
    quantity, _, pips = step.taken.partition("-")
    alike = {words[-2:]: None for words in step.offered if words.startswith(f"{quantity}-")}
    first = Step(step.seat, quantities, quantity)
    return [first, Step(step.seat, alike, f"-{pips}")] if len(alike) > 1 else [first]


def draws(steps):
    return [step for step in steps if step.seat == CHANCE]


def shuffle(dealt):
    """OpenSpiel draws each card when it needs one. We shuffle first, so those go on top."""
    top = [step.taken for step in dealt]
    order = top + sorted({card for step in dealt for card in step.offered} - {*top})
    return [
        Step(CHANCE, dict.fromkeys(order[place:], 1 / len(order[place:])), card)
        for place, card in enumerate(order[:-1])
    ]


def in_packets(dealt, players, size):
    """OpenSpiel deals round the table card by card. We give each player a whole hand."""
    hands, rest = dealt[: players * size], dealt[players * size :]
    return [step for seat in range(players) for step in hands[seat::players]] + rest


def as_drawn(steps, _game):
    return draws(steps)


def one_shuffle(steps, _game):
    return shuffle(draws(steps))


def shuffle_with_copies(steps, _game):
    """Equal cards are one outcome, whose odds follow from how many of them are left."""
    dealt = draws(steps)
    left = Counter({card: round(odds * 50) for card, odds in dealt[0].offered.items()})
    left -= Counter(step.taken for step in dealt)
    order = [*left.elements()]
    rest = [
        Step(CHANCE, {c: n / len(cards) for c, n in Counter(cards).items()}, cards[0])
        for cards in (order[place:] for place in range(len(order)))
    ]
    return [step for step in dealt + rest if len(step.offered) > 1]


def pick_then_deal(steps, game):
    pick, *dealt = draws(steps)
    return [pick, *shuffle(in_packets(dealt, game.players, len(dealt) // game.players))]


def pick_then_shuffles(steps, game):
    """Each card that OpenSpiel turns up after the first, before any move, needs a new shuffle."""
    size = game.options["hand_size"].value
    pick, *dealt = draws(steps)
    dealt = in_packets(dealt, game.players, size)
    before_play = len([*takewhile(lambda step: step.seat == CHANCE, steps)]) - 1
    cuts = range(game.players * size + 1, before_play)
    runs = [dealt[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    return [pick, *(step for run in runs for step in shuffle(run))]


def best_returns(theirs):
    returns = theirs.returns()
    return [seat for seat, value in enumerate(returns) if value == max(returns)]


def listed_after(heading, theirs):
    return [int(number) for number in re.search(f"{heading}: ([0-9 ]+)", str(theirs))[1].split()]


def same_scores(ours, theirs):
    return (ours.scores, ours.winners), (theirs.returns(), best_returns(theirs))


def score_differences(ours, theirs):
    """OpenSpiel takes what one side scores off the other side."""
    scores = ours.scores
    leads = [score - scores[seat - 1] for seat, score in enumerate(scores)]
    return (leads, ours.winners), (theirs.returns(), best_returns(theirs))


def wins_and_losses(ours, theirs):
    return ours.results, [("draw", "win", "lose")[int(value)] for value in theirs.returns()]


def gin_points(ours, theirs):
    leads = [score - ours.scores[seat - 1] for seat, score in enumerate(ours.scores)]
    results = ["win" if lead > 0 else "lose" if lead < 0 else "draw" for lead in theirs.returns()]
    return (leads, ours.results), (theirs.returns(), results)


def fireworks(ours, theirs):
    tokens = {one.name: one.value for one in ours.view("all").variables}
    [fuse], [hints] = listed_after("Life tokens", theirs), listed_after("Info tokens", theirs)
    result = "lose" if fuse == 0 else "win" if theirs.returns()[0] == 25 else "draw"
    return (
        (ours.scores, tokens["fuse"], tokens["hints"], {*ours.results}),
        (theirs.returns(), fuse, hints, {result}),
    )


def hearts_points(ours, theirs):
    returns = [26 - score for score in ours.scores]
    return (returns, ours.winners), (theirs.returns(), best_returns(theirs))


def goofspiel_points(ours, theirs):
    return (ours.scores, ours.winners), (listed_after("Points", theirs), best_returns(theirs))


def pig_points(ours, theirs):
    banked = [one.value for one in ours.view("all").variables if one.name == "banked"]
    return (banked, ours.winners), (listed_after("Scores", theirs), best_returns(theirs))


def final_hands(ours, theirs):
    """OpenSpiel's penalty for a number card depends on its suit, so its returns are no judge."""

    def their_hand(seat):
        rows = re.findall(r"Suit (\w): (.*)", theirs.observation_string(seat))
        return {suit + rank for suit, ranks in rows for rank in ranks.replace(" ", "")}

    hands = [zone.cards for zone in ours.view("all").zones if zone.name == "hand"]
    return (
        [{SUIT_FIRST[card.label] for card in hand} for hand in hands],
        [their_hand(seat) for seat in range(len(hands))],
    )


class Translation(NamedTuple):
    game: str  # OpenSpiel's name
    words: dict[str, str]  # our moves and chance outcomes, in OpenSpiel's words
    chance: Callable  # from OpenSpiel's steps and our game, to the draws that we should ask for
    results: Callable  # from both final states, to two values that should be equal
    noise: str = "^$"  # what to leave out of OpenSpiel's words
    unasked_rounds: int = 0  # forced rounds at the end, which OpenSpiel plays by itself
    stages: Callable = one_stage  # from one step of OpenSpiel's to the steps that we take for it
    advice: Callable | None = None  # from its state and its words for the moves, to a good move
    overlooked: Callable | None = None  # from its state to moves that it wrongly refuses


TRANSLATIONS = {
    "kuhn-poker": Translation(
        "kuhn_poker",
        {"check": "Pass", "fold": "Pass", "bet": "Bet", "call": "Bet"}
        | {rank: f"Deal:{n}" for n, rank in enumerate("JQKA")},
        one_shuffle,
        same_scores,
    ),
    "leduc-poker": Translation(
        "leduc_poker",
        {"check": "Call", "call": "Call", "raise": "Raise", "fold": "Fold"}
        | {
            label: f"Chance outcome:{n}"
            for n, label in enumerate(f"{r} of {s}" for r in "JQK" for s in ("hearts", "spades"))
        },
        as_drawn,
        same_scores,
    ),
    "goofspiel": Translation(
        "goofspiel",
        prefixed(WORTH, "", "Deal ") | prefixed(WORTH, "bid ", "Bid: "),
        one_shuffle,
        goofspiel_points,
        noise=r"^\[P\d\]",
        unasked_rounds=1,
    ),
    "hearts": Translation(
        "hearts",
        {"keep": "No Pass", "left": "Left", "across": "Across", "right": "Right"}
        | RANK_FIRST
        | prefixed(RANK_FIRST, "pass ")
        | prefixed(RANK_FIRST, "cards ")
        | prefixed(RANK_FIRST, "play "),
        pick_then_deal,
        hearts_points,
    ),
    "crazy-eights": Translation(
        "crazy_eights",
        {"draw": "Draw", "pass": "Pass"}
        | {f"seat {n + 1}": f"Decide Player {n} to be the dealer" for n in range(5)}
        | {f"name_suit {suit}": f"Nominate suit {suit[0].upper()}" for suit in SUITS}
        | prefixed(SUIT_FIRST, "", "Deal ")
        | prefixed(SUIT_FIRST, "play ", "Play "),
        pick_then_shuffles,
        final_hands,
    ),
    "euchre": Translation(
        "euchre",
        {"pass": "Pass", "go_alone": "Alone", "with_partner": "Partner"}
        | {f"seat {n}": side for n, side in enumerate("NESW", 1)}
        | {f"{verb} {s}": s.title() for verb in ("order_up", "name_trumps") for s in SUITS}
        | SUIT_FIRST
        | prefixed(SUIT_FIRST, "discard ")
        | prefixed(SUIT_FIRST, "play "),
        pick_then_deal,
        score_differences,
    ),
    "pig": Translation(
        "pig",
        {"roll": "roll", "stop": "stop"} | {str(n): f"Roll {n}" for n in range(1, 21)},
        as_drawn,
        pig_points,
    ),
    "tic-tac-toe": Translation(
        "tic_tac_toe",
        {f"place square {n + 1}": f"({n // 3},{n % 3})" for n in range(9)},
        as_drawn,
        score_differences,
        noise="^[xo]",
    ),
    "hanabi": Translation(
        "hanabi",
        {f"{c} {n}": f"Deal {letter}{n}" for c, letter in COLOURS.items() for n in range(1, 6)}
        | {f"{v} hand {n + 1}": f"{v.title()} {n}" for v in ("play", "discard") for n in range(5)}
        | prefixed(COLOURS, "hint_colour ", "Reveal color ")
        | {f"hint_rank {n}": f"Reveal rank {n}" for n in range(1, 6)}
        | {f"friend seat {n}": f"seat {n}" for n in range(1, 6)},
        shuffle_with_copies,
        fireworks,
        noise="[()]",
        stages=hint_then_friend,
        advice=advice.hanabi,
    ),
    "hex": Translation(
        "hex",
        {f"place cell {c}{n}": f"{c}{n}" for c in "abcdefghijk" for n in range(1, 12)},
        as_drawn,
        wins_and_losses,
    ),
    "liars-dice": Translation(
        "liars_dice",
        {"liar": "Liar"}
        | {str(n): f"Roll {n}" for n in range(1, 7)}
        | {f"bid {n}": str(n) for n in range(1, 11)}
        | {f"pips {n}": f"-{n}" for n in range(1, 7)},
        as_drawn,
        wins_and_losses,
        stages=quantity_then_pips,
    ),
    "gin-rummy": Translation(
        "gin_rummy",
        {"take": "Draw upcard", "draw": "Draw stock", "knock": "Knock"}
        | dict.fromkeys(["pass", "decline", "done"], "Pass")
        | GIN_CARDS
        | prefixed(GIN_CARDS, "discard ")
        | prefixed(GIN_CARDS, "lay_off ")
        | dict(gin_melds()),
        one_shuffle,
        gin_points,
        noise=r"^(Chance outcome|Player: \d Action): ",
        advice=advice.gin,
        overlooked=advice.overlooked_knocks,
    ),
}
