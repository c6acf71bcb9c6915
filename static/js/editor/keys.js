// Enter, Ctrl+Enter and Undo.

import { BLOCKS } from "./field.js";
import { HOLDER } from "./markup.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

/** @param {Field} field */
function breakLine(field) {
  const code = field.around("pre");
  if (!code) return field.insert("<br>");
  const rest = field.range.cloneRange();
  rest.setEnd(code, code.childNodes.length);
  const text = code.textContent.replaceAll(HOLDER, "");
  const isAtEnd = !rest.toString().replaceAll(HOLDER, "");
  if (!isAtEnd || !text.endsWith("\n\n")) return field.insert(new Text("\n"));
  // A third Enter at the end leaves the code.
  field.edit(() => {
    (code.querySelector("code") ?? code).textContent = text.trimEnd();
    field.leave(code);
  });
}

/**
 * @param {Editor} editor
 * @param {{ isQuick: boolean }} how Whether Enter moves from the front to the back, and then adds.
 */
export function handleKeys(editor, { isQuick }) {
  const { form } = editor;
  const [front, back] = editor.fields;

  /** @param {Field} field @param {boolean} isShifted */
  function enter(field, isShifted) {
    const movesOn = isQuick && [front, back].includes(field) && !field.box.querySelector(BLOCKS);
    if (isShifted || !movesOn) breakLine(field);
    else if (field === front) back.focus();
    else form.requestSubmit();
  }

  form.addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const field = editor.fieldAt(event.target);
    const key = event.key.toLowerCase();
    if (key === "enter") form.requestSubmit();
    else if (field && !field.showsSource && ["z", "y"].includes(key)) {
      field.history[key === "y" || event.shiftKey ? "redo" : "undo"]();
      field.changed();
    } else return;
    event.preventDefault();
  });

  // A phone's keyboard does not say which key was pressed, but does say what it is about to do.
  form.addEventListener("beforeinput", (event) => {
    const field = editor.fieldAt(event.target);
    if (!field || field.showsSource || event.defaultPrevented) return;
    const kind = event.inputType;
    if (kind === "historyUndo" || kind === "historyRedo") {
      field.history[kind === "historyUndo" ? "undo" : "redo"]();
      field.changed();
    } else if (kind === "insertLineBreak" || (kind === "insertParagraph" && !field.around("li"))) {
      enter(field, kind === "insertLineBreak");
    } else {
      return field.history.record(/^(insert(Composition)?Text|deleteContent)/.test(kind));
    }
    event.preventDefault();
  });

  if (isQuick && matchMedia("(pointer: coarse)").matches) {
    editor.toolbar.add({ label: "New line", icon: "new-line", run: breakLine }).dataset.first = "";
  }
}
