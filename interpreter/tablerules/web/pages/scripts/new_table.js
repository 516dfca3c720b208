// Draws the host's form: a game, its options, and who sits where.

import { buttons, capital, el, fill, form, keepingFocus, labelled, part } from "./dom.js";

/** @type {Record<string, string | undefined>} */
const GROUPS = { yours: "Your rulesets", rulesets: "Games" };
/** @type {Record<string, string | undefined>} */
const BOTS = {
  random: "any move",
  greedy: "quick points",
  mcts: "searches, untrained",
  learned: "trained, no search",
};
const PACES = { 150: "Leisurely", 100: "Usual", 50: "Brisk" };

/** @param {string} key @param {[string, string][]} pairs of a value and its words @param {string} chosen */
export function select(key, pairs, chosen) {
  const options = pairs.map(([value, words]) =>
    el("option", { value, selected: value === chosen }, words),
  );
  return el("select", { "data-key": key }, options);
}

/** @param {string[]} bots @returns {[string, string][]} */
export function botChoices(bots) {
  return bots.map((name) => [name, `Bot: ${name}${BOTS[name] ? ` (${BOTS[name]})` : ""}`]);
}

export class NewTable {
  /** The host's changes outlive a new reading of the ruleset. @type {Record<string, string>} */
  #options = {};
  /** @type {string[]} */
  #seats = [];
  /** @type {number | undefined} */
  #players;
  #asked = 0;
  #pace = select("pace", Object.entries(PACES), "100");
  #details = el("div");
  #problem = el("p", { role: "alert" });

  /** @param {Ask} ask @param {HostPage["games"]} games @param {(id: string) => void} opened */
  constructor(ask, games, opened) {
    this.ask = ask;
    const groups = [...new Set(games.map((one) => one.group))].map((group) => {
      const options = games.map(
        (one, value) => one.group === group && el("option", { value }, one.name),
      );
      return el("optgroup", { label: GROUPS[group] ?? capital(group) }, options);
    });
    this.game = el("select", {}, groups);
    this.game.addEventListener("change", () => {
      [this.#options, this.#players] = [{}, undefined];
      this.describe();
    });
    const open = async () => {
      const seats = this.#seats.slice(0, this.#players);
      const [game, pace] = [Number(this.game.value), Number(this.#pace.value)];
      const answer = await ask({ do: "open", game, seats, options: this.#options, pace });
      this.#problem.textContent = answer.refused ?? "";
      if (answer.table) opened(answer.table);
    };
    const fields = [labelled("Game", this.game), this.#details, this.#problem];
    fill(part("new"), el("h2", {}, "New table"), form(open, fields));
  }

  async describe() {
    const number = ++this.#asked;
    this.#details.inert = true;
    const answer = await this.ask({
      do: "describe",
      game: Number(this.game.value),
      players: this.#players,
    });
    if (number !== this.#asked) return;
    this.#details.inert = false;
    this.#problem.textContent = answer.refused ?? "";
    if (answer.refused) {
      this.#players = undefined;
      fill(this.#details);
    } else keepingFocus(() => this.#draw(/** @type {Description} */ (answer)));
  }

  /** @param {Description} game */
  #draw({ text, players, counts, options, bots }) {
    this.#players = players;
    const known = Object.entries(this.#options).filter(([name]) =>
      options.some((one) => one.name === name),
    );
    this.#options = Object.fromEntries(known);
    const count = select(
      "players",
      counts.map((one) => [String(one), String(one)]),
      String(players),
    );
    count.addEventListener("change", () => {
      this.#players = Number(count.value);
      this.describe();
    });
    const seats = Array.from({ length: players }, (_, seat) => {
      if (!bots.includes(this.#seats[seat])) this.#seats[seat] = "human";
      const who = select(
        `seat ${seat}`,
        [["human", "A person"], ...botChoices(bots)],
        this.#seats[seat],
      );
      who.addEventListener("change", () => this.#seats.splice(seat, 1, who.value));
      return labelled(`Seat ${seat + 1}`, who);
    });
    fill(
      this.#details,
      text && el("p", "about", text),
      el("div", "fields", labelled("Players", count), labelled("Pauses", this.#pace), seats),
      options.length > 0 &&
        el(
          "details",
          { open: known.length > 0 },
          el("summary", {}, "Options"),
          options.map((one) => this.#setting(one)),
        ),
      buttons(el("button", { class: "main", "data-key": "open" }, "Open the table")),
    );
  }

  /** @param {Setting} setting */
  #setting({ name, label, text, value, choices, number, min, max }) {
    const now = this.#options[name] ?? value;
    const field = choices
      ? select(
          name,
          choices.map((one) => [one, one.replaceAll("_", " ")]),
          now,
        )
      : el("input", {
          type: number ? "number" : "text",
          value: now,
          min,
          max,
          required: true,
          "data-key": name,
        });
    field.addEventListener("change", () => {
      if (field.value === value) delete this.#options[name];
      else this.#options[name] = field.value;
    });
    return labelled(capital(label), field, text);
  }
}
