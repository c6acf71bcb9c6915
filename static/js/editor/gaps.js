// Gaps, written as Anki writes them: {{c1::answer::hint}}.

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

const OPENING = /\{\{c([\d,]+)::/g;
const GAP = /\{\{c[\d,]+::(?:(?!\{\{c[\d,]+::)[\s\S])*?\}\}+/g;

/** @param {Field[]} fields */
export function lastNumber(fields) {
  const openings = fields.flatMap((field) => [...field.value.matchAll(OPENING)]);
  const numbers = openings.flatMap((opening) => opening[1].split(",").map(Number));
  return numbers.reduce((highest, number) => Math.max(highest, number), 0);
}

/** Colours the gaps without touching the text. @param {Field[]} fields */
function highlight(fields) {
  const ranges = [];
  for (const { box } of fields) {
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
    /** @type {{ node: Node, start: number }[]} */
    const texts = [];
    let whole = "";
    while (walker.nextNode()) {
      texts.push({ node: walker.currentNode, start: whole.length });
      whole += walker.currentNode.textContent;
    }
    for (const { index, 0: gap } of whole.matchAll(GAP)) {
      const end = index + gap.length;
      const first = texts.findLast(({ start }) => start <= index);
      const last = texts.findLast(({ start }) => start < end);
      if (!first || !last) continue;
      const range = new Range();
      range.setStart(first.node, index - first.start);
      range.setEnd(last.node, end - last.start);
      ranges.push(range);
    }
  }
  CSS.highlights.set("gap", new Highlight(...ranges));
}

/** @param {Editor} editor */
export function gaps(editor) {
  const kind = editor.facts.editor;
  if (kind === "fields") return;
  const fields = kind === "sides" ? editor.fields.slice(0, 1) : editor.fields;

  /** @param {number} step @returns {(field: Field) => void} */
  const hide = (step) => (field) => {
    if (editor.values.picture) editor.say("A card has gaps or masks, but not both.", "info");
    else if (fields.includes(field)) field.surround(`{{c${lastNumber(fields) + step || 1}::`, "}}");
    else editor.say("Gaps can be only in the first field.", "info");
  };
  editor.toolbar.add({ label: "Gap", sign: "[…]", keys: "Ctrl+Shift+C", run: hide(1) });
  editor.toolbar.add({
    label: "Gap on the same card",
    sign: "[+]",
    keys: "Ctrl+Alt+Shift+C",
    run: hide(0),
  });

  if (!CSS.highlights) return;
  editor.addEventListener("change", () => highlight(fields));
  highlight(fields);
}
