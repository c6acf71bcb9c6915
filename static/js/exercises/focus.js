// A tick box or radio button that is tapped hands the focus back, so that the keys carry on.

const TICKS = "form.exercise :is([type=checkbox], [type=radio])";
const BOXES = "form.exercise [name^=answer]:not([type=hidden])";

/** @type {HTMLElement | null} */
let lastBox = null;
// A label passes its click on without saying what made it.
let isPointing = false;

/** @param {string} selector */
function firstVisible(selector) {
  const elements = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  return elements.find((each) => each.offsetParent);
}

const answerBox = () => (lastBox?.offsetParent ? lastBox : firstVisible(BOXES));

document.addEventListener("focusout", ({ target }) => {
  if (target instanceof HTMLElement && target.matches(BOXES)) lastBox = target;
});

document.addEventListener("pointerdown", () => {
  isPointing = true;
});

document.addEventListener("click", ({ target }) => {
  if (!isPointing || !(target instanceof HTMLElement) || !target.matches(TICKS)) return;
  target.blur();
  (answerBox() ?? firstVisible("form.exercise .controls .primary"))?.focus({ preventScroll: true });
});

// Whoever came by Tab keeps Space and the arrows, and is taken back by the first letter.
document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  isPointing = false;
  const isLetter = key?.length === 1 && key !== " " && !ctrlKey && !metaKey;
  if (isLetter && target instanceof HTMLElement && target.matches(TICKS)) answerBox()?.focus();
});
