// A box for notation, in which a problem is marked where it stands.

import { html, setChildren } from "../parts/dom.js";

/** @import { Problem } from "../protocol" */

export class CodeBox {
  /** The same text, unseen but for its marks. It also gives the box its height. */
  #mirror = html("pre", { "aria-hidden": "true" });
  #area;

  /**
   * @param {string} label
   * @param {(text: string) => unknown} onInput
   */
  constructor(label, onInput) {
    const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
    this.#area = html("textarea", { "aria-label": label, rows: 1, ...plain });
    this.#area.addEventListener("input", () => {
      this.mark(null);
      onInput(this.text);
    });
    this.element = html("div", { class: "code" }, this.#mirror, this.#area);
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    this.#area.value = text;
    this.mark(null);
  }

  /** @param {?Problem} problem */
  mark(problem) {
    const { text } = this;
    this.#area.ariaInvalid = problem && "true";
    if (!problem?.place) return setChildren(this.#mirror, [text, "\n"]);

    // A place at the very end moves onto the last character.
    const start = Math.max(0, Math.min(problem.place[0], text.trimEnd().length - 1));
    const end = Math.max(problem.place[1], start + 1);
    const marked = html("mark", {}, text.slice(start, end));
    setChildren(this.#mirror, [text.slice(0, start), marked, text.slice(end), "\n"]);
    marked.scrollIntoView({ block: "nearest" });
  }
}
