// Where a sitting's questions come from: the server's batches or, failing those, the stock.

import { within } from "../dom.js";
import { keep, newId, now } from "../offline/device.js";
import { questionsFor } from "../offline/due.js";
import { afterFlush, state } from "../offline/outbox.js";
import { request } from "../offline/request.js";
import { doneSince, keptStock } from "../offline/stock.js";
import { read } from "../offline/store.js";
import { Sitting } from "./sitting.js";

/** @import { Batch, Question, SessionName } from "./types.js" */

const PATIENCE_MS = 10_000;
const MAX_CARDS_NAMED = 1500;

/** @param {Sitting} sitting */
export const save = (sitting) => keep("kept", "sitting", sitting.saved);

/**
 * The sitting that the page or its address names. It is empty until `begin`.
 * @param {DOMStringMap} named
 * @returns {Promise<Sitting | undefined>} Undefined if it cannot be had without the server.
 */
export async function sittingOf({ session: id, kind = "", deck = "", askBy }) {
  if (id) return new Sitting({ id, kind, deck, askBy, isLocal: false });
  const query = new URLSearchParams(location.search);
  const start = query.get("start")?.match(/^\/(?:decks\/([\da-f-]+)\/)?(review|practise|cram)\/$/);
  if (start) {
    const askBy = query.get("ask_by") ?? "";
    const session = { id: newId(), kind: start[2], deck: start[1] ?? "", askBy, isLocal: true };
    history.replaceState(null, "", `?session=${session.id}`);
    return new Sitting(session);
  }
  const saved = await read("kept", "sitting");
  return saved && location.href.includes(saved.session.id) ? new Sitting(saved.session) : undefined;
}

/** Takes up the sitting where it was left. @param {Sitting} sitting */
export async function begin(sitting) {
  const batch = await within(PATIENCE_MS, fetchBatch(sitting.session, { recap: "on" }));
  if (batch) return add(sitting, batch);
  const saved = await read("kept", "sitting");
  if (saved?.session.id !== sitting.session.id) return addFromStock(sitting);
  Object.assign(sitting, saved);
  // It may have been saved on an earlier day.
  for (const question of sitting.upcoming) question.isStale = true;
}

/** Says whether the server was heard. @param {Sitting} sitting */
export async function topUp(sitting) {
  const inHand = [...sitting.cards].slice(-MAX_CARDS_NAMED).join(" ");
  const batch = await within(PATIENCE_MS, fetchBatch(sitting.session, { in_hand: inHand }));
  if (batch) add(sitting, batch);
  return Boolean(batch);
}

/**
 * Exchanges the questions in hand for fresh ones, but for the one on the screen.
 * @param {Sitting} sitting
 * @param {() => Question | undefined} shown
 */
export async function replan(sitting, shown) {
  const kept = [...sitting.turns, ...[shown() ?? []].flat()].map(({ card }) => card);
  const inHand = kept.slice(-MAX_CARDS_NAMED).join(" ");
  const batch = await fetchBatch(sitting.session, { in_hand: inHand });
  if (!batch) return;
  sitting.upcoming = sitting.upcoming.filter((question) => question === shown());
  add(sitting, batch);
}

/** @param {Sitting} sitting */
export async function addFromStock(sitting) {
  const stock = await keptStock();
  const { session } = sitting;
  const questions = stock ? questionsFor(session, stock, await doneSince(), now()) : [];
  if (questions.length || session.isLocal) {
    sitting.add({ questions, hasMore: !session.isLocal, missGap: stock?.missGap ?? 0 });
  }
}

/**
 * Asks how some cards read now. Returns those that can no longer be asked.
 * @param {Sitting} sitting
 * @param {number[]} cards
 */
export async function reread(sitting, cards) {
  const body = new URLSearchParams({ cards: cards.join(" "), ...nameOf(sitting.session) });
  const reply = await request("/study/again/", `${body}`);
  if (reply.outcome !== "stored") return [];
  /** @type {Question[]} */
  const questions = JSON.parse(reply.body).questions;
  for (const question of questions) sitting.replace(question);
  const gone = cards.filter((card) => !questions.some((question) => question.card === card));
  for (const card of gone) sitting.drop(card);
  return gone;
}

/** @param {SessionName} session */
export const nameOf = ({ id, kind, deck }) => ({ session: id, kind, deck });

/**
 * @param {SessionName} session
 * @param {Record<string, string>} fields
 * @returns {Promise<Batch | undefined>}
 */
async function fetchBatch(session, fields) {
  if (session.isLocal) return undefined;
  const reply = await afterFlush(async () => {
    if (state.obstacle && state.obstacle !== "failed") return undefined;
    return request(`/study/${session.id}/batch/`, `${new URLSearchParams(fields)}`);
  });
  return reply?.outcome === "stored" ? JSON.parse(reply.body) : undefined;
}

/** @param {Sitting} sitting @param {Batch} batch */
function add(sitting, batch) {
  sitting.add(batch);
  warm(batch.questions.flatMap((question) => question.media));
}

/** One at a time, so that answers are not held up behind them. @param {string[]} paths */
async function warm(paths) {
  for (const path of new Set(paths)) {
    await fetch(path, { priority: "low" })
      .then((response) => response.blob())
      .catch(() => {});
  }
}
