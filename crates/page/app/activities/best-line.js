// The best play from here, which after a blunder is its refutation.

import { button, html, Slot } from "../../parts/dom.js";
import { explained, paragraph } from "../../parts/terms.js";
import { report } from "../notice.js";
import { outlookOf } from "../state/analyst.js";

/** @import { SequelView } from "../../protocol" */
/** @import { Position } from "../state/study.js" */
/** @import { Desk } from "../state/desk.js" */

const MOST_SHOWN = 10;

/** A story proves the play after its first move, and not that move itself. @type {(position: Position, sequel: SequelView) => string} */
function titleOf(position, { story, moves, outlook }) {
  if (!story) return "The engine's line, an estimate";
  const best = outlookOf(position);
  const isBest =
    best?.kind === "exact" && outlook.kind === "exact" && best.margin === outlook.margin;
  if (!isBest) return `Best play after ${moves[0]}, which may not be the best move`;
  return position.judgement?.flaw === "blunder"
    ? `The refutation of ${position.name}`
    : "The best line";
}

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
    const title = titleOf(current, sequel);
    /** @type {(name: string, place: number) => HTMLElement} */
    const step = (name, place) =>
      button(
        name,
        () => desk.play(moves, { from: desk.current, stopAfter: place + 1 }).catch(report),
        {
          class: "move",
        },
      );
    this.#slot.show([moves, story, title], () => [
      html(
        "section",
        { class: "card line" },
        html("h2", {}, explained(title)),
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
