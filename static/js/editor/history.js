// Undo and redo for one field. The browser's own knows nothing of what the tools change.

const MAX_STEPS = 200;
const TYPING_PAUSE_MS = 700;

/** @typedef {{ copy: Node, path: number[], offset: number }} Step */

export class History {
  /** @type {Step[]} */ #earlier = [];
  /** @type {Step[]} */ #later = [];
  #typedAt = Number.NEGATIVE_INFINITY;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  /** Call it before a change. A run of typing is one step. */
  record(isTyping = false) {
    const isSameRun = isTyping && performance.now() - this.#typedAt < TYPING_PAUSE_MS;
    this.#typedAt = isTyping ? performance.now() : Number.NEGATIVE_INFINITY;
    this.#later = [];
    if (!isSameRun) this.#earlier = [...this.#earlier.slice(1 - MAX_STEPS), this.#now()];
  }

  undo() {
    this.#move(this.#earlier, this.#later);
  }

  redo() {
    this.#move(this.#later, this.#earlier);
  }

  /** @returns {Step} */
  #now() {
    const selection = getSelection();
    const path = [];
    let node = selection?.focusNode;
    while (node?.parentNode && node !== this.box && this.box.contains(node)) {
      path.unshift([...node.parentNode.childNodes].indexOf(/** @type {ChildNode} */ (node)));
      node = node.parentNode;
    }
    const offset = node === this.box ? (selection?.focusOffset ?? 0) : 0;
    return { copy: this.box.cloneNode(true), path, offset };
  }

  /** @param {Step[]} from @param {Step[]} to */
  #move(from, to) {
    const step = from.pop();
    if (!step) return;
    to.push(this.#now());
    this.#typedAt = Number.NEGATIVE_INFINITY;
    this.box.replaceChildren(...step.copy.childNodes);
    /** @type {Node} */
    let node = this.box;
    for (const index of step.path) node = node.childNodes[index];
    getSelection()?.collapse(node, step.offset);
  }
}
