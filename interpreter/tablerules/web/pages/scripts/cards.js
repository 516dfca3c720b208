// Draws a look: a card with one or two panels, a tile, a token or a die.

import { capital, classes, el } from "./dom.js";

const PIPS = [[], [5], [3, 7], [3, 5, 7], [1, 3, 7, 9], [1, 3, 5, 7, 9], [1, 3, 4, 6, 7, 9]];
const BADGES = 2; // More corners than this are listed in the body.
const NO_COLOUR = "#d9d2bf";

/** Picks black or white, whichever reads better on that colour. @param {string} colour */
export function ink(colour) {
  const digits = colour.length === 4 ? colour.replace(/\w/g, "$&$&") : colour;
  const [red, green, blue] = [1, 3, 5].map((at) => {
    return ((Number.parseInt(digits.slice(at, at + 2), 16) / 255 + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** @param {string} key */
export function picture(key) {
  return el("img", { src: `picture/${encodeURIComponent(key)}`, alt: "", draggable: "false" });
}

/** @param {Icon} icon */
function drawIcon(icon) {
  const attributes = { class: classes("icon", icon.colour && "tinted"), "--tint": icon.colour };
  const sign = icon.sign ? `${icon.sign}\ufe0e` : icon.name; // The suffix asks for no emoji.
  return el(
    "span",
    { ...attributes, role: "img", "aria-label": icon.name },
    icon.picture ? picture(icon.picture) : sign,
  );
}

/** @param {Words | undefined} words */
export function drawWords(words) {
  return (words ?? []).map((one) => (typeof one === "string" ? one : drawIcon(one)));
}

/** @param {Words | undefined} words */
function spelled(words) {
  return (words ?? []).map((one) => (typeof one === "string" ? one : one.name)).join("");
}

/** Counts the letters that a line must hold, for two lines and no cut word. @param {string} text */
function longestWord(text) {
  return Math.max(3, text.length * 0.58 - 1, ...text.split(/[\s-]/).map((word) => word.length));
}

/** @param {Corner} corner */
function drawCorner(corner) {
  const name = el("small", {}, corner.icon && drawIcon(corner.icon), corner.name);
  return el("span", "corner", el("b", {}, corner.text), name);
}

/** Draws what fills a card that has little to read. @param {Panel} panel */
function emblem(panel) {
  const { title = "", corners = [], icon } = panel;
  if (panel.picture) return el("span", "art", picture(panel.picture));
  if (corners.length > BADGES) return el("span", "figures", corners.map(drawCorner));
  if (panel.side) return false;
  if (panel.wordy) return icon && el("span", "emblem faint", drawIcon(icon));
  const index = title.split(" ").find((word) => /^(\d{1,3}|\p{Lu})$/u.test(word)); // It may be "K" or "10".
  const figure = corners[0]?.text;
  if (figure && (index ? index === figure : !icon)) {
    return el("span", "emblem figure", figure, icon && drawIcon(icon));
  }
  if (index || (icon && !title.includes(icon.sign ?? "\n"))) {
    return el("span", "emblem", index, icon && drawIcon(icon));
  }
  if (panel.text) return false; // The title is in the band already.
  return el("span", { class: "emblem word", "--letters": longestWord(title) }, capital(title));
}

/** @param {Panel} panel */
function drawPanel(panel) {
  const { title = "", corners = [], colour = NO_COLOUR } = panel;
  const text = spelled(panel.text);
  const badges = corners.length > BADGES ? [] : corners;
  const showsIcon = panel.icon && !title.includes(panel.icon.sign ?? "\n");
  return el(
    "span",
    { class: classes("panel", panel.side), "--colour": colour, "--ink": ink(colour) },
    el(
      "span",
      { class: "band", "--letters": longestWord(title) },
      badges[0] && drawCorner(badges[0]),
      el("span", "name", capital(title)),
      showsIcon && panel.icon && drawIcon(panel.icon),
    ),
    panel.type && el("span", "type", drawWords(panel.type)),
    emblem(panel),
    panel.text &&
      el(
        "span",
        {
          class: classes("text", !panel.wordy && !panel.side && "short"),
          "--length": text.length,
        },
        el("span", {}, drawWords(panel.text)),
      ),
    badges[1] && drawCorner(badges[1]),
  );
}

/** Returns as few letters as tell a token from the others. @param {string} title @param {Looks} looks */
function initials(title, looks) {
  const others = Object.values(looks)
    .filter((look) => look.shape === "token")
    .map((look) => look.panels[0].title ?? "")
    .filter((other) => other !== title);
  const ends = [title.slice(0, 1), title.slice(0, 1) + title.slice(-1), title.slice(0, 3)];
  const clash = [
    others.some((other) => other[0] === title[0]),
    others.some((other) => other[0] === title[0] && other.at(-1) === title.at(-1)),
    false,
  ];
  return capital(title.length <= 2 ? title : ends[clash.indexOf(false)]);
}

/** @param {Look} look @param {Looks} looks */
function smallFace(look, looks) {
  const { title = "", icon, pips, picture: key } = look.panels[0];
  if (key) return [picture(key)];
  if (pips !== undefined && PIPS[pips]) {
    return PIPS[pips].map((at) =>
      el("i", { "--x": (at - 1) % 3, "--y": Math.floor((at - 1) / 3) }),
    );
  }
  const words = look.shape === "die" ? title : initials(title, looks);
  const sign = icon ? drawIcon(icon) : words;
  return [el("span", { class: "sign", "--letters": icon ? 2 : Math.max(2, words.length) }, sign)];
}

/** Draws a tile's edges, which go clockwise from the top. @param {Icon[]} edges */
function drawEdges(edges) {
  return edges.map((edge, at) => {
    const colour = edge.colour ?? NO_COLOUR;
    const angle = `${((at + (edges.length === 4 ? 0 : 0.5)) * 360) / edges.length}deg`;
    const attributes = {
      class: "edge",
      "--angle": angle,
      "--colour": colour,
      "--ink": ink(colour),
    };
    return el("span", attributes, drawIcon({ ...edge, colour: undefined }));
  });
}

/** Draws for the eye: its holder has the label. @param {Look} look @param {Looks} looks */
export function drawLook(look, looks) {
  const [first] = look.panels;
  const isSmall = look.shape === "token" || look.shape === "die";
  const colour = first.colour ?? (look.label ? (isSmall ? "#fbf7ec" : NO_COLOUR) : "#35507f");
  const attributes = { "--colour": colour, "--ink": ink(colour), "aria-hidden": "true" };
  if (!look.label) {
    const art = first.picture && picture(first.picture);
    return el("span", { ...attributes, class: `face ${look.shape} back` }, art);
  }
  if (first.edges) {
    const inner = el("span", "face tile", drawPanel(first));
    const shape = classes("face tile edged", first.edges.length === 6 && "hexagon");
    return el("span", { ...attributes, class: shape }, inner, drawEdges(first.edges));
  }
  const across = look.panels.some((panel) => panel.side === "left" || panel.side === "right");
  const split = look.panels.length > 1 && (across ? "across" : "down");
  const half = look.panels.length === 1 && first.side && `half ${across ? "upright" : "flat"}`;
  return el(
    "span",
    { ...attributes, class: classes("face", look.shape, split, half) },
    isSmall ? smallFace(look, looks) : look.panels.map(drawPanel),
  );
}

/** Says whether a card must be read before it is picked. @param {Look} look */
export function hasText(look) {
  return look.panels.length > 1 || Boolean(look.panels[0].wordy);
}

/** @param {Panel} panel */
function factsOf(panel) {
  const corners = (panel.corners ?? []).map((one) => `${one.name} ${one.text}`);
  const edges = panel.edges?.map((one) => one.name).join(", ");
  return [...corners, spelled(panel.type), edges && `edges from the top: ${edges}`].filter(Boolean);
}

/** Returns all that a card says beyond its label, for a screen reader. @param {Look} look */
export function spokenText({ panels }) {
  const parts = panels.flatMap((one) => [
    panels.length > 1 && one.title,
    ...factsOf(one),
    spelled(one.text),
  ]);
  return parts.filter(Boolean).join(", ");
}

/** Draws all that a card says, in a size for reading. @param {Look} look */
export function describe(look) {
  return look.panels.map((panel) => {
    const facts = factsOf(panel).join(" · ");
    return el(
      "div",
      "reading",
      el("b", {}, capital(panel.label ?? "A hidden card")),
      facts && el("small", {}, capital(facts)),
      panel.text && el("span", {}, drawWords(panel.text)),
    );
  });
}
