// What has happened in an open exercise, which a reload must not undo. The server is told, for
// other devices. The tab keeps a copy, because a reload can overtake or outlast that request.

/**
 * @typedef {object} State
 * @property {boolean} [hint_shown]
 * @property {boolean} [clock_started]
 * @property {number} [lines_revealed]
 * @property {string} [missed_lines] Their numbers, with spaces between.
 */

/** @param {Element} element */
const urlOf = (element) => element.getAttribute("data-state-url") ?? "";

/**
 * @param {Element} element One with `data-state-url`.
 * @returns {State}
 */
export function recall(element) {
  return JSON.parse(sessionStorage.getItem(urlOf(element)) ?? "{}");
}

/**
 * @param {Element} element One with `data-state-url`.
 * @param {State} change
 */
export function remember(element, change) {
  const state = { ...recall(element), ...change };
  sessionStorage.setItem(urlOf(element), JSON.stringify(state));
  fetch(urlOf(element), {
    method: "POST",
    headers: JSON.parse(document.body.getAttribute("hx-headers") ?? "{}"),
    body: new URLSearchParams(Object.entries(state).map(([name, value]) => [name, String(value)])),
    keepalive: true,
  }).catch(() => {}); // The answer itself says as much, so the learner need not be troubled.
}
