// Which of the kept cards to ask now. The server has listed every day, limit and wait.

import { withinDeckLimits } from "./deck-limits.js";

/** @import { Done, Question, SessionName, Stock } from "../study/types.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

/** Counted from the stock's first day, and on past its last. @param {Stock} stock @param {number} time */
export function dayOf({ days }, time) {
  const listed = days.findIndex((day) => time < day.ends);
  if (listed >= 0) return listed;
  return days.length + Math.floor((time - days[days.length - 1].ends) / DAY_MS);
}

/**
 * The day on which a card is next asked.
 * @param {Question} question
 * @param {number} listedDay
 * @param {(Done & { day: number })[]} done What was done to it, the oldest first.
 */
function nextDay(question, listedDay, done) {
  const last = done.at(-1);
  if (!last) return listedDay;
  if (last.outcome === "suspended") return Infinity;
  if (last.outcome === "buried") return last.day + 1;
  if (last.outcome === "wrong") return last.day;
  const answers = done.filter((each) => each.outcome === "right" || each.outcome === "wrong");
  const wasMissed = answers.find((each) => each.day === last.day)?.outcome === "wrong";
  // Only the server can say how long a card waits after a second day's answer.
  if (answers[0].day !== last.day) return wasMissed ? last.day + 1 : Infinity;
  return last.day + Math.max(question.waits?.[wasMissed ? "wrong" : "right"] ?? Infinity, 1);
}

/** @param {Stock} stock @param {Done[]} done @param {number} time */
function cardsOf(stock, done, time) {
  const today = dayOf(stock, time);
  const dated = done.map((each) => ({ ...each, day: dayOf(stock, each.at) }));
  return stock.entries.flatMap(({ stamp, day, decks, examDay = -1 }) => {
    const kept = stock.questions[stamp];
    if (!kept) return [];
    const own = dated.filter((each) => each.card === kept.card);
    const answers = own.filter((each) => each.outcome === "right" || each.outcome === "wrong");
    const isNew = kept.isNew && !answers.length;
    const isStale = answers.length > 0 || day !== today;
    const last = own.at(-1);
    return {
      question: { ...kept, isNew, isStale, ways: stock.ways[stamp] },
      decks,
      day: nextDay(kept, day, own),
      isForExam: today <= examDay,
      isBegun: answers.at(-1)?.day === today,
      isSetAside:
        last?.outcome === "suspended" || (last?.outcome === "buried" && last.day === today),
    };
  });
}

/**
 * Today's review: the exams' cards, which use its limits up, and then within those what is due,
 * what was missed today, and the new.
 * @param {Stock} stock @param {Done[]} done @param {number} time
 */
export function dailyReview(stock, done, time) {
  const today = dayOf(stock, time);
  const limits = stock.days[Math.min(today, stock.days.length - 1)];
  const answered = done.filter(
    ({ at, outcome }) => dayOf(stock, at) === today && (outcome === "right" || outcome === "wrong"),
  );
  const introduced = new Set(answered.filter((each) => each.isNew).map((each) => each.card));
  const reviewed = new Set(answered.map((each) => each.card).filter((id) => !introduced.has(id)));
  const ready = cardsOf(stock, done, time).filter((card) => card.day <= today);
  const unbegun = limits.isOff ? [] : ready.filter((card) => !card.isBegun);
  const first = unbegun.filter((card) => card.isForExam).map((card) => card.question);
  for (const { card, isNew } of first) (isNew ? introduced : reviewed).add(card);
  const fresh = unbegun.filter((card) => !card.isForExam).map((card) => card.question);
  const missed = ready.filter((card) => card.isBegun).map((card) => card.question);
  const allDue = fresh.filter((question) => !question.isNew);
  const allNew = fresh.filter((question) => question.isNew);
  const due = withinDeckLimits(stock, allDue, limits.deckReviews, reviewed);
  const room = Math.max(limits.reviews - reviewed.size, 0);
  // New cards that were listed for a day with no study are still new.
  const newLimit = Math.max(...stock.days.slice(0, today + 1).map((day) => day.new));
  const newRoom = due.length > room ? 0 : Math.max(newLimit - introduced.size, 0);
  return {
    first,
    isOff: Boolean(limits.isOff),
    due: [...due.slice(0, room), ...missed],
    new: withinDeckLimits(stock, allNew, limits.deckNew, introduced).slice(0, newRoom),
    pastLimit: allDue.length - Math.min(due.length, room),
  };
}

/**
 * A deck's kept cards, those not yet seen today first.
 * @param {Stock} stock @param {Done[]} done @param {number} time @param {string} deck
 */
function deckCards(stock, done, time, deck) {
  return cardsOf(stock, done, time)
    .filter((card) => card.decks.includes(deck) && !card.isSetAside)
    .sort((one, other) => Number(one.isBegun) - Number(other.isBegun))
    .map((card) => card.question);
}

/**
 * How many kept cards each deck has.
 * @param {Stock} stock @param {Done[]} done @param {number} time
 */
export function deckSizes(stock, done, time) {
  /** @type {Map<string, number>} */
  const sizes = new Map();
  for (const { decks, isSetAside } of cardsOf(stock, done, time)) {
    for (const deck of isSetAside ? [] : decks) sizes.set(deck, (sizes.get(deck) ?? 0) + 1);
  }
  return sizes;
}

/**
 * @param {SessionName} session
 * @param {Stock} stock @param {Done[]} done @param {number} time
 * @returns {Question[]}
 */
export function questionsFor(session, stock, done, time) {
  return usualQuestions(session, stock, done, time).map(({ ways, ...usual }) => {
    const { isNew, isStale } = usual;
    return { ...usual, ...ways?.[session.askBy ?? ""], isNew, isStale };
  });
}

/** @param {SessionName} session @param {Stock} stock @param {Done[]} done @param {number} time */
function usualQuestions({ kind, deck }, stock, done, time) {
  if (kind === "review") {
    const review = dailyReview(stock, done, time);
    return [...review.first, ...review.due, ...review.new];
  }
  const questions = deckCards(stock, done, time, deck);
  if (kind === "practise") return questions.slice(0, stock.cardsPerRound);
  return questions
    .map((question) => ({ question: { ...question, isStale: true }, place: Math.random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ question }) => question);
}
