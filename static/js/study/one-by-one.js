// Sends the answers of a session whose next exercise only the server knows, such as a lesson.

import { dismiss, flush, send } from "../offline/outbox.js";
import { onAnswer, player } from "./answer-form.js";

/** @import { Letter } from "../offline/outbox.js" */

/** Finish or Next has been pressed, and its reply is the one to show. */
let isMovingOn = false;

/**
 * Nothing in `source` can be changed while its letter waits.
 * @param {HTMLElement} source
 * @param {Letter} letter
 */
async function sendFrom(source, letter) {
  source.inert = true;
  const reply = await send(letter);
  if (!source.isConnected || isMovingOn) return;
  if (!reply.isOk) {
    document.body.dispatchEvent(new Event("answer-sent"));
    return;
  }
  htmx.swap(player, reply.body, { swapStyle: "innerHTML", settleDelay: 0 });
  dismiss(reply.key); // The reply says why, if it was refused.
}

onAnswer((fields, form) => {
  const path = form.getAttribute("action") ?? "";
  const answer = fields.get("answer_id") ?? path;
  sendFrom(form, { path, body: `${fields}`, subject: path, label: "an answer", answer });
});

player.addEventListener("htmx:confirm", (event) => {
  const { elt, path, verb, issueRequest } = /** @type {CustomEvent} */ (event).detail;
  if (verb !== "post") return;
  if (elt.matches("button[name=verdict]")) {
    event.preventDefault();
    const label = "your correction of a verdict";
    sendFrom(elt, { path, body: `verdict=${elt.value}`, subject: path, label });
  } else if (player.querySelector("[inert]")) {
    // What is still waiting goes first, so that Finish and Next take account of it.
    event.preventDefault();
    isMovingOn = true;
    flush().then(() => {
      isMovingOn = false;
      issueRequest(true);
    });
  }
});
