// Keeps what is being written on the device, until it is saved or the learner logs out.

import { make } from "../dom.js";
import { keep, learner } from "../offline/device.js";
import { read, remove } from "../offline/store.js";

/** @import { Editor, Values } from "./editor.js" */

/** @typedef {{ values: Values, began: string, isSent: boolean }} Kept `began` is the item's version. */

export class Draft {
  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.first = editor.values;
    this.began = editor.facts.version ?? "";
    this.key = this.#key();
    editor.addEventListener("change", () => this.#save());
    if (editor.facts.item) editor.form.addEventListener("submit", () => this.#save(true));
    // A form that was refused has the newest text already.
    if (editor.facts.refused === undefined) this.#restore();
  }

  forget() {
    return remove("kept", this.key);
  }

  #key() {
    const subject = this.editor.facts.item || this.editor.form.getAttribute("action");
    return `draft ${learner} ${subject}`;
  }

  /** Whether the editor holds anything else than it began with. */
  get differs() {
    return JSON.stringify(this.editor.values) !== JSON.stringify(this.first);
  }

  #save(isSent = false) {
    // With no connection, the deck is chosen in the form.
    if (this.key !== this.#key()) this.forget();
    this.key = this.#key();
    if (!this.differs && this.editor.facts.refused === undefined) this.forget();
    else keep("kept", this.key, { values: this.editor.values, began: this.began, isSent });
  }

  async #restore() {
    /** @type {Kept | undefined} */
    const kept = await read("kept", this.key);
    if (!kept || this.differs) return;
    // It has been saved since, here or on another device.
    const isConfirmed = kept.isSent && document.querySelector("main .notice.success");
    if (isConfirmed || kept.began !== this.began) return void this.forget();
    const { editor } = this;
    editor.load(kept.values);
    if (!this.differs || (editor.isEmpty && !editor.facts.item)) return;
    const discard = make("button", { type: "button", className: "button small" }, "Discard it");
    discard.addEventListener("click", () => {
      editor.load(this.first);
      editor.fields[0].focus();
    });
    editor.say("This is your unsaved draft. ", "info", discard);
  }
}
