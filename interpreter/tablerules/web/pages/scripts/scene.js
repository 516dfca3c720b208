// Sets out a scene: the rivals at the far side, what all share in the middle, and yours nearest.

import { drawArea, drawValues, isBoard, seatKey } from "./areas.js";
import { all, classes, el, fill, part, seatNumber } from "./dom.js";

const SIZES = [44, 48, 53, 58, 64, 70, 77, 85, 94, 104, 116, 130, 146, 164]; // A card is so wide.
let size = SIZES.length - 1;

/** @typedef {import("./areas.js").Marks} Marks */

/** @param {Holding} holding @param {Marks} marks @param {boolean} withHands */
function contents(holding, marks, withHands = true) {
  const areas = (holding.areas ?? []).filter((one) => withHands || one.layout !== "hand");
  const drawn = areas.map((area) => drawArea(area, marks));
  return drawn.length > 0 && el("div", "areas", drawn);
}

/** @param {Page} page @param {Holding} holding @param {number} number @param {Marks} marks */
function drawSeat(page, holding, number, marks) {
  const [seat, isMine] = [page.seats[number], number === page.me];
  const isAsked = !page.racing && page.asked?.includes(number);
  const key = seatKey(number);
  const picking = marks.targets.has(key) ? { class: "pickable", "data-key": key } : {};
  const facts = [
    isMine ? "you" : seat.bot && `${seat.bot} bot`,
    seat.free ? "free" : seat.away && "away",
    holding.team !== undefined && `team ${holding.team + 1}`,
  ];
  return el(
    "div",
    classes("holding seat", isMine ? "mine" : "rival", isAsked && "asked"),
    el(
      "div",
      "nameplate",
      el("h2", picking, seatNumber(number), " ", seat.name),
      el("small", {}, facts.filter(Boolean).join(" · ")),
      isAsked && el("span", "to-move", "to move"),
      drawValues(holding.values),
      holding.score !== undefined && el("span", "score", "Score ", el("b", {}, holding.score)),
    ),
    contents(holding, marks, !isMine),
  );
}

/** @param {Holding} holding @param {Marks} marks */
function drawCommon(holding, marks) {
  const title = holding.title ? el("h2", {}, holding.title) : el("h2", "unseen", "In the middle");
  return (
    (holding.areas || holding.values) &&
    el(
      "div",
      classes("holding", holding.title ? "team" : "shared"),
      el("div", "nameplate", title, drawValues(holding.values)),
      contents(holding, marks),
    )
  );
}

/** @param {Page} page @param {Scene} scene @param {Marks} marks */
export function drawScene(page, scene, marks) {
  const { me } = page;
  const seats = scene.seats.map((one, number) => drawSeat(page, one, number, marks));
  const rivals = me === undefined ? seats : [...seats.slice(me + 1), ...seats.slice(0, me)];
  const common = [scene.shared ?? {}, ...(scene.teams ?? [])].map((one) => drawCommon(one, marks));
  fill(
    part("scene"),
    el(
      "div",
      classes("layout", scene.shared?.areas?.some(isBoard) && "with-board"),
      rivals.length > 0 && el("div", "rivals", rivals),
      common.some(Boolean) && el("div", "middle", common),
      me !== undefined && el("div", "near", seats[me]),
    ),
  );
  const hands = me === undefined ? [] : (scene.seats[me].areas ?? []);
  fill(
    part("hand"),
    hands.filter((one) => one.layout === "hand").map((one) => drawArea(one, marks)),
  );
  part("hand").style.setProperty("--held", String(all("#hand .piece, #hand .empty").length || 1));
}

/** Finds the largest cards that fit. They grow back only by a good step, to keep still. */
export function fit(anew = false) {
  const scene = part("scene");
  const [scrolled, layout] = [scene.scrollTop, scene.firstElementChild];
  if (!layout) return;
  scene.style.setProperty("--room", `${scene.clientWidth}px`);
  const fits = (/** @type {number} */ tried) => {
    scene.style.setProperty("--size", `${SIZES[tried]}px`);
    return scene.scrollHeight <= scene.clientHeight && scene.scrollWidth <= scene.clientWidth;
  };
  const couldGrow = () => size + 3 < SIZES.length && fits(size + 3);
  if (anew || (fits(size) ? couldGrow() : size > 0)) {
    let [low, high] = [0, SIZES.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(middle)) low = middle;
      else high = middle - 1;
    }
    size = low;
  }
  fits(size);
  scene.scrollTop = scrolled;
}
