// The arrow keys move the focus to the nearest card or cell in that direction.

import { all } from "./dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} node */
function middle(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Moves the focus, and says whether the key was an arrow. @param {string} key */
export function moveFocus(key) {
  const direction = DIRECTIONS[key];
  if (!direction) return false;
  const stops = all(".spot, #ask button:enabled");
  const here = stops.find((one) => one === document.activeElement);
  if (!here) {
    (all(".pickable, #ask .choice")[0] ?? stops[0])?.focus();
    return true;
  }
  const [[x, y], [across, down]] = [middle(here), direction];
  const ahead = stops.flatMap((stop) => {
    const [u, v] = middle(stop);
    const onwards = (u - x) * across + (v - y) * down;
    const aside = Math.abs((u - x) * down + (v - y) * across);
    return onwards > 4 ? [{ stop, cost: onwards + 3 * aside }] : [];
  });
  ahead.sort((one, other) => one.cost - other.cost)[0]?.stop.focus();
  return true;
}
