// Lets the server tell a form that is sent again on purpose from one whose reply was lost.
// Back restores a form exactly, so each post also says which page the tab last arrived at. After
// a lost reply that is unchanged, and `apps/accounts/submissions.py` takes the post as a repeat.

const KEY = "page visit";

const [load] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (load?.type !== "back_forward") sessionStorage.setItem(KEY, String(Math.random()));

document.addEventListener("formdata", (event) => {
  if (event instanceof FormDataEvent && event.formData.has("csrfmiddlewaretoken")) {
    event.formData.set("page_visit", sessionStorage.getItem(KEY) ?? "");
  }
});
