// Elements and words. Whatever comes from the project enters the page as a text node.

/** @type {Record<string, Record<string, string>>} */
const TEXTS = await (await fetch("/assets/text.json")).json();

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** `{0}`, or `{0|file|files}`, which picks a form by that value. */
const BLANK = /\{(\d)(?:\|([^|}]*)\|([^}]*))?\}/g;

/**
 * The page's phrase for a key, with its blanks filled.
 * @param {string} key
 * @param {(string | number)[]} values
 */
export function say(key, ...values) {
  const phrase = TEXTS[document.documentElement.lang][key];
  return phrase.replace(BLANK, (_, at, singular, plural) => {
    if (singular === undefined) return String(values[at]);
    return values[at] === 1 ? singular : plural;
  });
}

/** @param {string} locale */
export function translate(locale) {
  document.documentElement.lang = locale;
  for (const it of document.querySelectorAll("[data-text]")) it.textContent = say(it.getAttribute("data-text") ?? "");
  for (const it of document.querySelectorAll("[data-label]")) {
    it.ariaLabel = say(it.getAttribute("data-label") ?? "");
    if (it instanceof HTMLInputElement) it.placeholder = it.ariaLabel;
  }
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...present(children));
  return element;
}

/**
 * Replaces only the children that differ, so that focus and scrolling outlast an update.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const fresh = present(children).map((it) => (typeof it === "string" ? new Text(it) : it));
  fresh.forEach((child, at) => {
    const old = parent.childNodes[at];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.childNodes.length > fresh.length) parent.lastChild?.remove();
}

/** The address that selects a file or a module. @param {string} id */
export const hashOf = (id) => `#${encodeURIComponent(id).replaceAll("%2F", "/")}`;

/**
 * A file's name, then its folder.
 * @param {string} id
 * @param {string} [test] Its test state; tests themselves have none.
 * @param {Child[]} after
 */
export function fileLink(id, test = "other", ...after) {
  const cut = id.lastIndexOf("/");
  const [name, folder] = [h("b", {}, id.slice(cut + 1)), h("small", {}, id.slice(0, Math.max(cut, 0)))];
  return h("a", { href: hashOf(id), title: id, class: `dot ${test}` }, name, folder, ...after);
}

/**
 * @param {string} text
 * @param {string} [tone]
 */
export const chip = (text, tone = "") => h("span", { class: `chip ${tone}` }, text);
