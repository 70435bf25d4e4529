// Comparing evaluations, and putting them into words and figures.

/** @import { EvaluationView } from "../protocol" */

/** @type {(count: number, noun: string) => string} */
export function counted(count, noun) {
  if (count === 1) return `1 ${noun}`;
  return `${count} ${noun}${noun.endsWith("x") ? "es" : "s"}`;
}

const LONGEST_NAME = 18;

/** So that a long name leaves room for what is said of it. @param {string} name */
export function shortened(name, longest = LONGEST_NAME) {
  const letters = [...name];
  return letters.length > longest ? `${letters.slice(0, longest - 1).join("")}…` : name;
}

/** Only a result that is ruled out gets 0, and none gets 100. @param {number} chance */
function inHundred(chance) {
  if (chance === 0) return 0;
  return Math.min(Math.max(Math.round(100 * chance), 1), 99);
}

/** The mover's chance, with a tie counting half. @param {EvaluationView} evaluation */
export function points(evaluation) {
  if (evaluation.kind === "estimate") return evaluation.win + evaluation.tie / 2;
  return { win: 1, tie: 0.5, loss: 0 }[evaluation.result];
}

/** What stands on a line. @param {EvaluationView} evaluation */
export function figure(evaluation) {
  if (evaluation.kind === "estimate") {
    const { win, tie } = evaluation;
    return tie > 0 ? `${inHundred(win)}/${inHundred(tie)}` : `${inHundred(win)}%`;
  }
  const { result, margin } = evaluation;
  if (margin === null || result === "tie") return result;
  return margin > 0 ? `+${margin}` : `−${-margin}`;
}

/** "wins by 1", of the mover. @param {EvaluationView} evaluation */
export function fate(evaluation) {
  if (evaluation.kind === "estimate") {
    const { win, tie } = evaluation;
    if (win === 0) return `cannot win, and has about ${inHundred(tie)}% to tie, by estimate`;
    const ofTie = tie > 0 ? ` to win and ${inHundred(tie)}% to tie` : "";
    return `has about ${inHundred(win)}%${ofTie}, by estimate`;
  }
  const { result, margin } = evaluation;
  if (result === "tie") return "ties";
  const verb = result === "win" ? "wins" : "loses";
  return margin === null ? verb : `${verb} by ${Math.abs(margin)}`;
}

/**
 * The player whom an evaluation favours, or null if a tie is likeliest.
 * @type {(evaluation: EvaluationView, mover: number) => ?number}
 */
export function favourite(evaluation, mover) {
  if (evaluation.kind === "estimate") {
    const { win, tie, loss } = evaluation;
    if (tie > Math.max(win, loss)) return null;
    return win >= loss ? mover : 1 - mover;
  }
  if (evaluation.result === "tie") return null;
  return evaluation.result === "win" ? mover : 1 - mover;
}

/**
 * "Ada wins by 1", whoever is to move.
 * @type {(evaluation: EvaluationView, mover: number, players: string[], user?: ?number) => string}
 */
export function verdict(evaluation, mover, players, user) {
  const ahead = favourite(evaluation, mover);
  if (evaluation.kind === "estimate") {
    const { win, tie, loss } = evaluation;
    const name = shortened(players[win >= loss ? mover : 1 - mover]);
    const [ofWin, ofTie] = [
      `${inHundred(Math.max(win, loss))}% for ${name}`,
      `${inHundred(tie)}% a tie`,
    ];
    if (tie === 0) return `About ${ofWin}`;
    return ahead === null ? `About ${ofTie}, ${ofWin}` : `About ${ofWin}, ${ofTie}`;
  }
  if (ahead === null) return "A tie";
  const by = evaluation.margin === null ? "" : ` by ${Math.abs(evaluation.margin)}`;
  return ahead === user ? `You win${by}` : `${shortened(players[ahead])} wins${by}`;
}

/** A margin says more than a result, and that more than an estimate. @param {?EvaluationView} evaluation */
export function certainty(evaluation) {
  if (!evaluation) return 0;
  if (evaluation.kind === "estimate") return 1;
  return evaluation.margin === null ? 2 : 3;
}

/** @type {(older: ?EvaluationView, newer: ?EvaluationView) => ?EvaluationView} */
export function surer(older, newer) {
  return certainty(older) > certainty(newer) ? older : newer;
}

/** Greater is better for the mover. A proof stands just beyond any estimate. @param {?EvaluationView} evaluation */
export function worth(evaluation) {
  if (!evaluation) return -Number.MAX_SAFE_INTEGER;
  if (evaluation.kind === "estimate") return points(evaluation) - 0.5;
  return evaluation.margin ?? (evaluation.result === "win" ? 0.9 : -0.9);
}

/** The same evaluation for the other player. @type {(evaluation: EvaluationView) => EvaluationView} */
function reversed(evaluation) {
  if (evaluation.kind === "estimate") {
    return { ...evaluation, win: evaluation.loss, loss: evaluation.win };
  }
  const result = /** @type {const} */ ({ win: "loss", tie: "tie", loss: "win" })[evaluation.result];
  return { ...evaluation, result, margin: evaluation.margin && -evaluation.margin };
}

/** @type {(standing: {mover: number, evaluation: ?EvaluationView}, player: number) => ?EvaluationView} */
export function evaluationFor({ mover, evaluation }, player) {
  return evaluation && mover !== player ? reversed(evaluation) : evaluation;
}
