// Lets cards travel from where they were drawn before to where they are drawn now.

import { spotKey } from "./areas.js";
import { all, el, part } from "./dom.js";

const MOST_GHOSTS = 3; // One flight shows at most so many cards.
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** Finds where everything is, by handle, by spot and by place. */
export function positions() {
  /** @type {Map<string, { box: DOMRect, look?: string, place?: string }>} */
  const found = new Map();
  for (const spot of all(".spot[data-in]")) {
    const { handle, key, look, in: place = "" } = spot.dataset;
    const entry = { box: spot.getBoundingClientRect(), look, place };
    for (const name of [handle, key, spotKey([place, null])]) if (name) found.set(name, entry);
  }
  for (const place of all(".place.empty")) {
    found.set(spotKey([place.dataset.place ?? "", null]), { box: place.getBoundingClientRect() });
  }
  return found;
}

/** @param {DOMRect} from @param {DOMRect} to */
function way(from, to) {
  const [x, y] = [
    from.x - to.x + (from.width - to.width) / 2,
    from.y - to.y + (from.height - to.height) / 2,
  ];
  return { translate: [`${x}px ${y}px`, "0 0"], scale: [String(from.width / to.width || 1), "1"] };
}

/**
 * A copy flies above the page, as the hand and the table each clip what is in them.
 * @param {Node} face @param {DOMRect} from @param {DOMRect} to @param {KeyframeAnimationOptions} timing
 */
function fly(face, from, to, timing) {
  const box = {
    "--left": `${to.x}px`,
    "--top": `${to.y}px`,
    "--wide": `${to.width}px`,
    "--high": `${to.height}px`,
  };
  const ghost = el("div", { class: "ghost", ...box }, face.cloneNode(true));
  part("flights").append(ghost);
  ghost.animate(way(from, to), { ...timing, fill: "backwards" }).onfinish = () => ghost.remove();
}

/**
 * @param {ReturnType<typeof positions>} before @param {Flight[]} flights
 * @param {boolean} hurried a race has begun, and its card must be readable at once
 */
export function animate(before, flights, hurried) {
  if (calm.matches || !before.size || document.hidden) return;
  const timing = { duration: hurried ? 80 : 420, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
  const [now, followed] = [positions(), new Set()];
  for (const spot of all(".spot[data-handle]")) {
    const { handle = "", key = "", origin, look, in: place } = spot.dataset;
    const [known, to, face] = [before.get(handle), now.get(handle)?.box, spot.firstElementChild];
    const from = (known ?? (origin ? before.get(spotKey([origin, null])) : undefined))?.box;
    if (!to || !face) continue;
    if (!from) {
      if (before.get(key)?.look !== look) face.animate({ scale: ["0 1", "1 1"] }, timing);
    } else if (!known || known.place !== place) {
      followed.add(place);
      fly(face, from, to, timing);
      face.animate({ opacity: [0, 0] }, timing);
    } else if (Math.abs(from.x - to.x) + Math.abs(from.y - to.y) > 2) {
      spot.animate(way(from, to), timing);
    }
  }
  const spots = all(".spot[data-in]");
  for (const [source, target, count] of flights) {
    const [from, to] = [before.get(spotKey(source))?.box, now.get(spotKey(target))?.box];
    const landed = spots.findLast((one) =>
      target[1] ? one.dataset.key === spotKey(target) : one.dataset.in === target[0],
    );
    if (!from || !to || !landed?.firstElementChild || followed.has(target[0])) continue;
    for (let number = 0; number < Math.min(count, MOST_GHOSTS); number++) {
      fly(landed.firstElementChild, from, to, { ...timing, delay: 70 * number });
    }
  }
}
