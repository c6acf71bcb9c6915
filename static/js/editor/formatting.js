// Bold, italics, sub- and superscripts, lists and code.

import { make } from "../dom.js";
import { HOLDER } from "./markup.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

const STYLES = [
  { label: "Bold", sign: "B", keys: "Ctrl+B", command: "bold" },
  { label: "Italic", sign: "I", keys: "Ctrl+I", command: "italic" },
  { label: "Underline", keys: "Ctrl+U", command: "underline" },
  { label: "Subscript", sign: "x₂", keys: "Ctrl+,", command: "subscript" },
  { label: "Superscript", sign: "x²", keys: "Ctrl+.", command: "superscript" },
];

/** @param {Field} field @param {"ul" | "ol"} tag */
export function toggleList(field, tag) {
  const before = field.range.cloneRange();
  const wasInText =
    before.collapsed && before.startOffset > 0 && before.startContainer instanceof Text;
  before.setStart(field.box, 0);
  let left = before.toString().length;
  document.execCommand(tag === "ul" ? "insertUnorderedList" : "insertOrderedList");
  // Chromium leaves the caret at the start of the line.
  const walker = document.createTreeWalker(field.box, NodeFilter.SHOW_TEXT);
  while (wasInText && left > 0 && walker.nextNode()) {
    const text = /** @type {Text} */ (walker.currentNode);
    if (left <= text.length) field.putCaret(text, left);
    left -= text.length;
  }
  field.changed();
}

/** @param {Field} field @param {Range} [range] What it replaces. */
export function insertCodeBlock(field, text = "", range = field.range) {
  const content = new Text(text + HOLDER);
  field.insert(make("pre", {}, make("code", {}, content)), range);
  field.putCaret(content, content.length);
}

/** @param {Field} field */
function toggleCode(field) {
  const code = field.around("pre") ?? field.around("code");
  const text = getSelection()?.toString().replaceAll("\xa0", " ") ?? "";
  if (code && !text) return field.edit(() => field.leave(code));
  if (code) {
    const lines = code.textContent.split("\n").flatMap((line) => [make("br"), line]);
    return field.edit(() => code.replaceWith(...lines.slice(1)));
  }
  if (text.includes("\n")) return insertCodeBlock(field, text);
  const content = new Text(text || HOLDER);
  field.insert(make("code", {}, content));
  if (!text) field.putCaret(content, 1);
}

/** @param {Editor} editor */
export function formatting({ toolbar }) {
  for (const { command, ...button } of STYLES) {
    toolbar.add({
      ...button,
      run: (field) => field.edit(() => document.execCommand(command)),
      isOn: (field) => document.activeElement === field.box && document.queryCommandState(command),
    }).dataset.style = command;
  }
  for (const [tag, button] of /** @type {const} */ ([
    ["ul", { label: "List", icon: "bullets", keys: "Ctrl+Shift+8" }],
    ["ol", { label: "Numbered list", icon: "numbers", keys: "Ctrl+Shift+7" }],
  ])) {
    toolbar.add({
      ...button,
      run: (field) => field.edit(() => toggleList(field, tag)),
      isOn: (field) => field.around("ul, ol")?.localName === tag,
    });
  }
  toolbar.add({
    label: "Code",
    icon: "code",
    keys: "Ctrl+E",
    run: toggleCode,
    isOn: (field) => Boolean(field.around("code, pre")),
  });
}
