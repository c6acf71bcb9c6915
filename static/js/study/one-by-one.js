// Sends the answers of a session whose next exercise only the server knows, such as a lesson.

import { dismiss, flush, send } from "../offline/outbox.js";
import { onAnswer, player } from "./answer-form.js";

onAnswer(async (fields, form) => {
  form.inert = true;
  const path = form.getAttribute("action") ?? "";
  const answer = fields.get("answer_id") ?? path;
  const reply = await send({ path, body: `${fields}`, subject: path, label: "an answer", answer });
  if (!form.isConnected) return;
  if (!reply.isOk) {
    document.body.dispatchEvent(new Event("answer-sent"));
    return;
  }
  htmx.swap(player, reply.body, { swapStyle: "innerHTML", settleDelay: 0 });
  dismiss(reply.key); // The reply says why, if it was refused.
});

// An answer that is still waiting goes first, so that Finish counts it.
player.addEventListener("htmx:confirm", (event) => {
  const { verb, issueRequest } = /** @type {CustomEvent} */ (event).detail;
  if (verb !== "post" || !player.querySelector("[data-answer][inert]")) return;
  event.preventDefault();
  flush().then(() => issueRequest(true));
});
