// Turns a recording into WAV. Some speech servers take nothing that a browser records.

const SAMPLES_PER_SECOND = 16_000;
const BYTES_PER_SAMPLE = 2;
const HEADER_BYTES = 44;

/** An upload may be 25 MB, and a minute takes nearly 2. */
export const MAX_WAV_SECONDS = 12 * 60;

/**
 * @param {Blob} recording
 * @returns {Promise<Blob>} Its first channel, at 16 bits.
 */
export async function asWav(recording) {
  const decoder = new OfflineAudioContext(1, 1, SAMPLES_PER_SECOND);
  const sound = await decoder.decodeAudioData(await recording.arrayBuffer());
  const samples = Int16Array.from(
    sound.getChannelData(0),
    (level) => Math.max(-1, Math.min(1, level)) * 0x7fff,
  );
  const file = [
    "RIFF",
    Uint32Array.of(HEADER_BYTES - 8 + samples.byteLength),
    "WAVEfmt ",
    Uint32Array.of(16), // The length of this part.
    Uint16Array.of(1, 1), // PCM, one channel.
    Uint32Array.of(SAMPLES_PER_SECOND, SAMPLES_PER_SECOND * BYTES_PER_SAMPLE),
    Uint16Array.of(BYTES_PER_SAMPLE, 8 * BYTES_PER_SAMPLE),
    "data",
    Uint32Array.of(samples.byteLength),
    samples,
  ];
  return new Blob(file, { type: "audio/wav" });
}
