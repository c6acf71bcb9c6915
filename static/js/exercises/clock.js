// A clock runs from when it is first seen, and sends the answer as it stands when it runs out.
// The tab and the server remember that, so that a reload or another device wins no time.

import { on, player } from "./screen.js";
import { remember } from "./state.js";

function start() {
  const clock = player.querySelector("[data-timer]:not([data-running])");
  if (!clock || !(clock.offsetParent || clock.dataset.elapsed)) return;
  const key = `deadline ${clock.dataset.exercise}`;
  const seconds = clock.dataset.timer - (clock.dataset.elapsed ?? 0);
  const deadline = Math.min(sessionStorage.getItem(key) ?? Infinity, Date.now() + seconds * 1000);
  sessionStorage.setItem(key, deadline);
  if (!clock.offsetParent) return;
  remember(clock, { clock_started: true });
  const form = clock.closest("form");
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
