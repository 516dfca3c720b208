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

/** @param {string} heading @param {(Child | Child[])[]} contents */
export function sheet(heading, ...contents) {
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    { class: "sheet", "aria-label": heading },
    el(
      "div",
      "heading",
      el("h2", {}, heading),
      button("Close", () => dialog.close()),
    ),
    el(
      "div",
      { class: "contents", tabindex: 0, role: "group", "aria-label": heading },
      ...contents,
    ),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question @param {string | HTMLElement[]} words @param {string} yes
 * @returns {Promise<boolean>}
 */
export function confirmed(question, words, yes) {
  const dialog = sheet(
    question,
    typeof words === "string" ? el("p", {}, words) : words,
    el(
      "div",
      "buttons",
      button(yes, () => dialog.close("yes"), { class: "main" }),
      button("Go back", () => dialog.close()),
    ),
  );
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"));
  });
}

/** A link to pass on. @param {string} label @param {string} link */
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
    el("label", {}, el("span", {}, label), field),
    button("Copy", copy, { "data-key": `copy ${link}` }),
  );
}

/** A browser may refuse to keep anything. @param {string} name @param {string} [value] */
export function kept(name, value) {
  try {
    if (value !== undefined) localStorage.setItem(name, value);
    return localStorage.getItem(name);
  } catch {
    return value ?? null;
  }
}
