"""An evening in Chromium: the host's page, the lobby, keys, undo, notes, breaks and a race."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from playing import completed
from small_game import GAME
from web.screens import Screen, play
from web.serving import PATIENCE, Served, Tab

expect.set_options(timeout=PATIENCE * 1000)
MARKUP = "<img src=x onerror=f()>"
AIMING = """
cards: {card: {one_per: {n: 6..7}}}
zones: {row: {holds: card, seen_by: everyone}}
play: [move card to row, {may_repeat: aim, who: seat(1)}]
actions: {aim: {with: {at: row + players}}}
"""
SCRIPTED_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
    "<script>document.documentElement.setAttribute('ran', '')</script></svg>"
)


@pytest.fixture(scope="module")
def ann(browser):
    with Screen(browser, "desktop", calm=False) as screen:
        yield screen


@pytest.fixture(scope="module")
def bo(browser):
    with Screen(browser, "phone") as screen:
        yield screen


def both_sit(served, ann, bo, game, seats=("human", "human"), **options):
    table = served.open(game, list(seats), **options)
    ann.join(f"{served.url}table#{table['invite']}", "Ann")
    bo.join(f"{served.url}table#{table['invite']}", "Bo")
    return table


def test_from_the_hosts_page_to_a_rematch(served, browser, ann, bo, axe):
    with Screen(browser) as host:
        host.go(served.host_link)
        host.page.get_by_label("Game").first.select_option(label="tic-tac-toe")
        expect(host.page.get_by_label("Players")).to_have_text("2")
        host.press("Open the table")
        link = host.page.locator("#tables input:focus").input_value()
        expect(host.page.get_by_role("img", name="QR code").first).to_be_visible()
        ann.join(link, "Ann")
        ann.sees("The game begins when one more has come")
        bo.go(link)
        bo.sees("Your name")
        assert bo.faults(axe) == []
        bo.join(link, "Bo")

        ann.sees("Your turn")
        assert "Your turn" in ann.page.title() and "Your turn" not in bo.page.title()
        for key in ("ArrowRight", "ArrowRight", "ArrowDown", "Enter"):
            ann.page.keyboard.press(key)
        expect(bo.page.get_by_role("log")).to_contain_text(re.compile("Ann .* 5.*Your turn", re.S))
        ann.press("Undo")
        bo.press("Refuse")
        ann.sees("Bo does not agree")
        ann.press("Undo")
        bo.press("Agree")
        expect(ann.page.locator(".pickable")).to_have_count(9)
        ann.press("Hint")
        expect(ann.page.locator(".pickable.hinted")).to_have_count(1)
        bo.press("Note")
        bo.page.get_by_label("Pin a note").fill("The first seat is too strong")
        bo.press("Pin it")
        ann.sees("Note by Bo")
        expect(bo.page.get_by_role("button", name="Pin it")).to_be_hidden()

        assert play([ann, bo], Random(1))
        played = host.page.locator("#played article", has_text="The first seat is too strong")
        expect(played).to_contain_text(
            re.compile(r"moves in \d+ (s|min).*Ann, Bo.*(win|draw)", re.S)
        )
        assert host.faults(axe) == []
    for screen in (ann, bo):
        screen.page.keyboard.press("Escape")
    bo.press("Replay")
    bo.sees("Note by Bo: The first seat")
    bo.press("On →")
    bo.sees("Move 1 of")
    expect(bo.page.locator("#scene .piece")).to_have_count(1)
    bo.press("Leave the replay")
    ann.press("Rematch")
    bo.press("Join the rematch")
    expect(ann.page.locator(".pickable")).to_have_count(9)
    bo.sees("Waiting for Ann")


def test_a_staged_move_has_a_way_back_and_cards_travel(served, ann, axe):
    table = served.open("forest-shuffle", ["human", "random"], hand_size=9)
    ann.join(f"{served.url}table#{table['invite']}", "Ann")
    page = ann.page
    ann.sees("Your turn")
    if page.get_by_role("button", name="Decline").count():  # a hand without a tree
        ann.press("Decline")
    page.locator("#hand .pickable").first.wait_for()
    for card in page.locator("#hand .pickable").all():
        card.click()
        page.locator("dialog, #hand .picked").first.wait_for()
        if not page.locator("dialog").count():
            break
        ann.press("Go back")  # it could only be a sapling, which is asked first
    page.keyboard.press("Escape")
    expect(page.locator("#hand .picked")).to_have_count(0)
    ann.press("Rules")
    ann.sees("The end, and scoring")
    assert ann.faults(axe) == []
    ann.press("Close")
    page.evaluate(
        "new MutationObserver(() => { window.flown = true; }).observe(flights, {childList: true})"
    )
    play([ann], Random(1), 12, lambda: "hand|Do it")
    assert page.evaluate("window.flown")


def test_a_small_card_shows_each_of_its_numbers(tmp_path, bo):
    lots = [{"name": f"Lot-{n}", "worth": n + 7, "weight": n + 8} for n in range(30)]
    (tmp_path / "lots.yaml").write_text(
        completed("""
        cards: {lot: {fields: {name: text, worth: number, weight: number}, list: LOTS}}
        zones: {block: {holds: lot, seen_by: everyone}}
        play: [move lot to block, {choose: rest, who: seat(1)}]
        actions: {rest: {}}
        """).replace("LOTS", str(lots))
    )
    with Served(tmp_path / "tables", tmp_path / "lots.yaml") as server:
        table = server.open("lots.yaml", ["human", "random"])
        bo.join(f"{server.url}table#{table['invite']}", "Bo")
        bo.sees("Your turn")
        assert bo.page.locator(".panel").first.inner_text().split() == ["Lot-0", "7", "8"]


def test_a_shown_card_stays_up_for_a_moment_and_is_hidden_again(served, bo):
    table = served.open("maulwurf", ["human", "human"], pace=400)
    bo.join(f"{served.url}table#{table['invite']}", "Bo")
    Tab(served, table["invite"]).ask("join", name="Ann")
    bo.page.locator(".pickable").first.tap()
    expect(bo.page.locator(".rows .panel")).to_have_count(1)
    bo.sees("Look now")
    bo.press("Go on")
    expect(bo.page.locator(".rows .panel")).to_have_count(0)


def test_a_reload_a_second_tab_and_a_killed_server_lead_back(tmp_path, ann, bo):
    with Served(tmp_path / "tables", "limits") as served:
        table, random = both_sit(served, ann, bo, "limits"), Random(1)
        assert not play([ann, bo], random, 5)
        ann.page.wait_for_timeout(500)
        made, shown = len(served.saved(table["table"])["moves"]), bo.text("#hand")

        bo.page.reload()
        expect(bo.page.locator("#hand")).to_have_text(shown, use_inner_text=True)
        second = bo.context.new_page()
        second.goto(f"{served.url}table#{table['invite']}")
        expect(second.locator("#hand")).to_have_text(shown, use_inner_text=True)
        second.close()

        served.kill()
        bo.sees("The connection is lost")
        served.start()
        for screen in (ann, bo):
            expect(screen.page.get_by_text("The connection is lost")).to_have_count(0)
        assert bo.text("#hand") == shown
        play([ann, bo], random, 6)
        assert len(served.saved(table["table"])["moves"]) > made + 2


def test_a_slow_connection_does_not_lose_a_race(served, browser, ann):
    """Bo's messages take a second each way. He reacts sooner, and is heard of later."""
    delay = """
      const { send } = WebSocket.prototype;
      const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
      WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 1000); };
      Object.defineProperty(WebSocket.prototype, "onmessage", {
        set(take) { set.call(this, (event) => setTimeout(take, 1000, event)); },
      });"""
    react = """(ms) => new MutationObserver((_, observer) => {
      if (!document.querySelector(".keys button:enabled")) return;
      observer.disconnect();
      const press = () => document.body.dispatchEvent(
        new KeyboardEvent("keydown", { key: "m", bubbles: true }));
      requestAnimationFrame(() => setTimeout(press, ms));
    }).observe(ask, { childList: true })"""
    with Screen(browser, "phone") as bo:
        bo.context.add_init_script(delay)
        seats = ["human", "human", "random"]
        table = both_sit(served, ann, bo, "muecke-mit-tuecke", seats, limit_ms=20_000)["table"]
        bo.sees("Waiting for Ann")
        ann.page.evaluate(react, 1200)
        bo.page.evaluate(react, 300)
        ann.press("Flip")
        ann.page.locator("#log .reaction").first.wait_for()
    reactions = [move for move in served.saved(table)["moves"][1:4] if move["seat"] < 2]
    assert [move["seat"] for move in reactions] == [0, 1]
    assert 1200 <= reactions[0]["after_ms"] > reactions[1]["after_ms"] >= 300


