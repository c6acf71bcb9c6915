// Starts the editor whenever the player's pencil brings its form.

import { startEditor } from "./start.js";

// The window hears last, when text that was typed during the request has been carried over.
window.addEventListener("htmx:afterSettle", () => {
  const form = document.querySelector("#editor form:has([data-editor]):not(:has(.rich))");
  if (!(form instanceof HTMLFormElement)) return;
  const { editor, draft } = startEditor(form, { isAdding: false });
  editor.fields[0]?.focus();
  form.addEventListener("item-edited", () => draft.forget());
  form.querySelector("[data-cancel]")?.addEventListener("click", () => draft.forget());
});
