"""Lays a report out as one page that loads nothing and runs nothing."""

import html
from collections.abc import Iterable, Iterator
from itertools import count

from tablerules.diagnostics.wording import inert
from tablerules.documents.charts import svg
from tablerules.documents.document import Document, Section, Table
from tablerules.measure.report.outputs import PAGE

_LONG_TABLE = 30  # rows, from which a table beside a chart starts folded
_HEAD = """
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1f2328; background: #fff; margin: 0 auto;
  max-width: 46rem; padding: 1.5rem 1rem 3rem; overflow-wrap: break-word }
h1 { line-height: 1.2; margin-bottom: .5rem }
h2 { margin: 2.2rem 0 .6rem; font-size: 1.25rem }
p { margin: .5rem 0; color: #59636e }
.findings { background: #eef5fa; border-left: 4px solid #0072b2; margin: 1.2rem 0;
  padding: .7rem 1rem .7rem 2rem }
ol li + li { margin-top: .45rem }
.scrolls, pre { overflow-x: auto }
table { border-collapse: collapse; width: 100%; margin-bottom: .5rem; font-size: .92rem;
  font-variant-numeric: tabular-nums }
th, td { padding: .25rem .5rem; border-bottom: 1px solid #e3e6ea; text-align: right }
td { white-space: nowrap }
th { border-color: #59636e }
.words { text-align: left; white-space: normal }
figure { margin: 1rem 0 }
svg { width: 100%; height: auto }
summary { cursor: pointer; color: #0072b2 }
pre { background: #f3f4f6; padding: .6rem }
footer { margin-top: 2.5rem }
</style>"""
_FOOTER = "Whiskers on the charts are 95% confidence intervals. Made with tablerules."


def page(report: Document) -> str:
    numbers, listing = count(), "ol" if report.is_ranked else "ul"
    section_of = _illustrated if report.is_ranked else _section
    parts = [
        PAGE.opening + _HEAD,
        *_tags("title", [report.title]),
        *_tags("h1", [report.title]),
        *_tags("p", report.facts),
        *(f'<{listing} class="findings">', *_tags("li", report.findings), f"</{listing}>"),
        *(part for section in report.sections for part in section_of(section, numbers)),
        *("<footer>", *_tags("p", [_FOOTER]), "</footer>", "</html>\n"),
    ]
    return "\n".join(parts)


def _escaped(text: str) -> str:
    return html.escape(inert(text))


def _tags(tag: str, texts: Iterable[str], attributes: str = "") -> list[str]:
    return [f"<{tag}{attributes}>{_escaped(text)}</{tag}>" for text in texts]


def _section(section: Section, numbers: Iterator[int]) -> Iterator[str]:
    yield from _tags("h2", [section.title])
    if table := section.table:
        if section.charts and len(table.rows) >= _LONG_TABLE:
            yield f"<details><summary>All {len(table.rows):,} rows</summary>"
            yield f"{_table(table)}</details>"
        else:
            yield _table(table)
    yield from _tags("p", section.notes)
    yield from _tags("pre", section.commands)
    yield from _charts(section, numbers)


def _illustrated(section: Section, numbers: Iterator[int]) -> Iterator[str]:
    """The charts come first, and any table of some length is folded."""
    yield from _tags("h2", [section.title])
    yield from _charts(section, numbers)
    table, notes = section.table, _tags("p", section.notes)
    if table and section.charts and len(table.rows) >= _LONG_TABLE // 2:
        yield f"<details><summary>All {len(table.rows):,} rows</summary>"
        yield from (_table(table), *notes, "</details>")
    else:
        yield from (*([_table(table)] if table else []), *notes)
    yield from _tags("pre", section.commands)


def _charts(section: Section, numbers: Iterator[int]) -> Iterator[str]:
    for chart in section.charts:
        yield f'<figure role="img" aria-label="Chart: {_escaped(chart.measure)}">'
        yield f"{svg(chart, next(numbers))}</figure>"


def _table(table: Table) -> str:
    lines = []
    for tag, row in [("th", table.header), *(("td", row) for row in table.rows)]:
        words = _tags(tag, row[: table.words], ' class="words"')
        lines.append("".join(["<tr>", *words, *_tags(tag, row[table.words :]), "</tr>"]))
    return '<div class="scrolls"><table>\n' + "\n".join(lines) + "\n</table></div>"
