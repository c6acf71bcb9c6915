// What a learner does stays on the device until the server has stored it or refused it, so it
// outlives the tab, the login and an upgrade. Every request in it is safe to send twice.

import { forgetCards, learner, newId } from "./device.js";
import { request } from "./request.js";
import { readAll, remove, write } from "./store.js";

/** @import { Reply } from "./request.js" */

const RETRY_MS = 3000;
const SLOW_RETRY_MS = 30_000;

/**
 * @typedef {object} Letter
 * @property {string} path
 * @property {string} body
 * @property {string} subject Letters on one subject reach the server in order.
 * @property {string} label Names it if it is refused. With none, a refusal is no loss.
 * @property {string} [answer] The id of the answer that it gives.
 * @property {string} [undoes] The id of the answer that it takes back.
 * @property {boolean} [isCard] It adds a card.
 *
 * @typedef {Letter & { key: string, order: number, learner: string, refusal?: string }} Entry
 */

/** Says `change` when the entries or the state do. */
export const changes = new EventTarget();

export const state = {
  /** @type {Reply["outcome"] | ""} Why the last attempt stopped, if it did. */
  obstacle: "",
  /** Storage refused an entry, which only this tab now holds. */
  isFragile: false,
};

/** @type {Map<string, { entry: Entry, resolve: (reply: Reply & { key: string }) => void }>} */
const awaited = new Map();
let lastOrder = 0;

/** @returns {Promise<Entry[]>} This learner's, the oldest first. */
export async function entries() {
  /** @type {Entry[]} */
  const stored = await readAll("outbox");
  // Another tab may have sent one of this tab's, which still needs its reply.
  const all = [...[...awaited.values()].map(({ entry }) => entry), ...stored];
  const theirs = new Map(all.filter((each) => each.learner === learner).map((e) => [e.key, e]));
  const sorted = [...theirs.values()].sort((one, other) => one.order - other.order);
  lastOrder = Math.max(lastOrder, sorted.at(-1)?.order ?? 0);
  return sorted;
}

export const waiting = async () => (await entries()).filter((entry) => !entry.refusal);

export const leftByOtherPages = async () =>
  (await waiting()).filter(({ key }) => !awaited.has(key));

/**
 * Resolves when the letter is stored or refused, which may be never.
 * @param {Letter} letter
 * @returns {Promise<Reply & { key: string }>}
 */
export function send(letter) {
  lastOrder = Math.max(Date.now(), lastOrder + 1);
  const entry = { ...letter, key: newId(), order: lastOrder, learner };
  return new Promise((resolve) => {
    awaited.set(entry.key, { entry, resolve });
    write("outbox", entry.key, entry).then((isStored) => {
      state.isFragile ||= !isStored;
      announce();
      flush();
    });
  });
}

/** Forgets a refusal that the learner has seen. @param {string} key */
export async function dismiss(key) {
  await remove("outbox", key);
  announce();
}

/** @type {Promise<unknown>} */
let running = Promise.resolve();
/** @type {Promise<boolean> | undefined} */
let queued;

/** Tries all that is waiting. Says whether nothing is left. @returns {Promise<boolean>} */
export function flush() {
  if (queued) return queued;
  const pass = running.then(() => {
    if (queued === pass) queued = undefined;
    // Two tabs sending at once could reorder two letters. There are no locks over plain HTTP.
    return navigator.locks ? navigator.locks.request("outbox", sendAll) : sendAll();
  });
  queued = pass;
  running = pass;
  return pass;
}

/**
 * Does something once all that is waiting has been tried, and sends nothing meanwhile. So the
 * server's reply describes one moment.
 * @template T
 * @param {() => Promise<T>} work It must not throw.
 */
export function afterFlush(work) {
  flush();
  const result = running.then(work);
  running = result;
  return result;
}

let retry = 0;

async function sendAll() {
  clearTimeout(retry);
  const stuck = new Set();
  /** @type {typeof state.obstacle} */
  let obstacle = "";
  for (const entry of await waiting()) {
    if (stuck.has(entry.subject)) continue;
    const reply = await request(entry.path, entry.body);
    if (reply.outcome === "stored" || reply.outcome === "refused") {
      await settle(entry, reply);
      continue;
    }
    obstacle = reply.outcome;
    stuck.add(entry.subject);
    if (obstacle === "erased") await Promise.all([forgetCards(), discard(learner)]);
    if (obstacle !== "failed") break;
  }
  // After an erasure the next pass finds nothing waiting, and the learner must still be told.
  if (state.obstacle !== "erased") state.obstacle = obstacle;
  if (obstacle) retry = setTimeout(flush, obstacle === "unreachable" ? RETRY_MS : SLOW_RETRY_MS);
  announce();
  return !obstacle;
}

/** @param {Entry} entry @param {Reply} reply */
async function settle(entry, reply) {
  const isLoss = reply.outcome === "refused" && entry.label;
  if (isLoss) await write("outbox", entry.key, { ...entry, refusal: reply.reason });
  else await remove("outbox", entry.key);
  awaited.get(entry.key)?.resolve({ ...reply, key: entry.key });
  awaited.delete(entry.key);
  state.obstacle = "";
  announce();
}

/** Drops all that a learner left, once their account is erased. @param {string} owner */
export async function discard(owner) {
  if (owner === learner) awaited.clear();
  for (const entry of await readAll("outbox")) {
    if (entry.learner === owner) await remove("outbox", entry.key);
  }
}

function announce() {
  changes.dispatchEvent(new Event("change"));
}
