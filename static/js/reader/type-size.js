// The size of the type is the device's own.

import { onTap } from "../course/taps.js";

const KEY = "reader type size";
const STEP = 1.12;
const MAX_STEPS = 5;

const steps = () => Number(localStorage.getItem(KEY)) || 0;

function apply() {
  document.documentElement.style.setProperty("--reader-scale", String(STEP ** steps()));
}

onTap("[data-size]", (button) => {
  const wanted = steps() + Number(button.dataset.size);
  localStorage.setItem(KEY, String(Math.min(Math.max(wanted, -2), MAX_STEPS)));
  apply();
});

apply();
