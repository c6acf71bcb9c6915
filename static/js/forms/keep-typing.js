// When a swap redraws a text box, what the server has not seen is carried into the new one.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */
/** @typedef {{ box: Box, key: string, hadFocus: boolean }} Unsent */

const BOXES = "textarea, input:is(:not([type]), [type=text], [type=search], [type=url])";

/** @type {WeakMap<XMLHttpRequest, Unsent[]>} */
const unsentDuring = new WeakMap();

/** @param {ParentNode} root */
const boxesIn = (root) => /** @type {Box[]} */ ([...root.querySelectorAll(BOXES)]);

/**
 * The form's address tells one exercise's answer box from the next one's.
 * @param {Box} box
 */
function keyOf({ form, name }) {
  return `${form?.getAttribute("hx-post") ?? form?.getAttribute("action")} ${name}`;
}

/** @param {Unsent} unsent */
function carryOver({ box, key, hadFocus }) {
  const successor = boxesIn(document).find((each) => keyOf(each) === key);
  if (box.isConnected || !successor) return;
  successor.value = box.value;
  successor.closest("details")?.setAttribute("open", "");
  if (hadFocus) successor.focus({ preventScroll: true });
  successor.setSelectionRange(box.selectionStart, box.selectionEnd);
}

document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig, xhr } }) => {
  const unsent = boxesIn(target)
    .filter((box) => box.value !== box.defaultValue)
    .filter((box) => !requestConfig.formData.getAll(box.name).includes(box.value))
    .map((box) => ({ box, key: keyOf(box), hadFocus: box === document.activeElement }));
  unsentDuring.set(xhr, unsent);
});

// After settling, because that is when HTMX honours `autofocus`.
document.addEventListener("htmx:afterSettle", ({ detail: { xhr } }) => {
  for (const unsent of unsentDuring.get(xhr) ?? []) carryOver(unsent);
});
