// Flashcards for a visitor. An unknown card comes back, and nothing is stored or sent.

const CARDS_BEFORE_A_MISS_RETURNS = 3;

const root = /** @type {HTMLElement} */ (document.querySelector("[data-flip]"));

/**
 * @param {string} selector
 * @param {Element} [within]
 */
const all = (selector, within = root) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

const cards = all("[data-card]");
const queue = [...cards];

/** @param {"asking" | "answered" | "done"} step */
function show(step) {
  const isAnswered = step === "answered";
  for (const card of cards) card.hidden = card !== queue[0];
  for (const part of all("[data-answer]")) part.hidden = !isAnswered;
  for (const part of all("[data-replaced]")) part.hidden = isAnswered;
  for (const part of all("[data-step]")) part.hidden = part.dataset.step !== step;
  for (const sound of [...root.querySelectorAll("audio"), ...root.querySelectorAll("video")]) {
    sound.pause();
  }
  const known = cards.length - queue.length;
  for (const bar of root.querySelectorAll("progress")) bar.value = known;
  for (const count of all("[data-count]")) count.textContent = `${known} of ${cards.length}`;
}

root.addEventListener("click", (event) => {
  const action = /** @type {Element} */ (event.target)
    .closest("[data-do]")
    ?.getAttribute("data-do");
  if (!action) return;
  const card = action === "show" ? undefined : queue.shift();
  if (card && action === "unknown") queue.splice(CARDS_BEFORE_A_MISS_RETURNS, 0, card);
  show(action === "show" ? "answered" : queue.length ? "asking" : "done");
  all("[data-step]:not([hidden]) [data-do].primary, [data-step='done']:not([hidden])")[0]?.focus();
});

show("asking");
