// Records a voice memo into the form's file field, from where it is sent like any upload.

import { onClock, record } from "./microphone.js";
import { asWav, MAX_WAV_SECONDS } from "./wav.js";

const button = document.getElementById("record");
const time = document.getElementById("recording-time");
const status = document.getElementById("recording-status");

const LONGEST_SECONDS = 3600;

let isStopped = false;
// Until the recording is in the form.
let finishing = null;

async function start() {
  let length = 0;
  isStopped = false;
  const data = await record((seconds) => {
    length = seconds;
    time.textContent = onClock(seconds);
    if (button.textContent !== "Stop") {
      button.textContent = "Stop";
      status.textContent = "Recording…";
    }
    return !isStopped && seconds < LONGEST_SECONDS;
  });
  keep(length < MAX_WAV_SECONDS ? await asWav(data).catch(() => data) : data);
  button.textContent = "Record again";
  status.textContent = "Recorded.";
}

function keep(recording) {
  const extension = recording.type.match(/\/(\w+)/)?.[1] ?? "webm";
  const files = new DataTransfer();
  files.items.add(new File([recording], `memo.${extension}`));
  button.form.elements.voice.files = files.files;
}

button?.addEventListener("click", () => {
  isStopped = true;
  finishing ??= start()
    .catch((error) => (status.textContent = error.message))
    .finally(() => (finishing = null));
});

// Continue, pressed while recording, sends what has been said.
button?.form.addEventListener("submit", (event) => {
  if (!finishing) return;
  event.preventDefault();
  finishing.then(() => button.form.requestSubmit());
  isStopped = true;
});
