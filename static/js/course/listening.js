// Listening is offered only where the browser has a voice for the language.

import { within } from "../dom.js";

const MILLISECONDS_FOR_VOICES = 1000;

// Some browsers list their voices only a moment after they are first asked.
const voicesListed = window.speechSynthesis?.getVoices().length
  ? Promise.resolve()
  : within(
      MILLISECONDS_FOR_VOICES,
      new Promise((listed) => window.speechSynthesis?.addEventListener("voiceschanged", listed)),
    );

/** @param {string} language */
const baseOf = (language) => language.split(/[-_]/)[0].toLowerCase();

/** @param {string} language */
const hasVoice = (language = "") =>
  Boolean(
    window.speechSynthesis?.getVoices().some((voice) => baseOf(voice.lang) === baseOf(language)),
  );

/** @param {string} selector @returns {HTMLElement[]} */
const all = (selector) =>
  [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

async function offerListening() {
  await voicesListed;
  for (const buttons of all("[data-needs-voice][hidden]")) {
    if (!hasVoice(buttons.dataset.needsVoice)) continue;
    buttons.hidden = false;
    for (const button of all("[data-autoplay]")) button.click();
  }
  for (const button of all("[data-without-voice]")) {
    if (!hasVoice(button.dataset.withoutVoice)) button.click();
  }
}

// The request that brought the exercise must have ended, or the player would drop the next one.
document.addEventListener("htmx:afterSettle", () => setTimeout(offerListening));
window.addEventListener("load", offerListening);
