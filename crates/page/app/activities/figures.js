// The analyst's findings, as a picture, a banner and a legend show them.

import { keyToLabels, keyToResults } from "../../parts/legend.js";
import { outlookOf } from "../state/analyst.js";

/** @import { Analyst } from "../state/analyst.js" */
/** @import { Desk, Showing } from "../state/desk.js" */

/** A legend that is one sentence. @type {(text: string) => Showing["legend"]} */
export const hint = (text) => ({ facts: text, build: () => [text] });

/** @param {string} value as the workbench writes it */
const noteOnValue = (value) =>
  value === "?" ? "No one value is known for every G" : `value ${value}`;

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
      rules,
      note: ending ? "" : "The figures are off",
      legend: hint(howToMove(desk)),
    };
  }
  const analysis = current.analysis[rules];
  const marks = analysis?.marks ?? [];
  const waiting = isThinking ? "Thinking…" : "Not solved";

  if (rules === "nimstring") {
    return {
      scene: { marks, showsSituations: true, showsNames: true },
      outlook: ending ?? analysis?.outlook,
      rules,
      note: analysis?.value ? noteOnValue(analysis.value) : `Nimstring: ${waiting}`,
      legend: { facts: [rules, moverName], build: () => keyToLabels(moverName) },
    };
  }
  const outlook = ending ?? outlookOf(current);
  const hasEstimates = marks.some((mark) => mark.outlook?.kind === "estimate");
  return {
    scene: { marks },
    outlook,
    note: outlook ? (analysis?.isUnfamiliar ? "rough" : "") : waiting,
    legend: ending
      ? hint("The game is over.")
      : { facts: [moverName, hasEstimates], build: () => keyToResults(moverName, hasEstimates) },
  };
}