def test_words_stay_text_and_a_picture_runs_no_script(tmp_path, ann):
    (tmp_path / "art.svg").write_text(SCRIPTED_SVG)
    text = GAME.replace("name: Small", f'name: "{MARKUP}"')
    look = f'    look: {{text: "{MARKUP}", picture: art.svg}}\n    without:'
    (tmp_path / "game.yaml").write_text(text.replace("    without:", look))
    with Served(tmp_path / "tables", tmp_path / "game.yaml") as served:
        table = served.open("game.yaml", ["human", "human"])
        other = Tab(served, table["invite"])
        other.ask("join", name=MARKUP)
        other.ask("note", text=MARKUP)
        ann.join(f"{served.url}table#{table['invite']}", "Ann")
        for selector in ("h1", ".rival h2", "#hand .text"):
            expect(ann.page.locator(selector).first).to_contain_text(MARKUP)
        picture = ann.page.locator("#hand img").first
        expect(picture).to_have_js_property("naturalWidth", 9)
        address = picture.evaluate("image => image.src")
        assert ann.page.locator("img:not([src^=picture])").count() == 0

        ann.go(served.host_link)
        expect(ann.page.locator(".notes")).to_contain_text(MARKUP)
        assert ann.page.locator("img").count() == 0
        (tmp_path / "game.yaml").write_text(text.replace("to pile", "to pyle", 1))
        ann.sees('did you mean "pile"?')
        (tmp_path / "game.yaml").write_text(text.replace("card.value", "2 * card.value"))
        ann.page.get_by_role("button", name="Go on under the new rules").wait_for()

        ann.go(address)
        assert ann.page.evaluate("document.documentElement.getAttributeNames()") == [
            *("xmlns", "width", "height")
        ]


def test_a_player_is_picked_by_a_click_on_their_name_as_a_card_is(tmp_path, ann):
    (tmp_path / "game.yaml").write_text(completed(AIMING))
    with Served(tmp_path / "tables", tmp_path / "game.yaml") as served:
        table = served.open("game.yaml", ["human", "random"])
        ann.join(f"{served.url}table#{table['invite']}", "Ann")
        ann.page.locator(".rival h2.pickable").click()
        expect(ann.page.get_by_role("log")).to_contain_text(re.compile("aim.*seat 2", re.I))
        ann.page.locator(".spot.pickable").last.click()
        expect(ann.page.get_by_role("log")).to_contain_text(
            re.compile("aim.*2.*aim.*7", re.I | re.S)
        )
