// The Library: ticking rows, and confirming removals and resets.

const QUESTIONS = {
  reset: (items) => `Reset ${items} to new? Progress starts again.`,
  remove: (items) => `Remove ${items} from this deck? You can restore from the bin.`,
  delete: (items) => `Move ${items} from every deck to the bin?`,
};

const rowsOf = (form) => [...form.querySelectorAll("[name=ticked]")];

function selectionOf(form) {
  if (!form.matches(".selection")) return "this item";
  const count = form.elements.everything?.checked
    ? Number(form.dataset.matching)
    : rowsOf(form).filter((row) => row.checked).length;
  return `${count.toLocaleString("en")} ${count === 1 ? "card" : "cards"}`;
}

document.addEventListener("change", ({ target }) => {
  const form = target.closest(".selection");
  if (!form) return;
  const rows = rowsOf(form);
  if (target.matches("[data-tick-page], [name=everything]:checked")) {
    for (const row of rows) row.checked = target.checked;
  }
  const wholePage = rows.every((row) => row.checked);
  form.querySelector("[data-tick-page]").checked = wholePage;
  if (!wholePage && form.elements.everything) form.elements.everything.checked = false;
  form.querySelector("[data-ticked-count]").textContent = `${selectionOf(form)} selected`;
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.hasAttribute("formaction")) return;
  const question = QUESTIONS[event.target.elements.action?.value];
  if (question && !window.confirm(question(selectionOf(event.target)))) {
    event.preventDefault();
  } else if (event.target.matches(".selection")) {
    event.target.querySelector("[data-ticked-count]").textContent = "Working…";
  }
});
