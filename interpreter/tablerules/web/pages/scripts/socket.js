// Stays connected to the server, and keeps the page that its patches add up to.

import { toast } from "./dom.js";

const PING_MS = 10_000;
const LONGEST_WAIT_MS = 2000;
const LOST = "The connection is lost. Trying again…";

/** @typedef {[(string | number)[], unknown?][]} Patch */
/**
 * @template Shown
 * @typedef {object} Listener
 * @property {(frames: { page: Shown, hold: number }[], anew: boolean) => void} frames
 * @property {(reason: string) => void} gone
 * @property {(key: string) => void} [seated]
 */

/** @template Shown */
export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, { text: string, again: boolean, settle: (answer: Answer) => void }>} */
  #waiting = new Map();
  #page = /** @type {Shown} */ ({});
  /** @type {number[]} */
  #recent = [];
  #requests = 0;
  #failures = 0;
  #online = false;
  #heard = true;
  #ended = false;

  /** @param {"host" | "table"} kind @param {string} key @param {Listener<Shown>} listener */
  constructor(kind, key, listener) {
    this.kind = kind;
    this.key = key;
    this.listener = listener;
  }

  open() {
    this.#connect();
    setInterval(() => this.#checkAlive(), PING_MS);
  }

  /** A move is sent again after a break: the server takes it only once. @type {Ask} */
  ask = (request) => {
    const id = ++this.#requests;
    const text = JSON.stringify({ ...request, id });
    const again = request.do === "move";
    if (!this.#online && !again) return Promise.resolve({ refused: LOST });
    if (this.#isSendingTooFast() && request.do === "preview") return Promise.resolve({});
    if (this.#online) this.#socket?.send(text);
    return new Promise((settle) => this.#waiting.set(id, { text, again, settle }));
  };

  /** Notes one more request. The server takes 20 a second, and previews can be done without. */
  #isSendingTooFast() {
    this.#recent = [...this.#recent.filter((time) => time > Date.now() - 2000), Date.now()];
    return this.#recent.length > 24;
  }

  #connect() {
    const address = new URL("socket", location.href);
    address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    const socket = new WebSocket(address);
    this.#socket = socket;
    this.#heard = true;
    socket.onopen = () => socket.send(JSON.stringify({ page: this.kind, key: this.key }));
    socket.onmessage = (event) => this.#take(JSON.parse(event.data));
    socket.onclose = () => this.#drop();
  }

  #drop() {
    if (this.#socket) {
      this.#socket.onclose = this.#socket.onmessage = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    this.#online = false;
    for (const [id, { again, settle }] of this.#waiting) {
      if (!again && this.#waiting.delete(id)) settle({ refused: LOST });
    }
    if (this.#ended) return;
    toast(LOST, true);
    setTimeout(() => this.#connect(), Math.min(LONGEST_WAIT_MS, 200 * 2 ** this.#failures++));
  }

  /** A phone that changes networks is not told that its socket is dead. */
  #checkAlive() {
    if (!this.#socket) return;
    if (!this.#heard) {
      this.#drop();
      return;
    }
    this.#heard = false;
    this.ask({ do: "ping" });
  }

  /**
   * @param {Answer & { id?: number, gone?: string, notice?: string, key?: string,
   *   frames?: { page?: Shown, patch?: Patch, hold?: number }[] }} message
   */
  #take(message) {
    this.#heard = true;
    if (message.frames) {
      const anew = !this.#online;
      if (anew) this.#comeBack();
      const frames = message.frames.map(({ page, patch, hold }) => {
        this.#page = page ?? patched(this.#page, patch ?? []);
        return { page: this.#page, hold: hold ?? 0 };
      });
      this.listener.frames(frames, anew);
    } else if (message.id !== undefined) {
      this.#waiting.get(message.id)?.settle(message);
      this.#waiting.delete(message.id);
    } else if (message.key) {
      this.key = message.key;
      this.listener.seated?.(message.key);
    } else if (message.gone) {
      this.#ended = true;
      this.listener.gone(message.gone);
    } else if (message.notice) {
      toast(message.notice);
    }
  }

  #comeBack() {
    if (this.#failures) toast("");
    this.#online = true;
    this.#failures = 0;
    for (const { text } of this.#waiting.values()) this.#socket?.send(text);
  }
}

/**
 * Returns a changed copy, which shares all that stays the same. See `patch` in page_messages.py.
 * @template Shown
 * @param {Shown} page @param {Patch} steps
 * @returns {Shown}
 */
function patched(page, steps) {
  /** @type {(old: unknown, path: (string | number)[], value: unknown[]) => unknown} */
  const changed = (old, [key, ...rest], value) => {
    const list = Array.isArray(old);
    if (list && !rest.length && !value.length) return old.slice(0, Number(key));
    const copy = /** @type {Record<string, unknown>} */ (list ? [...old] : { ...Object(old) });
    if (rest.length) copy[key] = changed(copy[key], rest, value);
    else if (value.length) copy[key] = value[0];
    else delete copy[key];
    return copy;
  };
  return steps.reduce(
    (old, [path, ...value]) => /** @type {Shown} */ (changed(old, path, value)),
    page,
  );
}
