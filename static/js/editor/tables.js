// Tables. Tab goes from cell to cell and Enter from row to row; an empty last row ends the table.

import { find, make } from "../dom.js";
import { HOLDER } from "./markup.js";
import { Toolbar } from "./toolbar.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

/** @typedef {{ cell: HTMLTableCellElement, row: HTMLTableRowElement, table: HTMLTableElement }} Place */

/** @param {Field} field @returns {Place | undefined} */
function placeIn(field) {
  const cell = /** @type {HTMLTableCellElement | null} */ (field.around("td, th"));
  const [row, table] = [cell?.closest("tr"), cell?.closest("table")];
  return cell && row && table ? { cell, row, table } : undefined;
}

/** @param {"td" | "th"} tag */
const emptyCell = (tag) => make(tag, {}, make("br"));

/** @param {number} width @param {"td" | "th"} tag */
const emptyRow = (width, tag = "td") =>
  make("tr", {}, ...Array.from({ length: width }, () => emptyCell(tag)));

/** @param {Element} row */
const isEmpty = (row) =>
  !row.textContent.replaceAll(HOLDER, "").trim() && !row.querySelector("[data-source]");

/** @param {Field} field @param {Element} cell */
const goTo = (field, cell) => field.putCaret(cell, isEmpty(cell) ? 0 : cell.childNodes.length);

/** @param {Field} field @param {string[]} headings With none, they are typed first. */
export function insertTable(field, headings = [], range = field.range) {
  const cells = headings.map((text) => (text ? make("th", {}, text) : emptyCell("th")));
  const first = cells.length ? make("tr", {}, ...cells) : emptyRow(2, "th");
  const second = emptyRow(first.cells.length);
  field.insert(make("table", {}, make("tbody", {}, first, second)), range);
  goTo(field, (cells.length ? second : first).cells[0]);
}

/** @param {Field} field @param {Place} place */
function addRow(field, { row }) {
  const added = emptyRow(row.cells.length);
  row.after(added);
  goTo(field, added.cells[0]);
}

/** @param {Field} field @param {Place} place */
function addColumn(field, { cell, table }) {
  for (const row of table.rows) {
    const before = row.cells[cell.cellIndex] ?? row.lastElementChild;
    before?.after(emptyCell(before.localName === "th" ? "th" : "td"));
  }
  goTo(field, cell.nextElementSibling ?? cell);
}

/** @param {Field} field @param {Place} place @param {(Element | undefined)[]} parts */
function removeParts(field, { cell, row, table }, parts) {
  const [across, down] = [cell.cellIndex, row.rowIndex];
  for (const part of parts) part?.remove();
  const cells = (table.rows[down] ?? table.rows[down - 1])?.cells;
  const nearest = cells?.[across] ?? cells?.[cells.length - 1];
  if (nearest) return goTo(field, nearest);
  field.leave(table);
  if (!table.querySelector("td, th")) table.remove();
}

/** @param {Field} field @param {Place} place */
function nextRow(field, place) {
  const { row, table } = place;
  const next = table.rows[row.rowIndex + 1];
  if (next?.cells.length) return goTo(field, next.cells[0]);
  field.edit(() => {
    if (!isEmpty(row)) return addRow(field, place);
    field.leave(table);
    (table.rows.length > 1 ? row : table).remove();
  });
}

/** @type {{ label: string, keys?: string, change: (field: Field, place: Place) => void }[]} */
const CHANGES = [
  { label: "Add row", change: addRow },
  { label: "Add column", change: addColumn },
  {
    label: "Remove row",
    keys: "Ctrl+Shift+Backspace",
    change: (field, place) => removeParts(field, place, [place.row]),
  },
  {
    label: "Remove column",
    keys: "Ctrl+Alt+Shift+Backspace",
    change(field, place) {
      const cells = [...place.table.rows].map((row) => row.cells[place.cell.cellIndex]);
      removeParts(field, place, cells);
    },
  },
];

/** @param {Editor} editor */
export function tables(editor) {
  editor.toolbar.add({
    label: "Table",
    icon: "table",
    keys: "Ctrl+Shift+L",
    run(field) {
      const place = placeIn(field);
      if (place) field.edit(() => addColumn(field, place));
      else insertTable(field);
    },
  });
  // Beneath the fields, so that its coming and going does not move them.
  const toolbar = new Toolbar(editor, find("[data-table-tools]", editor.form));
  for (const { change, ...button } of CHANGES) {
    toolbar.add({
      ...button,
      text: button.label,
      isOffered: (field) => Boolean(placeIn(field)),
      run(field) {
        const place = placeIn(field);
        if (place) field.edit(() => change(field, place));
      },
    });
  }

  for (const field of editor.fields) {
    field.box.addEventListener("keydown", (event) => {
      const place = event.key === "Tab" && placeIn(field);
      if (!place) return;
      const cells = [...place.table.rows].flatMap((row) => [...row.cells]);
      const next = cells[cells.indexOf(place.cell) + (event.shiftKey ? -1 : 1)];
      if (!next && event.shiftKey) return;
      event.preventDefault();
      if (next) goTo(field, next);
      else nextRow(field, place);
    });
    field.box.addEventListener("beforeinput", (event) => {
      const place = event.inputType === "insertParagraph" && !field.around("li") && placeIn(field);
      if (!place) return;
      event.preventDefault();
      nextRow(field, place);
    });
  }
}
