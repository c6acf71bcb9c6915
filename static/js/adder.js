// Adds items in quick succession. Each goes into the outbox as it is typed, so the form is clear
// at once whatever the connection, and nothing that comes back overwrites what is typed next.

import { fieldsOf, find, make, within } from "./dom.js";
import { dismiss, send } from "./offline/outbox.js";

const QUIET_MS = 600;

const form = /** @type {HTMLFormElement} */ (find("#adder"));
const added = find("#added");
const front = /** @type {HTMLTextAreaElement} */ (find("[name=front]", form));
const back = /** @type {HTMLTextAreaElement} */ (find("[name=back]", form));
// Tags stay from one item to the next.
const cleared = /** @type {HTMLTextAreaElement[]} */ ([
  ...form.querySelectorAll("textarea, [name=reading]"),
]);
let latest = 0;

front.focus();

form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  if (event.target !== front && event.target !== back) return;
  event.preventDefault();
  if (event.target === front) back.focus();
  else form.requestSubmit();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const turn = ++latest;
  const path = form.getAttribute("action") ?? "";
  const typed = cleared.map((field) => field.value);
  const label = typed.filter(Boolean).join(" – ");
  const sent = send({ path, body: `${fieldsOf(form)}`, subject: path, label, isCard: true });
  for (const field of cleared) field.value = "";
  front.focus();

  if (!(await within(QUIET_MS, sent)) && turn === latest) {
    const words = [make("bdi", {}, label), " is kept on this device until it can be sent."];
    added.querySelector(".notice")?.remove();
    added.prepend(make("p", { className: "notice info" }, ...words));
  }
  const reply = await sent;
  const isShown = reply.isOk;
  if (isShown) htmx.swap(added, reply.body, { swapStyle: "innerHTML" });
  // Otherwise the refusal stays at the top of the page, with all that was typed.
  if (reply.outcome === "refused" && isShown && cleared.every((field) => !field.value)) {
    for (const [index, field] of cleared.entries()) field.value = typed[index];
    dismiss(reply.key);
  }
});
