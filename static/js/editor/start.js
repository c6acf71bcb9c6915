// Turns a form into the editor.

import { handleClipboard } from "./clipboard.js";
import { Draft } from "./draft.js";
import { Editor } from "./editor.js";
import { handleKeys } from "./keys.js";
import { showPreview } from "./preview.js";
import { completeTags } from "./tags.js";
import { TOOLS } from "./tools.js";

/**
 * @param {HTMLFormElement} form
 * @param {{ isAdding: boolean }} purpose
 */
export function startEditor(form, { isAdding }) {
  const editor = new Editor(form);
  for (const tool of TOOLS) tool(editor);
  handleKeys(editor, { isQuick: isAdding });
  handleClipboard(editor);
  completeTags(editor);
  showPreview(editor);
  editor.toolbar.refresh();
  return { editor, draft: new Draft(editor) };
}
