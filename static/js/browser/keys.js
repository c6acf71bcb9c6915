// Moving through the list by keyboard.

import { linkOf } from "./list.js";

/** @import { List } from "./list.js" */

/** @type {Record<string, 1 | -1>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };
/** @type {Record<string, 1 | -1>} */
const STEPS = { ...ARROWS, j: 1, k: -1 };

/** @param {List} list @param {HTMLInputElement} box The search box. */
export function handleKeys(list, box) {
  /** @param {KeyboardEvent} event */
  function inEditor({ key, altKey }) {
    const { current } = list;
    if (altKey && ARROWS[key]) list.move(ARROWS[key], { intoEditor: true });
    else if (key === "Escape" && current) linkOf(current).focus();
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event @param {HTMLElement} row */
  function inRow({ key, target }, row) {
    if (STEPS[key]) {
      // Tab may have led to another row than the current one.
      if (row === list.current) list.move(STEPS[key]);
      else list.choose(row);
    } else if (key === " " && target === linkOf(row)) row.querySelector("input")?.click();
    else if (key === "/") box.select();
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  function elsewhere({ key, target }) {
    const row = list.current ?? list.rows[0];
    if (key === "ArrowDown" && target === box && row) list.choose(row);
    else if (target === document.body && STEPS[key] && list.current) list.move(STEPS[key]);
    else return false;
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const { target, defaultPrevented, ctrlKey, metaKey, isComposing } = event;
    if (defaultPrevented || ctrlKey || metaKey || isComposing) return;
    if (!(target instanceof Element)) return;
    const row = target.closest(".word-row");
    let isHandled;
    if (list.pane.element.contains(target)) isHandled = inEditor(event);
    else isHandled = row instanceof HTMLElement ? inRow(event, row) : elsewhere(event);
    if (isHandled) event.preventDefault();
  });
}
