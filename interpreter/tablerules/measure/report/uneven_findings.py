"""Puts into sentences what is out of balance: loops, cards, actions, pairs, roles and seats."""

from collections.abc import Callable, Iterator
from math import inf

import numpy as np

from tablerules.diagnostics.wording import joined, spoken
from tablerules.documents.numbers import figure, share
from tablerules.measure.report.finding import Finding, a_few, amount, more_or_less, result_of, title
from tablerules.measure.rows.measures import ACTION, CARD
from tablerules.measure.rows.subjects import Subject
from tablerules.measure.stats.estimates import normal
from tablerules.measure.stats.outcomes import Floats, Rows
from tablerules.measure.verdict.habits import LIKED
from tablerules.measure.verdict.loops import Loop
from tablerules.measure.verdict.pairs import Pair
from tablerules.measure.verdict.shares import Roles, Share, seat_wins
from tablerules.measure.verdict.strength import Strength
from tablerules.measure.verdict.verdict import Verdict
from tablerules.model.ir.parts import Parts

_CARDS_TOLD = 2
_DOMINANT = 0.9  # of the times that an action is on offer beside another
_PUMP_WINS = 0.05  # from which a rich loop bears on all other findings


def findings(verdict: Verdict) -> Iterator[Finding]:
    yield from (loop_finding(verdict, one) for one in verdict.loops[:1])
    for roles in verdict.roles:
        yield from _role(verdict, roles)
    yield from _seat(verdict)
    yield from _cards(verdict)
    yield from _actions(verdict)
    yield from _auctions(verdict)
    yield from [pair_finding(verdict, one) for one in verdict.pairs.listed if one.stands_out][
        :_CARDS_TOLD
    ]


def describe_loop(loop: Loop) -> str:
    steps = ", then ".join(map(title, loop.steps))
    where = f", within {title(loop.within)}," if loop.within else ""
    resource = spoken(loop.resource)
    return f"{steps}{where} turns {figure(loop.takes)} {resource} into {figure(loop.pays)}"


def loop_finding(verdict: Verdict, loop: Loop) -> Finding:
    text, size = f"A loop pays more than it takes: {describe_loop(loop)}.", None
    without, usual = verdict.without_loop, verdict.ladder.together
    if without and usual and loop == verdict.loops[0]:
        has_rivals, checked = without.rival is not None, verdict.compiled.checked
        loss = (normal(verdict.ladder.even, 0) if has_rivals else usual.wins).less(without.wins)
        if not (has_rivals or checked.endings):  # A lost share of the points stands for lost games.
            loss = usual.points.less(without.points)
            loss = normal(*(one / max(1.0, abs(usual.points.value)) for one in loss[:2]))
        size = loss.value if loss.value > 0 and loss.is_beyond_noise() else None
        moves = a_few([*map(title, loop.payouts)])
        text += f" A trained bot that keeps from {moves} {result_of(without, verdict)}"
        if has_rivals:
            text += f", against an even {share(verdict.ladder.even)}."
        else:
            text += f", where it otherwise {result_of(usual, verdict)}."
    is_pump = bool(size and size >= _PUMP_WINS and loop.is_rich)
    if is_pump:
        text += " Unless that is meant, mend it first, as it bears on all else."
    action = Subject(ACTION, "", loop.action)
    example = verdict.examples.of_subjects([action], True)
    return Finding("loop", text, size and 100 * size, is_pump, example)


def _cards(verdict: Verdict) -> Iterator[Finding]:
    """Bidders make a good lot dear, so lots are told with their prices."""
    strengths, lots = verdict.strengths, {one.name for one in verdict.lots}
    for kind, ranked, sign in (("strong", strengths.cards, 1), ("weak", strengths.cards[::-1], -1)):
        told = [one for one in ranked if one.stands_out and one.effect.value * sign > 0]
        told = [one for one in told if one.subject.name not in lots]
        most = inf  # The findings keep the ranking's order.
        for one in told[:_CARDS_TOLD]:
            is_first = one is ranked[0] and (sign > 0 or not strengths.out_of_reach)
            rank = f"the {kind}est" if is_first else kind
            if one.taken is None and one.dealt:  # Nobody plays it, and it may be a threat.
                words = ("the best", "good") if sign > 0 else ("the worst", "bad")
                rank = f"{words[not is_first]} to draw"
            found = _worth(verdict, kind, f"{title(one.label)} is {rank}.", one)
            yield found._replace(size=(most := min(most, found.size or 0)))


def _auctions(verdict: Verdict) -> Iterator[Finding]:
    if not (lots := {one.name: one for one in verdict.lots}):
        return
    prices = sorted(one.price for one in lots.values())
    span = " to ".join(dict.fromkeys(map(figure, (prices[0], prices[-1]))))
    text, example = f"At auction a lot fetches {span} {spoken(verdict.lots[0].resource)}.", None
    best = next((one for one in verdict.strengths.cards if one.subject.name in lots), None)
    if best and best.stands_out and best.effect.value > 0:
        price = figure(lots[best.subject.name].price)
        text += f" The best is {title(best.label)}, which fetches {price} and brings "
        text += f"{more_or_less(best.effect.value, verdict.strengths.unit)} than a usual one."
        example = verdict.examples.of_subjects([best.subject], True)
    yield Finding("auction", text, example=example)


