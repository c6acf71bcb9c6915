// Sound from a file or the microphone.

import { find } from "../dom.js";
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
      const file = await record(bar, signal);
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
async function record(bar, stopped) {
  if (!window.isSecureContext) {
    throw new Error("Browsers record only on https pages. Choose a sound file instead.");
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
    throw new Error(
      "The microphone could not be used. Allow it in your browser, or choose a file.",
    );
  });
  const recorder = new MediaRecorder(stream);
  const began = performance.now();
  const tick = () => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    find("[role=timer]", bar).textContent =
      `${onClock(seconds)} of ${onClock(MAX_RECORDING_SECONDS)}`;
    if (seconds >= MAX_RECORDING_SECONDS || stopped.aborted || !bar.isConnected) recorder.stop();
  };
  const clock = setInterval(tick, 100);
  bar.hidden = false;
  /** @type {Blob} */
  const recorded = await new Promise((resolve) => {
    recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
    recorder.start();
    tick();
  });
  clearInterval(clock);
  bar.hidden = true;
  for (const track of stream.getTracks()) track.stop();
  const wav = await asWav(recorded).catch(() => {
    throw new Error("Nothing was recorded. Try again.");
  });
  return new File([wav], "recording.wav");
}

/** @param {number} seconds */
const onClock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
