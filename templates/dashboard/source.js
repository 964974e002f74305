// A file's highlighted source, with type errors and verdicts at their lines.

import { h } from "./dom.js";

/** @typedef {{line: number, tone: string, text: string}} Remark */

/** The browser lays out only the blocks that are in view. */
const LINES_IN_BLOCK = 100;

/** Copies only the text and the classes of the server's spans, which may cross lines. @param {string} html */
function linesOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const lines = [h("code")];
  for (const node of template.content.childNodes) {
    (node.textContent ?? "").split("\n").forEach((text, at) => {
      if (at) lines.push(h("code"));
      if (text) lines.at(-1)?.append(node instanceof Element ? h("span", { class: node.className }, text) : text);
    });
  }
  return lines.at(-1)?.hasChildNodes() ? lines : lines.slice(0, -1);
}

/** @type {(html: string, remarks: Remark[]) => HTMLElement[]} */
export function sourceBlocks(html, remarks) {
  const byLine = Map.groupBy(remarks, (it) => it.line);
  const rows = linesOf(html).map((code, at) => {
    const own = byLine.get(at + 1) ?? [];
    const said = own.filter((it) => it.text).map((it) => h("p", { class: it.tone }, it.text));
    return h("div", { class: `line ${own[0]?.tone ?? ""}`, "data-line": String(at + 1) }, code, ...said);
  });
  const blocks = Map.groupBy(rows, (_, at) => Math.floor(at / LINES_IN_BLOCK));
  return [...blocks.values()].map((it) => h("div", { class: "block" }, ...it));
}
