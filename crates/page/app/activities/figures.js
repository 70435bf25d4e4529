// The analyst's findings, as a picture, a banner and a legend show them.

import { keyToLabels, keyToResults } from "../../parts/legend.js";
import { outlookOf } from "../state/analyst.js";

/** @import { RuleSet } from "../../protocol" */
/** @import { Analyst } from "../state/analyst.js" */
/** @import { Desk, Showing } from "../state/desk.js" */

/** A legend that is one sentence. @type {(text: string) => Showing["legend"]} */
export const hint = (text) => ({ facts: text, build: () => [text] });

/** The winner of Nimstring need not have more boxes. @param {RuleSet} rules */
export const endingNote = (rules) => (rules === "nimstring" ? "at Nimstring" : "");

/** What a move is called here. @param {Desk} desk */
export function howToMove({ study, display }) {
  return study.shape.board && !display.isAsCoins
    ? "Press a line to draw it."
    : "Press a string to cut it.";
}

/** @type {(desk: Desk, analyst: Analyst) => Showing} */
export function withFigures(desk, { isThinking }) {
  const { current, view, display, moverName, rules } = desk;
  const ending = view.ending?.[rules];
  if (!display.showsFigures) {
    return {
      outlook: ending,
      note: ending ? endingNote(rules) : "The figures are off",
      legend: hint(howToMove(desk)),
    };
  }
  const analysis = current.analysis[rules];
  const marks = analysis?.marks ?? [];
  const waiting = isThinking ? "Thinking…" : "Not solved";

  if (rules === "nimstring") {
    return {
      scene: { marks, showsSituations: true },
      outlook: ending ?? analysis?.outlook,
      note: analysis?.value ? `Nimstring value ${analysis.value}` : `Nimstring: ${waiting}`,
      legend: { facts: [rules, moverName], build: () => keyToLabels(moverName) },
    };
  }
  const outlook = ending ?? outlookOf(current);
  const hasEstimates = marks.some((mark) => mark.outlook?.kind === "estimate");
  return {
    scene: { marks },
    outlook,
    note: outlook ? "" : waiting,
    legend: ending
      ? hint("The game is over.")
      : { facts: [moverName, hasEstimates], build: () => keyToResults(moverName, hasEstimates) },
  };
}
