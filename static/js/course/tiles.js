// A tap puts a tile at the end of the sentence, and a tap there takes it back.

import { find, make } from "../dom.js";
import { onTap } from "./taps.js";

/** Each placed tile's own, which keeps its place so that no other moves under a finger. */
const sources = /** @type {WeakMap<Element, HTMLButtonElement>} */ (new WeakMap());

function writeAnswer() {
  const words = [...find("[data-line]").children].map((tile) => tile.textContent);
  /** @type {HTMLInputElement} */ (find("[data-tiles] [name=answer]")).value = words.join(" ");
  /** @type {HTMLButtonElement} */ (find("[data-check]")).disabled = !words.length;
}

onTap("[data-tile]", (tile) => {
  if (tile.ariaDisabled === "true") return;
  const placed = make("button", { type: "button", className: "button" }, tile.textContent);
  sources.set(placed, tile);
  tile.ariaDisabled = "true";
  find("[data-line]").append(placed);
  writeAnswer();
});

onTap("[data-line] button", (placed) => {
  const tile = sources.get(placed);
  tile?.removeAttribute("aria-disabled");
  tile?.focus();
  placed.remove();
  writeAnswer();
});
