// A mouse or a finger on the picture. Dragging draws, moves or resizes, and a tap chooses.

import { between, clamp, moved, resized } from "./boxes.js";

/** @import { MaskEditor } from "./editor.js" */

const DRAG_PX = 5;

/** @param {HTMLElement} stage @param {MaskEditor} editor */
export function followPointer(stage, editor) {
  /** @param {PointerEvent} event */
  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = stage.getBoundingClientRect();
    return { x: clamp((clientX - left) / width, 0, 1), y: clamp((clientY - top) / height, 0, 1) };
  }

  stage.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    const target = /** @type {HTMLElement} */ (down.target);
    const start = pointOf(down);
    const pressed = Number(target.closest("[data-mask]")?.getAttribute("data-mask"));
    const box = editor.boxToChange(pressed);
    const change = target.matches(".mask-handle") ? resized : moved;
    const listening = new AbortController();
    let isDrag = false;
    let dragged = 0;

    /** @param {PointerEvent} event */
    function drag(event) {
      const point = pointOf(event);
      if (!isDrag) {
        if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < DRAG_PX)
          return;
        isDrag = true;
        dragged = box ? editor.pickUp(pressed) : editor.add(between(start, point));
      }
      const to = box ? change(box, point.x - start.x, point.y - start.y) : between(start, point);
      editor.place(dragged, to);
    }

    function lift() {
      listening.abort();
      if (isDrag) editor.focus(dragged);
      else if (pressed) editor.toggle(pressed);
      else editor.tap(start);
    }

    /** A second finger makes it a pinch. */
    function cancel() {
      listening.abort();
      if (dragged) editor.undo();
    }

    stage.setPointerCapture(down.pointerId);
    for (const [type, listener] of /** @type {const} */ ([
      ["pointermove", drag],
      ["pointerup", lift],
      ["pointercancel", cancel],
    ])) {
      stage.addEventListener(type, (event) => event.isPrimary && listener(event), {
        signal: listening.signal,
      });
    }
  });
}
