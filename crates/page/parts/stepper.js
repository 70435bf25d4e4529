// The buttons and keys that step through a game.

import { button, html, isTyping, svg } from "./dom.js";

/** Each with its label, its keys, how many moves it goes, and its icon. @type {[string, string[], number, string][]} */
const STEPS = [
  ["First position", ["Home"], -Infinity, "M7 6v12M17 6l-6 6 6 6"],
  ["Previous move", ["ArrowLeft", ","], -1, "M15 6l-6 6 6 6"],
  ["Next move", ["ArrowRight", "."], 1, "M9 6l6 6-6 6"],
  ["Last position", ["End"], Infinity, "M17 6v12M7 6l6 6-6 6"],
];

export class Stepper {
  #count = html("span", { class: "count" });
  #buttons;

  /** @param {(moves: number) => unknown} onStep */
  constructor(onStep) {
    this.#buttons = STEPS.map(([label, keys, moves, d]) => {
      const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));
      const title = `${label} (${keys.join(" or ")})`;
      return button(icon, () => onStep(moves), { "aria-label": label, title });
    });
    const [first, previous, next, last] = this.#buttons;
    const parts = [first, previous, this.#count, next, last];
    this.element = html(
      "nav",
      { class: "stepper", "aria-label": "Step through the game" },
      ...parts,
    );

    document.addEventListener("keydown", (event) => {
      const step = STEPS.find(([, keys]) => keys.includes(event.key));
      const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || isTyping(event));
      if (!step || !isPlain || this.element.offsetParent === null) return;
      event.preventDefault();
      onStep(step[2]);
    });
  }

  /** @type {(made: number, all: number) => void} */
  show(made, all) {
    this.#count.textContent = made === 0 ? "Start" : `Move ${made} of ${all}`;
    // A button that was truly disabled would drop the keyboard's focus.
    for (const [index, [, , moves]] of STEPS.entries()) {
      this.#buttons[index].ariaDisabled = String(made === (moves < 0 ? 0 : all));
    }
  }
}
