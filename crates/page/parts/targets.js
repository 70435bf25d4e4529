// The things in a picture that can be pressed, by pointer or by keyboard.

import { svg } from "./dom.js";
import { distance } from "./geometry.js";

/** @import { Point } from "./geometry.js" */
/** @import { Spot } from "./scene.js" */
/** @typedef {Spot & {label: string, onPress: () => unknown}} Target */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** One of them is in the tab order, and the arrow keys lead to the others. */
export class Targets {
  element = svg("g", { class: "targets" });
  /** @type {Target[]} */
  #targets = [];
  /** @type {SVGElement[]} */
  #buttons = [];
  #layout = "";
  /** Where the keyboard last was. @type {Point} */
  #cursor = [0, 0];

  constructor() {
    // After a click, the arrow keys should still step through the game.
    this.element.addEventListener("mousedown", (event) => {
      event.preventDefault();
      /** @type {?HTMLElement} */ (document.activeElement)?.blur();
    });
  }

  /** The elements stay while only labels change, so that a press survives. @param {Target[]} targets */
  show(targets) {
    this.#targets = targets;
    const layout = targets.map(({ name, path }) => name + path).join();
    if (layout !== this.#layout) {
      this.#layout = layout;
      const hadFocus = this.element.contains(document.activeElement);
      this.#buttons = targets.map((target, index) => this.#button(target, index));
      this.element.replaceChildren(...this.#buttons);
      this.#moveTo(
        this.#nearest(({ middle }) => distance(middle, this.#cursor)),
        hadFocus,
      );
    }
    for (const [index, { label }] of targets.entries()) {
      const title = /** @type {Element} */ (this.#buttons[index].firstElementChild);
      if (title.textContent !== label) title.textContent = label;
    }
  }

  /** @type {(target: Target, index: number) => SVGElement} */
  #button({ name, path, area }, index) {
    const element = svg(
      "g",
      { class: "target", role: "button", tabindex: -1, "data-name": name },
      svg("title"),
      svg("path", { class: area ? "area" : "along", d: area ?? path }),
      svg("path", { class: "ghost", d: path }),
    );
    element.addEventListener("click", () => this.#targets[index].onPress());
    element.addEventListener("keydown", (event) => this.#onKey(event, index));
    return element;
  }

  /** @type {(event: KeyboardEvent, index: number) => void} */
  #onKey(event, index) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const way = ARROWS[event.key];
    if (way) this.#moveTo(this.#beyond(index, way), true);
    else if (event.key === "Enter" || event.key === " ") this.#targets[index].onPress();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * Left and right go through all the targets as a page is read, so that each can be reached.
   * @type {(index: number, way: Point) => number}
   */
  #beyond(index, [across, down]) {
    const [x, y] = this.#targets[index].middle;
    if (down !== 0) {
      return this.#nearest(({ middle }) => {
        const ahead = (middle[1] - y) * down;
        return ahead > 0.01 ? ahead + 2 * Math.abs(middle[0] - x) : Infinity;
      });
    }
    const middles = this.#targets.map(({ middle }) => middle);
    const order = [...middles.keys()].sort(
      (a, b) => middles[a][1] - middles[b][1] || middles[a][0] - middles[b][0],
    );
    return order[order.indexOf(index) + across] ?? -1;
  }

  /** -1 if none has a finite cost. @param {(target: Target) => number} cost */
  #nearest(cost) {
    const costs = this.#targets.map(cost);
    const least = Math.min(...costs);
    return least === Infinity ? -1 : costs.indexOf(least);
  }

  /** @type {(index: number, takesFocus: boolean) => void} */
  #moveTo(index, takesFocus) {
    if (index < 0) return;
    this.element.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.#buttons[index].setAttribute("tabindex", "0");
    if (!takesFocus) return;
    this.#cursor = this.#targets[index].middle;
    this.#buttons[index].focus({ preventScroll: true });
  }
}
