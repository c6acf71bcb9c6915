// Records a voice memo into the form's file field, from where it is sent like any upload.

import { asWav, MAX_WAV_SECONDS } from "./wav.js";

const button = document.getElementById("record");
const time = document.getElementById("recording-time");
const status = document.getElementById("recording-status");

// At this rate an hour is about 14 MB, well within what can be transcribed.
const BITS_A_SECOND = 32_000;
const LONGEST_SECONDS = 3600;

let recorder = null;
// Until the recording is in the form.
let finishing = null;

async function start() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  const began = Date.now();
  const clock = setInterval(() => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    time.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (seconds >= LONGEST_SECONDS) recorder.stop();
  }, 250);

  recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_A_SECOND });
  recorder.start();
  finishing = new Promise((resolve) => {
    recorder.addEventListener("dataavailable", async ({ data }) => {
      const fits = Date.now() - began <= MAX_WAV_SECONDS * 1000;
      keep(fits ? await asWav(data).catch(() => data) : data);
      finishing = null;
      resolve();
    });
  });
  recorder.addEventListener("stop", () => {
    clearInterval(clock);
    stream.getTracks().forEach((track) => track.stop());
    recorder = null;
    button.textContent = "Record again";
    status.textContent = "Recorded.";
  });
  button.textContent = "Stop";
  status.textContent = "Recording…";
}

function keep(recording) {
  const extension = recording.type.match(/\/(\w+)/)?.[1] ?? "webm";
  const files = new DataTransfer();
  files.items.add(new File([recording], `memo.${extension}`));
  button.form.elements.voice.files = files.files;
}

button?.addEventListener("click", () => {
  if (finishing) return recorder?.stop();
  start().catch(() => {
    status.textContent = window.isSecureContext
      ? "The microphone could not be used. Allow it in your browser, or choose a recording."
      : "Browsers record only on https pages. Choose a recording instead.";
  });
});

// Continue, pressed while recording, sends what has been said.
button?.form.addEventListener("submit", (event) => {
  if (!finishing) return;
  event.preventDefault();
  finishing.then(() => button.form.requestSubmit());
  recorder?.stop();
});
