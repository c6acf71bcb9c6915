// The masks of one picture, held as Anki writes them in an Image Occlusion note:
// {{c1::image-occlusion:rect:left=.1:top=.2:width=.3:height=.4:oi=1}}
// Masks with one number are one card. Whatever is not changed is written back as it was read.

const MASK = /\{\{c(\d{1,4})::image-occlusion:(\w+)(:[^{}]*)\}\}(<br>)?/g;
const HIDDEN_ON_ALL_CARDS = /:oi=1(?=:|$)/;

/**
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 *   In fractions of the picture.
 * @typedef {object} Mask
 * @property {number} id
 * @property {string} kind
 * @property {string} values Such as ":left=.1:top=.2".
 * @property {number} number Its card.
 * @property {number} ownNumber The card that it had before it joined a group.
 * @property {string} ending
 * @typedef {(Mask | string)[]} Parts Masks, and any text between them.
 */

export class Sheet {
  /** @type {Parts} */
  #parts = [];
  /** @type {{ parts: Parts, hidesAll: boolean }[]} */
  #earlier = [];
  #lastId = 0;
  #lastNumber;
  /** Whether a card keeps the other masks on. */
  hidesAll;

  /**
   * @param {string} text
   * @param {number} lastNumber The highest that a card of the note has had. A new mask must not
   *   inherit the history of a removed one.
   */
  constructor(text, lastNumber = 0) {
    let end = 0;
    for (const found of text.matchAll(MASK)) {
      const [whole, digits, kind, values, ending = ""] = found;
      const number = Number(digits);
      const mask = { id: ++this.#lastId, kind, values, number, ownNumber: number, ending };
      this.#parts.push(text.slice(end, found.index), mask);
      end = found.index + whole.length;
    }
    this.#parts.push(text.slice(end));
    const numbers = [...text.matchAll(/\{\{c([\d,]+)::/g)].flatMap((gap) => gap[1].split(","));
    this.#lastNumber = Math.max(lastNumber, ...numbers.map(Number));
    const { masks } = this;
    this.hidesAll = !masks.length || masks.some((mask) => HIDDEN_ON_ALL_CARDS.test(mask.values));
  }

  /** Labels that were written on the picture are no masks. */
  get masks() {
    return this.#parts.filter(isMask);
  }

  get text() {
    const written = (/** @type {Mask} */ { number, kind, values, ending }) =>
      `{{c${number}::image-occlusion:${kind}${values}}}${ending}`;
    return this.#parts.map((part) => (typeof part === "string" ? part : written(part))).join("");
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Call it before each step that can be undone. */
  remember() {
    this.#earlier.push({ parts: this.#parts, hidesAll: this.hidesAll });
  }

  undo() {
    const earlier = this.#earlier.pop();
    if (!earlier) return;
    this.#parts = earlier.parts;
    this.hidesAll = earlier.hidesAll;
  }

  /** @param {string} kind @param {Box} box @returns {number} Its id. */
  add(kind, box) {
    const number = ++this.#lastNumber;
    const values = withBox(kind, "", box) + (this.hidesAll ? ":oi=1" : "");
    const mask = { id: ++this.#lastId, kind, values, number, ownNumber: number, ending: "<br>" };
    this.#parts = [...this.#parts, mask];
    return mask.id;
  }

  /** @param {number} id @param {Box} box */
  place(id, box) {
    this.#change([id], ({ kind, values }) => ({ values: withBox(kind, values, box) }));
  }

  /** @param {number[]} ids */
  remove(ids) {
    this.#parts = this.#parts.filter((part) => !(isMask(part) && ids.includes(part.id)));
  }

  /** They become the oldest of their cards. @param {number[]} ids */
  group(ids) {
    const members = this.#withGroups(ids);
    const number = Math.min(...members.map((mask) => mask.number));
    this.#change(idsOf(members), () => ({ number }));
  }

  /** The first mask of each group keeps its card. @param {number[]} ids */
  ungroup(ids) {
    const members = idsOf(this.#withGroups(ids));
    const taken = new Set(
      this.masks.filter((mask) => !members.includes(mask.id)).map((mask) => mask.number),
    );
    this.#change(members, ({ ownNumber }) => {
      const number = taken.has(ownNumber) ? ++this.#lastNumber : ownNumber;
      taken.add(number);
      return { number, ownNumber: number };
    });
  }

  /** @param {boolean} hidesAll */
  hide(hidesAll) {
    this.hidesAll = hidesAll;
    this.#change(idsOf(this.masks), ({ values }) => ({
      values: values.replace(HIDDEN_ON_ALL_CARDS, "") + (hidesAll ? ":oi=1" : ""),
    }));
  }

  /** @param {number[]} ids */
  #withGroups(ids) {
    const numbers = this.masks.filter((mask) => ids.includes(mask.id)).map((mask) => mask.number);
    return this.masks.filter((mask) => numbers.includes(mask.number));
  }

  /** @param {number[]} ids @param {(mask: Mask) => Partial<Mask>} changes */
  #change(ids, changes) {
    this.#parts = this.#parts.map((part) =>
      isMask(part) && ids.includes(part.id) ? { ...part, ...changes(part) } : part,
    );
  }
}

/** @param {Mask | string} part @returns {part is Mask} */
function isMask(part) {
  return typeof part !== "string" && part.kind !== "text" && part.number > 0;
}

/** @param {Mask[]} masks */
const idsOf = (masks) => masks.map((mask) => mask.id);

/** @param {Mask} mask @param {string} name */
const valueIn = ({ values }, name) => values.match(`:${name}=([^:]*)`)?.[1];

/**
 * Null for a mask that is turned, or measured in pixels as the earliest were.
 * @param {Mask} mask
 * @returns {Box | null}
 */
export function boxOf(mask) {
  const read = (/** @type {string} */ name) => Number(valueIn(mask, name));
  const [left, top] = [read("left"), read("top")];
  const [width, height] = {
    rect: [read("width"), read("height")],
    ellipse: [2 * read("rx"), 2 * read("ry")],
    polygon: [0, 1].map((axis) => spanOf(pointsOf(mask).map((point) => point[axis]))),
  }[mask.kind] ?? [0, 0];
  const isDrawn = left <= 1 && top <= 1 && width > 0 && height > 0 && !read("angle");
  return isDrawn ? { left, top, width, height } : null;
}

/** A polygon's corners. @param {Mask} mask */
export const pointsOf = (mask) =>
  (valueIn(mask, "points") ?? "")
    .trim()
    .split(" ")
    .map((point) => point.split(",").map(Number));

/** @param {number[]} numbers */
const spanOf = (numbers) => Math.max(...numbers) - Math.min(...numbers);

/** @param {string} kind @param {string} values @param {Box} box */
function withBox(kind, values, { left, top, width, height }) {
  const size = kind === "ellipse" ? { rx: width / 2, ry: height / 2 } : { width, height };
  for (const [name, value] of Object.entries({ left, top, ...size })) {
    const written = `:${name}=${value.toFixed(4).replace(/^0/, "")}`;
    const old = new RegExp(`:${name}=[^:]*`);
    values = old.test(values) ? values.replace(old, written) : values + written;
  }
  return values;
}
