// The editor's tools, in the order of the toolbar.
//
// A tool is a function that is called once with each `Editor` (editor.js). There it may:
// - add buttons and keys: `editor.toolbar.add({ label, icon, keys, run: (field) => … })`;
// - take files that are pasted or dropped: `editor.onFiles((files, field) => wereTaken)`;
// - put something at the caret: `field.insert(htmlOrNode)`. HTML is written as in a note, with
//   `<img src="NAME">` and `[sound:NAME]`. A new file's name is its digest and an ending;
// - hold up saving until an upload has ended: `editor.waitFor(promise)`;
// - tell the learner something: `editor.say(text)`;
// - keep a value in a hidden input of `editor.form`, and call `editor.changed()`. It is then sent,
//   previewed and kept in the draft. `editor` says `load` when it has replaced all values, as it
//   does after adding a card and for a draft.

import { formatting } from "./formatting.js";
import { formulas } from "./formulas.js";
import { gaps } from "./gaps.js";
import { labels } from "./labels.js";
import { markdown } from "./markdown.js";
import { masks } from "./masks/tool.js";
import { pictures } from "./pictures.js";
import { sound } from "./sound.js";
import { source } from "./source.js";
import { tables } from "./tables.js";

/** @type {((editor: import("./editor.js").Editor) => void)[]} */
export const TOOLS = [
  gaps,
  pictures,
  masks,
  formatting,
  tables,
  formulas,
  markdown,
  sound,
  source,
  labels,
];
