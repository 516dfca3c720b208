// Draws zones: piles, rows, grids and boards, and the zones that lie around a card.

import { drawLook, ink, picture, spokenText } from "./cards.js";
import { capital, classes, el, svg } from "./dom.js";

const LONG_ROW = 8; // In a longer row, equal cards are stacked.
const FANNED = 12; // So many backs are fanned out at most.

/** @param {Spot} spot */
export function spotKey([place, number]) {
  return `${place}#${number ?? ""}`;
}

/** @param {number} seat */
export function seatKey(seat) {
  return `seat ${seat}`;
}

/** Holds what is drawn over the scene, by the keys of spots. Drawing fills in `drawn`. */
export class Marks {
  /** These options pick each spot. @type {Map<string, number[]>} */
  targets = new Map();
  /** @type {Map<string, string>} */
  barred = new Map();
  /** @type {Map<string, string>} */
  remarks = new Map();
  /** @type {Set<string>} */
  picked = new Set();
  /** @type {Set<string>} */
  touched = new Set();
  /** @type {Map<string, { area: Area, piece?: Piece, name: string }>} */
  drawn = new Map();

  /** @param {Looks} looks */
  constructor(looks) {
    this.looks = looks;
  }
}

/** @param {Values | undefined} values */
export function drawValues(values) {
  return (values ?? []).map(([name, text]) =>
    el("span", "value", capital(name), text && " ", text && el("b", {}, text)),
  );
}

/**
 * Draws something to point at. Tab stops only at what can be picked, and the arrows at all.
 * @param {string} key @param {string} name @param {Marks} marks
 */
function spotButton(key, name, marks) {
  const [pickable, picked] = [marks.targets.has(key), marks.picked.has(key)];
  const remark = marks.remarks.get(key);
  const reason = marks.barred.get(key);
  const states = [pickable && "can be picked", picked && "picked", remark, reason];
  return el(
    "button",
    {
      type: "button",
      class: classes(
        "spot",
        pickable && "pickable",
        picked && "picked",
        reason && "barred",
        marks.touched.has(key) && "touched",
      ),
      tabindex: pickable ? 0 : -1,
      "data-key": key,
    },
    el("span", "unseen", [name, ...states].filter(Boolean).join(", ")),
    (picked || remark) && el("span", { class: "flag", "aria-hidden": "true" }, picked ? "✓" : "✦"),
  );
}

/**
 * @param {Area} area @param {Place} place @param {number} number from 1
 * @param {Marks} marks @param {number} count of the cards that it stands for
 * @returns {HTMLElement}
 */
function drawPiece(area, place, number, marks, count = 1) {
  const piece = (place.pieces ?? [])[number - 1];
  const [look, key] = [marks.looks[piece.look], spotKey([place.id, number])];
  const where = [area.title, place.key, piece.tag].filter(Boolean).join(" ");
  const name = `${look.label ?? "hidden card"}, ${where}${count > 1 ? `, ${count} cards` : ""}`;
  marks.drawn.set(key, { area, piece, name });
  const spot = spotButton(key, name, marks);
  spot.prepend(drawLook(look, marks.looks));
  if (look.label) spot.setAttribute("aria-description", spokenText(look));
  Object.assign(spot.dataset, { look: piece.look, in: place.id });
  if (piece.handle !== undefined) spot.dataset.handle = String(piece.handle);
  if (piece.origin) spot.dataset.origin = piece.origin;
  if (piece.tag) spot.append(el("span", { class: "tag", "aria-hidden": "true" }, piece.tag));
  if (count > 1) spot.append(el("span", { class: "count", "aria-hidden": "true" }, count));
  spot.classList.toggle("stacked", count > 1);
  const around = (piece.areas ?? []).filter((one) => one.layout === "around");
  const others = (piece.areas ?? []).filter((one) => one.layout !== "around");
  return el(
    "div",
    classes("piece", around.length > 0 && "host"),
    spot,
    around.flatMap((one) => one.places.map((side) => drawPlace(one, side, marks))),
    (piece.values || others.length > 0) &&
      el(
        "div",
        "attached",
        drawValues(piece.values),
        others.map((one) => drawArea(one, marks)),
      ),
  );
}

