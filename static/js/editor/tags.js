// Offers the learner's tags for the one that is being typed.

import { find, make } from "../dom.js";

/** @import { Editor } from "./editor.js" */

const MAX_OFFERS = 8;
const SEPARATORS = /[\s,]+/;

/** @param {string} address @returns {Promise<string[]>} */
async function fetchTags(address) {
  try {
    return (await (await fetch(address)).json()).tags;
  } catch {
    return []; // With no connection, tags are typed in full.
  }
}

/** Those that begin so come first. @param {Set<string>} known @param {string[]} typed */
function matching(known, typed) {
  const start = typed.at(-1)?.toLowerCase();
  if (!start) return [];
  const found = [...known].filter((tag) => tag.toLowerCase().includes(start));
  const rank = (/** @type {string} */ tag) => Number(!tag.toLowerCase().startsWith(start));
  const others = found.filter((tag) => !typed.includes(tag));
  return others.sort((one, other) => rank(one) - rank(other)).slice(0, MAX_OFFERS);
}

/** @param {Editor} editor */
export function completeTags(editor) {
  /** @type {HTMLInputElement} */
  const input = find("[name=tags]", editor.form);
  const list = make("ul", { id: `${input.id}_offers`, role: "listbox", className: "offers" });
  /** @type {Set<string>} */
  const known = new Set();
  /** @type {string[]} */
  let offers = [];
  let active = -1;

  /** @param {string[]} tags */
  function show(tags, chosen = -1) {
    [offers, active] = [tags, chosen];
    const options = tags.map((tag, index) => {
      const properties = { id: `${list.id}_${index}`, ariaSelected: String(index === active) };
      return make("li", { ...properties, role: "option", dir: "auto" }, tag);
    });
    list.replaceChildren(...options);
    list.hidden = !tags.length;
    input.ariaExpanded = String(!list.hidden);
    if (options[active]) input.setAttribute("aria-activedescendant", options[active].id);
    else input.removeAttribute("aria-activedescendant");
  }

  const offer = () => show(matching(known, input.value.split(SEPARATORS)));

  /** @param {string} tag */
  function take(tag) {
    input.value = input.value.replace(/[^\s,]*$/, () => `${tag} `);
    show([]);
    editor.changed();
  }

  Object.assign(input, { role: "combobox", autocomplete: "off", ariaAutoComplete: "list" });
  input.setAttribute("aria-controls", list.id);
  list.ariaLabel = "Suggestions";
  input.after(list);
  show([]);

  const load = async () => {
    for (const tag of await fetchTags(editor.facts.tags ?? "")) known.add(tag);
    if (document.activeElement === input) offer();
  };
  input.addEventListener("focus", load, { once: true });
  input.addEventListener("input", offer);
  input.addEventListener("blur", () => show([]));
  editor.form.addEventListener("submit", () => {
    for (const tag of input.value.split(SEPARATORS).filter(Boolean)) known.add(tag);
  });
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLLIElement) take(target.textContent);
  });
  // Tab and Enter take an offer only once an arrow has chosen it, as a new tag may begin like one.
  input.addEventListener("keydown", (event) => {
    const { key } = event;
    if (!offers.length || event.ctrlKey || event.metaKey) return;
    if (key === "ArrowDown") show(offers, (active + 1) % offers.length);
    else if (key === "ArrowUp") show(offers, (active < 1 ? offers.length : active) - 1);
    else if (key === "Escape") show([]);
    else if (["Enter", "Tab"].includes(key) && active >= 0) take(offers[active]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
