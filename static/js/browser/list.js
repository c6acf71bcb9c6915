// Which row of the list is current. With room for it, its item is in the editor's pane.

import { find } from "../dom.js";

/** @import { Pane } from "./pane.js" */

const WIDE = matchMedia("(min-width: 64rem)");
const ARRIVING = "arriving at row";

/** @param {HTMLElement} row @returns {HTMLAnchorElement} */
export const linkOf = (row) => find(".word-front", row);

export class List {
  /** @type {HTMLElement | undefined} */
  current;
  /** @type {HTMLInputElement | undefined} */
  #lastTicked;

  /** @param {HTMLElement} element @param {Pane} pane */
  constructor(element, pane) {
    this.element = element;
    this.pane = pane;
    element.addEventListener("click", (event) => this.#clicked(event));
    element.addEventListener("htmx:afterSettle", () => this.#begin());
    element.addEventListener("click", (event) => this.#ticked(event));
    WIDE.addEventListener("change", () => this.#begin());
    this.#begin();

    // The keys have led here from a neighbouring page.
    const place = sessionStorage.getItem(ARRIVING);
    sessionStorage.removeItem(ARRIVING);
    const row = place && this.rows.at(Number(place));
    if (row) this.choose(row);
  }

  get rows() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".word-row")]);
  }

  /**
   * The item that is being edited is saved first. If that fails, it stays current.
   * @param {HTMLElement} row
   * @param {{ intoEditor?: boolean }} focus
   */
  choose(row, { intoEditor = false } = {}) {
    this.pane.afterSaving(() => {
      this.#mark(row);
      row.scrollIntoView({ block: "nearest" });
      if (!intoEditor || !WIDE.matches) linkOf(row).focus({ preventScroll: true });
      if (WIDE.matches) this.pane.open(linkOf(row).href, { takesFocus: intoEditor });
    });
  }

  /** Past either end, it turns the page. @param {1 | -1} step @param {{ intoEditor?: boolean }} focus */
  move(step, focus = {}) {
    const { rows, current } = this;
    const row = rows[current?.isConnected ? rows.indexOf(current) + step : 0];
    if (row) return this.choose(row, focus);
    const page = this.element.querySelector(`.pages [rel=${step > 0 ? "next" : "prev"}]`);
    this.pane.afterSaving(() => {
      if (!(page instanceof HTMLAnchorElement)) return;
      sessionStorage.setItem(ARRIVING, step > 0 ? "0" : "-1");
      location.assign(page.href);
    });
  }

  /** For new results. The pane keeps an item that is among them, or that has unsaved changes. */
  #begin() {
    const { rows, pane } = this;
    const same = rows.find((row) => linkOf(row).href === pane.address);
    if (pane.isChanged) return this.#mark(same);
    const row = WIDE.matches ? (same ?? rows[0]) : undefined;
    this.#mark(row);
    if (row) pane.open(linkOf(row).href);
    else pane.close();
  }

  /** @param {HTMLElement | undefined} row */
  #mark(row) {
    this.current?.removeAttribute("aria-current");
    this.current = row;
    row?.setAttribute("aria-current", "true");
  }

  /** With Shift, the boxes since the last one follow it. @param {MouseEvent} event */
  #ticked({ target, shiftKey }) {
    if (!(target instanceof HTMLInputElement) || target.name !== "ticked") return;
    const boxes = this.rows.map((row) => /** @type {HTMLInputElement} */ (find("input", row)));
    const ends = [target, this.#lastTicked ?? target].map((box) => boxes.indexOf(box));
    this.#lastTicked = target;
    if (!shiftKey || ends.includes(-1)) return;
    for (const box of boxes.slice(Math.min(...ends), Math.max(...ends) + 1)) {
      box.checked = target.checked;
    }
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const { target, ctrlKey, metaKey, shiftKey, detail } = event;
    if (!WIDE.matches || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return;
    const row = target.closest(".word-row");
    if (!(row instanceof HTMLElement) || target.closest("label, a:not(.word-front)")) return;
    event.preventDefault();
    this.choose(row, { intoEditor: detail === 0 }); // Enter on a link is a click with no count.
  }
}
