import { on, player, say } from "./screen.js";
import { recall, remember } from "./state.js";

function reveal(recital, count) {
  const lines = [...recital.querySelectorAll("[data-line]")];
  for (const line of lines.slice(0, count)) line.hidden = false;
  if (count < lines.length) return;
  const done = player.querySelector("[data-recited]");
  player.querySelector("[data-next-line]").hidden = true;
  done.hidden = done.disabled = false;
}

function restore() {
  const recital = player.querySelector(".recital[data-state-url]");
  if (!recital) return;
  const kept = recall(recital);
  const revealed = Number(recital.dataset.linesRevealed);
  const isCurrent = kept.lines_revealed >= revealed;
  reveal(recital, isCurrent ? kept.lines_revealed : revealed);
  const missed = ((isCurrent ? kept.missed_lines : null) ?? recital.dataset.missedLines).split(" ");
  for (const box of recital.querySelectorAll("[name=missed]")) {
    box.checked = missed.includes(box.value);
  }
}

function save(recital) {
  remember(recital, {
    lines_revealed: recital.querySelectorAll("[data-line]:not([hidden])").length,
    missed_lines: [...recital.querySelectorAll(":checked")].map((box) => box.value).join(" "),
  });
}

on("click", "[data-next-line]", () => {
  const recital = player.querySelector(".recital");
  const lines = [...recital.querySelectorAll("[data-line]")];
  const next = lines.findIndex((line) => line.hidden);
  reveal(recital, next + 1);
  lines[next].scrollIntoView({ block: "center" });
  say(lines[next].firstElementChild.textContent);
  save(recital);
});

on("change", ".recital", save);
player.addEventListener("htmx:afterSwap", restore);
restore();
