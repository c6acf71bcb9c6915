// Shows masks as boxes over the picture. Each is a tick box, for keys and screen readers.

import { make } from "../../dom.js";
import { boxOf, pointsOf } from "./sheet.js";

/** @import { Mask } from "./sheet.js" */

/** @type {Record<string, string>} */
const NAMES = { rect: "Rectangle", ellipse: "Ellipse", polygon: "Polygon" };

/** @param {number} fraction */
export const percent = (fraction) => `${fraction * 100}%`;

/** @param {HTMLElement} stage @param {number} id @returns {HTMLElement | null} */
export const elementOf = (stage, id) => stage.querySelector(`[data-mask="${id}"]`);

/**
 * Elements are kept, so that the focus stays on one.
 * @param {HTMLElement} stage
 * @param {Mask[]} masks
 * @param {Set<number>} chosen
 */
export function drawMasks(stage, masks, chosen) {
  const unused = new Set(stage.querySelectorAll("[data-mask]"));
  for (const mask of masks) {
    const box = boxOf(mask);
    if (!box) continue;
    const element = elementOf(stage, mask.id) ?? stage.appendChild(newElement(mask));
    const card = String(mask.number);
    unused.delete(element);
    for (const [name, value] of Object.entries(box))
      element.style.setProperty(name, percent(value));
    element.dataset.card = card;
    element.ariaLabel = `${NAMES[mask.kind]} of card ${card}`;
    element.ariaChecked = String(chosen.has(mask.id));
  }
  for (const element of unused) element.remove();
}

/** @param {Mask} mask */
function newElement(mask) {
  const shape = make("span", { className: "mask-shape" });
  const element = make("div", { className: `mask ${mask.kind}`, tabIndex: 0 }, shape);
  element.role = "checkbox";
  element.dataset.mask = String(mask.id);
  if (mask.kind === "polygon") shape.style.clipPath = outlineOf(pointsOf(mask));
  else element.append(make("span", { className: "mask-handle" }));
  return element;
}

/** @param {number[][]} points */
function outlineOf(points) {
  const [xs, ys] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return values.map((value) => percent((value - least) / (most - least)));
  });
  return `polygon(${xs.map((x, index) => `${x} ${ys[index]}`)})`;
}
