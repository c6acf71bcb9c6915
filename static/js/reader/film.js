// Plays subtitles beside a file that never leaves the device.

import { onTap } from "../course/taps.js";
import { find } from "../dom.js";

const film = document.querySelector(".film");

const lines = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-from]")]);

/** @param {Element} film */
function playBeside(film) {
  const video = /** @type {HTMLVideoElement} */ (find("video", film));
  const picker = /** @type {HTMLInputElement} */ (find("[type=file]", film));
  const pausesEach = /** @type {HTMLInputElement} */ (find("[data-pause-each]", film));
  const warning = find("[role=alert]", film);
  /** When the line that is playing ends, if the film is to stop there. */
  let stopAt = Number.POSITIVE_INFINITY;
  /** @type {HTMLElement | undefined} */
  let current;
  /** The link that was last followed, so that it is followed once. @type {Element | null} */
  let followed = null;
  let hasJumped = false;

  /** @param {string} direction */
  function turnPage(direction) {
    const link = document.querySelector(`.page-turns [rel=${direction}]`);
    if (link instanceof HTMLElement && link !== followed) link.click();
    followed = link;
  }

  function follow() {
    const now = video.currentTime * 1000;
    const all = lines();
    if (now >= stopAt) {
      stopAt = Number.POSITIVE_INFINITY;
      return video.pause();
    }
    const line = all.findLast((each) => Number(each.dataset.from) <= now);
    if (!line && hasJumped) return turnPage("prev");
    if (!line || line !== all.at(-1)) hasJumped = false;
    if (line && line === all.at(-1) && now > Number(line.dataset.to) && !video.paused) {
      // After a jump back, the next page has only just been left.
      if (followed?.getAttribute("rel") !== "prev" || !hasJumped) turnPage("next");
      hasJumped = false;
    }
    if (line === current) return;
    current?.removeAttribute("aria-current");
    current = line;
    line?.setAttribute("aria-current", "true");
    line?.scrollIntoView({ block: "nearest" });
    const end = Number(line?.dataset.to);
    if (pausesEach.checked && end > now) stopAt = end;
  }

  // `timeupdate` comes too seldom to stop at the end of a line.
  function onFrame() {
    if (video.paused) return;
    follow();
    requestAnimationFrame(onFrame);
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (!file) return;
    URL.revokeObjectURL(video.src);
    video.src = URL.createObjectURL(file);
    video.currentTime = Number(lines()[0]?.dataset.from ?? 0) / 1000;
    video.classList.toggle("sound", file.type.startsWith("audio/"));
    video.hidden = false;
    warning.hidden = true;
    document.body.classList.add("has-film");
  });
  video.addEventListener("error", () => {
    warning.hidden = false;
  });
  video.addEventListener("play", onFrame);
  video.addEventListener("seeked", () => {
    hasJumped = true;
  });

  onTap("[data-play]", (button) => {
    const line = button.parentElement?.dataset;
    video.currentTime = Math.ceil(Number(line?.from)) / 1000 + 0.001;
    stopAt = pausesEach.checked ? Number(line?.to) : Number.POSITIVE_INFINITY;
    video.play().catch(() => {}); // The `error` event says why.
  });
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-word]")) video.pause();
  });
}

if (film) playBeside(film);
