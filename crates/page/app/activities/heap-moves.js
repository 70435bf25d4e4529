// A field's Nim heaps, which the picture does not show.

import { button, html, Slot } from "../../parts/dom.js";
import { lookOf } from "../../parts/marks.js";
import { paragraph } from "../../parts/terms.js";

/** @import { Mark } from "../../protocol" */
/** @import { Desk } from "../state/desk.js" */

export class HeapMoves {
  #slot = new Slot();
  element = this.#slot.element;
  #desk;
  #onMove;

  /**
   * @param {Desk} desk
   * @param {(name: string) => unknown} onMove
   */
  constructor(desk, onMove) {
    this.#desk = desk;
    this.#onMove = onMove;
  }

  /** @param {Mark[]} [marks] */
  show(marks = []) {
    const { heaps, heapMoves } = this.#desk.view;
    if (heaps.length === 0) return this.#slot.show(null, () => []);

    /** @param {string} name */
    const offer = (name) => {
      const mark = marks.find((other) => other.name === name);
      const label = mark && html("span", { class: `sample ${lookOf(mark.outlook)}` }, mark.label);
      return button(html("span", {}, `${name} `, label), () => this.#onMove(name));
    };
    this.#slot.show([heaps, marks], () => [
      html(
        "section",
        { class: "card" },
        paragraph(
          `Beside the strings: ${heaps.join(" + ")}. A move can make one Nim heap smaller.`,
        ),
        html("div", { class: "actions" }, ...heapMoves.map(offer)),
      ),
    ]);
  }
}
