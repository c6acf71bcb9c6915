// A hint that has been shown stays shown, and so counts.

import { recall, remember } from "./state.js";

const HINT = "input[name=hint_used][data-state-url]";

function restore() {
  const hint = document.querySelector(HINT);
  if (hint instanceof HTMLInputElement && recall(hint).hint_shown) hint.checked = true;
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof Element && target.matches(HINT)) remember(target, { hint_shown: true });
});

document.addEventListener("htmx:afterSwap", restore);
restore();
