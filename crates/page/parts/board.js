// A position drawn as dots and boxes.

import { svg } from "./dom.js";
import { between, frame, movedTo, plus, turned, UNIT, written } from "./geometry.js";

/** @import { BoardShape } from "../protocol" */
/** @import { Point } from "./geometry.js" */
/** @import { Drawing, Scene } from "./scene.js" */

/** @type {(board: BoardShape, box: number) => Point} */
export const middleOfBox = ({ cols }, box) => [(box % cols) + 0.5, Math.floor(box / cols) + 0.5];

/** Each taken box with its owner's sign: a disc or a diamond. @type {(board: BoardShape, owners: string) => SVGElement[]} */
export function ownedBoxes(board, owners) {
  return [...owners].flatMap((digit, box) => {
    if (digit === ".") return [];
    const sign =
      digit === "1" ? svg("circle", { r: 13 }) : svg("path", { d: "M0-17 17 0 0 17-17 0Z" });
    const ground = svg("rect", { x: -UNIT / 2, y: -UNIT / 2, width: UNIT, height: UNIT });
    const look = `owned player-${Number(digit) - 1}`;
    return [svg("g", { class: look, transform: movedTo(middleOfBox(board, box)) }, ground, sign)];
  });
}

/** @param {BoardShape} board */
function dotsAndLetters({ rows, columns }) {
  /** @type {(text: string, at: Point) => SVGElement} */
  const letter = (text, at) => svg("text", { class: "coordinate", transform: movedTo(at) }, text);
  const marks = columns.map((name, col) => letter(name, [col, rows + 0.32]));
  for (let row = 0; row <= rows; row++) {
    marks.push(letter(String(rows + 1 - row), [-0.33, row]));
    for (const col of columns.keys()) {
      marks.push(svg("circle", { class: "dot", cx: col * UNIT, cy: row * UNIT, r: 6.5 }));
    }
  }
  return marks;
}

/** Both views of a board have this frame. @param {BoardShape} board */
export function frameOfBoard({ rows, cols }) {
  return frame(
    [
      [0, 0],
      [cols, rows],
    ],
    0.48,
    [3, 3],
  );
}

/** @type {(board: BoardShape, scene: Scene, uncut: Set<string>) => Drawing} */
export function drawBoard(board, { position, last, next, stressed }, uncut) {
  /** @type {(name: string) => string} */
  const look = (name) => {
    if (!uncut.has(name)) return name === last?.name ? `drawn last player-${last.player}` : "drawn";
    if (stressed?.includes(name)) return "open stressed";
    return name === next ? "open next" : "open";
  };
  const spots = board.lines.map(({ name, ends: [from, to] }) => {
    const middle = between(from, to);
    const across = turned(plus(to, from, -1));
    const diamond = [from, plus(middle, across, 0.5), to, plus(middle, across, -0.5)];
    const path = `M${written(from)} ${written(to)}`;
    return { name, middle, path, area: `M${diamond.map(written).join(" ")}Z` };
  });
  const lines = spots.map(({ name, path }) => svg("path", { class: look(name), d: path }));
  return {
    frame: frameOfBoard(board),
    under: ownedBoxes(board, position.owners),
    over: [...lines, ...dotsAndLetters(board)],
    spots,
  };
}
