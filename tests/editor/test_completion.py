from pathlib import Path

import pytest

from small_game import GAME, changed

STEP = "      - me.points += card.value\n"
TABLE = """\
tables:
  role:
    columns: {cost: number, likes: suit, effect: steps, worth(n): number formula}
    rows:
      baker: {cost: 1, likes: red, worth: n}
      cook:
        cost: 2
        likes: blue
        worth: n * 2
functions:
  reds(most): {is: count(c in pile where c.suit == red), text: The red ones}
procedures:
  draw(n): move top(deck, n) to me.hand
"""


def in_a_step(typed):
    return changed(STEP, f"{STEP}      - {typed}\n") + TABLE


@pytest.mark.parametrize(
    ("typed", "exactly"),
    [
        ("me.points += card.‸", {"suit", "value"}),
        ("me.‸", {"hand", "points", "out"}),
        ("me.points += count(c in me.hand where c.va‸", {"suit", "value"}),
        ("me.points += sum(c.‸ for c in pile)", {"suit", "value"}),
        ("me.points += top(pile).‸ + 1", {"suit", "value"}),
        ("move top(left(me).‸", {"hand", "points", "out"}),
        ("me.points += baker.‸", {"cost", "likes", "effect", "worth"}),
        ("if: card.suit == suit.‸", {"red", "blue", "gold"}),
        ("if: (card.‸", {"suit", "value"}),
        ("for: c in pile\n        do: say é 🂡 $c.‸", {"suit", "value"}),
        ("let best = top(pile)\n      - say $(1 + best.‸) more", {"suit", "value"}),
        ("choose mine from me.hand\n      - show mine.‸", {"suit", "value"}),
        ("me.points += 1 +\n          card.‸", {"suit", "value"}),
        ("{if: true, then: [me.points = card.‸", {"suit", "value"}),
        ('"say a: $card.‸', {"suit", "value"}),
        ("may: ‸", {"lay", "score", "not"}),
        ("may: [lay, s‸]", {"lay", "score", "not"}),
        ("turn card face ‸", {"face up", "face down"}),
        ("turns: ‸", {"clockwise", "counterclockwise"}),
        ("say plain ‸words", set()),
        ("shuffle deck  # a ‸", set()),
        ("let ‸", set()),
    ],
)
def test_what_a_half_typed_step_can_go_on_with(editor, typed, exactly):
    assert set(editor.type("game.yaml", in_a_step(typed)).labels()) - {"not"} == exactly - {"not"}


@pytest.mark.parametrize(
    ("typed", "first", "also", "never"),
    [
        ("if: card.suit == ‸", {"red", "blue", "gold"}, {"card", "count"}, {"baker", "draw"}),
        ("if: b‸ == card.suit", {"red", "blue", "gold"}, {"hand_size"}, {"baker"}),
        ("move card to ‸", {"deck", "pile", "bank", "me.hand"}, {"bottom of"}, {"red", "hand"}),
        ("me.points = ‸", {"hand_size", "me.points", "reds"}, {"me", "sum"}, {"red", "points"}),
        ("‸", set(), {"move", "roll", "end turn", "say", "draw", "me.points", "if"}, {"then"}),
        ("move card ‸", set(), {"to", "where", "otherwise"}, {"deck", "from"}),
        ("shuffle ‸", {"deck", "pile", "bank", "me.hand"}, {"card"}, {"move"}),
        ("me.points += sum(c.‸", set(), {"suit", "value", "hand", "cost"}, {"deck"}),
        ("draw(‸", set(), {"hand_size", "card"}, {"move"}),
        ("if: true\n        ‸", set(), {"then", "else"}, {"do", "if"}),
    ],
)
def test_names_of_the_wanted_type_come_first(editor, typed, first, also, never):
    editor.type("game.yaml", in_a_step("shuffle deck")).diagnostics()
    labels = editor.type("game.yaml", in_a_step(typed)).labels()
    assert set(labels[: len(first)]) == first
    assert also <= set(labels)
    assert not never & set(labels)


