"""Lays a document out as one page that loads nothing and runs nothing."""

from itertools import count
from typing import Literal

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from tablerules.diagnostics.wording import inert
from tablerules.documents.document import Chart, Document, Histogram


def as_html(document: Document, kind: Literal["report", "rulebook"]) -> str:
    """The kind picks the style sheet, and is named in the page's first line."""
    numbers = count()

    def drawn(chart: Chart | Histogram) -> Markup:
        from tablerules.documents.charts import svg  # matplotlib is slow to import.

        return Markup(svg(chart, next(numbers)))

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.tests["a"] = lambda block, *kinds: type(block).__name__ in kinds
    return templates.get_template("page.html").render(document=document, kind=kind, drawn=drawn)


def _printable(value: object) -> object:
    """Disarm the control characters in any text. Markup is our own."""
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value
