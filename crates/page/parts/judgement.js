// What a review says of one flawed move.

import { html } from "./dom.js";
import { explained, paragraph } from "./terms.js";
import { fate } from "./words.js";

/** @import { Judgement, Outlook } from "../protocol" */
/**
 * @typedef {object} Judged
 * @property {string} name
 * @property {number} number
 * @property {string} player the player's name
 * @property {Judgement} judgement
 * @property {?Outlook} before for that player
 * @property {?Outlook} after for that player
 */

const MOST_BETTER = 6;

/** The same outlook for the other player. @type {(outlook: Outlook) => Outlook} */
function reversed(outlook) {
  if (outlook.kind === "estimate") return { ...outlook, chance: 1 - outlook.chance };
  const result = /** @type {const} */ ({ win: "loss", tie: "tie", loss: "win" })[outlook.result];
  return { ...outlook, result, margin: outlook.margin && -outlook.margin };
}

/** @type {(standing: {mover: number, outlook: ?Outlook}, player: number) => ?Outlook} */
export function outlookFor({ mover, outlook }, player) {
  return outlook && mover !== player ? reversed(outlook) : outlook;
}

/** @param {Judgement} judgement */
function charge({ flaw, losesGame }) {
  if (losesGame) return "lost the game";
  if (flaw === "blunder") return "was a blunder";
  return flaw === "slip" ? "cost boxes" : "looks doubtful";
}

/** @type {(judged: Judged, ...actions: (Node | false)[]) => HTMLElement} */
export function judgementCard({ name, number, player, judgement, before, after }, ...actions) {
  const { flaw, better, why, losesControl } = judgement;
  const change =
    before && after && `Before it, ${player} ${fate(before)}. After it, ${player} ${fate(after)}.`;
  const others = better.length > MOST_BETTER ? " and others" : "";
  const advice = `${flaw === "suspect" ? "Perhaps better" : "Better"}: ${better.slice(0, MOST_BETTER).join(", ")}${others}.`;
  const sentences = [change, losesControl && "It gave up control.", better.length > 0 && advice];
  return html(
    "section",
    { class: `card judgement ${flaw}` },
    html("h2", {}, explained(`Move ${number}, ${name}, ${charge(judgement)}`)),
    paragraph(sentences.filter(Boolean).join(" ")),
    why && paragraph(`After ${better[0]}: ${why}`, "aside"),
    html("div", { class: "actions" }, ...actions),
  );
}