@pytest.mark.parametrize(
    ("old", "new", "some", "never"),
    [
        ("variables:", "‸\nvariables:", {"triggers", "endings"}, {"zones", "scoring"}),
        ("variables:", "tri‸\nvariables:", {"triggers"}, {"holds"}),
        ("variables:", "  spare:\n    ‸\nvariables:", {"holds", "board"}, {"start"}),
        ("variables:", "  spare: {holds: card, s‸\nvariables:", {"seen_by"}, {"holds"}),
        ("variables:", "  spare: {holds: ‸}\nvariables:", {"card", "coin"}, {"suit"}),
        ("seen_by: nobody", "seen_by: top o‸", {"top only"}, set()),
        ("start: 0", "type: list of ‸", {"card", "suit", "number"}, {"deck"}),
        ("without: suit == gold", "without: v‸", {"value", "suit"}, set()),
        ("label: coin}", "label: coin, look: {title: $h‸}}", {"hand_size"}, set()),
        ("coin: {copies: 2,", "coin: {columns: [‸], fields: {n: number},", {"id"}, {"red"}),
        ("suit == gold", "suit == gold\n    list:\n      - [1, ‸", {"red", "gold"}, {"baker"}),
        ("zones:", "icons: {‸\nzones:", {"red", "baker"}, {"deck"}),
        ("likes: blue", "likes: ‸", {"red", "blue"}, {"baker"}),
        ("likes: blue", "e‸", {"likes", "effect"}, {"cost"}),
        ("likes: blue", "likes: blue\n        effect: d‸", {"draw", "move"}, set()),
        ("  lay:\n", "  lay:\n    sentence: $me lays $card.‸\n", {"suit"}, {"hand"}),
        ("n * 2", "‸", {"n", "hand_size"}, set()),
        ("  reds(", "  two:\n    let: {c: top(pile)}\n    is: c.‸\n  reds(", {"suit"}, {"deck"}),
        ("scoring:", "endings:\n  out: {if: me.‸}\nscoring:", {"points"}, {"deck"}),
        ("scoring:", "triggers:\n  it: {on: ‸}\nscoring:", {"turn_ended"}, {"deck"}),
        ("scoring:", "triggers:\n  it:\n    on: c enters ‸\nscoring:", {"pile"}, {"red"}),
        ("scoring:", "examples:\n  it:\n    expect:\n      me.‸\nscoring:", {"hand"}, {"deck"}),
        ("scoring:", "examples:\n  it:\n    moves: [‸]\nscoring:", {"lay"}, {"deck"}),
        ("scoring:", "examples:\n  it: {position: {zones: {‸}}}\nscoring:", {"pile"}, {"lay"}),
    ],
)
def test_keys_and_values_everywhere(editor, old, new, some, never):
    text = changed("    without:", "    columns: [value, suit]\n    without:") + TABLE
    editor.type("game.yaml", text).diagnostics()
    labels = set(editor.type("game.yaml", text.replace(old, new)).labels())
    assert some <= labels
    assert not never & labels


def test_a_mistake_elsewhere_does_not_matter(editor):
    text = in_a_step("show card.‸").replace("[red, blue, gold]", "[red, blue, gold]\nrulings: {a")
    assert set(editor.type("game.yaml", text).labels()) == {"suit", "value"}


def test_a_variant_is_offered_what_it_inherits(editor):
    Path("game.yaml").write_text(GAME)
    start = "extends: game.yaml\nactions:\n  "
    assert editor.type("mine.yaml", f"{start}‸").labels() == ["lay", "score", "add", "replace"]
    assert {"after", "require"} <= set(editor.type("mine.yaml", f"{start}lay:\n    ‸").labels())
    typed = f"{start}lay:\n    after: me.points += card.‸"
    assert set(editor.type("mine.yaml", typed).labels()) == {"suit", "value"}
    assert {"game.yaml", "limits"} <= set(editor.type("mine.yaml", "extends: ‸").labels())


@pytest.mark.parametrize(
    ("typed", "label", "gives"),
    [
        ("say 🂡 e\u0301 $card.su‸", "suit", "say 🂡 e\u0301 $card.suit"),
        ("end t‸", "end turn", "end turn"),
        ("wh‸", "while", "while: "),
    ],
)
def test_an_item_replaces_what_was_typed_of_it(editor, typed, label, gives):
    [item] = [
        one for one in editor.type("g.yaml", in_a_step(typed)).completions() if one.label == label
    ]
    assert editor.edited(editor.path, [item.text_edit]) == in_a_step(gives)


def test_an_item_tells_its_type_and_text(editor):
    editor.type("game.yaml", GAME + TABLE).diagnostics()
    items = {one.label: one for one in editor.type("game.yaml", in_a_step("draw(‸")).completions()}
    assert items["reds"].detail == "function reds(most): number"
    assert items["reds"].documentation.value == "The red ones"
    assert items["pile"].detail == "zone of card"
