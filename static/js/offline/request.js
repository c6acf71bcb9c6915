// One request in a learner's name. The other half is apps/accounts/outbox.py.

import { csrfToken, learner, noteServerTime } from "./device.js";

const PATIENCE_MS = 30_000;

/** @typedef {"full" | "read-only"} NoRoom The server can store nothing for now. */

/**
 * @typedef {object} Reply
 * @property {"stored" | "refused" | "login" | "erased" | "failed" | "unreachable" | NoRoom} outcome
 *   `failed` is an error in Mnemo itself, which another request need not share.
 * @property {boolean} isOk The body is what was asked for, and no error page.
 * @property {string} body
 * @property {string} reason
 */

/**
 * With no body, it only asks whether that learner is logged in.
 * @param {string} path
 * @param {string} [body]
 * @param {string} [sender]
 * @returns {Promise<Reply>}
 */
export async function request(path, body, sender = learner) {
  const began = performance.now();
  try {
    const response = await fetch(path, {
      method: body === undefined ? "HEAD" : "POST",
      headers: {
        "Content-Type": "application/x-www-form-urlencoded",
        "HX-Request": "true",
        "Mnemo-Learner": sender,
        "X-CSRFToken": csrfToken(),
      },
      body,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const time = response.headers.get("Mnemo-Time");
    if (time) noteServerTime(time, performance.now() - began);
    return {
      outcome: outcomeOf(response),
      isOk: response.ok,
      body: await response.text(),
      reason: decodeURIComponent(response.headers.get("Mnemo-Reason") ?? ""),
    };
  } catch {
    return { outcome: "unreachable", isOk: false, body: "", reason: "" };
  }
}

/** @param {Response} response @returns {Reply["outcome"]} */
function outcomeOf({ headers, status }) {
  const said = /** @type {Reply["outcome"] | null} */ (headers.get("Mnemo-Outcome"));
  if (said) return said;
  if (!headers.has("Mnemo-Time") || status === 503) return "unreachable";
  return status === 403 ? "login" : "failed";
}
