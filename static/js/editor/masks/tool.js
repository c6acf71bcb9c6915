// Masks in the editor. The picture and its masks are two hidden values of the form.

import { find } from "../../dom.js";
import { addressOf, attributeOf } from "../markup.js";
import { upload } from "../uploading.js";
import { MaskEditor } from "./editor.js";

/** @param {import("../editor.js").Editor} editor */
export function masks(editor) {
  /** @type {HTMLElement | null} */
  const panel = editor.form.querySelector(".masks");
  if (!panel) return;
  /** @param {string} selector @returns {HTMLInputElement} */
  const input = (selector) => find(selector, panel);
  const [shapes, picture] = [input("[data-holds=masks]"), input("[data-holds=picture]")];
  /** @type {HTMLImageElement} */
  const image = find("img", panel);
  const maskEditor = new MaskEditor(panel, (text) => {
    shapes.value = text;
    editor.changed();
  });

  const show = () => {
    const name = attributeOf(picture.value.match(/<img\b[^<>]*>/i)?.[0] ?? "", "src");
    const address = addressOf(name, editor.files);
    panel.hidden = !picture.value && !shapes.value;
    find(".mask-stage", panel).hidden = !address;
    find("[data-missing]", panel).hidden = Boolean(address);
    if (address) image.src = address;
    maskEditor.open(shapes.value, Number(panel.dataset.lastNumber));
    editor.toolbar.refresh();
  };
  show();
  editor.addEventListener("load", show);

  // A saved note keeps its kind.
  /** @type {HTMLInputElement | null} */
  const chooser = panel.querySelector("input[type=file]");
  if (!chooser) return;

  /** @param {string} html The picture, or "" for none. */
  const begin = (html) => {
    [picture.value, shapes.value] = [html, ""];
    editor.say("");
    show();
    editor.changed();
    if (html) input("[data-does=add]").focus();
  };

  chooser.addEventListener("change", () => {
    const file = chooser.files?.[0];
    if (!file) return;
    editor.say("Adding picture…", "info");
    const uploading = upload(chooser, file).then(
      (name) => begin(`<img src="${name}">`),
      (error) => editor.say(error.message),
    );
    editor.waitFor(uploading);
    chooser.value = "";
  });
  input("[data-does=leave]").addEventListener("click", () => {
    const [field] = editor.fields;
    field.focus();
    field.insert(picture.value);
    begin("");
  });
  editor.toolbar.add({
    label: "Hide parts of a picture",
    icon: "masks",
    keys: "Ctrl+Shift+H",
    isOffered: () => panel.hidden === true,
    run: (current) => {
      const field = [current, ...editor.fields].find(
        ({ box, showsSource }) => !showsSource && box.querySelector("img"),
      );
      if (!field) return chooser.click();
      const taken = find("img", field.box);
      field.edit(() => taken.remove());
      begin(taken.dataset.source ?? "");
    },
  });
}
