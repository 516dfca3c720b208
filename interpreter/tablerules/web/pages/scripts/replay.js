// Steps through a game that is over, with this seat's eyes.

import { button, buttons, el, question, tell } from "./dom.js";

const STEP_MS = 1200;

export class Replay {
  /** This stands in place of the table while the replay is open. @type {Answer | undefined} */
  shown;
  #stop = 0;
  #wanted = 0;
  #timer = 0;
  #slider = el("input", { type: "range", min: 0, "aria-label": "Move", "data-key": "slider" });
  #busy = false;

  /** @param {Ask} ask @param {() => void} redraw */
  constructor(ask, redraw) {
    this.ask = ask;
    this.redraw = redraw;
    this.#slider.addEventListener("change", () => this.go(this.#slider.valueAsNumber));
  }

  /** Asks for one stop at a time, so that a held key cannot flood the server. @param {number} stop */
  async go(stop) {
    this.#wanted = Math.max(0, Math.min(this.shown?.last ?? 0, stop));
    if (this.#busy) return;
    this.#busy = true;
    const [asked, wasOpen] = [this.#wanted, Boolean(this.shown)];
    const answer = await tell(this.ask, { do: "replay", stop: asked });
    if (!answer.refused && (this.shown || !wasOpen)) [this.shown, this.#stop] = [answer, asked];
    if (answer.refused || asked === answer.last) this.#pause();
    this.redraw();
    await new Promise((done) => setTimeout(done, 80));
    this.#busy = false;
    if (this.shown && this.#wanted !== asked) this.go(this.#wanted);
  }

  #pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  draw() {
    const last = this.shown?.last ?? 0;
    const toggle = () => {
      if (this.#timer) this.#pause();
      else this.#timer = setInterval(() => this.go(this.#wanted + 1), STEP_MS);
      this.redraw();
    };
    const leave = () => {
      this.#pause();
      this.shown = undefined;
      this.redraw();
    };
    Object.assign(this.#slider, { max: last, value: this.#stop });
    return [
      question(`Move ${this.#stop} of ${last}`, this.#slider),
      buttons(
        button("← Back", () => this.go(this.#wanted - 1)),
        button("On →", () => this.go(this.#wanted + 1), { class: "main" }),
        button(this.#timer ? "Pause" : "Play", toggle, { "data-key": "play" }),
        button("Leave the replay", leave),
      ),
    ];
  }
}
