// While a plain form is on its way, it is not posted again, and the page says if it is slow.
// A form or button that gives a file, and so never leaves the page, is marked `data-download`.

import { startWaiting } from "./slow-sign.js";

// Not every browser tells a page that its load was stopped. The server knows a repeat anyway.
const HOLD_MS = 10_000;
const MAX_WAIT_MS = 120_000;

/** @type {{ form: HTMLFormElement, heldUntil: number, stopWaiting: () => void } | null} */
let pending = null;

function release(submission = pending) {
  submission?.stopWaiting();
  if (submission === pending) pending = null;
}

window.addEventListener(
  "submit",
  (event) => {
    if (event.target !== pending?.form || performance.now() >= pending.heldUntil) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

// The window hears last, when HTMX or a refused confirmation has had its chance to cancel.
window.addEventListener("submit", ({ target: form, submitter, defaultPrevented }) => {
  if (defaultPrevented || !(form instanceof HTMLFormElement)) return;
  const method = submitter?.getAttribute("formmethod") ?? form.getAttribute("method");
  const staysOnPage = (submitter ?? form).closest("[data-download], [target], [formtarget]");
  if (staysOnPage || method === "dialog") return;
  release();
  const heldUntil = method?.toLowerCase() === "post" ? performance.now() + HOLD_MS : 0;
  pending = { form, heldUntil, stopWaiting: startWaiting() };
  setTimeout(release, MAX_WAIT_MS, pending);
});

window.addEventListener("pagehide", () => release());

window.navigation?.addEventListener("navigate", ({ signal }) => {
  const submission = pending;
  signal.addEventListener("abort", () => release(submission));
});
