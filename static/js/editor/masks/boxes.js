// Boxes that stay inside the picture. All numbers are fractions of it.

/** @import { Box } from "./sheet.js" */
/** @typedef {{ x: number, y: number }} Point */

const MIN_SIZE = 0.01;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Point} a @param {Point} b @returns {Box} */
export function between(a, b) {
  const width = Math.max(Math.abs(a.x - b.x), MIN_SIZE);
  const height = Math.max(Math.abs(a.y - b.y), MIN_SIZE);
  return moved({ left: Math.min(a.x, b.x), top: Math.min(a.y, b.y), width, height }, 0, 0);
}

/** @param {Box} box @param {number} right @param {number} down @returns {Box} */
export const moved = (box, right, down) => ({
  ...box,
  left: clamp(box.left + right, 0, 1 - box.width),
  top: clamp(box.top + down, 0, 1 - box.height),
});

/** @param {Box} box @param {number} right @param {number} down @returns {Box} */
export const resized = (box, right, down) => ({
  ...box,
  width: clamp(box.width + right, MIN_SIZE, 1 - box.left),
  height: clamp(box.height + down, MIN_SIZE, 1 - box.top),
});
