// What a practice test's pages do. Nothing here knows an answer.

import { counted, find } from "../dom.js";
import { Drafts, forgetDrafts } from "./drafts.js";

const SAVING = {
  saved: "Saved",
  device: "Kept on this device until the server can be reached",
  page: "Not saved yet: keep this page open",
};

/** @param {HTMLFormElement} form */
function showCount(form) {
  const values = [...new FormData(form)].filter(([name]) => /^\d+$/.test(name));
  const blank = values.filter(([, value]) => !String(value).trim()).length;
  find("#answered").textContent = `${values.length - blank} of ${values.length} answered`;
  find("#hand-in").dataset.confirm = blank
    ? `Hand it in with ${counted(blank, "question")} left blank?`
    : "";
}

/** @param {KeyboardEvent} event */
function goOnAtEnter(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const next = event.target.closest("li")?.nextElementSibling;
  // A second Enter must not hand it in, so the last question keeps the focus.
  if (next) find(":checked, [type=text]", next).focus();
  else find("#hand-in").scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
async function connect(form) {
  const sign = find("#saving");
  const drafts = new Drafts(form, (where, reason) => {
    const text = reason || SAVING[where];
    if (sign.textContent !== text) sign.textContent = text;
  });
  form.addEventListener("keydown", goOnAtEnter);
  form.addEventListener("input", ({ target }) => {
    drafts.changed(/** @type {HTMLInputElement} */ (target).name);
    showCount(form);
  });
  form.addEventListener("htmx:beforeSend", () => drafts.pause(true));
  for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
    form.addEventListener(failure, () => drafts.pause(false));
  }
  addEventListener("online", () => drafts.send());
  document.addEventListener("visibilitychange", () => drafts.send());
  await drafts.restore();
  showCount(form);
}

const form = document.querySelector("form#paper");
if (form instanceof HTMLFormElement) connect(form);

const handedIn = document.querySelector("[data-handed-in]")?.getAttribute("data-handed-in");
if (handedIn) forgetDrafts(handedIn);
