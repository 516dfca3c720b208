// Draws what stands in the question's place while there is no move to make.

import { button, buttons, el, question, tell } from "./dom.js";
import { showScores } from "./sheets.js";

/** @param {string} words @param {(HTMLElement | false)[]} row */
function notice(words, ...row) {
  return [question(words), row.some(Boolean) && buttons(row)];
}

/** @param {Page} page @param {Vote} vote @param {Ask} ask */
export function drawVote(page, { seat, warning, agreed = [] }, ask) {
  const answer = (/** @type {boolean} */ yes) => () => tell(ask, { do: "vote", seat, yes });
  const [isMine, isOpen] = [seat === page.me, page.me !== undefined && !agreed.includes(page.me)];
  const mine = isOpen ? "Undo your last decision?" : "The others are asked to agree to your undo.";
  return [
    ...notice(
      isMine ? mine : `${page.seats[seat].name} would like to undo their last decision.`,
      isOpen && button(isMine ? "Undo it" : "Agree", answer(true), { class: "main choice" }),
      (isOpen || isMine) && button(isMine ? "Keep playing" : "Refuse", answer(false)),
    ),
    warning && el("p", "about", warning),
  ];
}

/** @param {Page} page @param {Ask} ask @param {{ replay: () => void, rematch: () => void }} acts */
export function drawEnd(page, ask, acts) {
  const next = page.me === undefined ? "Watch the rematch" : "Join the rematch";
  return notice(
    page.scene?.verdict ?? "",
    Boolean(page.sequel || page.me !== undefined) &&
      button(page.sequel ? next : "Rematch", acts.rematch, { class: "main" }),
    button("Replay", acts.replay),
    button("Scores", () => showScores(ask, page), { "data-key": "final scores" }),
  );
}

/** @param {Page} page @param {() => void} hurry @param {(() => void) | false} sit */
export function drawWait(page, hurry, sit) {
  if (page.fault)
    return notice(
      "The rules went wrong. The host's page says where, and the game can go on once they are mended.",
    );
  if (page.stuck)
    return notice("A bot cannot move. It is being tried again, and the host can hand its seat on.");
  if (page.passing) {
    const words = page.shows ? "Look now: this is shown for a moment." : "Watch the table.";
    return [question(words, el("span", "aids", button("Go on", hurry)))];
  }
  const asked = (page.asked ?? []).map((seat) => page.seats[seat]);
  const absent = asked.find((seat) => seat.free || seat.away);
  const isLearning = page.learning && asked.some((seat) => seat.bot);
  const waiting = page.waiting ? `Waiting for ${page.waiting}` : "One moment";
  const words = isLearning ? "The bots are learning this game" : waiting;
  return [
    el("div", "question", el("h2", "working", words)),
    absent &&
      el(
        "p",
        "about",
        `${absent.name} is ${absent.free ? "free" : "away"}. The host can hand that seat to a bot or a new guest.`,
      ),
    sit && buttons(button("Take the free seat", sit, { class: "main" })),
  ];
}
