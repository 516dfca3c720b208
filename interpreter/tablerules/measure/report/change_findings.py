"""Puts what differs between two playtests into sentences, tables and charts."""

from collections.abc import Iterator
from itertools import groupby
from string import digits

from tablerules.diagnostics.wording import joined, spoken
from tablerules.documents.document import Histogram, Item, Section, Table
from tablerules.documents.numbers import between, figure, number, share
from tablerules.measure.report import findings as single
from tablerules.measure.report import plan_findings
from tablerules.measure.report import uneven_findings as balance
from tablerules.measure.report.finding import Finding, a_few, amount, more_or_less, title
from tablerules.measure.report.summary_sections import INTERVAL, own_histograms, shown
from tablerules.measure.report.verdict_sections import counts, ranking_chart, signed, unfinished
from tablerules.measure.rows.recorder import TURNS
from tablerules.measure.verdict.changes import Changes, Shift
from tablerules.measure.verdict.strength import name_of

_CARDS_TOLD, _CARDS_SHOWN = 4, 12


def findings(changes: Changes) -> Iterator[Finding]:
    """What no game in particular shows gets a usual one of the new ruleset."""
    usual = changes.new.examples.usual()
    return (one._replace(example=one.example or usual) for one in _findings(changes))


def _findings(changes: Changes) -> Iterator[Finding]:
    for label, verdict in (("New", changes.new), ("Old", changes.old)):
        for one in (*single.cautions(verdict), *single.unfinished(verdict)):
            example = one.example or verdict.examples.usual()
            yield one._replace(text=f"{label}: {one.text}", example=example)
    yield from _loops_and_pairs(changes)
    new, wins_per_unit = changes.new, changes.new.strengths.wins_per_unit
    moved = (*changes.cards[:_CARDS_TOLD], *changes.actions[:1])
    for card in (one for one in moved if one.stands_out):
        change = card.effect.value
        text = (
            f"{title(card.label)} is {'stronger' if change > 0 else 'weaker'}. When chance decides "
            f"who gets it, it brings {more_or_less(change, changes.unit)} than before, beside the "
            "others of its kind."
        )
        example = new.examples.of_subjects([card.subject], change > 0)
        yield Finding("change", text, abs(card.merit) * wins_per_unit, example=example)
    for card in changes.added[:_CARDS_TOLD]:
        worth = f"{more_or_less(card.effect.value, new.strengths.unit)} than"
        text = f"{title(card.label)} is new, and worth "
        text += f"{worth if card.stands_out else 'about as much as'} a usual one of its kind."
        example = new.examples.of_subjects([card.subject], card.effect.value > 0)
        yield Finding("change", text, abs(card.merit) * wins_per_unit, example=example)
    if changes.removed:
        gone = a_few([title(name_of(one)) for one in changes.removed])
        yield Finding("change", f"No longer in the game: {gone}.")
    shifts = [one for one in changes.shifts if one.changed]
    for _, alike in groupby(shifts, lambda one: one.measure.rstrip(digits)):  # Seats go together.
        yield Finding("change", " ".join(map(_shift, alike)))
    for flow in changes.flows[:1]:
        text = (
            f"In a game, a side now {'gets' if flow.is_source else 'loses'} {figure(flow.after)} "
            f"{spoken(flow.resource)} by {title(flow.name)}, against {figure(flow.before)} before."
        )
        yield Finding("change", text)
    for had in changes.takes[:_CARDS_TOLD]:
        text = (
            f'"{spoken(had.name)}" is {"easier" if had.after > had.before else "harder"} to come '
            f"by: random play takes it {figure(had.after)} times a game, against "
            f"{figure(had.before)}."
        )
        yield Finding("change", text)
    if not changes.changed:
        text = "No change: every difference is within the noise of the games and of the bots."
        if changes.new.playtest.treatment.setup == changes.old.playtest.treatment.setup:
            text = (
                "No change: the two rulesets are the same. If both read one sheet, keep the old "
                "cards with `tablerules show GAME --out old.yaml` before you change it."
            )
        elif reaches := [one.effect.error for one in changes.cards]:
            unseen = amount(4 * sorted(reaches)[len(reaches) // 2], changes.unit)
            text += f" A usual card may have moved by {unseen} and not show."
        yield Finding("no_change", text)
    elif steady := [spoken(one.measure).lower() for one in changes.shifts if not one.changed]:
        yield Finding("no_change", f"Within noise: {joined(steady)}.")


def _shift(shift: Shift) -> str:
    show = share if shift.is_rate else figure
    return f"{spoken(shift.measure)}: {show(shift.after)}, against {show(shift.before)} before."


def _loops_and_pairs(changes: Changes) -> Iterator[Finding]:
    new, old = changes.new, changes.old
    for loop in changes.new_loops[:1]:
        found = balance.loop_finding(new, loop)
        yield found._replace(text=f"New: {found.text}")
    for loop in changes.lost_loops[:1]:
        text = f"A loop no longer pays. Before, {balance.describe_loop(loop)}."
        yield balance.loop_finding(old, loop)._replace(kind="change", text=text, is_caution=False)
    for pair in changes.new_pairs[:1]:
        found = balance.pair_finding(new, pair)
        yield found._replace(text=f"New: {found.text}")
    for pair in changes.lost_pairs[:1]:
        text = f"{joined(map(title, pair.labels))} are no longer worth far more together."
        yield balance.pair_finding(old, pair)._replace(kind="change", text=text)


def sections(changes: Changes, is_brief: bool) -> Iterator[Section]:
    if every := changes.everything:
        listed = every[: _CARDS_SHOWN if is_brief else None]
        rows = [
            [one.label, *map(signed, changes.worth_of(one.subject))]
            + [signed(one.effect), between(one.effect.interval), _word(one.stands_out)]
            for one in listed
        ]
        header = ["Name", "Old worth", "New worth", "Change", INTERVAL, "Verdict"]
        notes = [
            f"In {changes.unit}, beside the usual one of its kind. The change is measured by "
            "itself, so it is not just new less old. Its interval is taken alone, while the "
            "verdict allows for how many were tested. The clearest changes come first."
        ]
        if len(listed) < len(every):
            notes.append(f"--report and JSON have all {len(every):,}.")
        chart = ranking_chart(f"Change in {changes.unit}", sorted(every, key=lambda x: -x.merit))
        yield Section("Card by card", [chart, Table(header, rows), *notes])
    if changes.shifts and changes.old.course and changes.new.course:
        rows = [
            [spoken(x.measure), *map(shown(x.is_rate), (x.before, x.after)), _word(x.changed)]
            for x in changes.shifts
        ]
        sides = {"Old": changes.old.course, "New": changes.new.course}
        turns = {label: counts(side.rows.column(TURNS)) for label, side in sides.items()}
        charts = [Histogram("Length in turns", turns)]
        charts += own_histograms({label: side.summary for label, side in sides.items()})
        table = Table(["Measure", "Old", "New", "Verdict"], rows)
        yield Section("The course of a game", [*charts, table])
    if changes.flows:
        rows = [
            [spoken(x.resource), f"{'from' if x.is_source else 'to'} {spoken(x.name)}"]
            + [number(x.before), number(x.after)]
            for x in changes.flows
        ]
        note = "These are the amounts for a side in a game that have changed with every bot."
        yield Section("Resources", [Table(["Resource", "Flow", "Old", "New"], rows, 2), note])
    plans = [
        Item(label, plan_findings.in_full(side, side.habits))
        for label, side in (("Old", changes.old), ("New", changes.new))
        if side.habits
    ]
    if plans:
        yield Section("How the bots play", plans)
    yield from unfinished(changes.new, " (new)")
    yield from unfinished(changes.old, " (old)")


def _word(changed: bool) -> str:
    return "changed" if changed else "within noise"
