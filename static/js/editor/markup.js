// Between a field's HTML, as its note holds it, and the nodes that are edited.
//
// No tag of a note reaches the page as it is written. Each becomes one from a short list, and
// carries its own text in `data-tag` or `data-source`, from where it is written back unchanged.

/** Gives the caret a place outside an element. It is never saved. */
export const HOLDER = "\ufeff";

const SHOWN = new Set(
  `b strong i em u s del mark small sub sup code kbd pre br hr p div blockquote span ruby rt
   ul ol li dl dt dd table caption thead tbody tfoot tr td th h2 h3 h4`.split(/\s+/),
);
const BLOCK =
  /^(h\d|center|section|article|header|footer|figure|figcaption|aside|details|summary)$/;
const EMPTY = /^(area|base|col|embed|img|input|link|meta|param|source|track|wbr)$/;
const WHOLE = "script|style|svg|math|iframe|object|template|textarea|select|audio|video|colgroup";
const ATTRIBUTES = `(?:=\\s*"[^"]*"|=\\s*'[^']*'|=(?!\\s*["'])|[^<>=])*`;
const PIECES = new RegExp(
  `<!--[^]*?-->|<[!?][^<>]*>|<(?<whole>${WHOLE})\\b[^]*?</\\k<whole>\\s*>|` +
    `\\[sound:(?<sound>[^\\[\\]<>]+)\\]|` +
    `<(?<slash>/?)(?<name>[a-z][\\w:-]*)(?:[\\s/]${ATTRIBUTES})?>|<`,
  "gi",
);
const NEW_FILE = /^([\da-f]{8})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{4})-?([\da-f]{12})\.\w+$/;

/** @typedef {Record<string, string>} Files The address of each of the note's files, by name. */

/** @param {string} text */
export const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {string} text */
const quoted = (text) => `"${escaped(text).replaceAll('"', "&quot;")}"`;

/** What shows as this text, with its lines and their indentation. @param {string} text */
export const asHtml = (text) =>
  escaped(text)
    .replace(/^[ \t]+/gm, (run) => "&nbsp;".repeat(run.replaceAll("\t", "    ").length))
    .replace(/\r?\n/g, "<br>");

/** @param {string} html Only this module's own tags. */
function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** @param {string} tag @param {string} name */
export function attributeOf(tag, name) {
  const found = tag.match(new RegExp(`\\s${name}\\s*=\\s*(?:"([^"]*)"|'([^']*)'|([^\\s>]+))`, "i"));
  return decoded(found?.[1] ?? found?.[2] ?? found?.[3] ?? "");
}

/** @param {string} text */
const decoded = (text) => parsed(text.replaceAll("<", "&lt;")).textContent ?? "";

/** @param {string} name @param {Files} files */
export function addressOf(name, files) {
  const digest = name.match(NEW_FILE)?.slice(1).join("-");
  const spellings = [name, name.normalize(), name.replaceAll("%20", " ")];
  const known = spellings.find((each) => Object.hasOwn(files, each));
  return known ? files[known] : digest && `/media/${digest}/`;
}

/** @param {string} source @param {string} label */
const kept = (source, label) =>
  `<span class="kept" contenteditable="false" title="Kept as it is" data-source=${quoted(source)}
   data-label=${quoted(label)}></span>`;

/** @param {string} source @param {Files} files */
function picture(source, files) {
  const address = addressOf(attributeOf(source, "src"), files);
  if (!address) return kept(source, "missing picture");
  return `<img src=${quoted(address)} alt="Picture" data-source=${quoted(source)}>`;
}

/** @param {string} source @param {string} name @param {Files} files */
function sound(source, name, files) {
  const address = addressOf(decoded(name), files);
  if (!address) return kept(source, "missing sound");
  return `<span class="sound" contenteditable="false" data-source=${quoted(source)}><audio controls
    preload="none" src=${quoted(address)}></audio></span>`;
}

/** @param {string} source @param {string} name @param {boolean} isEnd */
function tag(source, name, isEnd) {
  const shown = SHOWN.has(name) ? name : BLOCK.test(name) ? "div" : "span";
  if (isEnd) return `</${shown}>`;
  if (source === `<${shown}>` && shown !== "span") return source;
  const spans = ["colspan", "rowspan"].map((each) => {
    const count = /^t[dh]$/.test(name) && Number(attributeOf(source, each));
    return count ? ` ${each}="${count}"` : "";
  });
  return `<${shown} data-tag=${quoted(source)}${spans.join("")}>`;
}

/** @param {string} html @param {Files} files */
export function toNodes(html, files) {
  const safe = html.replace(PIECES, (source, whole, soundName, slash, written) => {
    const name = written?.toLowerCase();
    if (source === "<") return "&lt;";
    if (soundName) return sound(source, soundName, files);
    // Anything else would be moved out of its table.
    if (/^<col(group)?\b/i.test(source))
      return `<template data-source=${quoted(source)}></template>`;
    if (!name) return kept(source, whole?.toLowerCase() ?? "comment");
    if (name === "img" && !slash) return picture(source, files);
    const isEmpty = EMPTY.test(name) || (source.endsWith("/>") && !SHOWN.has(name));
    return isEmpty ? kept(source, name) : tag(source, name, Boolean(slash));
  });
  return parsed(safe);
}

/** What the browser adds of its own accord, such as styles, is left out. @param {Node} parent */
export const toHtml = (parent) => [...parent.childNodes].map(written).join("");

/** @param {Node} node @returns {string} */
function written(node) {
  if (node instanceof Text) return escaped(node.data.replaceAll(HOLDER, ""));
  if (!(node instanceof HTMLElement)) return "";
  const { source, tag } = node.dataset;
  if (source !== undefined) return source;
  const name = tag?.match(/[\w:-]+/)?.[0] ?? node.localName;
  const inner = toHtml(node);
  if (/^[bh]r$/i.test(name)) return tag ?? `<${name}>`;
  if (tag) return `${tag}${inner}</${name}>`;
  if (name === "span" || !SHOWN.has(name)) return inner;
  if (!inner && !/^t[dh]$/.test(name)) return "";
  return `<${name}>${/^t[dh]$/.test(name) ? inner.replace(/<br>$/, "") : inner}</${name}>`;
}
