// The card player's steps. What comes next is shown first, and the server is told afterwards.

import { counted, within } from "../dom.js";
import { newId } from "../offline/device.js";
import { flush, state } from "../offline/outbox.js";
import { refill } from "../offline/stock.js";
import { mark, typedIn } from "./marking.js";
import * as screen from "./screen.js";
import { addFromStock, replan, reread, save, topUp } from "./supply.js";
import * as tell from "./telling.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Question, Turn, Verdict } from "./types.js" */

/**
 * An answer whose verdict is on the screen.
 * @typedef {object} Marked
 * @property {Turn} turn
 * @property {URLSearchParams} fields
 * @property {string} given
 * @property {string} judgement
 */

const LOW_ON_QUESTIONS = 20;
const CHECKER_PATIENCE_MS = 2500;
const RETRY_MS = 5000;

export class Player {
  /** @type {Question | undefined} */
  question;
  /** @type {Marked | undefined} */
  marked;
  /** Counts the screens, so that a reply can tell that the learner has moved on. */
  step = 0;
  /** @type {Promise<boolean> | undefined} */
  toppingUp;
  /** @type {WeakMap<Turn, URLSearchParams>} What was last sent about each answer. */
  lastSent = new WeakMap();

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  /** @param {string} [note] */
  next(note) {
    const { sitting } = this;
    const question = sitting.next();
    if (!question) return this.runOut();
    this.ask(question, { note });
    if (sitting.hasMore && sitting.upcoming.length < LOW_ON_QUESTIONS) this.topUp();
  }

  /** @param {Question} question @param {{ note?: string, typed?: string }} [extras] */
  ask(question, extras) {
    this.moveTo(question);
    screen.showQuestion(this.sitting, question, extras);
  }

  /** @param {Question} [question] */
  moveTo(question) {
    Object.assign(this, { question, marked: undefined });
    setTimeout(save, 0, this.sitting);
    return ++this.step;
  }

  topUp() {
    this.toppingUp ??= topUp(this.sitting).then(async (isHeard) => {
      if (!isHeard && this.sitting.upcoming.length < 2) await addFromStock(this.sitting);
      this.toppingUp = undefined;
      screen.updateBar(this.sitting, this.question);
      save(this.sitting);
      return isHeard;
    });
    return this.toppingUp;
  }

  /** Nothing is in hand. Only the server, with every answer, can say that nothing is left. */
  async runOut() {
    const { sitting } = this;
    const step = this.moveTo();
    if (sitting.session.isLocal) return this.finish();
    screen.showMessage(sitting, "One moment", "Asking the server what is left…");
    await this.toppingUp;
    const isHeard = Boolean(sitting.next()) || (await this.topUp());
    if (step !== this.step) return;
    if (sitting.next()) this.next();
    else if (isHeard || !sitting.hasMore) this.finish();
    else this.waitForServer(step);
  }

  /** @param {number} step */
  waitForServer(step) {
    const text = "The rest need the server. They will appear when it can be reached.";
    screen.showMessage(this.sitting, "No more cards on this device", text);
    const retry = async () => {
      const isHeard = step === this.step && (await this.topUp());
      if (step !== this.step) return;
      if (isHeard || this.sitting.next()) this.next();
      else setTimeout(retry, RETRY_MS);
    };
    setTimeout(retry, RETRY_MS);
  }

  async finish() {
    const { sitting } = this;
    const step = this.moveTo();
    const count = sitting.answers.length;
    if (sitting.session.isLocal && !count) {
      return screen.showMessage(sitting, "Nothing more to ask", "No card on this device is ready.");
    }
    const text = `${counted(count, "answer")}, kept on this device until the server has ${count === 1 ? "it" : "them"}.`;
    screen.showMessage(sitting, "Session complete", text);
    const reply = await tell.tellFinish(sitting.session);
    if (step === this.step && reply.isOk) screen.showSummary(sitting, reply.body);
    refill();
  }

  /** @param {URLSearchParams} fields @param {string} chosen The text of the button pressed. */
  answer(fields, chosen) {
    const { sitting, question } = this;
    if (!question) return;
    const verdict = mark(question, fields);
    const turn = sitting.record(newId(), question, verdict === "correct" ? "right" : "wrong");
    const told = this.tell(turn, question, fields);
    tell.noteDone(sitting.session, turn, question);
    if (question.marking === "rating") return this.next();

    this.moveTo(question);
    const given = question.marking === "choice" ? chosen : typedIn(fields);
    const shown = verdict === "ungraded" ? "checking" : verdict;
    const marked = { turn, fields, given, judgement: screen.ownJudgement(shown, question, given) };
    this.marked = marked;
    screen.showVerdict(sitting, question, marked.judgement);
    if (verdict === "ungraded") this.awaitChecker(marked, question, told);
  }

