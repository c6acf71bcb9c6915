// What is pasted, as a field's HTML.

import { make } from "../dom.js";
import { cellsOf, INLINE } from "./markdown.js";
import { asHtml, attributeOf, escaped, toHtml, toNodes } from "./markup.js";

const KEPT = /^(b|i|u|s|sub|sup|code|pre|br|div|ul|ol|li|table|thead|tbody|tr|td|th|ruby|rt)$/;
/** @type {Record<string, string>} */
const RENAMED = {
  strong: "b",
  em: "i",
  p: "div",
  h2: "div",
  h3: "div",
  h4: "div",
  dt: "div",
  dd: "div",
};
/** @type {[RegExp, "b" | "i" | "sub" | "sup"][]} */
const STYLES = [
  [/font-weight:\s*(bold|[6-9]00)/, "b"],
  [/font-style:\s*italic/, "i"],
  [/vertical-align:\s*sub/, "sub"],
  [/vertical-align:\s*super/, "sup"],
];
const LOOKS_LIKE_MARKDOWN =
  /^```|^ *\|? *:?-{3,}:? *\||\*\*[^\s*][^*\n]*\*\*|^(?:[-*]|1\.) .*\n(?:[-*]|2\.) /m;
const LITERAL = /(\\\(.*?\\\)|\\\[.*?\\\])/;
const BLOCK = /^```.*\n([\s\S]*?)\n```$|((?:^\|.*\| *(?:\n|$)){2,})|((?:^(?:[-*]|\d+\.) .*\n?)+)/m;

/** A page's or a document's structure, without its fonts and colours. @param {string} html */
export function fromPage(html) {
  const body = html.replace(/<head\b[\s\S]*?<\/head>/i, "");
  const root = make("div", {}, toNodes(body, {}));
  for (const element of [...root.querySelectorAll("*")].reverse()) {
    if (element instanceof HTMLElement) element.replaceWith(...simplified(element));
  }
  if (root.children.length === 1 && root.firstElementChild?.localName === "div") {
    root.firstElementChild.replaceWith(...root.firstElementChild.childNodes);
  }
  const written = toHtml(root);
  return root.querySelector("pre") ? written.trim() : written.replace(/[ \t\r\n]+/g, " ").trim();
}

/** @param {HTMLElement} element @returns {(Node | string)[]} */
function simplified(element) {
  const { source, tag = "" } = element.dataset;
  if (source !== undefined) {
    const tex = source.match(/<annotation[^<>]*x-tex[^<>]*>([^<]*)/)?.[1];
    return tex ? [toNodes(`\\(${tex}\\)`, {})] : [];
  }
  // A formula's drawing, beside its TeX.
  if (attributeOf(tag, "class") === "katex-html") return [];
  const style = attributeOf(tag, "style");
  const name = RENAMED[element.localName] ?? element.localName;
  /** @type {Node[]} */
  let nodes = [...element.childNodes];
  const isWrapper = name === "b" && /font-weight:\s*normal/.test(style);
  if (!KEPT.test(name) || isWrapper) {
    for (const [pattern, each] of STYLES)
      if (pattern.test(style)) nodes = [make(each, {}, ...nodes)];
    return nodes;
  }
  const plain = make(/** @type {"div"} */ (name), {}, ...nodes);
  const spans = ["colspan", "rowspan"].filter((each) => element.hasAttribute(each));
  const written = spans.map((each) => ` ${each}="${element.getAttribute(each)}"`).join("");
  if (written) plain.dataset.tag = `<${name}${written}>`;
  return [plain];
}

/** It is read as Markdown only if it plainly is. @param {string} pasted */
export function fromText(pasted) {
  let text = pasted.replace(/\r\n?/g, "\n");
  if (!LOOKS_LIKE_MARKDOWN.test(text)) return asHtml(text);
  let html = "";
  for (let found = text.match(BLOCK); found; found = text.match(BLOCK)) {
    const [whole, code, table, list] = found;
    html += prose(text.slice(0, found.index));
    if (table) html += asTable(table);
    else html += list ? asList(list) : `<pre><code>${escaped(code)}</code></pre>`;
    text = text.slice((found.index ?? 0) + whole.length);
  }
  return html + prose(text);
}

/** @param {string} text */
const prose = (text) => text.trim().split("\n").map(inline).join("<br>");

/** @param {string} text @returns {string} */
function inline(text) {
  const [before, formula, ...after] = text.split(LITERAL);
  if (formula) return inline(before) + escaped(formula) + inline(after.join(""));
  for (const [pattern, start, end] of INLINE) {
    const found = text.match(pattern);
    if (!found) continue;
    const [head, tail] = [
      text.slice(0, found.index),
      text.slice(found.index).slice(found[0].length),
    ];
    return inline(head) + start + escaped(found[1]) + end + inline(tail);
  }
  return escaped(text);
}

/** @param {string} text */
function asList(text) {
  const tag = /^\d/.test(text) ? "ol" : "ul";
  const lines = text.trim().split("\n");
  const items = lines.map((line) => `<li>${inline(line.replace(/^\S+ /, ""))}</li>`);
  return `<${tag}>${items.join("")}</${tag}>`;
}

/** @param {string} text */
function asTable(text) {
  const lines = text.split("\n").filter((line) => /[^-|:\s]/.test(line));
  const rows = lines.map((line, index) => {
    const tag = index ? "td" : "th";
    const cells = cellsOf(line).map((cell) => `<${tag}>${inline(cell)}</${tag}>`);
    return `<tr>${cells.join("")}</tr>`;
  });
  return `<table><tbody>${rows.join("")}</tbody></table>`;
}
