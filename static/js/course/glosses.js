// A tap on a word gives its meaning. Before the answer, that is a hint.

import { find } from "../dom.js";
import { onTap } from "./taps.js";

onTap("[data-meaning]", (word) => {
  const { lemma, meaning, free } = word.dataset;
  find("[data-gloss]").textContent = `${lemma}: ${meaning}`;
  const hint = word.form?.elements.namedItem("hint_used");
  const lookedUp = word.form?.elements.namedItem("looked_up");
  if (!(hint instanceof HTMLInputElement && lookedUp instanceof HTMLInputElement)) return;
  if (free !== undefined) return;
  lookedUp.value = [...new Set([...lookedUp.value.split(" "), lemma])].join(" ").trim();
  if (!hint.checked) hint.click();
});
