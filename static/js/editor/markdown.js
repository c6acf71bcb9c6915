// Markdown becomes formatting as it is typed. Undo gives back the characters.

import { make } from "../dom.js";
import { insertCodeBlock, toggleList } from "./formatting.js";
import { escaped, HOLDER } from "./markup.js";
import { insertTable } from "./tables.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

/**
 * Each is narrow enough to leave alone 2*3*4, $5 or $6, snake_case and x^2+y^2.
 * @type {[RegExp, string, string][]} The pattern, and what goes before and after its text.
 */
export const INLINE = [
  [/(?<![\p{L}\p{N}`])`([^`]+)`/u, "<code>", "</code>"],
  [/\$\$([^$]+)\$\$/u, "\\[", "\\]"],
  [/(?<![\p{L}\p{N}$\\])\$(?![\s$]|[\d.,]+[-–/]?\$)([^$]*[^\s$(])\$/u, "\\(", "\\)"],
  [/(?<![\p{L}\p{N}*])\*\*([^\s*](?:[^*]*[^\s*])?)\*\*/u, "<b>", "</b>"],
  [/(?<![\p{L}\p{N}*)])\*([^\s*](?:[^*]*[^\s*,])?)\*/u, "<i>", "</i>"],
  [/(?<=[\p{L}\p{N})\]])~([a-z\d]{1,5})~/iu, "<sub>", "</sub>"],
  [/(?<=[\p{L}\p{N})\]])\^([-+−]?\d{1,3}[-+−]?|[-+−]|[a-z]{1,2})\^/u, "<sup>", "</sup>"],
];
const AT_CARET = INLINE.map(([pattern, ...ends]) => {
  return /** @type {const} */ ([new RegExp(`${pattern.source}$`, pattern.flags), ...ends]);
});
const CHEMISTRY = /\\(?:ce|pu)\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})+\}$/;
const OPEN_FORMULA = /\\[([](?![\s\S]*\\[)\]])/;
const OPEN_MARK = /(?:^|\s)(?:`[^`]*|\$\$?[^\s\d$][^$]*)$/;
const LOOKS_BACK = 2000;

/** @param {string} line */
export const cellsOf = (line) =>
  line
    .trim()
    .replace(/^\||\|$/g, "")
    .split("|")
    .map((cell) => cell.trim());

/** The text before the caret, as far as the last formatting or line break. @param {Field} field */
function typedIn(field) {
  if (field.around("code, pre") || !field.range.collapsed) return undefined;
  field.range.startContainer.parentNode?.normalize();
  const { startContainer: node, startOffset: end } = field.range;
  if (!(node instanceof Text)) return undefined;
  const text = node.data.slice(0, end).replaceAll("\xa0", " ");
  const before = node.previousSibling;
  /** @param {number} length */
  const last = (length) => {
    const range = new Range();
    range.setStart(node, end - length);
    range.setEnd(node, end);
    return range;
  };
  const beginsLine = before
    ? /^(BR|DIV|P|PRE|TABLE|UL|OL)$/.test(before.nodeName)
    : /^(DIV|P)$/.test(node.parentNode?.nodeName ?? "");
  const line = beginsLine && !field.around("li, td, th") ? text.replaceAll(HOLDER, "") : "";
  return { text, line, last };
}

/** @param {Field} field */
function allBeforeCaret(field) {
  const range = field.range.cloneRange();
  range.setStart(field.box, 0);
  return range.toString().replaceAll(HOLDER, "").slice(-LOOKS_BACK);
}

/** @param {Field} field @param {Range} range @param {"ul" | "ol"} tag @param {string[]} done */
function startList(field, range, tag, ...done) {
  const item = make("li", {}, make("br"));
  const list = make(tag, {}, ...done.map((text) => make("li", {}, text)), item);
  field.insert(list, range);
  list.parentNode?.normalize();
  if (list.previousSibling?.nodeName === "BR") list.previousSibling.remove();
  field.putCaret(item);
  field.changed();
}

/** @param {Field} field */
function afterTyping(field) {
  const typed = typedIn(field);
  if (!typed) return;
  const { text, line, last } = typed;
  const before = allBeforeCaret(field);
  if (OPEN_FORMULA.test(before)) return;

  // At the very start, "1. " is as likely to be a date or a first meaning.
  const isList = /^[-*] $/.test(line) || (line === "1. " && before.length > line.length);
  if (isList) {
    const tag = line === "1. " ? "ol" : "ul";
    const marker = last(text.length);
    const { data } = /** @type {Text} */ (marker.endContainer);
    if (data.length === text.length) return startList(field, marker, tag);
    return field.edit(() => {
      marker.deleteContents();
      toggleList(field, tag);
    });
  }
  const recent = text.slice(-LOOKS_BACK);
  const isInMark = OPEN_MARK.test(before.slice(0, -1));
  for (const [pattern, start, end] of isInMark ? AT_CARET.slice(0, 3) : AT_CARET) {
    const found = recent.match(pattern);
    if (found) return field.insert(start + escaped(found[1]) + end, last(found[0].length));
  }
  const [chemistry] = (!isInMark && recent.match(CHEMISTRY)) || [];
  if (chemistry) field.insert(`\\(${escaped(chemistry)}\\)`, last(chemistry.length));
}

/** Says whether the line that is being ended began a block. @param {Field} field */
function beginsBlock(field, isShifted = false) {
  const typed = typedIn(field);
  if (!typed) return false;
  const { line } = typed;
  const range = typed.last(typed.text.length);
  if (/^```\w*$/.test(line)) insertCodeBlock(field, "", range);
  else if (/^\|.+\|.+\| *$/.test(line)) insertTable(field, cellsOf(line), range);
  else if (isShifted && /^1\. \S/.test(line)) startList(field, range, "ol", line.slice(3));
  else return false;
  return true;
}

/** @param {Editor} editor */
export function markdown({ fields }) {
  for (const field of fields) {
    field.box.addEventListener("input", (event) => {
      const isTyped = event instanceof InputEvent && event.inputType === "insertText";
      if (isTyped && /[ `$*~^}]$/.test(event.data ?? "")) afterTyping(field);
    });
    field.box.addEventListener("beforeinput", (event) => {
      const isShifted = event.inputType === "insertLineBreak";
      if (event.defaultPrevented || !(isShifted || event.inputType === "insertParagraph")) return;
      if (beginsBlock(field, isShifted)) event.preventDefault();
    });
  }
}
