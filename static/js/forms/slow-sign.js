// Says so when the server is slow to answer.

const AFTER_MS = 1000;

// A screen reader announces changes only to a region that was there already.
const sign = document.createElement("p");
sign.className = "slow-sign";
sign.setAttribute("aria-live", "polite");
document.body.append(sign);

/** @type {Set<number>} */
const overdue = new Set();

function draw() {
  const text = overdue.size ? "Still working…" : "";
  if (sign.textContent !== text) sign.textContent = text;
}

/** @returns {() => void} What to call when the wait is over. */
export function startWaiting() {
  const timer = setTimeout(() => {
    overdue.add(timer);
    draw();
  }, AFTER_MS);
  return () => {
    clearTimeout(timer);
    overdue.delete(timer);
    draw();
  };
}
