// One field of the editor. Its text box keeps the HTML that is sent, and is rewritten only when
// the learner changes the field, so one that they leave alone goes back exactly as it came.

import { find, make } from "../dom.js";
import { History } from "./history.js";
import { HOLDER, toHtml, toNodes } from "./markup.js";

/** @import { Files } from "./markup.js" */

export const BLOCKS = "ul, ol, table, pre";

export class Field {
  /** @type {Range | undefined} Where the caret last was. */
  #range;
  #hadFixedSpaces = false;

  /** @param {HTMLTextAreaElement} input @param {Files} files */
  constructor(input, files) {
    this.input = input;
    this.name = input.name;
    this.files = files;
    this.group = /** @type {HTMLElement} */ (input.closest(".field"));
    /** @type {HTMLLabelElement} */
    this.label = find("label", this.group);
    this.box = make("div", {
      className: "rich",
      contentEditable: "true",
      role: "textbox",
      ariaMultiLine: "true",
      dir: "auto",
      lang: input.lang,
      autocapitalize: "none",
    });
    this.history = new History(this.box);
    for (const name of ["aria-describedby", "aria-invalid"]) {
      const value = input.getAttribute(name);
      if (value) this.box.setAttribute(name, value);
    }
    const hadFocus = document.activeElement === input;
    this.label.id = `${input.id}_label`;
    this.label.removeAttribute("for");
    input.before(this.box);
    this.showSource(false);
    if (hadFocus) this.focus();

    this.label.addEventListener("click", () => this.focus());
    this.box.addEventListener("blur", () => this.#noteCaret());
    this.box.addEventListener("input", (event) => {
      if (event instanceof InputEvent && !event.isComposing) this.#dropHolder();
      this.#write();
    });
    this.box.addEventListener("beforeinput", (event) => this.#skipHolder(event));
  }

  get value() {
    return this.input.value;
  }

  set value(html) {
    this.input.value = html;
    this.box.replaceChildren(toNodes(html, this.files));
    // Without it, there would be no way to write beneath a table.
    if (/<\/(?:table|pre)>\s*$/.test(html)) this.box.append(HOLDER);
    this.history = new History(this.box);
    this.#range = undefined;
    if (document.activeElement === this.box) {
      getSelection()?.collapse(this.box, this.box.childNodes.length);
    }
    this.#hadFixedSpaces = /&nbsp;|\xa0/.test(html);
  }

  /** Its words, without formatting. */
  get text() {
    const spaced = this.value.replace(/<(?:br|\/div|\/li|\/t[dh])>/g, " $&");
    return (toNodes(spaced, {}).textContent ?? "").trim();
  }

  get showsSource() {
    return this.box.hidden === true;
  }

  /** @param {boolean} isShown */
  showSource(isShown) {
    const [shown, hidden] = isShown ? [this.input, this.box] : [this.box, this.input];
    if (!isShown) this.value = this.input.value;
    shown.hidden = false;
    hidden.hidden = true;
    shown.setAttribute("aria-labelledby", this.label.id);
    hidden.removeAttribute("aria-labelledby");
  }

  /** The caret goes back to where it was, or else to the end. */
  focus() {
    if (this.showsSource) return this.input.focus();
    if (document.activeElement === this.box) return;
    const range = this.range;
    this.box.focus();
    this.select(range);
  }

  /** What is selected in it, or last was. */
  get range() {
    if (document.activeElement === this.box) this.#noteCaret();
    if (this.#range && this.box.contains(this.#range.commonAncestorContainer)) return this.#range;
    const end = new Range();
    end.selectNodeContents(this.box);
    end.collapse(false);
    return end;
  }

  /** @param {Range} range */
  select(range) {
    this.#range = range.cloneRange();
    if (document.activeElement !== this.box) return;
    const { startContainer, startOffset, endContainer, endOffset } = range;
    getSelection()?.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
  }

  /** @param {Node} node */
  putCaret(node, offset = 0) {
    const range = new Range();
    range.setStart(node, offset);
    this.select(range);
  }

  /** Puts the caret just after it. @param {Element} element */
  leave(element) {
    const after = new Text(HOLDER);
    element.after(after);
    this.putCaret(after, 1);
  }

  /** The nearest such element round the caret. @param {string} selector */
  around(selector) {
    const node = this.range.startContainer;
    const found = (node instanceof Element ? node : node.parentElement)?.closest(selector);
    return found && found !== this.box && this.box.contains(found) ? found : null;
  }

  /** Makes a change that Undo takes back in one step. @param {() => unknown} change */
  edit(change) {
    this.history.record();
    change();
    this.changed();
  }

  changed() {
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /**
   * Puts it in place of the selection, and the caret after it. It does not take the focus.
   * A node that is no text or formatting says how a note writes it in `data-source`.
   * @param {string | Node} content HTML as a note holds it, or a node.
   */
  insert(content, range = this.range) {
    if (this.showsSource) {
      const html = typeof content === "string" ? content : toHtml(make("div", {}, content));
      this.input.setRangeText(html, this.input.selectionStart, this.input.selectionEnd, "end");
      this.input.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
    this.edit(() => {
      const after = new Text(HOLDER);
      range.deleteContents();
      range.insertNode(after);
      after.before(typeof content === "string" ? toNodes(content, this.files) : content);
      this.putCaret(after, 1);
    });
  }

  /** Writes text on both sides of the selection. @param {string} start @param {string} end */
  surround(start, end) {
    this.edit(() => {
      const [head, tail] = [this.range.cloneRange(), this.range.cloneRange()];
      const [opening, closing] = [new Text(start), new Text(end)];
      const wasEmpty = head.collapsed;
      // A double click takes the space after a word too.
      const { endContainer: last, endOffset: offset } = tail;
      if (!wasEmpty && last instanceof Text && /\s/.test(last.data[offset - 1] ?? "")) {
        tail.setEnd(last, offset - 1);
      }
      tail.collapse(false);
      tail.insertNode(closing);
      head.collapse(true);
      head.insertNode(opening);
      if (wasEmpty) this.putCaret(opening, start.length);
      else this.putCaret(closing, end.length);
    });
  }

  #noteCaret() {
    const selection = getSelection();
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    if (range && this.box.contains(range.commonAncestorContainer)) this.#range = range.cloneRange();
  }

  /** Text that is typed beside it takes its job over. */
  #dropHolder() {
    const node = this.range.startContainer;
    if (!(node instanceof Text)) return;
    const at = node.data.indexOf(HOLDER);
    if (at >= 0 && at < this.range.startOffset - 1) node.deleteData(at, 1);
  }

  /** Backspace must not be spent on what cannot be seen. @param {InputEvent} event */
  #skipHolder({ inputType }) {
    const { startContainer: node, startOffset: offset, collapsed } = this.range;
    if (inputType !== "deleteContentBackward" || !collapsed || !(node instanceof Text)) return;
    if (node.data[offset - 1] !== HOLDER) return;
    // Alone on its line, it is all that keeps the line open.
    const before = node.previousSibling;
    if (offset === 1 && before?.nodeName === "BR") before.remove();
    else node.deleteData(offset - 1, 1);
  }

  #write() {
    if (this.showsSource) return;
    let html = toHtml(this.box).replace(/(?:<div><br><\/div>|<br>|\s){1,50}$/, "");
    // A browser types some spaces as fixed ones. Those that indent a line are meant.
    if (!this.#hadFixedSpaces) html = html.replace(/(?<!^|\s|<br>|<div>)\xa0/g, " ");
    this.input.value = html.replaceAll("\xa0", "&nbsp;");
  }
}
