// Reads an answer off its form, with when it was given and how long it took.

import { fieldsOf, find } from "../dom.js";
import { now } from "../offline/device.js";

export const player = find("#player");
let shownAt = performance.now();

player.addEventListener("htmx:afterSwap", (event) => {
  if (event.target === player) shownAt = performance.now();
});

/** @param {(fields: URLSearchParams, form: HTMLFormElement) => void} take */
export function onAnswer(take) {
  player.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (event.defaultPrevented || !form.matches("[data-answer]")) return;
    event.preventDefault();
    if (form.inert) return;
    const fields = fieldsOf(form);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (button?.name) fields.append(button.name, button.value);
    fields.set("latency_ms", String(Math.round(performance.now() - shownAt)));
    fields.set("answered_at", new Date(now()).toISOString());
    take(fields, form);
  });
}
