// The editor beside the list. Whatever leads away from a changed item saves it first.

import { fieldsOf, find, make } from "../dom.js";
import { request } from "../offline/request.js";

// A key that is held down passes over rows without fetching each.
const PAUSE_MS = 80;
const NOT_SAVED = "Not saved: Mnemo could not be reached. Your changes are still here.";
const NOT_OPENED = "This card could not be opened. Check your connection, or reload the page.";

/** @typedef {ReturnType<typeof import("../editor/start.js").startEditor>} Editing */

export class Pane {
  /** The page of the item that it shows, or is about to. */
  address = "";
  /** @type {Editing | undefined} */
  #editing;
  /** A draft that was merely shown is not saved in passing. */
  #isTouched = false;
  #isSaving = false;
  /** @type {(() => void) | undefined} */
  #next;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.body = find("[data-pane-body]", element);
    for (const name of ["input", "paste", "drop", "pointerdown", "keydown"]) {
      this.body.addEventListener(name, () => this.#touched(name), { capture: true });
    }
    this.body.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    document.addEventListener("click", (event) => this.#holdBack(event), { capture: true });
  }

  get isChanged() {
    if (!this.#editing || !this.#isTouched) return false;
    const { editor, draft } = this.#editing;
    const isRefused = editor.facts.refused !== undefined;
    return isRefused || editor.isWaiting || draft.differs;
  }

  /** Runs at once if nothing has changed, and never if saving fails. @param {() => void} next */
  afterSaving(next) {
    if (!this.isChanged) return next();
    this.#next = next;
    this.#editing?.editor.form.requestSubmit();
  }

  /** @param {string} address */
  async open(address, { takesFocus = false } = {}) {
    if (address !== this.address) {
      this.address = address;
      this.#editing = undefined;
      this.element.hidden = false;
      this.#setBusy(true);
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      const html = address === this.address && (await fetchPane(address));
      if (address !== this.address) return;
      this.#setBusy(false);
      if (html) await this.#show(html);
      else this.#fail();
    }
    if (takesFocus) this.#editing?.editor.fields[0]?.focus();
  }

  close() {
    this.address = "";
    this.#editing = undefined;
    this.element.hidden = true;
    this.body.replaceChildren();
  }

  async #save() {
    if (!this.#editing || this.#isSaving) return;
    const { editor, draft } = this.#editing;
    const [sent, field] = [`${fieldsOf(editor.form)}`, editor.fieldAt(document.activeElement)];
    this.#isSaving = true;
    const reply = await request(editor.form.action, sent);
    this.#isSaving = false;
    if (editor !== this.#editing?.editor) return;
    if (reply.outcome !== "stored") return this.#stay(reply.reason || NOT_SAVED);
    // More was typed meanwhile, which the reply would wipe out.
    if (sent !== `${fieldsOf(editor.form)}`) return editor.form.requestSubmit();

    const hadFocus = this.body.contains(document.activeElement);
    if (reply.body.includes("<template data-saved>")) draft.forget();
    await this.#show(reply.body);
    const saved = this.body.querySelector("template[data-saved]");
    const next = this.#next;
    this.#next = undefined;
    if (saved instanceof HTMLTemplateElement) this.#showSaved(saved.content);
    else this.#isTouched = true;
    if (hadFocus || !saved) {
      const fresh = this.#editing?.editor;
      (fresh?.field(field?.name ?? "") ?? fresh?.fields[0])?.focus();
    }
    if (saved) next?.();
  }

  /** @param {string} html */
  async #show(html) {
    const { address } = this;
    const { startEditor } = await import("../editor/start.js");
    if (address !== this.address) return;
    this.body.innerHTML = html;
    this.#editing = startEditor(find("form", this.body), { isAdding: false });
    this.#isTouched = false;
  }

  /** @param {DocumentFragment} saved */
  #showSaved(saved) {
    this.#say(find(".notice", saved));
    const row = document.querySelector(
      `.word-row[data-item="${this.#editing?.editor.facts.item}"]`,
    );
    if (!row) return;
    for (const part of row.querySelectorAll("[data-part-of-row]")) {
      part.replaceWith(find(`[data-part-of-row=${part.getAttribute("data-part-of-row")}]`, saved));
    }
    find(".edited", row).textContent = "Today";
  }

  /** @param {string} reason */
  #stay(reason) {
    this.#next = undefined;
    this.#say(make("p", { className: "notice error" }, reason));
  }

  #fail() {
    this.address = "";
    this.body.replaceChildren();
    this.#say(make("p", { className: "notice error" }, NOT_OPENED));
  }

  /** @param {Node[]} news */
  #say(...news) {
    find("[data-pane-news]", this.element).replaceChildren(...news);
  }

  /** @param {string} how */
  #touched(how) {
    this.#isTouched = true;
    if (how === "input" && !this.#isSaving) this.#next = undefined;
  }

  /** Nothing can be typed into the item that is being left. @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.element.ariaBusy = String(isBusy);
    this.body.inert = isBusy;
    if (isBusy) this.element.querySelector("[data-pane-news] .error")?.remove();
  }

  /** A link or a button that leaves the page is pressed again after saving. @param {MouseEvent} event */
  #holdBack(event) {
    const { target, ctrlKey, metaKey, shiftKey } = event;
    if (!this.isChanged || ctrlKey || metaKey || shiftKey || !(target instanceof Element)) return;
    const control = target.closest("a[href]:not(.word-front, [target]), [type=submit]");
    if (!(control instanceof HTMLElement) || control.matches("#pane button, .rich a")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.afterSaving(() => {
      if (control instanceof HTMLAnchorElement) location.assign(control.href);
      else control.click();
    });
  }
}

/** Its form, or nothing if that cannot be had. @param {string} address Of an item's page. */
async function fetchPane(address) {
  try {
    const response = await fetch(`${address}pane/`, { redirect: "error" });
    return response.ok ? await response.text() : "";
  } catch {
    return "";
  }
}
