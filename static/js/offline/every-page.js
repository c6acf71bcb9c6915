// What every page does for working with no signal: keeps the worker current, sends what is
// waiting, and leaves nothing behind at a logout.

import { within } from "../dom.js";
import { csrfToken, forgetCards, learner, newId } from "./device.js";
import { changes, discard, flush, leftByOtherPages, waiting } from "./outbox.js";
import { request } from "./request.js";
import { readAll, write } from "./store.js";
import { describe } from "./waiting-line.js";

const LOGOUT_PATIENCE_MS = 8000;

// Registering again is what looks for a new version. There is no worker over plain HTTP.
if (document.body.dataset.learner) {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}

// A kept page has no token of its own.
if (document.body.dataset.learner === undefined) {
  document.addEventListener("htmx:configRequest", (event) => {
    /** @type {CustomEvent} */ (event).detail.headers["X-CSRFToken"] = csrfToken();
  });
}

/** Version 0.1 kept unsent answers in localStorage, as "unsent LEARNER PATH". */
async function moveStoredAnswers() {
  for (const name of Object.keys(localStorage).filter((each) => each.startsWith("unsent "))) {
    const [, owner, path] = name.split(" ");
    const [key, body] = [newId(), localStorage.getItem(name)];
    const letter = { path, body, subject: path, label: "an answer", answer: path };
    if (await write("outbox", key, { ...letter, key, order: 0, learner: owner })) {
      localStorage.removeItem(name);
    }
  }
}

/** Others' entries wait for their own login, unless the account is gone. */
async function discardErased() {
  const others = new Set((await readAll("outbox")).map((entry) => entry.learner));
  others.delete(learner);
  for (const other of others) {
    if ((await request("/offline/", undefined, other)).outcome === "erased") await discard(other);
  }
}

/** The server forgets the device when its next reminder is refused. */
async function stopReminders() {
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    await (await registration?.pushManager.getSubscription())?.unsubscribe();
  } catch {
    // This browser has none.
  }
}

async function catchUp() {
  await moveStoredAnswers();
  const hadAny = (await leftByOtherPages()).length > 0;
  await flush();
  while ((await leftByOtherPages()).length) {
    await new Promise((resolve) => changes.addEventListener("change", resolve, { once: true }));
  }
  // The page was rendered without them.
  if (hadAny) document.body.dispatchEvent(new Event("answer-sent"));
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.matches("[data-log-out]")) return;
  event.preventDefault();
  await within(LOGOUT_PATIENCE_MS, flush());
  const left = await waiting();
  const question =
    `${describe(left)} could not be sent. Log out all the same? ` +
    "What is waiting stays on this device, and is sent when you next log in here.";
  if (left.length && !confirm(question)) return;
  await forgetCards();
  await within(LOGOUT_PATIENCE_MS, stopReminders());
  form.submit();
});

addEventListener("online", flush);
addEventListener("pageshow", catchUp);
document.addEventListener("visibilitychange", () => document.hidden || flush());
discardErased();
