// Every word reaches the page through these, as a text node or an attribute. None becomes markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * An attribute whose name starts with `--` is a style's variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Attributes} attributes a class, if that is all
 * @param {(Child | Child[])[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  const pairs = typeof attributes === "string" ? { class: attributes } : attributes;
  for (const [name, value] of Object.entries(pairs)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("--")) node.style.setProperty(name, String(value));
    else node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const kept = children.flat().filter((one) => one || one === 0);
  parent.replaceChildren(...kept.map((one) => (one instanceof Node ? one : String(one))));
  return parent;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} parts */
export function svg(tag, attributes, ...parts) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...parts);
  return node;
}

/** @param {string} words @param {() => unknown} act @param {Attributes} attributes */
export function button(words, act, attributes = {}) {
  const node = el("button", { type: "button", "data-key": words, ...attributes }, words);
  node.addEventListener("click", act);
  return node;
}

/** @param {(Child | Child[])[]} row */
export function buttons(...row) {
  return el("div", "buttons", ...row);
}

/** @param {"h2" | "h3"} level @param {string} title @param {Child} aside */
export function heading(level, title, aside) {
  return el("div", "heading", el(level, {}, title), aside);
}

/** Heads what stands below the table. @param {string} words @param {(Child | Child[])[]} more */
export function question(words, ...more) {
  return el("div", "question", el("h2", {}, words), ...more);
}

/** @param {string} words @param {HTMLElement} field @param {string} [about] */
export function labelled(words, field, about) {
  return el("label", {}, el("span", {}, words), field, about && el("small", {}, about));
}

/** @param {() => unknown} submit @param {(Child | Child[])[]} fields */
export function form(submit, ...fields) {
  const node = el("form", {}, ...fields);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return node;
}

/** @param {number} seat */
export function seatNumber(seat) {
  return el("span", { class: "number", "--seat": seat }, seat + 1);
}

/** Lists a seat with who has it. @param {Seat} seat @param {number} number @param {string} here */
export function seatItem({ name, free, bot, away }, number, here) {
  const fact = free ? "free" : bot ? `${bot} bot` : away ? "away" : here;
  return el("li", {}, seatNumber(number), el("b", {}, name), el("small", {}, fact));
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector @param {ParentNode} root */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/** @param {(string | false | undefined | null)[]} names */
export function classes(...names) {
  return names.filter(Boolean).join(" ");
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Draws anew, and gives the focus back to whatever has the same `data-key`. @param {() => void} draw */
export function keepingFocus(draw) {
  const before = document.activeElement;
  const key = before instanceof HTMLElement ? before.dataset.key : undefined;
  draw();
  if (key === undefined || before?.isConnected) return;
  const twin = all("[data-key]").find((one) => one.dataset.key === key);
  twin?.focus({ preventScroll: true });
}

let toastTimer = 0;

/** @param {string} words none takes it away @param {boolean} lasting */
export function toast(words, lasting = false) {
  fill(part("toast"), words && el("p", {}, words));
  clearTimeout(toastTimer);
  if (words && !lasting) toastTimer = setTimeout(toast, 3000 + 40 * words.length, "");
}

/** Asks the server, and shows a refusal. @param {Ask} ask @param {Parameters<Ask>[0]} request */
export async function tell(ask, request) {
  const answer = await ask(request);
  if (answer.refused) toast(answer.refused);
  return answer;
}

/** @param {string} title @param {(Child | Child[])[]} contents */
export function sheet(title, ...contents) {
  const dialog = el("dialog", { class: "sheet", "aria-label": title });
  const close = button("Close", () => dialog.close());
  const region = { class: "contents", tabindex: 0, role: "group", "aria-label": title };
  dialog.append(heading("h2", title, close), el("div", region, ...contents));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title @param {string | HTMLElement[]} words @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(title, words, yes) {
  const dialog = sheet(
    title,
    typeof words === "string" ? el("p", {}, words) : words,
    buttons(
      button(yes, () => dialog.close("yes"), { class: "main" }),
      button("Go back", () => dialog.close()),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}

/** Draws a link that is to be passed on. @param {string} label @param {string} link */
export function linkField(label, link) {
  const field = el("input", { readonly: true, value: link, "data-key": link });
  const copy = async () => {
    field.select();
    // The clipboard is only there under https and on this computer.
    const done = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    toast(done || document.execCommand("copy") ? "Copied." : "Copy the marked text.");
  };
  return el(
    "div",
    "link",
    labelled(label, field),
    button("Copy", copy, { "data-key": `copy ${link}` }),
  );
}

/** Keeps a value, where the browser allows that. @param {string} name @param {string} [value] */
export function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}
