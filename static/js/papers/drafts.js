// Keeps a test's answers: on the device at once, and on the server when it can be reached.
// Beside each answer is the one that the server was `seen` to have. It takes only those that differ.

import { keep } from "../offline/device.js";
import { request } from "../offline/request.js";
import { read, remove } from "../offline/store.js";

const PAUSE_MS = 600;
const RETRY_MS = 5000;

/** @param {string} path */
export const forgetDrafts = (path) => remove("kept", path);

export class Drafts {
  /** @type {Set<string>} The questions whose answers the server may not have. */
  unsent = new Set();
  timer = 0;
  isSending = false;
  /** While the whole form is being handed in, which takes every answer with it. */
  isPaused = false;

  /**
   * @param {HTMLFormElement} form
   * @param {(where: "saved" | "device" | "page", reason?: string) => void} report
   */
  constructor(form, report) {
    this.form = form;
    this.path = form.dataset.drafts ?? "";
    this.report = report;
  }

  /** A group of radio buttons has a value as a box does. @param {string} name */
  field(name) {
    return /** @type {HTMLInputElement} */ (this.form.elements.namedItem(name));
  }

  get answers() {
    return Object.fromEntries([...this.unsent].map((name) => [name, this.field(name).value]));
  }

  /** Takes up what an earlier visit could not send, and what was typed before this script ran. */
  async restore() {
    /** @type {Record<string, string>} */
    const kept = (await read("kept", this.path)) ?? {};
    for (const seen of this.form.querySelectorAll("input[name^=seen-]")) {
      const name = seen.getAttribute("name")?.replace("seen-", "") ?? "";
      const isTyped = this.field(name).value !== this.field(`seen-${name}`).value;
      if (name in kept && !isTyped) this.field(name).value = kept[name];
      if (name in kept || isTyped) this.changed(name);
    }
  }

  /** @param {string} name */
  changed(name) {
    this.unsent.add(name);
    this.field(`seen-${name}`).disabled = true;
    this.store();
    this.sendAfter(PAUSE_MS);
  }

  store() {
    return keep("kept", this.path, this.answers);
  }

  /** @param {number} milliseconds */
  sendAfter(milliseconds) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), milliseconds);
  }

  /** @param {boolean} isPaused */
  pause(isPaused) {
    this.isPaused = isPaused;
    this.sendAfter(PAUSE_MS);
  }

  /** One request at a time, so that an earlier draft cannot overtake a later one. */
  async send() {
    if (this.isSending || this.isPaused || !this.unsent.size) return;
    this.isSending = true;
    const sent = this.answers;
    const { outcome, reason } = await request(this.path, `${new URLSearchParams(sent)}`);
    this.isSending = false;
    if (this.isPaused) return;
    if (outcome === "stored") this.noteSaved(sent);
    const isKept = await this.store();
    if (outcome === "stored" && this.unsent.size) return this.sendAfter(PAUSE_MS);
    this.report(outcome === "stored" ? "saved" : isKept ? "device" : "page", reason);
    if (outcome !== "stored" && outcome !== "refused") this.sendAfter(RETRY_MS);
  }

  /** @param {Record<string, string>} sent */
  noteSaved(sent) {
    for (const [name, value] of Object.entries(sent)) {
      if (this.field(name).value !== value) continue;
      this.unsent.delete(name);
      Object.assign(this.field(`seen-${name}`), { value, disabled: false });
    }
  }
}
