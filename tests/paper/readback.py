"""Reads our PDFs with pdfplumber, which has no code in common with the library that wrote them."""

import re

import pdfplumber

from commands import run

MM = 25.4 / 72
GAME = """
format: 1
name: Proof
players: 2
cards:
  card:
    fields: {name: text, cost: number, words: text, verso: text}
    columns: [name, cost, words, verso]
    list: %s
    copies: %d
    faces: {front: {label: $name}, back: {behind: verso, label: $behind}}
    rule: $words
    look: {corners: {cost: $cost}%s}
play: []
scoring: {none: 0}
"""


def game(folder, rows, copies=1, look="", name="game.yaml"):
    (folder / name).write_text(GAME % (str(rows), copies, look), encoding="utf-8")
    return name


def numbered(count):
    return [[f"Front{n}", n, f"Rule number {n} of this deck.", f"Back{n}"] for n in range(count)]


def printed(*arguments):
    done = run("print", *arguments, "--out", "out.pdf")
    assert done.status == 0, done.err
    with pdfplumber.open("out.pdf") as pdf:
        for page in pdf.pages:
            assert page.objects is not None  # read now, while the file is open
        return done, pdf.pages


def cut_boxes(page):
    """Where scissors would go: the spaces between the cut marks that have something in them."""
    marks = [line for line in page.lines if max(line["width"], line["height"]) * MM < 20]
    xs = sorted({round(line["x0"], 2) for line in marks if line["width"] < 0.01})
    ys = sorted({round(line["top"], 2) for line in marks if line["height"] < 0.01})
    boxes = [
        (left, top, right, bottom)
        for top, bottom in zip(ys, ys[1:], strict=False)
        for left, right in zip(xs, xs[1:], strict=False)
    ]
    return [box for box in boxes if words_in(page, box)]


def words_in(page, box):
    return re.sub(r"\s+", " ", page.within_bbox(box).extract_text())


def size_of(box):
    return (box[2] - box[0]) * MM, (box[3] - box[1]) * MM
