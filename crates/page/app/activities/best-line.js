// The best play from here, which after a blunder is its refutation.

import { button, html, Slot } from "../../parts/dom.js";
import { explained, paragraph } from "../../parts/terms.js";
import { report } from "../notice.js";

/** @import { Desk } from "../state/desk.js" */

const MOST_SHOWN = 10;

export class BestLine {
  #slot = new Slot();
  element = this.#slot.element;
  #desk;

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @param {boolean} isOn */
  show(isOn) {
    const desk = this.#desk;
    const { current } = desk;
    const sequel = isOn ? current.sequel : null;
    if (!sequel) return this.#slot.show(null, () => []);

    const { moves, story } = sequel;
    const isRefutation = current.judgement?.flaw === "blunder";
    const proved = isRefutation ? `The refutation of ${current.name}` : "The best line";
    /** @type {(name: string, place: number) => HTMLElement} */
    const step = (name, place) =>
      button(
        name,
        () => desk.play(moves, { from: desk.current, stopAfter: place + 1 }).catch(report),
        {
          class: "move",
        },
      );
    this.#slot.show([moves, story, proved], () => [
      html(
        "section",
        { class: "card line" },
        html("h2", {}, explained(story ? proved : "The engine's line, an estimate")),
        html(
          "div",
          { class: "actions" },
          ...moves.slice(0, MOST_SHOWN).map(step),
          moves.length > MOST_SHOWN && "…",
        ),
        story && paragraph(story, "aside"),
      ),
    ]);
  }
}
