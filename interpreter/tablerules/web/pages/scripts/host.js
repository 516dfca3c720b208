// Draws the host's page: diagnostics, the tables under way, and the games that have been played.

import {
  all,
  button,
  buttons,
  confirmed,
  el,
  fill,
  heading,
  keepingFocus,
  kept,
  linkField,
  part,
  seatItem,
  sheet,
  svg,
  tell,
} from "./dom.js";
import { arrive } from "./seat_keys.js";
import { Socket } from "./socket.js";
import { botChoices, NewTable, select } from "./new_table.js";

/** @type {HostPage | undefined} */
let page;
/** @type {NewTable | undefined} */
let newTable;
/** A table is drawn anew only when it has changed, so that its open menus stay open. */
/** @type {Map<string, { mark: string, node: HTMLElement }>} */
const cards = new Map();

const HOST_KEY = `host ${location.pathname}`;

/** @type {Socket<HostPage>} */
const socket = new Socket("host", arrive().key || kept(HOST_KEY) || "", {
  frames(frames, anew) {
    if (anew) kept(HOST_KEY, socket.key);
    const [before, next] = [page, frames[frames.length - 1].page];
    page = next;
    if (!newTable || JSON.stringify(before?.games) !== JSON.stringify(next.games))
      newTable = new NewTable(ask, next.games, opened);
    if (anew || before?.rulesets !== next.rulesets) newTable.describe();
    keepingFocus(() => draw(next, before));
  },
  gone(reason) {
    fill(
      part("new"),
      el("h2", {}, "This is not the host's link"),
      el("p", { role: "alert" }, reason),
      el("p", {}, "The server prints the host's link when it starts."),
    );
  },
});
const { ask } = socket;
socket.open();

/** @param {string} id */
function opened(id) {
  const field = cards.get(id)?.node.querySelector("input");
  field?.focus();
  field?.select();
}

/** @param {string} code rows of 0s and 1s */
function drawCode(code) {
  const rows = code.split("\n");
  const marks = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const attributes = { class: "code", role: "img", "aria-label": "The link as a QR code" };
  return svg(
    "svg",
    { ...attributes, viewBox: `0 0 ${rows.length} ${rows.length}` },
    svg("path", { d: marks.join("") }),
  );
}

/** @param {Listing} table */
function progress({ seconds, moves }) {
  const time = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `${moves} ${moves === 1 ? "move" : "moves"} in ${time}`;
}

/** @param {Listing} table */
function drawNotes({ notes, fallbacks = [] }) {
  const items = notes?.map(([after, by, text]) =>
    el("li", {}, el("b", {}, by), el("small", {}, ` after move ${after}`), el("span", {}, text)),
  );
  return [...fallbacks.map((words) => el("p", "about", words)), items && el("ul", "notes", items)];
}

/** @param {Listing} table @param {Seat} seat @param {number} number @param {string[]} bots */
function drawSeat(table, seat, number, bots) {
  const who = select(
    `${table.id} ${number}`,
    [["", "Hand over to…"], ["human", "A new guest"], ...botChoices(bots)],
    "",
  );
  who.ariaLabel = `Hand over seat ${number + 1}`;
  const handOver = async () => {
    const words = "Their link ends, and whoever takes the seat sees its cards.";
    const isTaken = !seat.free && !seat.bot;
    if (
      who.value &&
      (!isTaken || (await confirmed(`Take the seat from ${seat.name}?`, words, "Hand it over")))
    ) {
      await tell(ask, { do: "reseat", table: table.id, seat: number, who: who.value });
    }
    who.value = "";
  };
  who.addEventListener("change", handOver);
  const item = seatItem(seat, number, "here");
  item.append(who);
  return item;
}

/** Goes on under new rules. The server asks again if they change meanwhile. @param {Listing} table */
async function goOn({ id }) {
  for (let sure = false; ; sure = true) {
    const { doubts } = await tell(ask, { do: "new_rules", table: id, sure });
    if (!doubts) return;
    const items = doubts.map((one) => el("li", {}, one));
    const words = [
      el("p", {}, "Under the new rules, this game would not be the same:"),
      el("ul", {}, items),
      el("p", {}, "The game as it stands is kept in a file of its own."),
    ];
    if (!(await confirmed("Go on all the same?", words, "Go on"))) return;
  }
}

/** @param {Listing} table */
function drawProblem({ id, problem, details }) {
  const show = async () => {
    const answer = await tell(ask, { do: "details", table: id });
    if (answer.details) sheet("What went wrong", el("pre", {}, answer.details));
  };
  const more = button("Show the details, which may tell secrets", show, {
    "data-key": `why ${id}`,
  });
  return problem ? [el("pre", { role: "alert" }, problem), details && el("p", {}, more)] : [];
}

