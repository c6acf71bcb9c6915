// Draws the card player. Every screen goes in by an htmx swap, as the server's own do, so the
// keys, sounds and announcements need not know which player this is.

import { copyOf, find, make } from "../dom.js";
import { player } from "./answer-form.js";
import { difference } from "./marking.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Question, Verdict } from "./types.js" */

const HEADINGS = {
  correct: ["✓ Correct", ""],
  close: ["≈ Close", ""],
  wrong: ["✗ Wrong", ""],
  checking: ["Checking…", ""],
  ungraded: ["Were you right?", "The server cannot check it now, so you decide."],
};

/** @param {Element} target @param {string | Node} content */
function swap(target, content) {
  const html = typeof content === "string" ? content : make("div", {}, content).innerHTML;
  htmx.swap(target, html, { swapStyle: "innerHTML", settleDelay: 0 });
}

/** Nothing in it loads or plays until it is shown. @param {string} html */
const parsed = (html) => make("template", { innerHTML: html }).content;

/** @param {Sitting} sitting @param {Question | undefined} question @param {string} html */
function show(sitting, question, html) {
  const frame = copyOf("#frame");
  const hasTurns = sitting.turns.length > 0;
  find(hasTurns && question ? ".player-bar a" : "[data-action=finish]", frame).remove();
  const [edit, history] = [find("[data-edit]", frame), find("[data-history]", frame)];
  if (question?.itemId) edit.setAttribute("hx-get", `/library/items/${question.itemId}/editor/`);
  else edit.remove();
  if (question) history.setAttribute("hx-get", `/library/cards/${question.cardId}/history/`);
  else find(".card-tools", frame).remove();
  swap(player, make("div", {}, frame).innerHTML + html);
  updateBar(sitting, question);
}

/** @param {Sitting} sitting @param {Question} [question] */
export function updateBar(sitting, question) {
  const { done, total } = sitting.progress;
  Object.assign(player.querySelector(".player-bar progress") ?? {}, {
    max: total || 1,
    value: done,
  });
  const count = player.querySelector(".count");
  if (count) count.textContent = total ? `${done} of ${total}` : "";
  player.querySelector("[data-action=undo]")?.toggleAttribute("hidden", !sitting.undoable);
  const flag = player.querySelector("[data-action=flag]");
  if (flag && question) {
    flag.setAttribute("aria-pressed", String(question.flag > 0));
    flag.textContent = question.flag ? "⚑ Flagged" : "Flag";
  }
}

/**
 * @param {Sitting} sitting
 * @param {Question} question
 * @param {{ note?: string, typed?: string }} extras
 */
export function showQuestion(sitting, question, { note, typed } = {}) {
  const form = find("form", parsed(question.html));
  if (question.isStale) {
    for (const label of form.querySelectorAll("[name=rating] small")) label.remove();
  }
  if (typed) find("[name=answer]", form).setAttribute("value", typed);
  if (note) {
    const notice = make("p", { className: "notice info small" }, note);
    notice.dataset.announce = "";
    form.prepend(notice);
  }
  show(sitting, question, form.outerHTML);
}

/**
 * @param {Sitting} sitting
 * @param {Question} question
 * @param {string} judgement
 */
export function showVerdict(sitting, question, judgement) {
  const verdict = copyOf("#verdict");
  find(".card", verdict).innerHTML = find("template", parsed(question.html)).innerHTML;
  find("[data-judgement]", verdict).innerHTML = judgement;
  show(sitting, question, find(".exercise", verdict).outerHTML);
  offerNext();
}

/** Changes the verdict, and leaves the card and its sounds alone. @param {string} judgement */
export function showJudgement(judgement) {
  swap(find("[data-judgement]", player), judgement);
  offerNext();
}

/** There is no going on until somebody has marked the answer. */
function offerNext() {
  const next = /** @type {HTMLButtonElement} */ (find("[data-action=next]", player));
  next.disabled = Boolean(player.querySelector(".verdict.checking, .verdict.ungraded"));
  if (player.querySelector("#editor form")) return;
  // Not a button: an Enter pressed from habit must not decide.
  (next.disabled ? find("[data-judgement]", player) : next).focus({ preventScroll: true });
}

/**
 * The device's own verdict, which stands until the server's arrives.
 * @param {Verdict | "checking"} verdict
 * @param {Question} question
 * @param {string} given
 */
export function ownJudgement(verdict, { marking, expected, language }, given) {
  const notice = find(".verdict", copyOf("#judgement"));
  notice.classList.add(verdict);
  [find("[data-heading]", notice).textContent, find("[data-text]", notice).textContent] =
    HEADINGS[verdict];
  if (!given || verdict === "correct" || verdict === "checking") {
    find(".comparison", notice).remove();
    return notice.outerHTML;
  }
  for (const [selector, tag, text, other] of /** @type {const} */ ([
    ["[data-given]", "del", given, expected],
    ["[data-expected]", "ins", expected, given],
  ])) {
    const [before, differing, after] =
      marking === "spelling" ? difference(text, other) : [text, "", ""];
    const line = find(selector, notice);
    line.lang = language;
    line.append(before, differing && make(tag, {}, differing), after);
  }
  return notice.outerHTML;
}

/** @param {Sitting} sitting @param {string} heading @param {string} text */
export function showMessage(sitting, heading, text) {
  const message = copyOf("#message");
  find("[data-heading]", message).textContent = heading;
  find("[data-text]", message).textContent = text;
  show(sitting, undefined, find("section", message).outerHTML);
}

/** The server's summary, which comes in its own frame. @param {Sitting} sitting @param {string} html */
export function showSummary(sitting, html) {
  swap(player, html);
  updateBar(sitting);
}
