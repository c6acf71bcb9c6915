// <select data-deck-picker> with many decks gets a box that narrows it to those that match.

const MANY = 20;

/** @param {string} text */
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {HTMLSelectElement} select */
export function addFilter(select) {
  if (select.options.length <= MANY || select.parentElement?.matches(".deck-picker")) return;
  const all = [...select.options];
  const box = Object.assign(document.createElement("input"), {
    type: "search",
    dir: "auto",
    placeholder: "Find a deck",
    ariaLabel: "Find a deck",
  });
  const found = Object.assign(document.createElement("span"), { className: "muted small" });
  found.role = "status";
  const frame = Object.assign(document.createElement("span"), { className: "deck-picker" });
  frame.classList.add(...select.classList); // What hides the list then hides the box too.
  select.replaceWith(frame);
  frame.append(select, box, found);

  /** @param {HTMLOptionElement} option */
  const matches = (option) =>
    folded(box.value)
      .split(/\s+/)
      .every((word) => folded(option.text).includes(word));

  box.addEventListener("input", (event) => {
    event.stopPropagation(); // It is no field of the form.
    const chosen = select.selectedOptions[0];
    // Safari shows hidden options, so they are taken out. What is chosen never changes unasked.
    select.replaceChildren(...all.filter((option) => option === chosen || matches(option)));
    chosen.selected = true;
    const count = all.filter(matches).length;
    const outcome = count ? `${count} found. Choose from the list above.` : "None found.";
    found.textContent = box.value ? outcome : "";
  });
  box.addEventListener("change", (event) => event.stopPropagation());
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const first = box.value && all.find(matches);
    if (!first) return;
    first.selected = true;
    select.focus();
    select.dispatchEvent(new Event("change", { bubbles: true }));
  });
}

function addFilters() {
  for (const select of document.querySelectorAll("select[data-deck-picker]")) {
    addFilter(/** @type {HTMLSelectElement} */ (select));
  }
}

addFilters();
document.addEventListener("htmx:afterSwap", addFilters);
