// A tap, a selection or the keys choose words, and the server says what they mean.

import { onTap } from "../course/taps.js";
import { find } from "../dom.js";

const SELECTION_PAUSE_MS = 400;

/** Where the keys are, and where a phrase that they are selecting began. */
let cursor = -1;
let anchor = -1;
let selectionTimer = 0;

const text = () => find("[data-word-url]");
const words = () => /** @type {HTMLElement[]} */ ([...text().querySelectorAll("[data-word]")]);

/** @param {number} first @param {number} last */
function highlight(first, last) {
  for (const [number, word] of words().entries()) {
    word.classList.toggle("chosen", number >= first && number <= last);
  }
}

/** @param {number} first @param {number} last */
function lookUp(first, last) {
  highlight(first, last);
  const address = `${text().dataset.wordUrl}?first=${first}&last=${last}`;
  htmx.ajax("get", address, { source: find("#word"), target: "#word", swap: "innerHTML" });
}

function close() {
  const hadFocus = find("#word").contains(document.activeElement);
  find("#word").replaceChildren();
  highlight(-1, -1);
  if (hadFocus) text().focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !getSelection()?.isCollapsed) return;
  if (target.dataset.word) {
    cursor = anchor = Number(target.dataset.word);
    lookUp(cursor, cursor);
  } else if (target.closest(".book-text") && !target.closest("button")) {
    close();
  }
});

// A finger drags a selection's handles with no event of its own, so a pause ends it.
document.addEventListener("selectionchange", () => {
  clearTimeout(selectionTimer);
  selectionTimer = setTimeout(() => {
    const selection = getSelection();
    if (!selection || selection.isCollapsed || !text().contains(selection.anchorNode)) return;
    const chosen = words().filter((word) => isSelected(word, selection.getRangeAt(0)));
    if (chosen.length) lookUp(Number(chosen[0].dataset.word), Number(chosen.at(-1)?.dataset.word));
  }, SELECTION_PAUSE_MS);
});

/** A selection that only touches a word's edge does not take it in. @param {Node} word @param {Range} range */
function isSelected(word, range) {
  const letters = word.firstChild ?? word;
  const length = letters.textContent?.length ?? 0;
  const touchesEnd = range.startContainer === letters && range.startOffset === length;
  const touchesStart = range.endContainer === letters && range.endOffset === 0;
  return range.intersectsNode(letters) && !touchesEnd && !touchesStart;
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return close();
  if (event.target !== text() || event.ctrlKey || event.metaKey || event.altKey) return;
  const all = words();
  const isRightToLeft = all[0] && getComputedStyle(all[0]).direction === "rtl";
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step) {
    event.preventDefault();
    cursor = Math.min(Math.max(cursor + (isRightToLeft ? -step : step), 0), all.length - 1);
    if (!event.shiftKey || anchor < 0) anchor = cursor;
    highlight(Math.min(anchor, cursor), Math.max(anchor, cursor));
    all[cursor]?.scrollIntoView({ block: "nearest" });
  } else if (event.key === "Enter" && cursor >= 0) {
    lookUp(Math.min(anchor, cursor), Math.max(anchor, cursor));
  }
});

onTap("[data-close]", close);

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const form = target.id === "word" && target.querySelector("[data-first]");
  if (form instanceof HTMLElement) {
    highlight(Number(form.dataset.first), Number(form.dataset.last));
    // The panel must not cover the word that it is about.
    const word = words()[Number(form.dataset.last)].getBoundingClientRect();
    const overlap = word.bottom + word.height - target.getBoundingClientRect().top;
    if (overlap > 0) window.scrollBy(0, overlap);
    if (text().matches(":focus-visible")) find("input:not([type=hidden])", form).focus();
  } else if (target.id === "reading") {
    if (target.querySelector("[data-turned-to]")) {
      cursor = anchor = -1;
      window.scrollTo(0, 0);
    }
    if (document.activeElement === document.body) text().focus({ preventScroll: true });
  }
});

// With no page in the address, a reload opens at the place, wherever that was last moved.
history.replaceState(null, "", location.pathname);
