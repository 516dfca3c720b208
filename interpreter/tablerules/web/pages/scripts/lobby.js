// Draws the lobby, where a guest names themselves, takes a seat and waits for the others.

import {
  button,
  buttons,
  el,
  fill,
  form,
  heading,
  kept,
  labelled,
  linkField,
  part,
  seatItem,
} from "./dom.js";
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
    const join = async () => {
      const name = kept("name", this.#name.value);
      this.#problem.textContent = (await ask({ do: "join", name })).refused ?? "";
    };
    const sit = el("button", { class: "main", "data-key": "sit" }, "Take a seat");
    const ways = buttons(sit, button("Just watch", watch));
    this.form = form(join, labelled("Your name", this.#name), ways, this.#problem);
  }

  /** Draws the lobby if it is due, and says whether it is. @param {Page} page */
  draw(page) {
    const free = page.seats.filter((seat) => seat.free).length;
    const invites = page.me === undefined && free > 0 && !this.watching && !page.over;
    if ((page.scene || page.fault) && !invites) {
      fill(part("lobby"));
      return false;
    }
    const seats = page.seats.map((seat, number) =>
      number === page.me
        ? seatItem({ name: seat.name }, number, "you")
        : seatItem(seat, number, "ready"),
    );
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
    const rules = button("Rules", () => showRules(this.ask));
    const isNew = !this.form.isConnected;
    fill(
      part("lobby"),
      el(
        "div",
        "sheet",
        heading("h2", page.title, rules),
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

/** @param {string} title @param {HTMLElement} words @param {HTMLElement[]} ways */
function drawWays(title, words, ways) {
  fill(part("lobby"), el("div", "sheet", el("h2", {}, title), words, buttons(ways)));
}
