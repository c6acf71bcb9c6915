// Keeps the search box and the filter controls in step. The server reads and writes the language.

import { find } from "../dom.js";

const form = /** @type {HTMLFormElement} */ (find("#filters"));
const box = /** @type {HTMLInputElement} */ (find("[name=q]", form));
const was = /** @type {HTMLInputElement} */ (find("[name=was]", form));
let isOvertaken = false;

/** @param {{ name: string, value: string }} setting */
function show({ name, value }) {
  const control = form.elements.namedItem(name);
  if (control instanceof HTMLInputElement) control.checked = Boolean(value);
  if (!(control instanceof HTMLSelectElement)) return;
  control.querySelector("[data-typed]")?.remove();
  control.value = value;
  if (control.selectedIndex >= 0) return;
  const option = new Option(value, value, false, true);
  option.dataset.typed = "";
  control.add(option);
}

form.addEventListener("input", () => {
  isOvertaken = true;
});

form.addEventListener("htmx:beforeSend", () => {
  isOvertaken = false;
});

// After a change that the server has yet to see, all stays as it is until the next reply.
find("#results").addEventListener("htmx:afterSwap", () => {
  const reply = document.querySelector("#results template[data-query]");
  if (isOvertaken || !(reply instanceof HTMLTemplateElement)) return;
  was.value = reply.dataset.query ?? "";
  if (box.value.trim() !== was.value) box.value = was.value;
  box.ariaInvalid = String(Boolean(document.querySelector("#mistake:not([hidden])")));
  reply.content.querySelectorAll("input").forEach(show);
});

async function offerTags() {
  const select = /** @type {HTMLSelectElement} */ (find("select[name=tag]", form));
  const response = await fetch(form.dataset.tags ?? "");
  /** @type {{ tags: string[] }} */
  const { tags } = await response.json();
  const { name, value } = select;
  select.length = 1;
  select.append(...tags.map((tag) => new Option(tag, tag)));
  show({ name, value });
}

// Without them, a tag can still be typed into the search.
offerTags().catch(() => {});
