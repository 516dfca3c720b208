"""In Chromium: a seat's key is never in the address bar, and yet a browser keeps its seats."""

import pytest
from playwright.sync_api import expect

from web.screens import Screen
from web.serving import PATIENCE, Tab, finish

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def ann(browser):
    with Screen(browser) as screen:
        yield screen


@pytest.fixture(scope="module")
def friend(browser):
    with Screen(browser, "phone") as screen:
        yield screen


def invitation(served):
    key = served.open("kuhn-poker", ["human", "human"])["invite"]
    return key, f"{served.url}table#{key}"


def is_seated(page, name):
    expect(page.locator("#scene .mine h2").first).to_contain_text(name)


def seat_link(screen):
    screen.press("More")
    link = screen.page.get_by_label("Your seat").input_value()
    screen.press("Close")
    return link


def history(screen):
    session = screen.context.new_cdp_session(screen.page)
    return " ".join(one["url"] for one in session.send("Page.getNavigationHistory")["entries"])


def test_the_address_is_the_invitation_and_a_seats_link_is_under_more(served, ann, friend):
    invite, link = invitation(served)
    ann.join(link, "Ann")
    assert ann.page.url == link
    friend.join(ann.page.url, "Bo")
    is_seated(friend.page, "Bo")
    ann.page.reload()
    is_seated(ann.page, "Ann")
    anns = seat_link(ann)
    assert Tab(served, anns.partition("#")[2]).page["me"] == 0

    friend.page.goto(anns)  # as Ann would on a phone that she has borrowed
    is_seated(friend.page, "Ann")
    assert friend.page.url == link and anns not in history(friend) + history(ann)
    friend.page.reload()
    for words in ("More", "Forget this seat in this browser", "Forget it"):
        friend.press(words)
    friend.sees("Waiting for Ann")
    expect(friend.page.locator("#scene .mine")).to_have_count(0)
    friend.go(link)
    is_seated(friend.page, "Bo")

    keys = [one.partition("#")[2] for one in (anns, seat_link(friend))]
    tabs = [Tab(served, key) for key in keys]
    finish(tabs)
    ann.page.get_by_role("dialog", name="Scores").get_by_text("Close").click()
    ann.press("Rematch")
    rematch = Tab(served, tabs[0].until(lambda page: "sequel" in page)["sequel"])
    expect(ann.page).to_have_url(f"{served.url}table#{rematch.page['invite']}")
    is_seated(ann.page, "Ann")
    assert rematch.key not in history(ann)
    ann.page.go_back()
    ann.sees("Join the rematch")
    assert ann.page.url.endswith(invite)


def test_two_seats_in_one_browser_stay_apart(served, ann):
    _, link = invitation(served)
    ann.join(link, "Ann")
    with ann.context.expect_page() as opened:
        ann.page.get_by_text("Seat another player in a new tab").click()
    second = opened.value
    second.get_by_label("Your name").wait_for()
    second.reload()
    second.get_by_label("Your name").fill("Bo")
    second.get_by_role("button", name="Take a seat").click()
    is_seated(second, "Bo")
    assert second.url == link
    ann.page.goto(link)
    for page, name in ((ann.page, "Ann"), (second, "Bo")):
        page.reload()
        is_seated(page, name)
    second.close()
    ann.go(link)
    ann.sees("Who are you?")
    assert ann.text("#hand") == ""
    ann.press("Go on as Bo")
    is_seated(ann.page, "Bo")


def test_a_seat_that_release_2_kept_in_the_browser_is_found(served, friend):
    _, (tab, _) = served.seated("kuhn-poker", ["human", "human"])
    invite = tab.page["invite"]
    friend.go(f"{served.url}icon.svg")
    friend.page.evaluate("pair => localStorage.setItem(...pair)", [f"seat {invite}", tab.key])
    friend.go(f"{served.url}table#{invite}")
    is_seated(friend.page, "Ann")


def test_the_hosts_key_leaves_the_address_bar(served, ann, friend):
    ann.go(served.host_link)
    ann.sees("New table")
    assert ann.page.url == f"{served.url}host" and served.key not in history(ann)
    friend.go(ann.page.url)
    friend.sees("This is not the host's link")
    ann.go(ann.page.url)
    ann.sees("New table")


def test_sound_is_started_within_a_tap_as_webkit_demands(served, browser):
    webkit = """
      window.tones = 0;
      const isTap = () => ["click", "touchend", "keydown"].includes(window.event?.type);
      window.AudioContext = class extends AudioContext {
        allowed = false;
        get state() { return this.allowed ? "running" : "suspended"; }
        async resume() { this.allowed ||= isTap(); }
      };
      OscillatorNode.prototype.start = function () { tones += this.context.allowed; };
      OscillatorNode.prototype.stop = () => {};"""
    with Screen(browser, "phone") as screen:
        screen.context.add_init_script(webkit)
        invite, link = invitation(served)
        screen.join(link, "Ann")
        screen.page.wait_for_function("() => performance.now() > 1600")  # or it would not chime
        Tab(served, invite).ask("join", name="Bo")
        screen.sees("Your turn")
        assert screen.page.evaluate("tones") == 2
