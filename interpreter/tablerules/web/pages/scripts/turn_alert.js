// Tells a player who is looking elsewhere that it is their turn: a chime, a buzz, and the tab's title.

import { kept } from "./dom.js";

/** @type {AudioContext | undefined} */
let audio;

/** @param {boolean} [on] */
export function sound(on) {
  return kept("sound", on === undefined ? undefined : String(on)) !== "false";
}

// WebKit starts sound only within a tap or a key press, and stops it again when the screen is locked.
for (const kind of ["click", "touchend", "keydown"]) addEventListener(kind, wake, true);

function wake() {
  if (!sound()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

export function chime() {
  // A browser allows neither before the first tap.
  if (!sound() || !audio) return;
  navigator.vibrate?.(60);
  if (audio.state !== "running") return; // The tones would sound late, at the next tap.
  for (const [number, pitch] of [660, 880].entries()) {
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
    const start = audio.currentTime + 0.11 * number;
    volume.gain.setValueAtTime(0.08, start).exponentialRampToValueAtTime(0.001, start + 0.3);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.3);
  }
}

/** @param {string} game @param {boolean} isYourTurn */
export function setTitle(game, isYourTurn) {
  document.title = isYourTurn ? `● Your turn · ${game}` : game;
}
