"""A person at a browser, who plays only by what is on the screen, with a mouse or a finger."""

import time

from web.serving import PATIENCE

SIZES = {"desktop": (1440, 900), "phone": (390, 844)}
# Where to point for one of the things that can be picked. It fails if something else covers it.
_AIM = """([luck, liked]) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const choices = [
    all("dialog .main"), all("#magnifier button"),
    all(".pickable, #ask .choice, .keys button:enabled"),
  ].find((found) => found.length);
  if (!choices) return all("#ask button").some((one) => one.textContent === "Replay") && "over";
  if (choices[0] === window.used || (window.asked?.isConnected && !choices[0].matches(".main"))) {
    if (performance.now() < window.patience) return false;
  }
  const matching = choices.filter((one) => RegExp(liked).test(one.textContent));
  const pool = matching.length ? matching : choices;
  const chosen = pool[Math.floor(luck * pool.length)];
  chosen.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = chosen.getBoundingClientRect();
  for (const share of [0.5, 0.12]) {
    const point = [x + share * width, y + height / 2];
    if (!chosen.contains(document.elementFromPoint(...point))) continue;
    [window.used, window.asked] = [choices[0], document.querySelector("#ask > *")];
    window.patience = performance.now() + 3000;
    return point;
  }
  const slides = (one) => one.effect.target.matches(".spot") && one.playState === "running";
  if (document.getAnimations().some(slides)) return false; // cards pass over each other
  throw Error(`${chosen.textContent} is covered`);
}"""


class Screen:
    def __init__(self, browser, kind="desktop", calm=True):
        width, height = SIZES[kind]
        self.by_touch = kind == "phone"
        self.context = browser.new_context(
            viewport={"width": width, "height": height},
            device_scale_factor=0.25,  # the same layout, and far less to paint
            has_touch=self.by_touch,
            is_mobile=self.by_touch,
            reduced_motion="reduce" if calm else "no-preference",
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.errors = []
        self.context.on("weberror", lambda error: self.errors.append(error.error))
        self.context.on("console", self._note_policy_violation)
        self.page = self.context.new_page()

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        self.context.close()
        assert failure or not self.errors

    def go(self, link):
        if self.page.url != "about:blank":  # or only the fragment might change
            self.page.goto("about:blank")
        self.page.goto(link)

    def join(self, link, name):
        self.go(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Take a seat")
        self.page.get_by_label("Your name").wait_for(state="detached")

    def press(self, name):
        """A click would leave a mouse on a phone, which takes the magnifier from a tapped card."""
        button = self.page.get_by_role("button", name=name, exact=True).last
        button.tap() if self.by_touch else button.click()

    def sees(self, words):
        self.page.get_by_text(words).filter(visible=True).first.wait_for()

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def act(self, luck, liked=""):
        """True if it has pointed at something, and "over" at the end."""
        point = self.page.evaluate(_AIM, [luck, liked])
        if isinstance(point, list):
            (self.page.touchscreen.tap if self.by_touch else self.page.mouse.click)(*point)
        return point if point == "over" else bool(point)

    def faults(self, axe):
        """What axe finds serious or worse."""
        self.page.evaluate(axe)
        found = self.page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
        return [
            (one["id"], [(node["target"], node["failureSummary"]) for node in one["nodes"][:3]])
            for one in found
            if one["impact"] in ("serious", "critical")
        ]


def play(screens, random, acts=5_000, liked=lambda: ""):
    """Until the game is over on every screen, which it returns, or for so many taps and clicks."""
    last = time.monotonic()
    while acts > 0:
        done = [screen.act(random.random(), liked()) for screen in screens]
        if set(done) == {"over"}:
            return True
        if True in done:
            acts, last = acts - done.count(True), time.monotonic()
        else:
            assert time.monotonic() - last < PATIENCE, [one.text("#ask") for one in screens]
            time.sleep(0.03)
    return False
