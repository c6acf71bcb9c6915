// Sends a large file in parts, with progress. No request then nears a host's time limit, and a
// lost connection costs one part. A small file goes with the form.

import { find } from "./dom.js";

const TRIES = 4;
const PAUSE_MS = 1500;
const MEGABYTE = 1024 * 1024;
const CARRY_ON = "Press Preview to carry on from there.";

/** @type {HTMLFormElement} */
const form = find("form[data-announce]");
/** @type {HTMLInputElement} */
const chooser = find("input[type=file]", form);
/** @type {HTMLTextAreaElement} */
const pasted = find("textarea", form);
/** @type {HTMLButtonElement} */
const button = find("button[type=submit]", form);
/** @type {HTMLProgressElement} */
const bar = find("#sent");
const sending = find("#sending");
const label = find("label", sending);
const failure = find("#not-sent");
const partBytes = Number(form.dataset.partBytes);

/** @typedef {{ file: File, parts: string, preview: string, sent: number }} Upload */

/** @type {Upload | null} */
let upload = null;

/**
 * Throws an error whose message is for the learner.
 * @param {string} address
 * @param {Blob | URLSearchParams} body
 * @returns {Promise<Response>}
 */
async function post(address, body, triesLeft = TRIES) {
  const headers = JSON.parse(document.body.getAttribute("hx-headers") ?? "{}");
  const response = await fetch(address, { method: "POST", headers, body }).catch(() => null);
  if (response?.ok && !response.redirected) return response;
  if (triesLeft > 1 && (!response || [500, 502, 503, 504].includes(response.status))) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    return post(address, body, triesLeft - 1);
  }
  throw new Error(await problemWith(response));
}

/** @param {Response | null} response */
async function problemWith(response) {
  if (!response) return `The upload stopped, as Mnemo could not be reached. ${CARRY_ON}`;
  if (response.status === 507) return `The upload stopped, as the server is full. ${CARRY_ON}`;
  if (response.status >= 500) return `The upload stopped at a fault on the server. ${CARRY_ON}`;
  upload = null;
  const said = await response.json().catch(() => ({}));
  return said.problem ?? "This page has expired. Reload it and choose the file again.";
}

/** @param {File} file @returns {Promise<Upload>} */
async function announce(file) {
  const fields = new URLSearchParams({ name: file.name, size: String(file.size) });
  const response = await post(`${form.dataset.announce}${location.search}`, fields);
  return { ...(await response.json()), file, sent: 0 };
}

/** @param {Upload} upload */
async function sendParts(upload) {
  const { file } = upload;
  const megabytes = (/** @type {number} */ bytes) => Math.round(bytes / MEGABYTE);
  for (; upload.sent < file.size; upload.sent += partBytes) {
    label.textContent = `Uploading: ${megabytes(upload.sent)} of ${megabytes(file.size)} MB…`;
    bar.value = upload.sent / file.size;
    sending.hidden = false;
    const part = file.slice(upload.sent, upload.sent + partBytes, "application/octet-stream");
    await post(`${upload.parts}?start=${upload.sent}&size=${file.size}`, part);
  }
  label.textContent = "Reading the file…";
  bar.removeAttribute("value");
}

function rest() {
  button.disabled = chooser.disabled = false;
  sending.hidden = true;
}

form.addEventListener("submit", async (event) => {
  const file = chooser.files?.[0];
  if (!file || file.size <= partBytes || pasted.value.trim()) return;
  event.preventDefault();
  button.disabled = chooser.disabled = failure.hidden = true;
  try {
    const current = upload?.file === file ? upload : await announce(file);
    upload = current;
    await sendParts(current);
    upload = null;
    location.assign(current.preview);
  } catch (error) {
    failure.textContent = /** @type {Error} */ (error).message;
    failure.hidden = false;
    rest();
  }
});

// Back may bring the page as it was left.
window.addEventListener("pageshow", rest);
