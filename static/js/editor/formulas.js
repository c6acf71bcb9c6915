// Formulas are written in TeX, and drawn in the preview.

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function formulas({ toolbar }) {
  toolbar.add({
    label: "Formula",
    sign: "√x",
    keys: "Ctrl+M",
    run: (field) => field.surround("\\(", "\\)"),
  });
  toolbar.add({
    label: "Chemistry",
    sign: "H₂O",
    keys: "Ctrl+Shift+F",
    run: (field) => field.surround("\\(\\ce{", "}\\)"),
  });
}
