"""A rulebook as one page that loads nothing and runs nothing."""

from collections.abc import Iterator
from html import escape

from tablerules.paper.files import PAGE_OPENING
from tablerules.rulebook.chapters import Chapter, Entry, Reference, Rulebook

_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; color: #1f2421; background: #fffdf8;
  font: 1.05rem/1.5 Charter, Georgia, serif; overflow-wrap: break-word }
h1 { font-size: 2.4rem; line-height: 1.1 }
h2 { margin-top: 2.2rem; border-bottom: 2px solid #1d4d3f; color: #1d4d3f; break-after: avoid }
nav a { margin-right: 1rem; color: #1d4d3f; white-space: nowrap; display: inline-block }
p { margin: .55rem 0 }
ul { margin: .2rem 0 .7rem; padding: 0; list-style: none }
li::before { content: "– " }
.scroll { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font: .9rem/1.3 system-ui, sans-serif }
th, td { padding: .3rem .5rem; border-bottom: 1px solid #ded7c3; text-align: left;
  vertical-align: top }
th { background: #efe9d8 }
.aid { margin-top: 2rem; padding: 0 1.2rem .6rem; border: 2px dashed #5a5d55; break-inside: avoid }
@media print { nav { display: none } body { margin: 0; background: none } }
"""


def as_page(book: Rulebook) -> bytes:
    links = (f'<a href="#c{n}">{escape(one.heading)}</a>' for n, one in enumerate(book.chapters))
    parts = [
        f'{PAGE_OPENING}<html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(book.title)}</title><style>{_STYLE}</style>",
        f"<main><h1>{escape(book.title)}</h1>",
        *(f"<p>{escape(text)}</p>" for text in book.opening),
        f"<nav>{' '.join(links)}</nav>",
        *(part for number, one in enumerate(book.chapters) for part in _chapter(number, one)),
        "</main></html>\n",
    ]
    return "\n".join(parts).encode(errors="replace")


def _chapter(number: int, chapter: Chapter) -> Iterator[str]:
    yield '<section class="aid">' if chapter.is_aid else "<section>"
    yield f'<h2 id="c{number}">{escape(chapter.heading)}</h2>'
    yield from map(_entry, chapter.entries)
    yield from map(_reference, chapter.references)
    yield "</section>"


def _entry(entry: Entry) -> str:
    lead = f"<b>{escape(entry.lead)}.</b> " if entry.lead else ""
    steps = "".join(
        f'<li style="margin-left: {1 + 1.2 * depth:g}rem">{escape(text)}</li>'
        for depth, text in entry.steps
    )
    return f"<p>{lead}{escape(entry.text)}</p>" + f"<ul>{steps}</ul>" * bool(steps)


def _reference(reference: Reference) -> str:
    head = "".join(f'<th scope="col">{escape(one)}</th>' for one in reference.headings)
    rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in reference.rows)
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<h3>{escape(reference.kind)}</h3><div class="scroll">{table}</div>'
