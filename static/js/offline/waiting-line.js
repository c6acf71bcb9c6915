// Says what the device has yet to send, and what the server has refused.

import { counted, find, make } from "../dom.js";
import { changes, dismiss, entries, state } from "./outbox.js";

/** @import { Entry } from "./outbox.js" */

// On a working connection, a request is gone before anyone needs telling.
const QUIET_MS = 1200;
const OBSTACLES = {
  unreachable: " · no connection",
  failed: " · the server failed, and will be asked again",
  full: " · the server’s disk is full",
  "read-only": " · the database refuses changes",
};

const line = find("#waiting");
const refusals = find("#refusals");

/** Such as "12 answers and 1 card". @param {Entry[]} waiting */
export function describe(waiting) {
  const undone = new Set(waiting.map((entry) => entry.undoes));
  const answers = new Set(
    waiting.map(({ answer }) => answer).filter((id) => id && !undone.has(id)),
  );
  const cards = waiting.filter((entry) => entry.isCard).length;
  const parts = [answers.size && counted(answers.size, "answer"), cards && counted(cards, "card")];
  return parts.filter(Boolean).join(" and ") || "Changes";
}

/** @param {Entry[]} waiting @returns {(string | Node)[]} */
function lineFor(waiting) {
  if (state.obstacle === "erased") return ["This account has been erased."];
  if (!waiting.length) return [];
  const text = `${describe(waiting)} waiting`;
  if (state.isFragile) return [`${text} · this browser cannot store them, so keep the page open`];
  if (state.obstacle !== "login") return [text + (Reflect.get(OBSTACLES, state.obstacle) ?? "")];
  const href = `/login/?${new URLSearchParams({ next: location.pathname + location.search })}`;
  return [`${text} · `, make("a", { href }, "log in to send")];
}

/** @param {Entry} entry */
function noticeFor(entry) {
  const close = make("button", { className: "button small", type: "button" }, "Dismiss");
  close.addEventListener("click", () => dismiss(entry.key));
  const text = make("p", {}, "Not saved: ", make("bdi", {}, entry.label), `. ${entry.refusal}`);
  return make("div", { className: "notice error row spread" }, text, close);
}

let timer = 0;
let shownRefusals = "";

async function update() {
  timer = 0;
  const all = await entries();
  const waiting = all.filter((entry) => !entry.refusal);
  const isOverdue = state.obstacle || waiting.some(({ order }) => Date.now() - order > QUIET_MS);
  const wanted = make("p", {}, ...(isOverdue ? lineFor(waiting) : []));
  // A screen reader repeats whatever is put back, even unchanged.
  if (wanted.textContent !== line.textContent) line.replaceChildren(...wanted.childNodes);
  if (waiting.length && !isOverdue) updateIn(QUIET_MS / 2);

  const refused = all.filter((entry) => entry.refusal);
  const keys = refused.map((entry) => entry.key).join();
  if (keys !== shownRefusals) refusals.replaceChildren(...refused.map(noticeFor));
  shownRefusals = keys;
  refusals.hidden = !keys;
}

/** @param {number} milliseconds */
function updateIn(milliseconds) {
  if (!timer) timer = setTimeout(update, milliseconds);
}

// The delay lets a page that shows a refusal in its own way dismiss it first.
changes.addEventListener("change", () => updateIn(100));
updateIn(0);
