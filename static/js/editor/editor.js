// The editor: a form's fields, its toolbar, and what its tools share. See tools.js.

import { fieldsOf, find, make } from "../dom.js";
import { Field } from "./field.js";
import { Toolbar } from "./toolbar.js";

/** @typedef {Record<string, string>} Values */
/** @typedef {(files: File[], field: Field) => boolean} FileTaker */

/** Says `change` when any value does, and `load` when all were replaced. */
export class Editor extends EventTarget {
  /** @type {FileTaker[]} */
  #fileTakers = [];
  /** @type {Set<Promise<unknown>>} */
  #awaited = new Set();
  #isHeld = false;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    super();
    this.form = form;
    /** What the server says of the form. See templates/library/editor/_fields.html. */
    this.facts = find("[data-editor]", form).dataset;
    /** @type {import("./markup.js").Files} */
    this.files = JSON.parse(this.facts.files ?? "{}");
    const inputs = /** @type {NodeListOf<HTMLTextAreaElement>} */ (
      form.querySelectorAll("textarea[data-rich]")
    );
    this.fields = [...inputs].map((input) => new Field(input, this.files));
    /** The field that last had the focus. */
    this.current = this.fieldAt(document.activeElement) ?? this.fields[0];

    form.addEventListener("input", () => this.changed());
    form.addEventListener("focusin", ({ target }) => {
      this.current = this.fieldAt(target) ?? this.current;
    });
    form.addEventListener("submit", (event) => this.#holdBack(event), { capture: true });
    this.toolbar = new Toolbar(this, find("[role=toolbar]", form));
  }

  /** @param {EventTarget | null} target */
  fieldAt(target) {
    if (!(target instanceof Node)) return undefined;
    return this.fields.find(({ box, input }) => box.contains(target) || input === target);
  }

  /** @param {string} name */
  field(name) {
    return this.fields.find((field) => field.name === name);
  }

  /** All that the learner has written. @returns {Values} */
  get values() {
    const { page_visit, format, ...values } = Object.fromEntries(fieldsOf(this.form));
    return values;
  }

  /** Nothing is written but tags. */
  get isEmpty() {
    const { tags, ...values } = this.values;
    return !Object.values(values).some(Boolean);
  }

  /** A file is on its way into a field. */
  get isWaiting() {
    return this.#awaited.size > 0;
  }

  /** @param {Values} values */
  load(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.field(name) ?? this.form.elements.namedItem(name);
      if (control && "value" in control) control.value = value;
      const element = this.field(name)?.input ?? control;
      if (value && element instanceof Element) element.closest("details")?.setAttribute("open", "");
    }
    this.say("");
    this.dispatchEvent(new Event("load"));
    this.changed();
  }

  changed() {
    this.dispatchEvent(new Event("change"));
  }

  /** Replaces what was said before. @param {string} text @param {Node[]} more */
  say(text, tone = "error", ...more) {
    const notice = make("p", { className: `notice ${tone}` }, text, ...more);
    find("[data-said]", this.form).replaceChildren(...(text ? [notice] : []));
  }

  /** @param {FileTaker} take It says whether it took them. */
  onFiles(take) {
    this.#fileTakers.push(take);
  }

  /** @param {File[]} files @param {Field} field */
  takeFiles(files, field) {
    if (this.#fileTakers.some((take) => take(files, field))) return;
    this.say("That kind of file cannot go on a card.");
  }

  /** Add and Save wait until it has ended. @param {Promise<unknown>} work */
  waitFor(work) {
    /** @type {Promise<unknown>} */
    const ended = work.catch(() => {}).then(() => this.#awaited.delete(ended));
    this.#awaited.add(ended);
  }

  /** @param {SubmitEvent} event */
  async #holdBack(event) {
    if (!this.#awaited.size) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (this.#isHeld) return;
    this.#isHeld = true;
    while (this.#awaited.size) await Promise.all(this.#awaited);
    this.#isHeld = false;
    // A file that was refused leaves the card for the learner to look at.
    if (!this.form.querySelector("[data-said] .error")) this.form.requestSubmit();
  }
}
