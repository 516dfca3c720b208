// Runs the table's page: it shows the server's frames in turn, and hands taps and keys to its parts.

import { moveFocus } from "./cursor.js";
import {
  all,
  button,
  capital,
  el,
  fill,
  keepingFocus,
  part,
  question,
  tell,
  toast,
} from "./dom.js";
import { Lobby } from "./lobby.js";
import { drawScene, fit } from "./scene.js";
import { arrive, enter, keepSeat, stay } from "./seat_keys.js";
import { Socket } from "./socket.js";
import { animate, positions } from "./motion.js";
import { Picker } from "./picker.js";
import { Race } from "./race.js";
import { Replay } from "./replay.js";
import { drawLines, showLog, showMore, showNotes, showRules, showScores } from "./sheets.js";
import { chime, setTitle } from "./turn_alert.js";
import { drawEnd, drawVote, drawWait } from "./status.js";

const MOST_BEHIND = 6; // With more frames waiting, pauses are cut.
const CHIME_AFTER_MS = 1500; // A question so soon after the last one needs no chime.

let visit = arrive();
/** @type {{ page: Page, hold: number }[]} */
let queue = [];
/** @type {Page | undefined} */
let page;
/** @type {Scene | undefined} */
let drawnScene;
let holding = 0;
let askedAt = 0;
let byKeyboard = false;
let wantsRematch = false;

/** @type {Socket<Page>} */
const socket = new Socket("table", visit.key, {
  seated: (key) => settle({ ...visit, key }),
  frames(frames, anew) {
    keepKey(frames[frames.length - 1].page);
    queue = anew ? frames : [...queue, ...frames];
    if (anew || !holding || frames.at(-1)?.page.prompt?.limit || queue.length > MOST_BEHIND)
      hurry();
  },
  gone(reason) {
    [queue, page] = [[], undefined];
    document.body.className = "in-lobby";
    lobby.turnAway(reason, visit);
  },
});
const { ask } = socket;
const lobby = new Lobby(ask, draw);
const picker = new Picker(ask, draw);
const race = new Race(ask, draw);
const replay = new Replay(ask, draw);

if (visit.key || !visit.invite) socket.open();
else lobby.choose(visit);

/** @param {Visit} next */
function settle(next) {
  visit = next;
  stay(visit);
}

let keptKey = "";

/** @param {Page} latest */
function keepKey({ invite, me, seats }) {
  if (!visit.invite) settle({ ...visit, invite });
  if (me === undefined || keptKey === visit.key) return;
  keptKey = visit.key;
  keepSeat(invite, { key: visit.key, seat: me, name: seats[me].name });
}

/** Goes on to the next frame. A race waits for none: its time runs from when it is drawn. */
function hurry() {
  clearTimeout(holding);
  holding = 0;
  if (queue.at(-1)?.page.prompt?.limit) queue = queue.slice(-1);
  while (queue.length && !holding) {
    const [next, ...rest] = queue;
    queue = rest;
    if (next.hold) holding = setTimeout(hurry, next.hold);
    if (next.hold || !queue.length) show(next.page);
  }
}

/** @param {Page} next */
function show(next) {
  const before = page;
  page = next;
  if (next.sequel && wantsRematch) {
    wantsRematch = false;
    enter(next.sequel);
  }
  race.follow(next);
  draw();
  announce(before, next);
  if (next.turn && next.turn !== before?.turn) beginTurn(next);
  if (next.turn || before?.turn) askedAt = performance.now();
  if (next.over && before?.scene && !before.over && next.scene?.seats.some((one) => one.score))
    showScores(ask, next);
}

/** @param {Page | undefined} before @param {Page} next */
function announce(before, next) {
  const [old, lines] = [before?.log ?? [], next.log ?? []].map((log) => log.map((one) => one.text));
  const overlap = lines.findLastIndex(
    (_, end) => lines.slice(0, end + 1).join() === old.slice(-end - 1).join(),
  );
  const news = lines.slice(overlap + 1);
  if (next.turn !== before?.turn || next.vote !== before?.vote || next.over !== before?.over) {
    news.push(
      all("#ask h2, #ask .pointer")
        .map((one) => one.textContent)
        .join(". "),
    );
  }
  const spoken = part("spoken");
  spoken.append(...news.map((text) => el("p", {}, text)));
  while (spoken.children.length > 40) spoken.firstElementChild?.remove();
  const note =
    before && (next.notes?.length ?? 0) > (before.notes?.length ?? 0) && next.notes?.at(-1);
  if (note) toast(`Note by ${note[0]}: ${note[1]}`);
  const fallback = next.fallbacks?.[before?.fallbacks?.length ?? 0];
  if (fallback) toast(fallback);
}

