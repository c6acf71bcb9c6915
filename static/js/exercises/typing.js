// Enter in answer boxes, and hints.

import { on, player, say } from "./screen.js";

on("keydown", "[data-box]", (box, event) => {
  const boxes = [...player.querySelectorAll("[data-box]")];
  const next = boxes[boxes.indexOf(box) + 1];
  if (event.key !== "Enter" || !next) return;
  event.preventDefault();
  next.focus();
});

// A long answer wraps in a textarea, but Enter sends it as it would from an input.
on("keydown", "[data-enter-sends]", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  box.form.requestSubmit();
});

on("change", "[name=hint_used]", (box) => {
  say(box.closest(".hint").lastElementChild.textContent);
  player.querySelector("[name^=answer]:not([type=hidden])")?.focus();
});
