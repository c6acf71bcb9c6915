// While an HTMX request is under way, it is not sent again, and the page says if it is slow.

import { startWaiting } from "./slow-sign.js";

/** @type {WeakSet<Element>} */
const sending = new WeakSet();

/** @param {Element} element */
const polls = (element) => /\bevery\s/.test(element.getAttribute("hx-trigger") ?? "");

document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
  if (polls(elt)) return;
  const stopWaiting = startWaiting();
  sending.add(elt);
  xhr.addEventListener("loadend", () => {
    sending.delete(elt);
    stopWaiting();
  });
});

// HTMX would queue the second request. An element under `hx-sync` has a rule of its own.
document.addEventListener("htmx:confirm", (event) => {
  const { elt, verb } = event.detail;
  if (verb !== "get" && sending.has(elt) && !elt.closest("[hx-sync]")) event.preventDefault();
});
