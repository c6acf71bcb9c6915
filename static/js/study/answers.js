// Takes the card player's answers: marks them, tells the server, and shows what it says.

import { within } from "../dom.js";
import { newId } from "../offline/device.js";
import { flush, state } from "../offline/outbox.js";
import { mark, typedIn } from "./marking.js";
import * as screen from "./screen.js";
import { save } from "./supply.js";
import * as tell from "./telling.js";

/** @import { Player } from "./steps.js" */
/** @import { Marked, Question, Turn, Verdict } from "./types.js" */

const CHECKER_PATIENCE_MS = 2500;

export class Answers {
  /** @type {WeakMap<Turn, URLSearchParams>} What was last sent about each answer. */
  lastSent = new WeakMap();

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  /** @param {URLSearchParams} fields @param {string} chosen The text of the button pressed. */
  take(fields, chosen) {
    const { sitting, question } = this.player;
    if (!question) return;
    const verdict = mark(question, fields);
    const turn = sitting.record(newId(), question, verdict === "correct" ? "right" : "wrong");
    if (verdict === "correct") fields.set("marked_correct", "on");
    const told = this.tell(turn, question, fields);
    tell.noteDone(sitting.session, turn, question);
    if (question.marking === "rating") return this.player.next();

    this.player.moveTo(question);
    const given = question.marking === "choice" ? chosen : typedIn(fields);
    const shown = verdict === "ungraded" ? "checking" : verdict;
    const marked = { turn, fields, given, judgement: screen.ownJudgement(shown, question, given) };
    this.player.marked = marked;
    screen.showVerdict(sitting, question, marked.judgement);
    if (verdict === "ungraded") this.awaitChecker(marked, question, told);
  }

  /** @param {Marked} marked @param {Question} question @param {Promise<void>} told */
  async awaitChecker(marked, question, told) {
    const { judgement } = marked;
    const failure = flush().then((isEmpty) => (isEmpty ? told : undefined));
    if (!state.obstacle) await within(CHECKER_PATIENCE_MS, Promise.race([told, failure]));
    if (this.player.marked === marked && marked.judgement === judgement) {
      this.judge(screen.ownJudgement("ungraded", question, marked.given));
    }
  }

  /** The learner's own verdict. @param {Verdict} verdict */
  decide(verdict) {
    const { marked, question } = this.player;
    if (!marked || !question) return;
    const fields = new URLSearchParams(marked.fields);
    fields.set("verdict", verdict);
    fields.delete("marked_correct");
    this.settle(marked.turn, verdict);
    this.judge(screen.ownJudgement(verdict, question, marked.given));
    this.tell(marked.turn, question, fields);
  }

  /** @param {Turn} turn @param {Question} question @param {URLSearchParams} fields */
  async tell(turn, question, fields) {
    const { sitting } = this.player;
    this.lastSent.set(turn, fields);
    const reply = await tell.tellAnswer(sitting.session, turn, question, fields);
    if (this.lastSent.get(turn) !== fields || !sitting.turns.includes(turn)) return;
    const isShown = this.player.marked?.turn === turn;
    if (reply.tryAgain && isShown) {
      tell.forgetDone(turn);
      sitting.undo();
      const note = reply.tryAgain.replace(/^./, (letter) => letter.toUpperCase());
      return this.player.ask(question, { note, typed: fields.get("answer") ?? "" });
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
    screen.updateBar(this.player.sitting, this.player.question);
    save(this.player.sitting);
  }

  /** @param {string} judgement */
  judge(judgement) {
    if (this.player.marked) this.player.marked.judgement = judgement;
    screen.showJudgement(judgement);
  }
}
