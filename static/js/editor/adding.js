// Adds items in quick succession. Each goes into the outbox as it is typed, so the form is clear
// at once whatever the connection, and nothing that comes back overwrites what is typed next.

import { fieldsOf, find, make, within } from "../dom.js";
import { dismiss, send } from "../offline/outbox.js";
import { startEditor } from "./start.js";

/** @import { Editor } from "./editor.js" */

const QUIET_MS = 600;

/** All that was typed, in case it is refused later. @param {Editor} editor */
function labelOf(editor) {
  const { tags, masks, picture, ...values } = editor.values;
  const texts = Object.entries(values).map(([name, value]) => editor.field(name)?.text ?? value);
  return texts.filter(Boolean).join(" – ") || "a card with no words";
}

/** @param {HTMLFormElement} form */
export function startAdding(form) {
  const { editor } = startEditor(form, { isAdding: true });
  const added = find("#added");
  let latest = 0;

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const [front] = editor.fields;
    if (editor.isEmpty) return front.focus();
    const turn = ++latest;
    const path = form.getAttribute("action") ?? "";
    // Tags stay from one item to the next.
    const { tags, ...typed } = editor.values;
    const label = labelOf(editor);
    const sent = send({ path, body: `${fieldsOf(form)}`, subject: path, label, isCard: true });
    editor.load(Object.fromEntries(Object.keys(typed).map((name) => [name, ""])));
    front.focus();

    if (!(await within(QUIET_MS, sent)) && turn === latest) {
      const words = [make("bdi", {}, label), " is kept on this device until it can be sent."];
      added.querySelector(".notice")?.remove();
      added.prepend(make("p", { className: "notice info" }, ...words));
    }
    const reply = await sent;
    if (!reply.isOk) return;
    // If the next card has been begun, a refusal stays at the top of the page, with what was typed.
    if (reply.outcome === "refused" && editor.isEmpty) {
      editor.load(typed);
      editor.say(reply.reason);
      added.querySelector(".notice")?.remove();
      dismiss(reply.key);
    } else {
      htmx.swap(added, reply.body, { swapStyle: "innerHTML" });
    }
  });
  return editor;
}
