// Masks on a picture: the buttons and keys of templates/notes/_masks.html.

import { counted, find } from "../../dom.js";
import { between, moved, resized } from "./boxes.js";
import { drawMasks, elementOf, percent } from "./drawing.js";
import { followPointer } from "./pointer.js";
import { boxOf, Sheet } from "./sheet.js";

/** @import { Point } from "./boxes.js" */
/** @import { Box } from "./sheet.js" */

const MAX_MASKS = 100;
const STEP = 0.01;
const NEW_BOX = { left: 0.4, top: 0.45, width: 0.2, height: 0.1 };
/** @type {Record<string, [number, number]>} */
const ARROWS = {
  ArrowLeft: [-STEP, 0],
  ArrowRight: [STEP, 0],
  ArrowUp: [0, -STEP],
  ArrowDown: [0, STEP],
};

export class MaskEditor {
  #root;
  #stage;
  #onChange;
  #sheet = new Sheet("");
  #told = "";
  /** @type {Set<number>} */
  #chosen = new Set();
  /** The first of the two taps that draw a mask. @type {Point | null} */
  #corner = null;

  /** @param {HTMLElement} root @param {(text: string) => void} onChange */
  constructor(root, onChange) {
    this.#root = root;
    this.#stage = find(".mask-stage", root);
    this.#onChange = onChange;
    followPointer(this.#stage, this);
    root.addEventListener("keydown", (event) => this.#press(event));
    /** @type {Record<string, () => void>} */
    const actions = {
      add: () => this.focus(this.add(this.#freePlace())),
      group: () => this.#withChosen((ids) => this.#sheet.group(ids)),
      ungroup: () => this.#withChosen((ids) => this.#sheet.ungroup(ids)),
      remove: () => this.#withChosen((ids) => this.#sheet.remove(ids)),
      undo: () => this.undo(),
    };
    for (const [name, action] of Object.entries(actions)) {
      this.#control(name).addEventListener("click", action);
    }
    for (const name of ["hide-all", "hide-one"]) {
      this.#control(name).addEventListener("change", () => {
        this.#sheet.remember();
        this.#sheet.hide(name === "hide-all");
        this.#show();
      });
    }
  }

  /** @param {string} text The note's masks. @param {number} lastNumber As for a `Sheet`. */
  open(text, lastNumber) {
    this.#sheet = new Sheet(text, lastNumber);
    this.#told = this.#sheet.text;
    this.#corner = null;
    this.#chosen.clear();
    drawMasks(this.#stage, [], this.#chosen);
    this.#show();
  }

  /** @param {Box} box @returns {number} Its id, or 0 if there is no room for it. */
  add(box) {
    this.#corner = null;
    this.#chosen.clear();
    if (this.#sheet.masks.length >= MAX_MASKS) {
      this.#show(`A picture can have ${MAX_MASKS} masks.`);
      return 0;
    }
    this.#sheet.remember();
    const id = this.#sheet.add(this.#control("rect").checked ? "rect" : "ellipse", box);
    this.#show();
    return id;
  }

  /** Null unless it is a rectangle or an ellipse. @param {number} id */
  boxToChange(id) {
    const mask = this.#sheet.masks.find((each) => each.id === id);
    return mask && mask.kind !== "polygon" ? boxOf(mask) : null;
  }

  /** Begins a move or a change of size. @param {number} id */
  pickUp(id) {
    this.#sheet.remember();
    return id;
  }

  /** @param {number} id @param {Box} box */
  place(id, box) {
    if (!id) return;
    this.#sheet.place(id, box);
    this.#show();
  }

  /** @param {number} id */
  focus(id) {
    elementOf(this.#stage, id)?.focus({ preventScroll: true });
  }

  /** @param {number} id */
  toggle(id) {
    if (!this.#chosen.delete(id)) this.#chosen.add(id);
    this.#corner = null;
    this.#show();
    this.focus(id);
  }

  /** A tap beside the masks drops the choice, or else sets a corner. @param {Point} point */
  tap(point) {
    if (this.#corner) return this.focus(this.add(between(this.#corner, point)));
    if (!this.#chosen.size) this.#corner = point;
    this.#chosen.clear();
    this.#show();
  }

  undo() {
    this.#sheet.undo();
    this.#chosen.clear();
    this.#show();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target, ctrlKey, metaKey, altKey, shiftKey } = event;
    const id = Number(/** @type {HTMLElement} */ (target).dataset.mask);
    const box = this.boxToChange(id);
    if (ctrlKey || metaKey || altKey) {
      if (key !== "z" || altKey) return;
      this.undo();
    } else if (key === "Escape" && (this.#corner || this.#chosen.size)) {
      this.#corner = null;
      this.#chosen.clear();
      this.#show();
    } else if (box && key in ARROWS) {
      if (!event.repeat) this.pickUp(id);
      this.place(id, (shiftKey ? resized : moved)(box, ...ARROWS[key]));
    } else if (id && key === " ") {
      this.toggle(id);
    } else if (id && (key === "Delete" || key === "Backspace")) {
      if (!this.#chosen.has(id)) this.#chosen = new Set([id]);
      this.#withChosen((ids) => this.#sheet.remove(ids));
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {(ids: number[]) => void} change */
  #withChosen(change) {
    this.#sheet.remember();
    change([...this.#chosen]);
    this.#chosen.clear();
    this.#show();
  }

  /** Below the last mask, so that a new one does not lie exactly on another. */
  #freePlace() {
    const last = this.#sheet.masks.map(boxOf).findLast(Boolean);
    if (!last) return NEW_BOX;
    const top = last.top + last.height + STEP;
    return moved({ ...last, top: top + last.height > 1 ? 0 : top }, 0, 0);
  }

  /** @param {string} name @returns {HTMLInputElement} */
  #control(name) {
    return find(`[data-does="${name}"]`, this.#root);
  }

  /** @param {string} [problem] */
  #show(problem) {
    const hadFocus = this.#root.contains(document.activeElement);
    const { masks, text, hidesAll, canUndo } = this.#sheet;
    drawMasks(this.#stage, masks, this.#chosen);
    this.#stage.classList.toggle("has-corner", this.#corner !== null);
    this.#stage.style.setProperty("--corner-left", percent(this.#corner?.x ?? 0));
    this.#stage.style.setProperty("--corner-top", percent(this.#corner?.y ?? 0));

    const cards = new Set(masks.filter(({ id }) => this.#chosen.has(id)).map((m) => m.number));
    const inCards = masks.filter(({ number }) => cards.has(number));
    this.#control("group").disabled = cards.size < 2;
    this.#control("ungroup").disabled = inCards.length === cards.size;
    this.#control("remove").disabled = cards.size === 0;
    this.#control("undo").disabled = !canUndo;
    this.#control(hidesAll ? "hide-all" : "hide-one").checked = true;
    const status = find("[role=status]", this.#root);
    const summary = problem ?? this.#summary();
    if (status.textContent !== summary) status.textContent = summary;
    if (hadFocus && !this.#root.querySelector(":focus:not(:disabled)")) {
      this.#control("add").focus({ preventScroll: true });
    }

    if (text !== this.#told) this.#onChange(text);
    this.#told = text;
  }

  #summary() {
    const { masks } = this.#sheet;
    if (this.#corner) return "Now tap the opposite corner.";
    if (!masks.length) return "Drag over what you want to hide, or tap two corners.";
    const cards = new Set(masks.map((mask) => mask.number)).size;
    const unseen = masks.filter((mask) => !boxOf(mask)).length;
    const kept = unseen ? ` Kept, but not shown here: ${counted(unseen, "mask")}.` : "";
    return `${counted(masks.length, "mask")} on ${counted(cards, "card")}.${kept}`;
  }
}
