// All that the device knows of marking: whether an answer is one that the server listed.

/** @import { Question, Verdict } from "./types.js" */

/** @param {string} text */
const tidied = (text) => text.normalize().trim().replace(/\s+/g, " ");

/**
 * Typing that is not listed is ungraded: the checker may yet accept it.
 * @param {Question} question
 * @param {URLSearchParams} fields
 * @returns {Verdict}
 */
export function mark({ marking, right }, fields) {
  if (marking !== "spelling")
    return right.includes(fields.get(marking) ?? "") ? "correct" : "wrong";
  const typed = typedIn(fields);
  if (!typed) return "wrong";
  return right.map(tidied).includes(typed) ? "correct" : "ungraded";
}

/** @param {URLSearchParams} fields */
export const typedIn = (fields) =>
  fields.has("give_up") ? "" : tidied(fields.get("answer") ?? "");

/**
 * A text in three parts, of which the middle is where it differs from the other.
 * @param {string} text
 * @param {string} other
 */
export function difference(text, other) {
  const [own, theirs] = [text, other].map((each) => each.match(/\P{M}\p{M}*|\p{M}+/gu) ?? []);
  const shorter = Math.min(own.length, theirs.length);
  let [start, end] = [0, 0];
  while (start < shorter && own[start] === theirs[start]) start++;
  while (start + end < shorter && own.at(-1 - end) === theirs.at(-1 - end)) end++;
  const parts = [
    own.slice(0, start),
    own.slice(start, own.length - end),
    own.slice(own.length - end),
  ];
  return parts.map((letters) => letters.join(""));
}
