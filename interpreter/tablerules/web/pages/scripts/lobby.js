// Before the table: a name for a seat, and the wait for the others.

import { button, el, fill, kept, linkField, part } from "./dom.js";
import { ANOTHER, change, ownSeats } from "./seat_keys.js";
import { showRules, tableLink } from "./sheets.js";

export class Lobby {
  /** The visitor has chosen only to watch. */
  watching = false;
  #name = el("input", {
    required: true,
    maxlength: 24,
    autocomplete: "nickname",
    value: kept("name"),
    "data-key": "name",
  });
  #problem = el("p", { role: "alert" });

  /** @param {Ask} ask @param {() => void} redraw */
  constructor(ask, redraw) {
    this.ask = ask;
    const watch = () => {
      this.watching = true;
      redraw();
    };
    this.form = el(
      "form",
      {},
      el("label", {}, el("span", {}, "Your name"), this.#name),
      el(
        "div",
        "buttons",
        el("button", { class: "main", "data-key": "sit" }, "Take a seat"),
        button("Just watch", watch),
      ),
      this.#problem,
    );
    this.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const name = kept("name", this.#name.value);
      this.#problem.textContent = (await ask({ do: "join", name })).refused ?? "";
    });
  }

  /** Whether it stands before the table. @param {Page} page */
  draw(page) {
    const free = page.seats.filter((seat) => seat.free).length;
    const invites = page.me === undefined && free > 0 && !this.watching && !page.over;
    if ((page.scene || page.fault) && !invites) {
      fill(part("lobby"));
      return false;
    }
    const seats = page.seats.map((seat, number) => {
      const fact = seat.free
        ? "free"
        : number === page.me
          ? "you"
          : seat.bot
            ? `${seat.bot} bot`
            : seat.away
              ? "away"
              : "ready";
      return el(
        "li",
        {},
        el("span", { class: "number", "--seat": number }, number + 1),
        el("b", {}, seat.name),
        el("small", {}, fact),
      );
    });
    const another = el(
      "a",
      { href: `#${page.invite}${ANOTHER}`, target: "_blank" },
      "Seat another player in a new tab",
    );
    const waiting = [
      el(
        "p",
        { role: "status" },
        `The game begins when ${free === 1 ? "one more has" : `${free} more have`} come.`,
      ),
      linkField("Pass this link on", tableLink(page.invite)),
      el("p", {}, another),
    ];
    const isNew = !this.form.isConnected;
    fill(
      part("lobby"),
      el(
        "div",
        "sheet",
        el(
          "div",
          "heading",
          el("h2", {}, page.title),
          button("Rules", () => showRules(this.ask)),
        ),
        page.about && el("p", {}, page.about),
        el("ol", "seats", seats),
        page.learning && el("p", "working", "The bots are learning this game."),
        invites ? this.form : waiting,
      ),
    );
    if (invites && isNew) this.#name.focus();
    return true;
  }

  /** Asks which of this browser's seats is meant. @param {Visit} visit */
  choose(visit) {
    const words = "More than one seat at this table was taken in this browser.";
    drawWays("Who are you?", el("p", {}, words), otherWays(visit));
  }

  /** @param {string} reason @param {Visit} visit */
  turnAway(reason, visit) {
    const again = button("Try again", () => location.reload());
    const ways = [again, ...otherWays(visit)];
    drawWays("You are not at the table", el("p", { role: "alert" }, reason), ways);
  }
}

/** @param {Visit} visit */
function otherWays({ key: tried, invite }) {
  if (!invite) return [];
  const seats = ownSeats(invite)
    .filter(({ key }) => key !== tried)
    .map(({ key, name }) => button(`Go on as ${name ?? "before"}`, () => change({ key, invite })));
  const watch = button("Watch, or take a free seat", () => change({ key: invite, invite }));
  return tried === invite ? seats : [...seats, watch];
}

/** @param {string} heading @param {HTMLElement} words @param {HTMLElement[]} ways */
function drawWays(heading, words, ways) {
  fill(part("lobby"), el("div", "sheet", el("h2", {}, heading), words, el("div", "buttons", ways)));
}
