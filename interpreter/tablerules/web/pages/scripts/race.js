// Times a reaction on this device, from the frame that shows the card. The network adds nothing.

import { button, capital, el, toast } from "./dom.js";

export class Race {
  /** The buttons stay between races, so that fingers can wait on them. @type {Prompt | undefined} */
  #prompt;
  #turn = "";
  /** @type {number | undefined} */
  #drawn;
  #timer = 0;
  #open = false;
  #bar = el("div", { class: "time", "aria-hidden": "true" }, el("i"));
  /** The player has given this answer in the latest race. */
  answer = "";

  /** @param {Ask} ask @param {() => void} redraw */
  constructor(ask, redraw) {
    this.ask = ask;
    this.redraw = redraw;
  }

  get running() {
    return this.#open;
  }

  /** Call it just before the page is drawn. @param {Page} page */
  follow({ prompt, turn = "", racing }) {
    if (!racing) this.answer = "";
    if (!prompt?.limit) {
      this.#open = false;
      clearTimeout(this.#timer);
    } else if (turn !== this.#turn) {
      [this.#prompt, this.#turn, this.#drawn, this.#open] = [prompt, turn, undefined, true];
      this.answer = "";
      requestAnimationFrame(() => turn === this.#turn && this.#start(prompt));
    }
  }

  /** @param {Prompt} prompt */
  #start({ limit, options }) {
    this.#drawn = performance.now();
    this.ask({ do: "drawn", turn: this.#turn });
    this.#bar.firstElementChild?.animate({ scale: ["1 1", "0 1"] }, { duration: limit });
    clearTimeout(this.#timer);
    const wait = options.findIndex((one) => one.refuses);
    this.#timer = setTimeout(() => this.react(wait, performance.now()), limit);
  }

  /** @param {number} option @param {number} time of the key or the touch itself */
  async react(option, time) {
    const [picked, turn] = [this.#prompt?.options[option], this.#turn];
    if (!this.#open || !picked || this.#drawn === undefined || time < this.#drawn) return;
    const ms = Math.round(time - this.#drawn);
    this.#open = false;
    this.answer = picked.refuses ? "You let it pass." : `${capital(picked.label)}, after ${ms} ms.`;
    this.redraw();
    const { refused } = await this.ask({ do: "move", turn, option, ms });
    if (refused && turn === this.#turn) {
      toast(refused);
      [this.#open, this.answer] = [true, ""];
      this.redraw();
    }
  }

  /** Reacts if the key is one of the race, and says whether it is. @param {KeyboardEvent} event */
  press({ key, timeStamp, repeat }) {
    const keys = (this.#open && this.#prompt?.options.map((one) => one.key)) || [];
    const option = keys.indexOf(keys.includes(key) ? key : key.toLowerCase());
    if (option >= 0 && !repeat) this.react(option, timeStamp);
    return option >= 0;
  }

  draw() {
    const options = this.#prompt?.options ?? [];
    const rows = [...new Set(options.map((one) => one.action))].map((action) => {
      const own = [...options.entries()].filter(([, one]) => one.action === action);
      const keys = own.map(([number, one]) => this.#key(number, one));
      const name = own[0][1].refuses ? "" : capital(action);
      return el(
        "div",
        { role: "group", "aria-label": action },
        name && el("span", "caption", name),
        el("div", "keys", keys),
      );
    });
    this.#bar.hidden = !this.#open;
    return rows.length > 0 && el("div", "pad", this.#bar, rows);
  }

  /** @param {number} number @param {Pickable} option */
  #key(number, option) {
    const words = option.refuses ? "Let it pass" : capital(option.label);
    const key = option.key === " " ? "Space" : option.key;
    const attributes = {
      "data-key": `race ${number}`,
      "aria-keyshortcuts": key,
      disabled: !this.#open,
    };
    const node = button(words, () => this.react(number, performance.now()), attributes);
    if (key && key !== words) node.append(el("kbd", { "aria-hidden": "true" }, key));
    // A finger counts when it lands, as a key does.
    node.addEventListener("pointerdown", (event) => this.react(number, event.timeStamp));
    return node;
  }
}
