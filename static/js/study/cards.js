// Starts the card player, and connects it to the page.

import { find } from "../dom.js";
import { finishFilling } from "../offline/stock.js";
import { player as element, onAnswer } from "./answer-form.js";
import { Answers } from "./answers.js";
import { showMessage } from "./screen.js";
import { Sitting } from "./sitting.js";
import { Player } from "./steps.js";
import { begin, sittingOf } from "./supply.js";

/** @import { Verdict } from "./types.js" */

const AWAY_MS = 30_000;

/** @param {Player} player */
function connect(player) {
  const answers = new Answers(player);
  /** @type {Record<string, () => unknown>} */
  const actions = {
    next: () => player.next(),
    undo: () => player.undo(),
    finish: () => player.finish(),
    flag: () => player.toggleFlag(),
    bury: () => player.setAside("buried"),
    suspend: () => player.setAside("suspended"),
  };
  element.addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("button");
    const { action, verdict, closePanel } = button?.dataset ?? {};
    if (action) actions[action]();
    if (verdict) answers.decide(/** @type {Verdict} */ (verdict));
    if (closePanel !== undefined) find("#editor").replaceChildren();
  });
  // A tool that is clicked leaves the focus where it was, so that Space and typing carry on.
  element.addEventListener("mousedown", (event) => {
    if (/** @type {Element} */ (event.target).closest(".card-tools")) event.preventDefault();
  });
  onAnswer((fields, form) => {
    const chosen = form.querySelector(
      `[name=choice][value="${Number(fields.get("choice"))}"] span`,
    );
    answers.take(fields, chosen?.textContent ?? "");
  });
  document.body.addEventListener("item-edited", () => player.reread(true));
  document.body.addEventListener("answer-accepted", () => player.reread(false));

  // The learner may have been studying on another device, even with this page in view.
  let lastHere = Date.now();
  const noteReturn = () => {
    if (document.hidden) return;
    if (Date.now() - lastHere > AWAY_MS) player.freshen();
    lastHere = Date.now();
  };
  for (const name of ["visibilitychange", "pointerdown", "keydown"]) {
    document.addEventListener(name, noteReturn);
  }
}

async function start() {
  const sitting = await sittingOf(element.dataset);
  if (!sitting) {
    const nothing = new Sitting({ id: "", kind: "", deck: "", isLocal: true });
    showMessage(nothing, "No connection", "This page needs the server, which cannot be reached.");
    return;
  }
  await begin(sitting);
  const player = new Player(sitting);
  connect(player);
  player.next();
  finishFilling();
}

start();
