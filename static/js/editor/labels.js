// With gaps or masks there is no back: what is written there shows beneath each answer.

import { lastNumber } from "./gaps.js";

/** @param {import("./editor.js").Editor} editor */
export function labels(editor) {
  if (editor.facts.editor !== "sides") return;
  const [front, back, extra] = editor.fields;
  const show = () => {
    const name = editor.values.picture ? "Heading" : lastNumber([front]) ? "Text" : "";
    front.label.textContent = name || "Front";
    back.label.textContent = name ? "Extra" : "Back";
    extra.label.textContent = name ? "More" : "Extra";
    extra.group.hidden = Boolean(name) && !extra.value && editor.current !== extra;
  };
  editor.addEventListener("change", show);
  show();
}
