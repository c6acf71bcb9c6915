/**
 * @param {string} selector
 * @param {(button: HTMLButtonElement) => void} handle
 */
export function onTap(selector, handle) {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest(selector);
    if (button instanceof HTMLButtonElement) handle(button);
  });
}
