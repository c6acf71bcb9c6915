// What every page does: report failed requests, confirm, speak, and respect input methods.

import "./forms/deck-picker.js";
import "./forms/double-tap.js";
import "./forms/htmx-requests.js";
import "./forms/keep-typing.js";
import "./forms/page-visit.js";
import "./forms/plain-submissions.js";

const FAILURES = {
  0: "Mnemo could not be reached. What you typed is still here: check your connection and try again.",
  403: "This page has expired. Reload it and try again.",
  404: "That no longer exists. Reload the page.",
  413: "That is too large to send.",
};
const OTHER_FAILURE = "Something went wrong on the server. What you typed is still here: try again.";

const failure = document.getElementById("failure");

document.addEventListener("htmx:afterRequest", (event) => {
  if (event.detail.successful) failure.hidden = true;
});

for (const name of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    const { xhr } = event.detail;
    const problem = decodeURIComponent(xhr.getResponseHeader("Mnemo-Problem") ?? "");
    failure.textContent = problem || (FAILURES[xhr.status] ?? OTHER_FAILURE);
    failure.hidden = false;
  });
}

failure.addEventListener("click", () => (failure.hidden = true));

// Safari ends a composition before the keydown of the Enter that ended it, but marks it 229.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// <button data-confirm="Delete 3 items?">
document.addEventListener(
  "click",
  (event) => {
    const question = event.target.closest("[data-confirm]")?.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  { capture: true },
);

// <button data-speak="text" data-language="ja" data-rate="0.6">
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-speak]");
  if (!button || !window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(button.dataset.speak);
  utterance.lang = button.dataset.language;
  utterance.rate = Number(button.dataset.rate ?? 1);
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
});
