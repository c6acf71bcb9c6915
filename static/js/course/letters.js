// Keys for the letters that a keyboard may lack. They type into the box that was last in use.

import { onTap } from "./taps.js";

const BOXES = "textarea, input:not([type])";

/** @type {Element | null} */
let lastBox = null;

document.addEventListener("focusin", ({ target }) => {
  if (target instanceof Element && target.matches(BOXES)) lastBox = target;
});

// The box keeps the focus, and so a phone keeps its keyboard up.
document.addEventListener("mousedown", (event) => {
  if (event.target instanceof Element && event.target.closest("[data-letter]")) {
    event.preventDefault();
  }
});

onTap("[data-letter]", (key) => {
  const box = lastBox?.isConnected ? lastBox : key.form?.querySelector(BOXES);
  if (!(box instanceof HTMLInputElement || box instanceof HTMLTextAreaElement)) return;
  const end = box.selectionEnd ?? box.value.length;
  box.setRangeText(key.textContent.trim(), box.selectionStart ?? end, end, "end");
  box.focus();
});