/** Lists the cards to draw, each with how many it stands for. */
function stacks(/** @type {Area} */ area, /** @type {Place} */ place, /** @type {Marks} */ marks) {
  const pieces = place.pieces ?? [];
  const keys = pieces.map((_, index) => spotKey([place.id, index + 1]));
  const whole = pieces.map((_, index) => ({ number: index + 1, count: 1 }));
  const isMarked = (/** @type {string} */ key) => marks.targets.has(key) || marks.picked.has(key);
  const isHidden = pieces.every((one) => !marks.looks[one.look].label && !one.values);
  if (area.columns && !place.at) return whole;
  if (area.layout === "pile" || (isHidden && (pieces.length > FANNED || place.at))) {
    const buried = keys.slice(0, -1).some(isMarked);
    return buried ? whole : whole.slice(-1).map((one) => ({ ...one, count: pieces.length }));
  }
  if (
    isHidden ||
    pieces.length <= (place.at ? 2 : area.layout === "hand" ? 2 * LONG_ROW : LONG_ROW)
  )
    return whole;
  /** @type {Map<string, { number: number, count: number }>} */
  const found = new Map();
  pieces.forEach((piece, index) => {
    const key = keys[index];
    const isPlain = !piece.areas && !piece.values && !piece.tag;
    const likeness = isPlain
      ? `${piece.look} ${marks.targets.get(key)} ${marks.picked.has(key)}`
      : key;
    found.set(likeness, { number: index + 1, count: (found.get(likeness)?.count ?? 0) + 1 });
  });
  return [...found.values()];
}

/**
 * @param {Area} area @param {Place} place @param {Marks} marks @param {string} [more] for its label
 * @returns {HTMLElement}
 */
function drawPlace(area, place, marks, more = "") {
  const [pieces, key] = [place.pieces ?? [], spotKey([place.id, null])];
  const looks = pieces.map((one) => marks.looks[one.look]);
  const shown = stacks(area, place, marks);
  const isFree =
    !marks.targets.size ||
    shown.every((one) => !marks.targets.has(spotKey([place.id, one.number])));
  const holds =
    looks.length > 2
      ? `${looks.length} cards`
      : looks.map((one) => one.label ?? "hidden card").join(" and ");
  const name = `${place.id}, ${holds || "empty"}${more}`;
  const isSpot = marks.targets.has(key) || marks.picked.has(key) || (place.at && !pieces.length);
  if (isSpot) marks.drawn.set(key, { area, name, piece: pieces.at(-1) });
  const isFan =
    isFree &&
    shown.length > 1 &&
    !area.columns &&
    !place.at &&
    looks.every(
      (one, at) => !one.label && one.shape === "card" && !pieces[at].values && !pieces[at].areas,
    );
  return el(
    "div",
    {
      class: classes(
        "place",
        place.side,
        !pieces.length && "empty",
        isFan && "fan",
        Boolean(area.columns) && !place.at && "rows",
        !isFree && "crowded",
      ),
      "data-place": place.id,
      "--columns": area.columns,
      "--root": Math.ceil(Math.sqrt(shown.length || 1)),
      "--x": place.at?.[0],
      "--y": place.at?.[1],
    },
    place.key &&
      area.layout !== "around" &&
      el("span", { class: "key", "aria-hidden": "true" }, place.key),
    shown.map(({ number, count }) => drawPiece(area, place, number, marks, count)),
    isSpot && el("div", "cover", spotButton(key, name, marks)),
  );
}

/** @param {Area} area @param {Marks} marks */
function drawBoard(area, marks) {
  const points = area.places.map((place) => place.at ?? [0, 0]);
  const [width, height] = [0, 1].map((axis) => 1 + Math.max(...points.map((one) => one[axis])));
  const links = area.links ?? [];
  const lines = links.map(([one, other]) => {
    const [[x1, y1], [x2, y2]] = [points[one], points[other]];
    return svg("line", { x1, y1, x2, y2 });
  });
  const neighbours = (/** @type {number} */ at) => {
    const names = links.flatMap(([a, b]) => (a === at ? [b] : b === at ? [a] : []));
    return names.length ? `, linked to ${names.map((one) => area.places[one].key).join(", ")}` : "";
  };
  return el(
    "div",
    { class: `board ${area.layout}`, "--across": width, "--down": height },
    lines.length > 0 &&
      svg("svg", { viewBox: `-0.5 -0.5 ${width} ${height}`, "aria-hidden": "true" }, ...lines),
    area.places.map((place, at) => drawPlace(area, place, marks, neighbours(at))),
  );
}

/** @param {Area} area */
export function isBoard(area) {
  return Boolean(area.columns || area.places[0]?.at);
}

/**
 * @param {Area} area @param {Marks} marks
 * @returns {HTMLElement}
 */
export function drawArea(area, marks) {
  const total = area.places.reduce((sum, place) => sum + (place.pieces?.length ?? 0), 0);
  const isCounted =
    area.layout !== "pile" && area.places.length === 1 && total > 4 && !isBoard(area);
  return el(
    "div",
    {
      class: classes(
        "area",
        `as-${area.layout}`,
        area.side,
        (area.colour || area.picture) && "mat",
      ),
      role: "group",
      "aria-label": `${area.title}, ${total}`,
      "--mat": area.colour,
      "--mat-ink": area.colour && ink(area.colour),
    },
    el("span", { class: "caption", "aria-hidden": "true" }, area.title, isCounted && ` · ${total}`),
    el(
      "div",
      "places",
      area.picture && picture(area.picture),
      area.places[0]?.at
        ? drawBoard(area, marks)
        : area.places.map((place) => drawPlace(area, place, marks)),
    ),
  );
}
