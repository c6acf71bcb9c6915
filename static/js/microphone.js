// Recording, for a card's sound and for a voice memo.

// At this rate an hour is about 14 MB, well within what can be transcribed.
const BITS_PER_SECOND = 32_000;

/** @param {number} seconds */
export const onClock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * Throws an error whose message is for the learner.
 * @param {(seconds: number) => boolean} goesOn Asked ten times a second, from the start.
 * @returns {Promise<Blob>} In the browser's own format.
 */
export async function record(goesOn) {
  if (!window.isSecureContext) {
    throw new Error("Browsers record only on https pages. Choose a sound file instead.");
  }
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => {
    throw new Error(
      "The microphone could not be used. Allow it in your browser, or choose a file.",
    );
  });
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: BITS_PER_SECOND });
  const began = performance.now();
  const tick = () => goesOn(Math.floor((performance.now() - began) / 1000)) || recorder.stop();
  const clock = setInterval(tick, 100);
  /** @type {Blob} */
  const recorded = await new Promise((resolve) => {
    recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
    recorder.start();
    tick();
  });
  clearInterval(clock);
  for (const track of stream.getTracks()) track.stop();
  return recorded;
}
