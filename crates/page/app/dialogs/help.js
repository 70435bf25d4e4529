// The rules, the keys, and every term in one place.

import { html } from "../../parts/dom.js";
import { GLOSSARY } from "../../parts/glossary.js";
import { Dialog } from "./dialog.js";

const RULES =
  "Two players take turns to draw a line between two dots. Whoever completes a box takes it and moves again. Most boxes wins.";
const FIGURES =
  "A figure on a line says how the game ends for the player to move, if that line is drawn and both then play their best. A percentage is only an estimate, and those that look best are ringed. Every other figure is exact.";
const KEYS = [
  ["← → Home End", "Step through the game. So do , and . from anywhere."],
  ["Tab, then the arrows", "Choose a line on the board. Enter draws it."],
  ["Ctrl+V", "Open what you have copied."],
  ["Ctrl+Enter", "Run the script."],
  ["The browser's Back", "Return to the game that was there before."],
];

/** @param {string[][]} entries */
const listOf = (entries) =>
  html(
    "dl",
    {},
    ...entries.flatMap(([name, meaning]) => [html("dt", {}, name), html("dd", {}, meaning)]),
  );

export function showHelp() {
  const text = html(
    "section",
    { class: "help", tabindex: 0, "aria-label": "Rules, keys and terms" },
    html("p", {}, RULES),
    html("p", {}, FIGURES),
    html("h3", {}, "Keys"),
    listOf(KEYS),
    html("h3", {}, "Terms"),
    listOf(GLOSSARY.map(({ name, meaning }) => [name, meaning])),
  );
  new Dialog("Help").fill(text);
}