/** @param {Listing} table @param {HostPage} host */
function drawTable(table, host) {
  const close = async () => {
    const words = "Its links end. The game so far stays in your list.";
    if (await confirmed("Close this table?", words, "Close it"))
      await tell(ask, { do: "close", table: table.id });
  };
  const isOpen = table.seats.some((seat) => seat.free);
  return el(
    "article",
    "sheet table",
    heading("h3", table.title, el("small", "progress")),
    table.options && el("p", "about", table.options.join(", ")),
    table.outdated &&
      el(
        "p",
        "offer",
        "The ruleset has changed. ",
        button("Go on under the new rules", () => goOn(table), {
          class: "main",
          "data-key": `rules ${table.id}`,
        }),
      ),
    drawProblem(table),
    table.learning && el("p", "working", "The bots are learning this game"),
    el(
      "div",
      "invitation",
      drawCode(table.code ?? ""),
      el(
        "div",
        {},
        linkField("Pass this link on, to play or to watch", table.link ?? ""),
        host.local &&
          el(
            "p",
            "about",
            "Only this computer can open it. For phones, start the server with --host 0.0.0.0.",
          ),
        el(
          "ol",
          "seats",
          table.seats.map((seat, number) => drawSeat(table, seat, number, host.bots)),
        ),
      ),
    ),
    drawNotes(table),
    buttons(
      el(
        "a",
        {
          class: "button main",
          href: `table#${table.invite}`,
          target: "_blank",
          "data-key": `go ${table.id}`,
        },
        isOpen ? "Take a seat" : "Go to the table",
      ),
      button("Close the table", close, { "data-key": `close ${table.id}` }),
    ),
  );
}

/** @param {Listing} game */
function drawPlayed(game) {
  const when = new Date(game.created * 1000).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const players = game.seats.map((seat) => (seat.bot ? `${seat.bot} bot` : seat.name)).join(", ");
  return el(
    "article",
    "sheet",
    heading("h3", game.title, el("small", {}, `${when} · ${progress(game)}`)),
    el("p", "about", [players, ...(game.options ?? [])].join(" · ")),
    el("p", "verdict", game.result ?? "Closed before the end."),
    drawProblem(game),
    drawNotes(game),
    linkField("The saved game", game.replay),
    game.invite &&
      el("a", { href: `table#${game.invite}`, target: "_blank" }, "See the table and its replay"),
  );
}

/** @param {HostPage} host */
function drawDiagnostics({ rulesets, problems }) {
  const sheets = rulesets.map(({ name, broken, diagnostics }) => {
    const words = broken
      ? `${name} has a mistake. Tables keep the rules that they have.`
      : `${name} has warnings.`;
    return (
      diagnostics &&
      el(
        "div",
        broken ? "sheet broken" : "sheet",
        el("h2", {}, words),
        el("pre", { tabindex: 0 }, diagnostics.join("\n\n")),
      )
    );
  });
  fill(
    part("diagnostics"),
    sheets,
    problems.map((words) => el("p", "sheet broken", words)),
  );
}

/** @param {HostPage} host @param {HostPage | undefined} before */
function draw(host, before) {
  if (host.rulesets !== before?.rulesets) drawDiagnostics(host);
  const nodes = host.tables.toReversed().map((table) => {
    const mark = JSON.stringify({ ...table, moves: 0, seconds: 0 });
    const known = cards.get(table.id);
    const node = known?.mark === mark ? known.node : drawTable(table, host);
    cards.set(table.id, { mark, node });
    fill(all(".progress", node)[0], table.begun ? progress(table) : "Waiting for players");
    return node;
  });
  const shown = all("#tables article");
  if (!before || nodes.length !== shown.length || nodes.some((node, at) => node !== shown[at])) {
    fill(
      part("tables"),
      el("h2", {}, "Tables"),
      nodes.length ? nodes : el("p", {}, "Open a table, and its link and QR code appear here."),
    );
  }
  if (host.played !== before?.played) {
    fill(
      part("played"),
      host.played.length > 0 && el("h2", {}, "Games played"),
      host.played.toReversed().map(drawPlayed),
    );
  }
  const news = host.rulesets.some((one) => one.broken)
    ? "A mistake"
    : host.tables.some((one) => one.outdated) && "New rules";
  document.title = news ? `● ${news} · tablerules` : "tablerules";
}

addEventListener("popstate", () => location.reload());