def _worth(verdict: Verdict, kind: str, head: str, one: Strength) -> Finding:
    unit, value = verdict.strengths.unit, one.effect.value
    usual = "one of its cost" if one.cost is not None else "one"
    text = f"{head} It is worth {more_or_less(value, unit)} than a usual {usual}."
    if one.evidence:
        is_dealt, is_gained, is_random, (value, *_) = one.evidence
        verb = "Getting" if is_gained else "Playing" if one.subject.kind == CARD else "Choosing"
        how = "A shuffle that gives it" if is_dealt else f"{verb} it by chance"
        text = f"{head} {how} in place of a usual {usual} brings {more_or_less(value, unit)}"
        text += ", in random play." if is_random else "."
    if one.barred and one.barred.is_beyond_noise() and one.barred.value * value < 0:
        games = f"{abs(one.barred.value):.0f} {'fewer' if one.barred.value < 0 else 'more'} games"
        text += f" A seat that is barred from it wins {games} in 100."
    if one.at_random and one.at_random.value * value < 0 and one.at_random.is_beyond_noise():
        text += f" That depends on skill: in random play it is {'poor' if value > 0 else 'good'}."
    size = abs(value) * verdict.strengths.wins_per_unit
    return Finding(kind, text, size, example=verdict.examples.of_subjects([one.subject], value > 0))


def _actions(verdict: Verdict) -> Iterator[Finding]:
    """That it is better to act than to pass is no news, so an action must beat other actions."""
    strengths, have_rivals = verdict.strengths, Parts(verdict.compiled.checked).offered_with_others
    have_rivals -= {one.action for one in verdict.loops[:1]}
    for one in (x for x in strengths.actions if x.stands_out and x.effect.value > 0):
        if one.subject.group and (one.taken or 0) >= LIKED:  # The best of poor picks is no news.
            yield _worth(verdict, "action", f"{title(one.label)} is the best of its sort.", one)
            return
        if (
            not one.subject.group
            and one.subject.name in have_rivals
            and (one.taken or 0) >= _DOMINANT
        ):
            text = (
                f"{title(one.label)} leaves little choice: the bots take it "
                f"{share(one.taken or 0)} of the times that they can. Taken at random in place of "
                f"another move, it gains {amount(one.effect.value, strengths.unit)}."
            )
            size = one.effect.value * strengths.wins_per_unit
            example = verdict.examples.of_subjects([one.subject], True)
            yield Finding("action", text, size, example=example)
            return


def pair_finding(verdict: Verdict, pair: Pair) -> Finding:
    more = more_or_less(pair.effect.value, verdict.strengths.unit)
    names = joined(map(title, pair.labels))
    text = f"{names} are worth {more} together than apart, for one of each."
    example = verdict.examples.of_subjects([*pair.subjects], True)
    return Finding(
        "pair", text, pair.effect.value * verdict.strengths.wins_per_unit, False, example
    )


def _seat(verdict: Verdict) -> Iterator[Finding]:
    if not (one := _most_uneven(verdict.seats)):
        yield from _drift(verdict, verdict.seats, lambda one: one.name)
        return
    text = (
        f"{one.name} has {_edge(one)}: it wins {share(one.wins.value)} of games, against an even "
        f"{share(one.even)}."
    )
    if len(verdict.seats) > 2:
        text += f" In order, they win {joined(share(x.wins.value) for x in verdict.seats)}."
    if any(roles.are_picked and _most_uneven(roles.shares) for roles in verdict.roles):
        text += " That may come of the order in which they pick their roles."

    def merit(rows: Rows) -> Floats:
        return np.asarray((rows.side_wins()[:, one.place] == (one.lead > 0)), float)

    example = verdict.examples.best(merit)
    example = example and example._replace(seat=one.place)
    yield Finding("seat", text + _with_skill(one), 100 * abs(one.lead), example=example)


def _role(verdict: Verdict, roles: Roles) -> Iterator[Finding]:
    if not (one := _most_uneven(roles.shares)):
        yield from _drift(verdict, roles.shares, lambda one: title(one.name))
        return
    others = sorted((x for x in roles.shares if x is not one), key=lambda x: -x.wins.value)
    against = joined(f"{share(x.wins.value)} for {title(x.name)}" for x in others)
    if len(others) > 4:
        against = f"{share(others[-1].wins.value)} to {share(others[0].wins.value)} for the others"
    text = f"{title(one.name)} has {_edge(one)}: it wins {share(one.wins.value)} of its games, "

    def merit(rows: Rows) -> Floats:
        return np.asarray((roles.values(rows) == one.place) & (seat_wins(rows) == (one.lead > 0)))

    text += f"against {against}.{_with_skill(one)}"
    yield Finding("role", text, 100 * abs(one.lead), example=verdict.examples.best(merit))


def _most_uneven(shares: list[Share]) -> Share | None:
    """Two shares mirror each other, and the one that is ahead is told."""
    uneven = (one for one in shares if one.stands_out and len(shares) > 1)
    return max(uneven, key=lambda one: round(abs(one.lead), 9) + 1e-6 * one.lead, default=None)


def _edge(one: Share) -> str:
    return "an advantage" if one.lead > 0 else "a handicap"


def _with_skill(one: Share) -> str:
    if not (one.moves_with_skill and one.among_novices):
        return ""
    return f" That depends on skill: among novices it wins {share(one.among_novices.value)}."


def _drift(
    verdict: Verdict, shares: list[Share], name: Callable[[Share], str]
) -> Iterator[Finding]:
    for one in shares if len(shares) > 1 else ():
        if one.moves_with_skill and one.among_novices:
            text = (
                f"How {name(one)} fares depends on skill: it wins {share(one.among_novices.value)} "
                f"among novices, and {share(one.wins.value)} among trained bots."
            )
            yield Finding("skill_gap", text)
            return
