// Fills the device with the next days' cards, and their pictures and sounds.

import { isStillTheirs, keep, MEDIA_CACHE, now } from "./device.js";
import { flush } from "./outbox.js";
import { request } from "./request.js";
import { read, readAll, remove } from "./store.js";

/** @import { Done, Stock } from "../study/types.js" */

const UNFINISHED = "stock unfinished";
const MAX_REQUESTS = 50;

/** @returns {Promise<Stock | undefined>} */
export const keptStock = () => read("kept", "stock");

/** @returns {Promise<Done[]>} The oldest first. */
export const doneSince = async () =>
  (await readAll("done")).sort((one, other) => one.at - other.at);

/** @type {Promise<void> | undefined} */
let running;

export function refill() {
  running ??= fill().finally(() => {
    running = undefined;
  });
  return running;
}

/** For a learner who left Today before it had finished. */
export function finishFilling() {
  if (localStorage.getItem(UNFINISHED)) refill();
}

async function fill() {
  localStorage.setItem(UNFINISHED, "yes");
  document.body.dataset.stock = "filling";
  for (let count = 0; count < MAX_REQUESTS; count++) {
    const stock = await fetchSome();
    if (!stock) return;
    if (!stock.entries.every(({ stamp }) => stamp in stock.questions)) continue;
    // Pictures and sounds matter more than the other ways of asking, which come last.
    if (!(await keepMedia(stock))) return;
    if (stock.entries.every(({ stamp }) => stamp in stock.ways)) {
      localStorage.removeItem(UNFINISHED);
      document.body.dataset.stock = "full";
      return;
    }
  }
}

/** The server plans from what it has been told, so what is waiting goes first. */
async function fetchSome() {
  const began = now();
  if (!(await flush())) return undefined;
  const kept = await keptStock();
  const [questions, ways] = [kept?.questions ?? {}, kept?.ways ?? {}];
  const body = new URLSearchParams({
    held: Object.keys(questions).join(" "),
    held_ways: Object.keys(ways).join(" "),
  });
  const reply = await request("/offline/cards/", body.toString());
  if (reply.outcome !== "stored") return undefined;

  /** @type {Stock} */
  const stock = JSON.parse(reply.body);
  for (const { stamp } of stock.entries) {
    if (stamp in questions) stock.questions[stamp] = questions[stamp];
    if (stamp in ways) stock.ways[stamp] = ways[stamp];
  }
  if (!(await keep("kept", "stock", stock))) return undefined;
  for (const done of await doneSince()) {
    if (done.at <= began) await remove("done", done.id);
  }
  return stock;
}

/** Says whether all were fetched. @param {Stock} stock */
async function keepMedia(stock) {
  if (!globalThis.caches) return true;
  const cache = await caches.open(MEDIA_CACHE);
  const wanted = new Set(Object.values(stock.questions).flatMap((question) => question.media));
  for (const kept of await cache.keys()) {
    if (!wanted.delete(new URL(kept.url).pathname)) await cache.delete(kept);
  }
  try {
    for (const path of wanted) {
      // Kept out of the browser's own cache, which a logout could not clear.
      const response = await fetch(path, { cache: "no-store", redirect: "error" });
      if (!isStillTheirs()) return false;
      if (response.ok) await cache.put(path, response);
    }
  } catch {
    return false;
  }
  return true;
}
