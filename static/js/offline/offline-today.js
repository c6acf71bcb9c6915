// Fills the page that stands in for Today, and for any other, when the server cannot be reached.

import { copyOf, counted, find } from "../dom.js";
import { startAdding } from "../editor/adding.js";
import { addFilter } from "../forms/deck-picker.js";
import { now } from "./device.js";
import { dailyReview, dayOf, deckSizes } from "./due.js";
import { doneSince, keptStock } from "./stock.js";

/** @import { Done, Stock } from "../study/types.js" */

/** @param {Stock} stock @param {Done[]} done */
function showReview(stock, done) {
  const review = dailyReview(stock, done, now());
  const count = review.first.length + review.due.length + review.new.length;
  const daysLeft = stock.days.length - 1 - dayOf(stock, now());
  find("#due").textContent = review.due.length.toLocaleString("en");
  find("#new").textContent = review.new.length.toLocaleString("en");
  find("#start").hidden = !count;
  find("#outlook").textContent = [
    review.first.length ? `${counted(review.first.length, "exam card")} will be asked first.` : "",
    review.isOff ? "Today is off, but you can practise any deck below." : "",
    count || review.isOff ? "" : "That is all for today on this device.",
    review.pastLimit ? `${review.pastLimit} more must wait, past your daily limit.` : "",
    daysLeft > 0
      ? `Cards are kept for ${counted(daysLeft, "more day")}.`
      : "No later cards are kept. Connect to get more.",
  ].join(" ");
}

/** @param {Stock} stock @param {Done[]} done */
function showDecks(stock, done) {
  const sizes = deckSizes(stock, done, now());
  const decks = stock.decks.filter(({ id }) => sizes.has(id));
  /** @param {Stock["decks"][number]} deck */
  const tileOf = ({ id, name }) => {
    const tile = copyOf("#deck-tile");
    find("h3", tile).textContent = name;
    find("p", tile).textContent = `${counted(sizes.get(id) ?? 0, "card")} on this device`;
    for (const link of tile.querySelectorAll("a")) {
      link.search = `start=/decks/${id}/${link.dataset.kind}/`;
    }
    return tile;
  };
  const beneath = decks.filter((deck) => deck.isBeneath);
  find("#decks").replaceChildren(...decks.filter((deck) => !deck.isBeneath).map(tileOf));
  find("#decks-beneath .tiles").replaceChildren(...beneath.map(tileOf));
  find("#decks-beneath").hidden = !beneath.length;
}

/** @param {Stock} stock */
function showAdder({ decks }) {
  const form = /** @type {HTMLFormElement} */ (find("#adder"));
  const select = /** @type {HTMLSelectElement} */ (find("#add-to"));
  for (const { id, name } of decks) {
    const path = `/library/decks/${id}/add/`;
    select.add(new Option(name, path, false, location.pathname.includes(id)));
  }
  addFilter(select);
  const choose = () => form.setAttribute("action", select.value);
  select.addEventListener("change", choose);
  choose();
  form.hidden = !decks.length;
  startAdding(form);
}

function startInPickedWay() {
  const select = /** @type {HTMLSelectElement} */ (find(".ask-by"));
  document.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (link?.search.startsWith("?start=")) {
      link.search = `${link.search.split("&")[0]}&ask_by=${select.value}`;
    }
  });
}

/** @param {Stock} stock */
async function showCards(stock) {
  const done = await doneSince();
  showReview(stock, done);
  showDecks(stock, done);
}

find("#needs-server").hidden = ["/", "/offline/"].includes(location.pathname);
find("#try-again").addEventListener("click", () => {
  // Not a reload, which would send a form again.
  location.replace(location.pathname === "/offline/" ? "/" : location.pathname + location.search);
});

// The server has taken what was waiting, so its own Today can be had.
document.body.addEventListener("answer-sent", () => {
  const isTyping = [...document.querySelectorAll("textarea")].some((box) => box.value);
  if (location.pathname === "/" && !isTyping) location.reload();
});

keptStock().then(async (stock) => {
  find("#no-stock").hidden = Boolean(stock);
  if (!stock) return;
  await showCards(stock);
  startInPickedWay();
  showAdder(stock);
  find("#stock").hidden = false;
  // A phone keeps the page open overnight.
  document.addEventListener("visibilitychange", () => document.hidden || showCards(stock));
});
