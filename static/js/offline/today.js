// Opening Today is what fills the device.

import { refill } from "./stock.js";

document.body.addEventListener("answer-sent", () => {
  // Its counts were made before those answers arrived.
  if (!document.activeElement?.matches("input")) location.reload();
});

refill();
