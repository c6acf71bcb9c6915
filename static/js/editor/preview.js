// Shows every card that the editor's text makes, as the server draws it.

import { fieldsOf, find, make } from "../dom.js";
import { request } from "../offline/request.js";

/** @import { Editor } from "./editor.js" */

const PAUSE_MS = 300;

/** @param {Editor} editor */
export function showPreview(editor) {
  const { form } = editor;
  const pane = form.querySelector("[data-preview]");
  if (!(pane instanceof HTMLElement)) return;
  const news = find("[data-preview-news]", form);
  let [timer, isAsking, shown] = [0, false, ""];

  /** @param {string} html */
  const show = (html) => {
    if (html === shown) return; // A sound that is playing goes on.
    shown = html;
    pane.innerHTML = html;
    const warnings = [...pane.querySelectorAll("[data-news]")].map((each) => each.textContent);
    if (news.textContent !== warnings.join(" ")) news.textContent = warnings.join(" ");
  };

  // One request at a time, so that a slow connection has room for the cards themselves.
  const ask = async () => {
    if (isAsking || editor.isEmpty || !form.isConnected) return;
    const body = `${fieldsOf(form)}`;
    isAsking = true;
    const reply = await request(pane.dataset.preview ?? "", body);
    isAsking = false;
    if (editor.isEmpty) return;
    const excuse =
      reply.outcome === "unreachable" ? "The preview needs a connection." : "There is no preview.";
    const isDrawn = reply.outcome === "stored";
    show(isDrawn ? reply.body : make("p", { className: "help" }, excuse).outerHTML);
    if (body !== `${fieldsOf(form)}`) refresh();
  };

  const refresh = () => {
    clearTimeout(timer);
    if (editor.isEmpty) show("");
    else timer = setTimeout(ask, PAUSE_MS);
  };
  editor.addEventListener("change", refresh);
  ask();
}
