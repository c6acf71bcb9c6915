// Cards left over from a day with no study must not take a deck past its own daily limit.

/** @import { Question, Stock } from "../study/types.js" */

/**
 * Those of the questions that their decks have room for.
 * @param {Stock} stock
 * @param {Question[]} questions
 * @param {Record<string, number> | undefined} limits By deck, as the day began.
 * @param {Set<number>} answered The cards that have used some of them since.
 */
export function withinDeckLimits(stock, questions, limits, answered) {
  const left = { ...limits };
  const decksOf = new Map(
    stock.entries.map(({ stamp, limitedBy = [] }) => [
      stock.questions[stamp]?.card,
      limitedBy.filter((deck) => deck in left),
    ]),
  );
  /** @param {number} card */
  const take = (card) => {
    for (const deck of decksOf.get(card) ?? []) left[deck] -= 1;
  };
  answered.forEach(take);
  return questions.filter(({ card }) => {
    const hasRoom = (decksOf.get(card) ?? []).every((deck) => left[deck] > 0);
    if (hasRoom) take(card);
    return hasRoom;
  });
}
