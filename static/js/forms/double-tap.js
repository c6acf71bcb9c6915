// The second half of a double tap does nothing, whatever has come to lie under it.
// <button data-repeatable> may be tapped quickly, as may a tick box, a text box or a <summary>.

const WITHIN_MS = 400;
const WITHIN_PX = 30;
const BUTTONS = "button, a[href], [role=button], input[type=submit], input[type=button]";
// In the tab's storage, because the next page can arrive between the two taps.
const LAST_TAP = "last tap";

/** @typedef {{ x: number, y: number, at: number }} Tap */

/** @type {Element | null} */
let lastControl = null;

/**
 * What a finger or a mouse pressed. The clicks of keys and of scripts have no count.
 * @param {MouseEvent} event
 */
function controlOf({ isTrusted, detail, target }) {
  if (!isTrusted || detail === 0 || !(target instanceof Element)) return null;
  const control = target.closest(`${BUTTONS}, summary, label, input`);
  return control instanceof HTMLLabelElement ? control.control : control;
}

/**
 * @param {MouseEvent} event
 * @returns {Tap}
 */
function tapOf({ clientX, clientY, timeStamp }) {
  return { x: clientX, y: clientY, at: performance.timeOrigin + timeStamp };
}

/** @param {Tap} tap */
function followsLastTap({ x, y, at }) {
  /** @type {Tap | null} */
  const last = JSON.parse(sessionStorage.getItem(LAST_TAP) ?? "null");
  if (!last) return false;
  return Math.abs(at - last.at) < WITHIN_MS && Math.hypot(x - last.x, y - last.y) < WITHIN_PX;
}

/** @param {Element} control */
function mayRepeat(control) {
  if (control === lastControl && !control.matches(BUTTONS)) return true;
  return [control, lastControl].every((each) => each?.closest("[data-repeatable]"));
}

/**
 * @param {MouseEvent} event
 * @param {Element} control
 */
const isSecondTap = (event, control) => followsLastTap(tapOf(event)) && !mayRepeat(control);

window.addEventListener(
  "click",
  (event) => {
    const control = controlOf(event);
    if (!control) return;
    if (isSecondTap(event, control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      lastControl = control;
    }
    // A swallowed tap counts too, so that a run of taps cannot break through.
    sessionStorage.setItem(LAST_TAP, JSON.stringify(tapOf(event)));
  },
  { capture: true },
);

// Nor may it move the focus, or Space would then press what it landed on.
window.addEventListener(
  "mousedown",
  (event) => {
    const control = controlOf(event);
    if (control && isSecondTap(event, control)) event.preventDefault();
  },
  { capture: true },
);