  /** @param {Marked} marked @param {Question} question @param {Promise<void>} told */
  async awaitChecker(marked, question, told) {
    const { judgement } = marked;
    const failure = flush().then((isEmpty) => (isEmpty ? told : undefined));
    if (!state.obstacle) await within(CHECKER_PATIENCE_MS, Promise.race([told, failure]));
    if (this.marked === marked && marked.judgement === judgement) {
      this.judge(screen.ownJudgement("ungraded", question, marked.given));
    }
  }

  /** The learner's own verdict. @param {Verdict} verdict */
  decide(verdict) {
    const { marked, question } = this;
    if (!marked || !question) return;
    const fields = new URLSearchParams(marked.fields);
    fields.set("verdict", verdict);
    this.settle(marked.turn, verdict);
    this.judge(screen.ownJudgement(verdict, question, marked.given));
    this.tell(marked.turn, question, fields);
  }

  /** @param {Turn} turn @param {Question} question @param {URLSearchParams} fields */
  async tell(turn, question, fields) {
    const { sitting } = this;
    this.lastSent.set(turn, fields);
    const reply = await tell.tellAnswer(sitting.session, turn, question, fields);
    if (this.lastSent.get(turn) !== fields || !sitting.turns.includes(turn)) return;
    const isShown = this.marked?.turn === turn;
    if (reply.tryAgain && isShown) {
      tell.forgetDone(turn);
      sitting.undo();
      const note = reply.tryAgain.replace(/^./, (letter) => letter.toUpperCase());
      return this.ask(question, { note, typed: fields.get("answer") ?? "" });
    }
    if (reply.again) sitting.again.set(turn.card, reply.again);
    if (reply.verdict) this.settle(turn, reply.verdict);
    if (reply.judgement && isShown) this.judge(reply.judgement);
  }

  /** @param {Turn} turn @param {Verdict} verdict */
  settle(turn, verdict) {
    const outcome = verdict === "wrong" ? "wrong" : "right";
    if (turn.outcome === outcome) return;
    turn.outcome = outcome;
    tell.noteOutcome(turn);
    screen.updateBar(this.sitting, this.question);
    save(this.sitting);
  }

  /** @param {string} judgement */
  judge(judgement) {
    if (this.marked) this.marked.judgement = judgement;
    screen.showJudgement(judgement);
  }

  undo() {
    const undone = this.sitting.undo();
    if (!undone) return;
    tell.tellUndo(undone.turn, undone.question);
    this.ask(undone.question);
  }

  /** @param {"buried" | "suspended"} outcome */
  setAside(outcome) {
    const { sitting, question } = this;
    if (!question) return;
    const turn = sitting.record(newId(), question, outcome);
    sitting.expected--;
    // Another card may take its place under the day's limits.
    sitting.hasMore = !sitting.session.isLocal;
    tell.tellSetAside(turn, question, true);
    tell.noteDone(sitting.session, turn, question);
    this.next(outcome === "buried" ? "Buried until tomorrow." : "Suspended.");
  }

  toggleFlag() {
    const { sitting, question } = this;
    if (!question) return;
    const flag = question.flag ? 0 : 1;
    for (const held of [question, ...sitting.questions]) {
      if (held.card === question.card) held.flag = flag;
    }
    tell.tellFlag(question);
    screen.updateBar(sitting, question);
  }

  /** After an edit, no card of the item may be asked or marked by its old text. @param {boolean} isRedrawn */
  async reread(isRedrawn) {
    const { sitting, question, step } = this;
    if (!question) return;
    const same = sitting.questions.filter(({ itemId }) => itemId === question.itemId);
    const cards = [...new Set([question, ...same].map(({ card }) => card))];
    await reread(sitting, cards);
    const fresh = sitting.questions.find(({ card }) => card === question.card) ?? question;
    refill();
    if (step !== this.step || !isRedrawn) return;
    if (this.marked) screen.showVerdict(sitting, fresh, this.marked.judgement);
    else this.ask(fresh);
  }

  /** After time away, the cards in hand may have been answered, edited or removed elsewhere. */
  async freshen() {
    await this.toppingUp;
    if (this.question) await replan(this.sitting, () => this.question);
    screen.updateBar(this.sitting, this.question);
  }
}
