// The card player's steps. What comes next is shown first, and the server is told afterwards.

import { counted } from "../dom.js";
import { newId } from "../offline/device.js";
import { refill } from "../offline/stock.js";
import * as screen from "./screen.js";
import { addFromStock, replan, reread, save, topUp } from "./supply.js";
import * as tell from "./telling.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Marked, Question } from "./types.js" */

const LOW_ON_QUESTIONS = 20;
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
    const gone = await reread(sitting, cards);
    const fresh = sitting.questions.find(({ card }) => card === question.card) ?? question;
    refill();
    if (step !== this.step || !isRedrawn) return;
    if (this.marked) screen.showVerdict(sitting, fresh, this.marked.judgement);
    else if (gone.includes(question.card)) this.next("That card is no longer asked.");
    else this.ask(fresh);
  }

  /** After time away, the cards in hand may have been answered, edited or removed elsewhere. */
  async freshen() {
    await this.toppingUp;
    if (this.question) await replan(this.sitting, () => this.question);
    screen.updateBar(this.sitting, this.question);
  }
}
