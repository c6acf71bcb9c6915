// Tells the server what happens in a sitting, through the outbox, and notes it for the stock.

import { keep, now } from "../offline/device.js";
import { send } from "../offline/outbox.js";
import { read, remove } from "../offline/store.js";
import { nameOf } from "./supply.js";

/** @import { AnswerReply, Question, SessionName, Turn } from "./types.js" */

const CHANGES = { buried: "bury", suspended: "suspend" };

/**
 * Sent again with a `verdict`, it gives the learner's own.
 * @param {SessionName} session
 * @param {Turn} turn
 * @param {Question} question
 * @param {URLSearchParams} fields
 * @returns {Promise<AnswerReply>} Empty if it was refused, which the page has said.
 */
export async function tellAnswer(session, turn, question, fields) {
  const named = { ...nameOf(session), ticket: question.ticket, answer_id: turn.id };
  const reply = await send({
    path: "/study/answers/",
    body: `${fields}&${new URLSearchParams(named)}`,
    subject: question.cardId,
    label: `your answer to “${question.label}”`,
    answer: turn.id,
  });
  return reply.outcome === "stored" ? JSON.parse(reply.body) : {};
}

/** @param {Turn} turn @param {Question} question @param {boolean} isOn */
export function tellSetAside({ outcome }, question, isOn) {
  tellChange(question, Reflect.get(CHANGES, outcome), { on: isOn ? "1" : "0" });
}

/** @param {Question} question */
export function tellFlag(question) {
  tellChange(question, "flag", { flag: String(question.flag) });
}

/** @param {Turn} turn @param {Question} question */
export function tellUndo(turn, question) {
  forgetDone(turn);
  if (turn.outcome in CHANGES) return tellSetAside(turn, question, false);
  const path = `/study/answers/${turn.id}/undo/`;
  send({ path, body: "", subject: question.cardId, label: "", undoes: turn.id });
}

/** @param {SessionName} session */
export const tellFinish = ({ id }) =>
  send({ path: `/study/${id}/finish/`, body: "", subject: id, label: "" });

/**
 * So that the stock does not ask the card again. Cramming moves no card.
 * @param {SessionName} session @param {Turn} turn @param {Question} question
 */
export async function noteDone({ kind }, { id, card, outcome }, { isNew }) {
  if (kind === "cram" && !(outcome in CHANGES)) return;
  await keep("done", id, { id, card, outcome, isNew, at: now() });
}

/** @param {Turn} turn */
export const forgetDone = ({ id }) => remove("done", id);

/** After a verdict has changed. @param {Turn} turn */
export async function noteOutcome({ id, outcome }) {
  const done = await read("done", id);
  if (done) await keep("done", id, { ...done, outcome });
}

/** @param {Question} question @param {string} change @param {Record<string, string>} fields */
function tellChange({ cardId, label }, change, fields) {
  send({
    path: `/library/cards/${cardId}/${change}/`,
    body: `${new URLSearchParams({ ...fields, at: new Date(now()).toISOString() })}`,
    subject: cardId,
    label: `your change to “${label}”`,
  });
}
