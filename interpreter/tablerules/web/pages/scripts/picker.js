// Leads through one stage of a move: what is lit, what needs a button, and what a tap does.

import { Marks, seatKey, spotKey } from "./areas.js";
import { describe, drawLook, hasText } from "./cards.js";
import {
  all,
  button,
  buttons,
  capital,
  classes,
  confirmed,
  el,
  fill,
  part,
  question,
  tell,
  toast,
} from "./dom.js";

const PREVIEWED = 6; // buttons; with more, a preview waits for the pointer
const LINGER_MS = 150;

export class Picker {
  /** The question is which of these options of one spot is meant. @type {number[] | undefined} */
  #narrowed;
  /** @type {Map<number, Promise<string>>} */
  #gains = new Map();
  /** A finger's first tap on a card shows it, and the second picks it. */
  #inspected = "";
  #linger = 0;
  /** @type {Answer} */
  #hint = {};
  /** @type {Prompt | undefined} */
  prompt;
  turn = "";
  busy = false;
  marks = new Marks({});

  /** @param {Ask} ask @param {() => void} redraw */
  constructor(ask, redraw) {
    this.ask = ask;
    this.redraw = redraw;
  }

  /** Works out what to draw over this page's scene. @param {Page} page */
  mark(page) {
    const { prompt, turn = "" } = page;
    if (turn !== this.turn) {
      [this.#narrowed, this.#gains, this.#hint, this.busy] = [undefined, new Map(), {}, false];
      this.inspect("");
    }
    [this.prompt, this.turn] = [prompt, turn];
    const marks = new Marks(page.looks ?? {});
    marks.touched = new Set(page.touched?.map(spotKey));
    marks.picked = new Set(prompt?.picked?.map(spotKey));
    for (const { spot, reason } of prompt?.barred ?? [])
      if (spot) marks.barred.set(spotKey(spot), reason);
    for (const [number, { spots = [], player, remark }] of (prompt?.options ?? []).entries()) {
      const keys = player === undefined ? spots.map(spotKey) : [seatKey(player)];
      for (const key of keys) {
        marks.targets.set(key, [...(marks.targets.get(key) ?? []), number]);
        if (remark) marks.remarks.set(key, remark);
      }
    }
    this.marks = marks;
    return marks;
  }

  /** @param {string} key @param {boolean} byFinger */
  tap(key, byFinger) {
    const [options, piece] = [this.marks.targets.get(key), this.marks.drawn.get(key)?.piece];
    const mustRead =
      byFinger && piece && hasText(this.marks.looks[piece.look]) && !key.endsWith("#");
    if (!options || (mustRead && this.#inspected !== key)) {
      this.inspect(byFinger && this.#inspected === key ? "" : key, byFinger);
    } else if (options.length === 1) {
      this.pick(options[0]);
    } else {
      this.#narrowed = options;
      this.inspect("");
      this.redraw();
      all("#ask .choice")[0]?.focus();
    }
  }

  /** @param {number} option */
  async pick(option) {
    const [picked, turn] = [this.prompt?.options[option], this.turn];
    if (!picked) return;
    if (picked.warning && !(await confirmed(`${wording(picked)}?`, picked.warning, "Do it")))
      return;
    await this.send({ do: "move", option, turn });
  }

  /** Sends one at a time, so that a double click is one move. @param {Parameters<Ask>[0]} request */
  async send(request) {
    if (this.busy) return;
    const { turn } = this;
    this.busy = true;
    const { refused, stale } = await tell(this.ask, { turn, ...request });
    if (turn === this.turn && (refused || stale)) this.busy = false;
  }

  get canGoBack() {
    return Boolean(this.#narrowed || this.prompt?.begun || this.prompt?.picked);
  }

  back() {
    if (this.#narrowed) {
      this.#narrowed = undefined;
      this.redraw();
    } else if (this.canGoBack) this.send({ do: "back" });
  }

  async #askForHint() {
    const { turn } = this;
    this.#hint = { hint: "A bot is thinking. For its first hint, it must learn the game…" };
    this.redraw();
    const answer = await this.ask({ do: "hint", turn });
    if (turn !== this.turn) return;
    this.#hint = answer;
    this.redraw();
    toast(answer.refused ?? answer.hint ?? "");
  }

  /** Shows what it would score, once the server has said so. @param {number} option */
  #gain(option) {
    const [node, { turn }] = [el("span", "gain"), this];
    const asked =
      this.#gains.get(option) ??
      this.ask({ do: "preview", turn, option }).then(({ gain }) => gain ?? "");
    this.#gains.set(option, asked);
    asked.then((gain) => fill(node, gain && `Scores ${gain} now`));
    return node;
  }

  /** Shows a card in a size for reading. @param {string} key none puts it away */
  inspect(key, byFinger = false) {
    const [found, magnifier] = [this.marks.drawn.get(key), part("magnifier")];
    const look = found?.piece && this.marks.looks[found.piece.look];
    const [options, reason] = [this.marks.targets.get(key) ?? [], this.marks.barred.get(key)];
    clearTimeout(this.#linger);
    this.#inspected = byFinger ? key : "";
    for (const spot of all(".spot"))
      spot.classList.toggle("inspected", byFinger && spot.dataset.key === key);
    if (!found) {
      fill(magnifier);
      return;
    }
    const picks = options.flatMap((one) => this.prompt?.options[one] ?? []);
    const words = el(
      "div",
      "words",
      look?.label ? describe(look) : el("b", {}, capital(found.name)),
      reason && el("p", "reason", reason),
      picks.map(
        ({ remark, warning }) =>
          (warning || remark) && el("p", "reason", warning ?? `✦ ${capital(remark ?? "")}.`),
      ),
    );
    const confirm =
      byFinger &&
      picks.length > 0 &&
      button(picks.length > 1 ? "Pick it" : this.#verb(picks[0]), () => this.tap(key, true), {
        class: "main",
      });
    fill(magnifier, look?.label && el("div", "large", drawLook(look, this.marks.looks)), words);
    if (confirm) words.append(confirm);
    if (options.length === 1)
      this.#linger = setTimeout(
        () => words.insertBefore(this.#gain(options[0]), confirm || null),
        LINGER_MS,
      );
    const spot = all(".spot").find((one) => one.dataset.key === key);
    magnifier.classList.toggle(
      "low",
      (spot?.getBoundingClientRect().y ?? innerHeight) < innerHeight / 2.4,
    );
  }

  /** @param {Pickable} option */
  #verb(option) {
    return this.prompt?.begun || option.member ? "Pick it" : capital(option.action);
  }

  /** @param {number} number @param {Pickable} option @param {boolean} withGain */
  #choice(number, option, withGain) {
    const { prompt, marks } = this;
    const look = option.look && marks.looks[option.look];
    const words = prompt?.begun && !option.refuses ? capital(option.label) : wording(option);
    const node = button(words, () => this.pick(number), {
      class: classes("choice", !option.refuses && "main", this.#hint.option === number && "hinted"),
      "data-key": `${this.turn} ${number}`,
      title: prompt?.actions?.[option.action],
    });
    if (look && !option.spots && look.panels[0].edges) {
      node.classList.add("with-tile");
      node.prepend(drawLook(look, marks.looks));
    } else if (look && hasText(look) && withGain && !option.spots) {
      node.classList.add("wordy");
      node.append(...describe(look).flatMap((one) => [...one.children].slice(1)));
    }
    if (option.remark) node.append(el("small", {}, `✦ ${option.remark}`));
    if (withGain && !option.refuses) node.append(this.#gain(number));
    return node;
  }

  /** Draws the question after the scene, as whatever is not on the table needs a button. */
  draw() {
    const { prompt, marks } = this;
    if (!prompt) return [];
    const areasOf = (/** @type {Pickable} */ one) =>
      (one.spots ?? []).flatMap((spot) => marks.drawn.get(spotKey(spot))?.area.title ?? []);
    const numbered = [...prompt.options.entries()].filter(
      ([number]) => this.#narrowed?.includes(number) ?? true,
    );
    const isAlone = (/** @type {Pickable} */ one) =>
      !one.member && prompt.options.every((other) => other === one || other.action !== one.action);
    const listed = numbered.filter(
      ([, one]) => this.#narrowed || !areasOf(one).length || isAlone(one),
    );
    const lit = numbered.filter((pair) => !listed.includes(pair)).map(([, one]) => one);
    const pointers = [...new Set(lit.map((one) => one.action))].map((action) => {
      const titles = new Set(lit.filter((one) => one.action === action).flatMap(areasOf));
      const lead = prompt.begun ? "Pick" : `${capital(action)}: pick`;
      return el(
        "span",
        { class: "pointer", title: prompt.actions?.[action] },
        `${lead} from ${[...titles].join(" or ")}`,
      );
    });
    const hinted = prompt.options[this.#hint.option ?? -1]?.spots?.map(spotKey) ?? [];
    for (const spot of all(".spot.pickable"))
      spot.classList.toggle("hinted", hinted.includes(spot.dataset.key ?? ""));
    const remarks = [...new Set(marks.remarks.values())].map((one) => `✦ ${capital(one)}.`);
    const barred = (prompt.barred ?? [])
      .filter((one) => !one.spot)
      .slice(0, 3)
      .map((one) => `Not ${one.label}: ${one.reason}`);
    const texts = [
      ...new Set(prompt.options.map((one) => prompt.actions?.[one.action]).filter(Boolean)),
    ];
    const notes = this.#hint.hint ? [this.#hint.hint] : [...remarks, ...barred];
    const about = notes.length || prompt.begun || texts.length > 1 ? notes : texts;
    const title = prompt.begun
      ? [...prompt.begun, prompt.stage].map((one) => capital(one ?? "")).join(" › ")
      : `Your turn${prompt.secret ? ", in secret" : ""}`;
    return [
      question(
        title,
        pointers,
        listed.length > 0 &&
          buttons(
            listed.map(([number, one]) => this.#choice(number, one, listed.length <= PREVIEWED)),
            prompt.offer && button(`Always ${prompt.offer}`, () => this.send({ do: "always" })),
          ),
        el(
          "span",
          "aids",
          this.canGoBack && button("← Back", () => this.back(), { "aria-keyshortcuts": "Escape" }),
          button("Hint", () => this.#askForHint()),
        ),
      ),
      about.length > 0 && el("p", "about", about.join(" ")),
    ];
  }
}

/** @param {Pickable} option */
function wording({ action, label, refuses }) {
  return capital(refuses || label === action ? label : `${action} ${label}`);
}
