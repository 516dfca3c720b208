// Draws what opens over the table: rules, scores, the log, notes, and the rest.

import {
  button,
  buttons,
  capital,
  confirmed,
  el,
  form,
  labelled,
  linkField,
  sheet,
  tell,
} from "./dom.js";
import { change, forgetSeat } from "./seat_keys.js";
import { sound } from "./turn_alert.js";

/** @param {Line[]} lines */
export function drawLines(lines) {
  return lines.map(({ kind, text, seat }) =>
    el("p", { class: `line ${kind}`, "--seat": seat, "data-seat": seat }, text),
  );
}

/** @param {Ask} ask */
export async function showRules(ask) {
  const book = (await tell(ask, { do: "rules" })).rulebook;
  if (!book) return;
  sheet("Rules", [
    el("h3", {}, book.title),
    ...book.opening.map((text) => el("p", {}, text)),
    ...book.sections.flatMap(({ title, blocks }) => [el("h3", {}, title), ...blocks.flatMap(rule)]),
  ]);
}

/** @param {Rule} rule */
function rule({ name, text, outline }) {
  const lead = name && el("b", {}, text || outline.length ? `${name}: ` : name);
  const steps = outline.map(([depth, step]) =>
    el("p", { class: "step", "--depth": depth }, `– ${step}`),
  );
  return name || text ? [el("p", {}, lead, text), ...steps] : steps;
}

/** @param {Ask} ask @param {Page} page */
export async function showScores(ask, page) {
  const answer = await tell(ask, { do: "scores" });
  if (answer.refused) return;
  const tables = answer.scores?.map((lines, seat) => {
    const rows = lines
      .filter((line) => line.points || line.working || lines.length < 6)
      .map(({ name, item, points, working, tie }) => {
        const what = [tie && "In a tie, ", tie ? name : capital(name), item && `: ${item}`];
        return el(
          "tr",
          {},
          el("td", {}, what, working && el("small", {}, working)),
          el("td", {}, points),
        );
      });
    const head = [page.seats[seat].name, page.scene?.seats[seat].score ?? "–"];
    const titles = head.map((one) => el("th", { scope: "col" }, one));
    return el("table", "scores", el("thead", {}, el("tr", {}, titles)), el("tbody", {}, rows));
  });
  const verdict = page.scene?.verdict;
  sheet(
    "Scores",
    verdict && el("p", "verdict", verdict),
    tables ? el("div", "columns", tables) : el("p", {}, "The scores are secret until the end."),
  );
}

/** @param {Ask} ask @param {Page} page */
export async function showLog(ask, page) {
  const lines = (await tell(ask, { do: "log" })).log;
  const limit = "The log goes back to your last move. As at a real table, you remember the rest.";
  if (lines) sheet("Log", !page.over && el("p", "about", limit), drawLines(lines));
}

/** @param {Ask} ask @param {Page} page */
export function showNotes(ask, page) {
  const field = el("textarea", { maxlength: 500, rows: 3, required: true });
  const problem = el("p", { role: "alert" });
  const pin = async () => {
    const { refused } = await ask({ do: "note", text: field.value });
    if (refused) problem.textContent = refused;
    else dialog.close();
  };
  const words = "Pin a note to this move. The host and all at the table will see it.";
  const writing = form(pin, labelled(words, field), buttons(el("button", "main", "Pin it")));
  const earlier = (page.notes ?? []).map(([by, text]) => el("p", {}, el("b", {}, `${by}: `), text));
  const dialog = sheet("Notes", earlier, page.me === undefined ? [] : [writing, problem]);
  field.focus();
}

/** @param {string} key */
export function tableLink(key) {
  return new URL(`#${key}`, location.href).href;
}

/** @param {Ask} ask @param {Page} page @param {string} key */
export function showMore(ask, page, key) {
  const { invite } = page;
  const leave = async () => {
    const words = "The seat stays in the game. Only its link, or the host, leads back to it.";
    if (!(await confirmed("Forget this seat here?", words, "Forget it"))) return;
    forgetSeat({ key, invite });
    change({ key: invite, invite });
  };
  const chime = el("input", { type: "checkbox", checked: sound() });
  chime.addEventListener("change", () => sound(chime.checked));
  const askAgain = () => ask({ do: "ask_again" }).then(() => dialog.close());
  const dialog = sheet(
    page.title,
    el("label", "check", chime, "Chime and buzz when it is my turn"),
    page.unasked &&
      el(
        "p",
        {},
        `You take these without being asked: ${page.unasked.join(", ")}. `,
        button("Ask me again", askAgain),
      ),
    linkField("For others to watch or to take a free seat", tableLink(invite)),
    page.me !== undefined && [
      linkField("Your seat, for your other devices. It shows your cards", tableLink(key)),
      buttons(button("Forget this seat in this browser", leave)),
    ],
    el("h3", {}, "Keys"),
    el(
      "p",
      {},
      "Tab goes to what you can pick, and the arrows go to any card. Enter picks, and Escape goes a stage back. In a race, press the key on a button.",
    ),
  );
}