/** @param {Page} next */
function beginTurn(next) {
  if (next.racing) return;
  if (performance.now() - askedAt > CHIME_AFTER_MS) chime();
  const frame = part("scene").getBoundingClientRect();
  const lit = all("#scene .pickable");
  const isInSight = (/** @type {HTMLElement} */ one) => {
    const box = one.getBoundingClientRect();
    return box.top >= frame.top && box.bottom <= frame.bottom;
  };
  if (!lit.some(isInSight)) lit[0]?.scrollIntoView({ block: "center" });
  const first = all("#ask .choice.main, .pickable")[0] ?? all("#ask .choice")[0];
  if (byKeyboard && !document.querySelector("dialog")) first?.focus();
}

/** @param {Page} shown */
function drawQuestion(shown) {
  const acts = {
    replay: () => replay.go(0),
    async rematch() {
      wantsRematch = !shown.sequel;
      if (shown.sequel) enter(shown.sequel);
      else if ((await tell(ask, { do: "rematch" })).refused) wantsRematch = false;
    },
  };
  const sit = () => {
    lobby.watching = false;
    draw();
  };
  if (replay.shown) return replay.draw();
  if (shown.vote) return drawVote(shown, shown.vote, ask);
  if (shown.over) return drawEnd(shown, ask, acts);
  if (race.running || race.answer)
    return [question(race.answer || "React, or let it pass"), race.draw()];
  const maySit = shown.me === undefined && shown.seats.some((seat) => seat.free);
  return [...(shown.prompt ? picker.draw() : drawWait(shown, hurry, maySit && sit)), race.draw()];
}

/** @param {Page} shown */
function drawMenu(shown) {
  const plays = shown.me !== undefined;
  fill(
    part("menu"),
    button("Rules", () => showRules(ask)),
    button("Scores", () => showScores(ask, shown)),
    button("Log", () => showLog(ask, shown)),
    (plays || shown.notes) && button(plays ? "Note" : "Notes", () => showNotes(ask, shown)),
    plays && !shown.over && button("Undo", () => tell(ask, { do: "undo" })),
    button("More", () => showMore(ask, shown, visit.key)),
  );
}

function draw() {
  if (!page) return;
  const shown = replay.shown
    ? { ...page, touched: [], flights: [], ...replay.shown, title: page.title }
    : page;
  const [before, isNew] = [positions(), shown.scene !== drawnScene];
  const isYours = Boolean(shown.prompt && !shown.vote);
  keepingFocus(() => {
    const inLobby = lobby.draw(shown);
    document.body.className = inLobby ? "in-lobby" : isYours ? "your-turn" : "";
    part("title").textContent = capital(shown.title);
    setTitle(shown.title, isYours && !shown.racing);
    if (inLobby) return;
    const marks = picker.mark(shown.vote ? { ...shown, prompt: undefined } : shown);
    if (shown.scene) drawScene(shown, shown.scene, marks);
    drawMenu(shown);
    fill(part("ask"), drawQuestion(shown));
    const fallbacks = shown.fallbacks?.map((words) => el("p", "line note", words));
    fill(part("log"), fallbacks, drawLines(shown.log ?? []));
    fit(!drawnScene);
    if (!drawnScene) all("#scene .mine")[0]?.scrollIntoView({ block: "nearest" });
    part("log").scrollTop = part("log").scrollHeight;
    if (isNew) animate(before, shown.flights ?? [], Boolean(shown.racing));
    drawnScene = shown.scene;
  });
}

/** @param {Event} event */
function spotOf({ target }) {
  const spot = target instanceof Element ? target.closest(".spot, h2.pickable") : null;
  return spot instanceof HTMLElement ? spot.dataset.key : undefined;
}

let byFinger = false;
document.addEventListener("pointerdown", (event) => {
  [byKeyboard, byFinger] = [false, event.pointerType !== "mouse"];
});
document.addEventListener("click", (event) => {
  const key = spotOf(event);
  const reaction = key && race.running && picker.marks.targets.get(key)?.[0];
  if (typeof reaction === "number") race.react(reaction, event.timeStamp);
  else if (key) picker.tap(key, byFinger);
  else if (byFinger) picker.inspect("");
});
document.addEventListener("pointerover", (event) => {
  const key = spotOf(event);
  const floats = getComputedStyle(part("magnifier")).position === "fixed";
  if (event.pointerType === "mouse" && (key || floats)) picker.inspect(key ?? "");
});
document.addEventListener("focusin", (event) => {
  if (byKeyboard) picker.inspect(spotOf(event) ?? "");
});
document.addEventListener("keydown", (event) => {
  [byKeyboard, byFinger] = [true, false];
  const isTyping = document.querySelector("dialog") || event.target instanceof HTMLInputElement;
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") picker.back();
  else if (race.press(event) || moveFocus(event.key)) event.preventDefault();
});
addEventListener("resize", () => fit(true));
// Opening the address that a tab has already loads nothing, but wipes what the tab remembers.
addEventListener("popstate", () => {
  const isSame = location.hash === `#${visit.invite}` && !history.state;
  if (isSame) stay(visit);
  else location.reload();
});
