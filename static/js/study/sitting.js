// One sitting: what has been answered, what is to come, and when a missed card returns.

/** @import { Batch, Outcome, Question, SessionName, Turn } from "./types.js" */

const TURNS_SAVED_WITH_QUESTIONS = 10;

export class Sitting {
  /** @type {Turn[]} */
  turns = [];
  /** @type {Question[]} */
  upcoming = [];
  /** @type {Map<number, Question>} How each card is asked when it returns. */
  again = new Map();
  hasMore = true;
  expected = 0;
  missGap = 0;

  /** @param {SessionName} session */
  constructor(session) {
    this.session = session;
  }

  get answers() {
    return this.turns.filter(({ outcome }) => outcome === "right" || outcome === "wrong");
  }

  /** Cards whose last answer was wrong and at least `gap` answers ago, the oldest first. */
  misses(gap = 0) {
    const { answers } = this;
    const last = new Map(this.turns.map((turn) => [turn.card, turn]));
    return answers
      .slice(0, Math.max(answers.length - gap, 0))
      .filter((turn) => turn.outcome === "wrong" && last.get(turn.card) === turn)
      .flatMap((turn) => this.again.get(turn.card) ?? []);
  }

  /** @returns {Question | undefined} */
  next() {
    return this.misses(this.missGap)[0] ?? this.upcoming[0] ?? this.misses()[0];
  }

  get progress() {
    const seen = new Set(this.answers.map((turn) => turn.card));
    const known = new Set([...seen, ...this.upcoming.map((question) => question.card)]).size;
    return {
      done: seen.size - this.misses().length,
      total: this.hasMore ? Math.max(this.expected, known) : known,
    };
  }

  /** Every card that the server need not plan again. */
  get cards() {
    return new Set([...this.turns, ...this.upcoming].map(({ card }) => card));
  }

  /** @param {Batch} batch */
  add({ questions, hasMore, missGap, expected = this.expected, turns, again = [], openers = [] }) {
    if (turns) this.turns = turns;
    for (const question of again) this.again.set(question.card, question);
    const { cards } = this;
    this.upcoming.push(...[...openers, ...questions].filter(({ card }) => !cards.has(card)));
    Object.assign(this, { hasMore, missGap, expected });
  }

  /** @param {string} id @param {Question} question @param {Outcome} outcome */
  record(id, question, outcome) {
    const { card } = question;
    /** @type {Turn} */
    const turn = { id, card, outcome, question };
    this.turns.push(turn);
    this.upcoming = this.upcoming.filter((each) => each.card !== card);
    this.again.set(card, { ...(this.again.get(card) ?? question), isNew: false, isStale: true });
    return turn;
  }

  /** The last turn with its question, if the device still holds that. */
  get undoable() {
    const turn = this.turns.at(-1);
    if (!turn?.id) return undefined;
    const later = this.again.get(turn.card);
    const question = turn.question ?? (later && { ...later, isStale: true });
    return question && { turn, question };
  }

  undo() {
    const { undoable } = this;
    if (!undoable) return undefined;
    this.turns.pop();
    const others = this.upcoming.filter(({ card }) => card !== undoable.turn.card);
    this.upcoming = [undoable.question, ...others];
    return undoable;
  }

  /** Every question that is held, some more than once. */
  get questions() {
    const asked = this.turns.flatMap((turn) => turn.question ?? []);
    return [...this.upcoming, ...this.again.values(), ...asked];
  }

  /** Takes a card's question as it reads after an edit. @param {Question} fresh */
  replace(fresh) {
    const isAnswered = this.answers.some((turn) => turn.card === fresh.card);
    for (const held of this.questions.filter(({ card }) => card === fresh.card)) {
      Object.assign(held, fresh, { isNew: held.isNew, isStale: isAnswered });
    }
  }

  /** A card that an edit has taken away, such as that of a removed gap. @param {number} card */
  drop(card) {
    const others = this.upcoming.filter((question) => question.card !== card);
    this.expected -= this.upcoming.length - others.length;
    this.upcoming = others;
    this.again.delete(card);
  }

  /** For a reload with no signal. Only questions that may be asked again are in it. */
  get saved() {
    const latest = this.turns.slice(-TURNS_SAVED_WITH_QUESTIONS);
    const earlier = this.turns.slice(0, -TURNS_SAVED_WITH_QUESTIONS);
    const wanted = new Set([...latest, ...this.misses()].map(({ card }) => card));
    return {
      session: this.session,
      turns: [...earlier.map(({ card, outcome }) => ({ id: "", card, outcome })), ...latest],
      upcoming: this.upcoming,
      again: new Map([...this.again].filter(([card]) => wanted.has(card))),
      hasMore: this.hasMore,
      expected: this.expected,
      missGap: this.missGap,
    };
  }
}
