"""Makes the tables and charts of a playtest's resources, loops and auctions."""

from collections.abc import Iterator

from tablerules.diagnostics.wording import capital, spoken
from tablerules.documents.document import Block, Chart, Point, Section, Table
from tablerules.documents.numbers import MISSING, figure, number
from tablerules.measure.report.uneven_findings import describe_loop
from tablerules.measure.verdict.economy import Flows
from tablerules.measure.verdict.verdict import Verdict

_CHARTS, _NAMED, _ROWS = 4, 5, 12
_SLIGHT = 0.01  # of a resource's flow


def sections(verdict: Verdict, is_brief: bool) -> Iterator[Section]:
    if flows := verdict.flows:
        rows = [[spoken(one.name), _listed(one.sources), _listed(one.sinks)] for one in flows]
        busiest = sorted(flows, key=lambda one: -len(one.sources) * len(one.sinks))[:_CHARTS]
        blocks: list[Block] = [
            Table(["Resource", "Comes from", "Goes to"], rows[: _ROWS if is_brief else None], 3),
            "The amounts are for a side in a game, each with the action or the procedure that "
            "gives or takes it.",
            *(f"A loop: {describe_loop(one)}." for one in verdict.loops[:_NAMED]),
            *(_chart(one) for one in busiest if one.sources and one.sinks),
        ]
        yield Section("Resources", blocks)
    if lots := verdict.lots:
        rows = [[spoken(one.name), number(one.price), number(one.sold)] for one in lots]
        header = ["Lot", f"Fetches, in {spoken(lots[0].resource)}", "Sold in a game"]
        yield Section("Auctions", [Table(header, rows[: _ROWS if is_brief else None])])


def _largest(amounts: dict[str, float]) -> dict[str, float]:
    least = _SLIGHT * sum(amounts.values())
    named = {spoken(name): x for name, x in [*amounts.items()][:_NAMED] if x >= least}
    rest = sum(amounts.values()) - sum(named.values())
    return named | {"all else": rest} if rest >= least > 0 else named


def _listed(amounts: dict[str, float]) -> str:
    return ", ".join(f"{name} ({figure(x)})" for name, x in _largest(amounts).items()) or MISSING


def _chart(flows: Flows) -> Chart:
    amounts = {f"from {name}": amount for name, amount in _largest(flows.sources).items()}
    amounts |= {f"to {name}": -amount for name, amount in _largest(flows.sinks).items()}
    measure = f"{capital(spoken(flows.name))}, for a side in a game"
    return Chart(measure, [*amounts], {"": [*map(Point, amounts.values())]})
