import { startEditor } from "./start.js";

// Only a word has an editor.
const form = document.querySelector("#item-editor");
if (form instanceof HTMLFormElement) startEditor(form, { isAdding: false });
