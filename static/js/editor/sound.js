// Sound from a file or the microphone.

import { find } from "../dom.js";
import { onClock, record } from "../microphone.js";
import { asWav } from "../wav.js";
import { Uploader } from "./uploading.js";

/** @import { Editor } from "./editor.js" */
/** @import { Field } from "./field.js" */

const MAX_RECORDING_SECONDS = 5 * 60;

/** @param {File} file */
const isSound = ({ type, name }) => type.startsWith("audio/") || /\.(m4a|og[ag]|opus)$/i.test(name);

/** @param {Editor} editor */
export function sound(editor) {
  const uploader = new Uploader(editor, "sound", (name) => `[sound:${name}]`);
  editor.onFiles((files, field) => {
    if (!files.every(isSound)) return false;
    uploader.add(files, field);
    return true;
  });
  editor.toolbar.add({
    label: "Sound file",
    icon: "speak",
    worksOnSource: true,
    run: () => uploader.chooser.click(),
  });

  const bar = find("[data-recording]", editor.form);
  /** @type {AbortController | null} */
  let recording = null;
  const stop = () => recording?.abort();

  /** @param {Field} field */
  async function recordInto(field) {
    recording = new AbortController();
    const { signal } = recording;
    // Saving ends it. This is heard before the editor holds the form back.
    editor.form.parentElement?.addEventListener("submit", stop, { capture: true, signal });
    editor.say("");
    try {
      const file = await recordWav(bar, signal);
      if (editor.form.isConnected) uploader.add([file], field);
    } catch (error) {
      editor.say(/** @type {Error} */ (error).message);
    }
    stop();
    recording = null;
    editor.toolbar.refresh();
  }

  editor.toolbar.add({
    label: "Record",
    icon: "microphone",
    worksOnSource: true,
    isOn: () => recording !== null,
    run: (field) => (recording ? stop() : editor.waitFor(recordInto(field))),
  });
  find("button", bar).addEventListener("click", () => {
    stop();
    editor.current.focus();
  });
}

/**
 * As WAV, since no format that a browser records in plays in all the others.
 * Throws an error whose message is for the learner.
 * @param {HTMLElement} bar It is shown meanwhile.
 * @param {AbortSignal} stopped
 */
async function recordWav(bar, stopped) {
  const recorded = await record((seconds) => {
    bar.hidden = false;
    find("[role=timer]", bar).textContent =
      `${onClock(seconds)} of ${onClock(MAX_RECORDING_SECONDS)}`;
    return seconds < MAX_RECORDING_SECONDS && !stopped.aborted && bar.isConnected;
  });
  bar.hidden = true;
  const wav = await asWav(recorded).catch(() => {
    throw new Error("Nothing was recorded. Try again.");
  });
  return new File([wav], "recording.wav");
}
