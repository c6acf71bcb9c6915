// The editor's buttons and their keys. It is one stop for Tab, and the arrows move within it.

import { make } from "../dom.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {string} [icon] An id in icons.svg.
 * @property {string} [sign] A few characters that serve as an icon.
 * @property {string} [text] Words of its label. With none of these three, it is only a key.
 * @property {string} [keys] Such as `Ctrl+Shift+C`. On a Mac, ⌘ serves for Ctrl too.
 * @property {(field: Field) => unknown} run It is given the field that last had the focus.
 * @property {(field: Field) => boolean} [isOn]
 * @property {(field: Field) => boolean} [isOffered]
 * @property {boolean} [worksOnSource] It can be used while the field shows its HTML.
 */

const ICONS = new URL("../../images/icons.svg", import.meta.url);
const SVG = "http://www.w3.org/2000/svg";
const KEY_NAMES = /** @type {Record<string, string>} */ ({ Comma: ",", Period: "." });

/** @param {string} name */
function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  use.setAttribute("href", `${ICONS}#${name}`);
  svg.append(use);
  return svg;
}

/** Shift and other alphabets change what a key types, and then its place names it.
 * @param {KeyboardEvent} event */
function keysOf(event) {
  if (!(event.ctrlKey || event.metaKey) || event.getModifierState("AltGraph")) return "";
  const place = KEY_NAMES[event.code] ?? event.code.replace(/^(Key|Digit)/, "");
  const key = /^[a-z,.]$/i.test(event.key) ? event.key.toUpperCase() : place;
  return `Ctrl+${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`;
}

export class Toolbar {
  /** @type {Map<HTMLButtonElement, Button>} */
  #buttons = new Map();

  /** @param {Editor} editor @param {HTMLElement} element */
  constructor(editor, element) {
    this.editor = editor;
    this.element = element;
    // The selection stays, and so does a phone's keyboard.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => this.#moveFocus(event));
    editor.form.addEventListener("keydown", (event) => this.#press(event));
    for (const name of ["focusin", "keyup", "pointerup", "input"]) {
      editor.form.addEventListener(name, () => this.refresh());
    }
    editor.addEventListener("load", () => this.refresh());
  }

  /** @param {Button} button */
  add(button) {
    const { label, keys, sign, text } = button;
    const element = make("button", {
      type: "button",
      className: "button quiet small",
      ariaLabel: label,
      title: keys ? `${label} (${keys})` : label,
      tabIndex: this.element.childElementCount ? -1 : 0,
    });
    element.dataset.repeatable = "";
    if (keys) element.ariaKeyShortcuts = keys.replace("Ctrl", "Control");
    element.addEventListener("click", () => this.#run(button));
    element.append(button.icon ? icon(button.icon) : (text ?? ""));
    if (sign) element.dataset.sign = sign;
    if (button.icon || sign || text) this.element.append(element);
    this.#buttons.set(element, button);
    return element;
  }

  refresh() {
    const field = this.editor.current;
    for (const [element, { isOn, isOffered, worksOnSource }] of this.#buttons) {
      element.hidden = isOffered ? !isOffered(field) : false;
      element.disabled = field.showsSource && !worksOnSource;
      if (isOn) element.ariaPressed = String(isOn(field));
    }
    const usable = this.#usable();
    this.element.hidden = !usable.length;
    const stop = usable.find((each) => each.tabIndex === 0) ?? usable[0];
    for (const element of this.#buttons.keys()) element.tabIndex = element === stop ? 0 : -1;
  }

  #usable() {
    return [...this.#buttons.keys()].filter(
      (each) => each.isConnected && !each.hidden && !each.disabled,
    );
  }

  /** @param {Button} button */
  #run(button) {
    const field = this.editor.current;
    field.focus();
    button.run(field);
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const keys = keysOf(event);
    if (!keys || !this.editor.fieldAt(event.target)) return;
    this.refresh();
    for (const [element, button] of this.#buttons) {
      if (button.keys !== keys || element.hidden || element.disabled) continue;
      event.preventDefault();
      this.#run(button);
    }
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const usable = this.#usable();
    const at = usable.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const to = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (at < 0 || to === undefined) return;
    event.preventDefault();
    const next = usable.at(to % usable.length);
    for (const element of usable) element.tabIndex = element === next ? 0 : -1;
    next?.focus();
  }
}
