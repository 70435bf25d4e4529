// Putting an outlook into words and figures.

/** @import { Outlook } from "../protocol" */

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

/** It is never 0 or 100, which would read as a proof. @param {number} chance */
function percent(chance) {
  return `${Math.min(Math.max(Math.round(100 * chance), 1), 99)}%`;
}

/** What stands on a line. @param {Outlook} outlook */
export function figure(outlook) {
  if (outlook.kind === "estimate") return percent(outlook.chance);
  const { result, margin } = outlook;
  if (margin === null || result === "tie") return result;
  return margin > 0 ? `+${margin}` : `−${-margin}`;
}

/** "wins by 1", of the mover. @param {Outlook} outlook */
export function fate(outlook) {
  if (outlook.kind === "estimate") return `has about ${percent(outlook.chance)}, by estimate`;
  const { result, margin } = outlook;
  if (result === "tie") return "ties";
  const verb = result === "win" ? "wins" : "loses";
  return margin === null ? verb : `${verb} by ${Math.abs(margin)}`;
}

/**
 * The player whom an outlook favours, or null in a tie.
 * @type {(outlook: Outlook, mover: number) => ?number}
 */
export function favourite(outlook, mover) {
  if (outlook.kind === "estimate") return outlook.chance >= 0.5 ? mover : 1 - mover;
  if (outlook.result === "tie") return null;
  return outlook.result === "win" ? mover : 1 - mover;
}

/**
 * "Ada wins by 1", whoever is to move.
 * @type {(outlook: Outlook, mover: number, players: string[]) => string}
 */
export function verdict(outlook, mover, players) {
  const ahead = favourite(outlook, mover);
  if (ahead === null) return "A tie";
  if (outlook.kind === "estimate") {
    return `About ${percent(Math.max(outlook.chance, 1 - outlook.chance))} for ${shortened(players[ahead])}`;
  }
  const by = outlook.margin === null ? "" : ` by ${Math.abs(outlook.margin)}`;
  return `${shortened(players[ahead])} wins${by}`;
}

/** A margin says more than a result, and that more than an estimate. @param {?Outlook} outlook */
export function certainty(outlook) {
  if (!outlook) return 0;
  if (outlook.kind === "estimate") return 1;
  return outlook.margin === null ? 2 : 3;
}

/** @type {(older: ?Outlook, newer: ?Outlook) => ?Outlook} */
export function surer(older, newer) {
  return certainty(older) > certainty(newer) ? older : newer;
}

/** Greater is better for the mover. A proof stands just beyond any estimate. @param {?Outlook} outlook */
export function worth(outlook) {
  if (!outlook) return -Number.MAX_SAFE_INTEGER;
  if (outlook.kind === "estimate") return outlook.chance - 0.5;
  return outlook.margin ?? (outlook.result === "win" ? 0.9 : -0.9);
}
