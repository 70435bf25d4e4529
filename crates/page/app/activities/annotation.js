// Commenting on a move, and looking after the variations.

import { button, html, Slot } from "../../parts/dom.js";
import { report } from "../notice.js";

/** @import { Desk } from "../state/desk.js" */

const LONGEST_COMMENT = 2000;

export class Annotation {
  #comment = html("textarea", { rows: 2, maxlength: LONGEST_COMMENT });
  #tools = new Slot({ class: "actions" });
  element = html("section", { class: "annotation" }, this.#comment, this.#tools.element);
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#comment.addEventListener("input", () => {
      desk.current.comment = this.#comment.value;
      desk.onChange();
    });
  }

  show() {
    const desk = this.#desk;
    const { current } = desk;
    const label = current.parent
      ? `Comment on move ${current.number}, ${current.name}`
      : "Comment on the start";
    this.#comment.placeholder = label;
    this.#comment.ariaLabel = label;
    if (this.#comment.value !== current.comment) this.#comment.value = current.comment;

    const promote = () => {
      desk.current.promote();
      desk.onChange();
    };
    const isInVariation = current.isInVariation();
    this.#tools.show([!current.parent, isInVariation], () => [
      isInVariation && button("Make this the main line", promote),
      current.parent &&
        button("Delete from this move", () => desk.remove(desk.current).catch(report)),
    ]);
  }
}
