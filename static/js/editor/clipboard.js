// Copying, pasting and dropping. The browser is never left to put anything into a field itself.

import { make } from "../dom.js";
import { HOLDER, toHtml } from "./markup.js";
import { fromPage, fromText } from "./pasted.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

/** A field's own HTML, so that moving a picture or imported markup loses nothing. */
const OWN_TYPE = "text/x-mnemo-field";
const MAX_PASTED_LENGTH = 500_000;

/** @param {Editor} editor @param {Field} field @param {DataTransfer} data */
function receive(editor, field, data) {
  const [own, html, text] = [OWN_TYPE, "text/html", "text/plain"].map((type) => data.getData(type));
  if (own) return field.insert(own);
  if (text.length > MAX_PASTED_LENGTH) return editor.say("That is too long for a card.");
  const page = html && html.length <= MAX_PASTED_LENGTH ? fromPage(html) : "";
  // A word processor sends a picture of the text too.
  if (data.files.length && !page) return editor.takeFiles([...data.files], field);
  if (field.around("code, pre")) return field.insert(new Text(text.replaceAll("\r", "")));
  const isFormatted = /<(?!\/?(?:div|br)>)/.test(page) && !/white-space:\s*pre;/.test(html);
  if (text || page) field.insert(isFormatted || !text ? page : fromText(text));
}

/** @param {Field} field @param {ClipboardEvent} event */
function copy(field, event) {
  const { range } = field;
  if (range.collapsed || !event.clipboardData) return;
  event.preventDefault();
  /** @type {Node} */
  let copied = range.cloneContents();
  // Rows and list items are nothing without what holds them.
  let holder = range.commonAncestorContainer;
  while (holder instanceof Element && holder.matches("tr, tbody, thead, table, ul, ol")) {
    const shell = holder.cloneNode();
    shell.appendChild(copied);
    [copied, holder] = [shell, holder.parentNode ?? field.box];
  }
  const html = toHtml(make("div", {}, copied));
  event.clipboardData.setData(OWN_TYPE, html);
  event.clipboardData.setData("text/html", html);
  event.clipboardData.setData("text/plain", `${getSelection()}`.replaceAll(HOLDER, ""));
  if (event.type === "cut") field.edit(() => document.execCommand("delete"));
}

/** @param {Editor} editor */
export function handleClipboard(editor) {
  const { form } = editor;
  for (const field of editor.fields) {
    const { box } = field;
    box.addEventListener("copy", (event) => copy(field, event));
    box.addEventListener("cut", (event) => copy(field, event));
    box.addEventListener("dragstart", (event) => event.preventDefault());
    box.addEventListener("paste", (event) => {
      event.preventDefault();
      if (event.clipboardData) receive(editor, field, event.clipboardData);
    });
  }

  // A file that just misses a field would otherwise take the page's place.
  form.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  form.addEventListener("drop", (event) => {
    const [data, under] = [event.dataTransfer, editor.fieldAt(event.target)];
    if (!data || !(data.files.length || (under && !under.showsSource))) return;
    event.preventDefault();
    const field = under ?? editor.current;
    field.focus();
    const place = document.caretPositionFromPoint?.(event.clientX, event.clientY);
    if (place && field.box.contains(place.offsetNode))
      field.putCaret(place.offsetNode, place.offset);
    receive(editor, field, data);
  });
}
