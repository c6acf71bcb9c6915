// A clock runs from when it is first seen, and sends the answer as it stands when it runs out.
// The tab remembers the deadline, so that reloading the page wins no time.

import { on, player } from "./screen.js";

function start() {
  const clock = player.querySelector("[data-timer]:not([data-running])");
  if (!clock?.offsetParent) return;
  const form = clock.closest("form");
  const key = `deadline ${clock.dataset.exercise}`;
  const deadline = Number(sessionStorage.getItem(key)) || Date.now() + clock.dataset.timer * 1000;
  sessionStorage.setItem(key, deadline);
  clock.dataset.running = "";
  form.querySelector("[name^=answer]:not([type=hidden])").focus();
  const ticking = setInterval(() => {
    const left = Math.max(0, deadline - Date.now()) / 1000;
    clock.querySelector("progress").value = left;
    clock.querySelector("[role=timer]").textContent = `${Math.ceil(left)} s`;
    if (left) return;
    clearInterval(ticking);
    form.elements.timed_out.value = "on";
    form.noValidate = true;
    if (form.isConnected) form.requestSubmit();
  }, 200);
  form.addEventListener("submit", () => clearInterval(ticking));
}

on("click", "[data-reveal]", start);
player.addEventListener("htmx:afterSwap", start);
start();
