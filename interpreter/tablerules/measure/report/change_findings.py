"""Puts what differs between two playtests into sentences, tables and charts."""

from collections.abc import Iterator

from tablerules.diagnostics.wording import joined, spoken
from tablerules.documents.document import Histogram, Section, Table
from tablerules.documents.numbers import between, figure, share
from tablerules.measure.report import findings as single
from tablerules.measure.report.findings import Finding, amount, title
from tablerules.measure.report.summary_sections import INTERVAL, own_histograms, shown
from tablerules.measure.report.verdict_sections import counts, ranking_chart, signed, unfinished
from tablerules.measure.rows.recorder import TURNS
from tablerules.measure.verdict.changes import Changes

_CARDS_TOLD, _CARDS_SHOWN = 4, 12


def findings(changes: Changes) -> Iterator[Finding]:
    for label, verdict in (("New", changes.new), ("Old", changes.old)):
        for one in (*single.cautions(verdict), *single.unfinished(verdict)):
            yield one._replace(text=f"{label}: {one.text}")
    wins_per_unit = changes.new.strengths.wins_per_unit
    for card in [one for one in changes.cards if one.stands_out][:_CARDS_TOLD]:
        change = card.effect.value
        text = (
            f"{title(card)} is {'stronger' if change > 0 else 'weaker'}. When chance decides who "
            f"gets it, it brings {amount(change, changes.unit)} {'more' if change > 0 else 'less'} "
            "than before, beside the others of its kind."
        )
        yield Finding("change", text, abs(change) * wins_per_unit)
    for card in changes.added[:_CARDS_TOLD]:
        way = "more" if card.effect.value > 0 else "less"
        worth = f"{amount(card.effect.value, changes.new.strengths.unit)} {way} than"
        text = f"{title(card)} is new, and worth {worth if card.stands_out else 'about as much as'}"
        size = abs(card.effect.value) * wins_per_unit
        yield Finding("change", f"{text} a usual one of its kind.", size)
    if changes.removed:
        gone = single.a_few([f'"{spoken(one.name)}"' for one in changes.removed])
        yield Finding("change", f"No longer in the game: {gone}.")
    for had in changes.takes[:_CARDS_TOLD]:
        text = (
            f'"{spoken(had.name)}" is {"easier" if had.after > had.before else "harder"} to come '
            f"by: random play takes it {figure(had.after)} times a game, against "
            f"{figure(had.before)}."
        )
        yield Finding("change", text)
    for shift in (one for one in changes.shifts if one.changed):
        show = share if shift.is_rate else figure
        text = f"{spoken(shift.measure)}: {show(shift.after)}, against {show(shift.before)} before."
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


def sections(changes: Changes, is_brief: bool) -> Iterator[Section]:
    if changes.cards:
        listed = changes.cards[: _CARDS_SHOWN if is_brief else None]
        rows = [
            [one.label, *map(signed, changes.worth_of(one.subject))]
            + [signed(one.effect), between(one.effect.interval), _word(one.stands_out)]
            for one in listed
        ]
        header = ["Name", "Old worth", "New worth", "Change", INTERVAL, "Verdict"]
        notes = [
            f"In {changes.unit}, beside the usual one of its kind. The change is not just new less "
            "old: it leaves costs out, and is drawn towards 0 where it is unsure. The largest "
            "changes come first."
        ]
        if len(listed) < len(changes.cards):
            notes.append(f"--report and JSON have all {len(changes.cards):,}.")
        chart = ranking_chart(f"Change in {changes.unit}", changes.ranked)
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
    yield from unfinished(changes.new, " (new)")
    yield from unfinished(changes.old, " (old)")


def _word(changed: bool) -> str:
    return "changed" if changed else "within noise"
