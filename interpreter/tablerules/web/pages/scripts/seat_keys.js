// Keeps the keys of this browser's seats. The address bar holds only the table's invitation.

import { kept } from "./dom.js";

/** Follows an invitation in a link, so that a seat that this browser has already is not taken. */
export const ANOTHER = ".another";

/** @typedef {{ key: string, seat?: number, name?: string }} OwnSeat */

/** Lists this browser's seats at a table. @param {string} invite @returns {OwnSeat[]} */
export function ownSeats(invite) {
  const text = kept(`seat ${invite}`) || "[]";
  return text.startsWith("[") ? JSON.parse(text) : [{ key: text }]; // A bare key is one seat.
}

/** @param {string} invite @param {OwnSeat} own */
export function keepSeat(invite, own) {
  const others = ownSeats(invite).filter(({ key, seat }) => key !== own.key && seat !== own.seat);
  kept(`seat ${invite}`, JSON.stringify([...others, own]));
}

/** @param {Required<Visit>} visit */
export function forgetSeat({ key, invite }) {
  kept(`seat ${invite}`, JSON.stringify(ownSeats(invite).filter((own) => own.key !== key)));
}

/** @param {Visit} visit */
export function stay(visit) {
  history.replaceState(visit, "", visit.invite ? `#${visit.invite}` : location.pathname);
}

/** Goes to another seat of this table. @param {Visit} visit */
export function change(visit) {
  stay(visit);
  location.reload();
}

/** Goes to another table, and leaves a way back. @param {string} key */
export function enter(key) {
  history.pushState({ key }, "", location.pathname);
  location.reload();
}

/**
 * Takes whatever key the link holds out of the address bar, until the server has said what it is.
 * Where this browser has several seats, the key is empty: the visitor must choose.
 * @returns {Visit}
 */
export function arrive() {
  const given = location.hash.slice(1);
  /** @type {Visit | null} */
  const before = history.state;
  if (before?.key && given === (before.invite ?? "")) return before;
  const invite = given.endsWith(ANOTHER) ? given.slice(0, -ANOTHER.length) : given;
  const seats = ownSeats(invite);
  /** @type {Visit} */
  let visit = { key: given };
  if (invite !== given) visit = { key: invite, invite };
  else if (seats.length) visit = { key: seats.length > 1 ? "" : seats[0].key, invite };
  stay(visit);
  return visit;
}
