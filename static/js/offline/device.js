// Whose cards this device holds, and its clock.

import { clear, write } from "./store.js";

export const MEDIA_CACHE = "media";
// Less than this may be the network's delay.
const CLOCK_TOLERANCE_MS = 10_000;

const loggedIn = document.body.dataset.learner;
const last = localStorage.getItem("learner") ?? "";

/** A page that cannot know who is logged in belongs to the learner who last was. */
export const learner = loggedIn ?? last;

export async function forgetCards() {
  localStorage.removeItem("learner");
  await Promise.all([clear("kept"), clear("done"), globalThis.caches?.delete(MEDIA_CACHE)]);
}

if (last && learner !== last) forgetCards();
if (loggedIn) localStorage.setItem("learner", loggedIn);

/** False in a tab that was left open while its learner logged out. */
export const isStillTheirs = () => Boolean(learner) && localStorage.getItem("learner") === learner;

/** @param {"kept" | "done"} name @param {string} key @param {unknown} value */
export const keep = async (name, key, value) => isStillTheirs() && write(name, key, value);

/** By the server's clock, as a device's own may be wrong by hours. */
export const now = () => Date.now() + Number(localStorage.getItem("clock error"));

/** @param {string} time @param {number} roundTripMs */
export function noteServerTime(time, roundTripMs) {
  if (roundTripMs > CLOCK_TOLERANCE_MS) return;
  const error = Date.parse(time) - Date.now();
  if (Math.abs(error) > CLOCK_TOLERANCE_MS) localStorage.setItem("clock error", String(error));
  else localStorage.removeItem("clock error");
}

/** `crypto.randomUUID` exists only over HTTPS. */
export function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Logging in changes it, so it is read as a request is sent. */
export const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
