// Sends a picture or a sound, and puts it where the caret was. The learner can go on typing.

import { find, make } from "../dom.js";
import { toNodes } from "./markup.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

const MAX_FILES = 20;
const PATIENCE_MS = 120_000;

let lastId = 0;

/**
 * Throws an error whose message is for the learner.
 * @param {HTMLInputElement} chooser It knows the address and the limit.
 * @param {File} file
 * @returns {Promise<string>} What a note calls the file.
 */
export async function upload(chooser, file) {
  const { address = "", megabytes } = chooser.dataset;
  if (file.size > Number(megabytes) * 1_000_000) {
    throw new Error(`That file is over ${megabytes} MB.`);
  }
  const body = new FormData();
  body.append("file", file, "file");
  const headers = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
  const options = { method: "POST", headers, body, signal: AbortSignal.timeout(PATIENCE_MS) };
  const response = await fetch(address, options).catch(() => null);
  if (!response) throw new Error("The file was not added, as Mnemo could not be reached.");
  const said = await response.json().catch(() => ({}));
  if (said.name) return said.name;
  throw new Error(said.problem ?? `The file was not added. ${reasonFor(response)}`);
}

/** @param {Response} response */
function reasonFor({ status, redirected }) {
  if (redirected || status === 403) return "Reload the page and try again.";
  return status === 507 ? "The server is full." : "Try again in a moment.";
}

export class Uploader {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Editor} editor
   * @param {"picture" | "sound"} noun
   * @param {(name: string) => string} written How a note writes such a file.
   */
  constructor(editor, noun, written) {
    this.editor = editor;
    this.noun = noun;
    this.written = written;
    this.chooser = this.chooserOf(noun);
  }

  /** Takes what is chosen there. @param {string} purpose */
  chooserOf(purpose) {
    /** @type {HTMLInputElement} */
    const chooser = find(`input[data-chooses=${purpose}]`, this.editor.form);
    chooser.addEventListener("change", () => {
      this.add([...(chooser.files ?? [])], this.editor.current);
      chooser.value = "";
      this.editor.current.focus();
    });
    return chooser;
  }

  /** They go one at a time, in order. @param {File[]} files @param {Field} field */
  add(files, field) {
    if (files.length > MAX_FILES) return this.editor.say(`Add up to ${MAX_FILES} files at a time.`);
    this.editor.say("");
    for (const file of files) {
      const sign = make("span", { className: "uploading", contentEditable: "false" });
      sign.id = `upload-${++lastId}`;
      sign.dataset.source = "";
      sign.append(`Adding ${this.noun}…`);
      field.insert(sign);
      this.#queue = this.#queue.then(() => this.#send(file, field, sign.id));
      this.editor.waitFor(this.#queue);
    }
  }

  /** @param {File} file @param {Field} field @param {string} signId */
  async #send(file, field, signId) {
    const html = await upload(this.chooser, file).then(this.written, (error) => {
      this.editor.say(error.message);
      return "";
    });
    if (field.showsSource) return field.insert(html);
    // The sign has gone if the learner deleted it meanwhile.
    field.box.querySelector(`#${signId}`)?.replaceWith(toNodes(html, field.files));
    field.changed();
  }
}
