// An open <details class="drop-down"> closes on Escape, or on a click elsewhere.

/** @returns {NodeListOf<HTMLDetailsElement>} */
const opened = () => document.querySelectorAll(".drop-down[open]");

document.addEventListener("click", (event) => {
  for (const menu of opened()) menu.open = event.composedPath().includes(menu);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of opened()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});
