// @ts-check
"use strict";

/**
 * @typedef {{name: string, horizontal: boolean, row: number, col: number}} Line
 * @typedef {{kind: string, boxes: number[], value: ?string}} Region
 * @typedef {{lines: string, owners: string, mover: number, boxes: number[], score: ?number, margin: ?number,
 *   value: ?string, controller: ?number, best: ?string, played: ?number, cost: ?number,
 *   result: ?string, estimate: ?number, better: string[],
 *   scores: [number, number][], regions: Region[]}} Position
 * @typedef {{rows: number, cols: number, players: string[], lines: Line[], columns: string[],
 *   positions: Position[], lostGame: ?number, lostControl: ?number}} Game
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const lastIndex = game.positions.length - 1;
const SIDE = 100;
const CHART = { left: 60, width: 520, middle: 100, height: 70, control: 215 };
const HUES = ["#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d4c400", "#8e6bd8"];
let current = 0;

/** @type {(number: number) => string} */
const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
/** @type {(index: number) => string} */
const letter = (index) =>
  String.fromCharCode(65 + (index % 26)) + (index < 26 ? "" : Math.floor(index / 26));

/** @type {(parent: Element, tag: string, attributes: Record<string, string | number>, text?: string) => void} */
function add(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  parent.append(element);
}

/** @type {(position: Position) => void} */
function drawBoard(position) {
  const board = byId("board");
  board.replaceChildren();
  board.setAttribute("viewBox", `-55 -30 ${game.cols * SIDE + 85} ${game.rows * SIDE + 85}`);
  /** @type {(box: number, look: Record<string, string>, text: string) => void} */
  const fill = (box, look, text) => {
    const [x, y] = [(box % game.cols) * SIDE, Math.floor(box / game.cols) * SIDE];
    add(board, "rect", { x, y, width: SIDE, height: SIDE, ...look });
    add(board, "text", { x: x + SIDE / 2, y: y + SIDE / 2, class: look.fill ? "faint" : "" }, text);
  };
  for (const [box, owner] of [...position.owners].entries()) {
    if (owner !== ".") fill(box, { class: `owner-${owner}` }, owner);
  }
  position.regions.forEach((region, index) => {
    const look = { class: "region", fill: HUES[index % HUES.length] };
    region.boxes.forEach((box, place) => {
      fill(box, look, letter(index) + (place === 0 ? ` ${region.value ?? "?"}` : ""));
    });
  });
  const ends = game.lines.map(({ horizontal, row, col }) => ({
    x1: col * SIDE,
    y1: row * SIDE,
    x2: (col + Number(horizontal)) * SIDE,
    y2: (row + Number(!horizontal)) * SIDE,
  }));
  ends.forEach((line, index) => {
    add(board, "line", {
      ...line,
      class:
        position.lines[index] === "1" ? "drawn" : index === position.played ? "played" : "open",
    });
  });
  for (const [index, score] of position.scores) {
    const [x, y] = [(ends[index].x1 + ends[index].x2) / 2, (ends[index].y1 + ends[index].y2) / 2];
    add(board, "rect", {
      x: x - 22,
      y: y - 16,
      width: 44,
      height: 32,
      rx: 14,
      class: score === position.score ? "chip best" : "chip",
    });
    add(
      board,
      "text",
      { x, y, class: "score", "data-line": game.lines[index].name },
      signed(score),
    );
  }
  for (let row = 0; row <= game.rows; row++) {
    add(board, "text", { x: -40, y: row * SIDE, class: "faint" }, String(game.rows + 1 - row));
    game.columns.forEach((_, col) => {
      add(board, "circle", { cx: col * SIDE, cy: row * SIDE, r: 7, class: "dot" });
    });
  }
  game.columns.forEach((name, col) => {
    add(board, "text", { x: col * SIDE, y: game.rows * SIDE + 36, class: "faint" }, name);
  });
}

/** @type {() => void} */
function drawChart() {
  const chart = byId("chart");
  chart.replaceChildren();
  const most = Math.max(1, ...game.positions.map((position) => Math.abs(position.margin ?? 0)));
  /** @type {(index: number) => number} */
  const x = (index) => CHART.left + (index * CHART.width) / lastIndex;
  /** @type {(margin: number) => number} */
  const y = (margin) => CHART.middle - (margin * CHART.height) / most;
  for (const margin of [most, 0, -most]) {
    add(chart, "line", { x1: x(0), x2: x(lastIndex), y1: y(margin), y2: y(margin), class: "axis" });
    add(chart, "text", { x: 28, y: y(margin), class: "faint" }, signed(margin));
  }
  const points = game.positions.flatMap(({ margin }, index) =>
    margin === null ? [] : [`${x(index)},${y(margin)}`],
  );
  add(chart, "polyline", { points: points.join(" "), class: "margin" });
  for (const player of [0, 1])
    add(
      chart,
      "text",
      { x: 28, y: CHART.control - 10 + 20 * player, class: "faint" },
      `(${player + 1})`,
    );
  game.positions.slice(0, -1).forEach(({ controller }, index) => {
    const size = { width: CHART.width / lastIndex + 0.5, height: 14, class: "control" };
    if (controller !== null)
      add(chart, "rect", { x: x(index), y: CHART.control - 17 + 20 * controller, ...size });
  });
  if (game.lostGame !== null) {
    add(chart, "line", {
      x1: x(game.lostGame),
      x2: x(game.lostGame),
      y1: 22,
      y2: 240,
      class: "lost",
    });
    add(
      chart,
      "text",
      { x: Math.min(Math.max(x(game.lostGame), 90), 510), y: 11, class: "faint" },
      `lost at move ${game.lostGame + 1}`,
    );
  }
  add(chart, "line", { x1: x(current), x2: x(current), y1: 22, y2: 240, class: "cursor" });
}

/** @type {(position: Position) => string} */
function prospects({ score, result, estimate }) {
  if (score !== null) return `The mover nets ${signed(score)} from the rest.`;
  if (result !== null) return `It is a proved ${result} for the mover; the score was not solved.`;
  if (estimate === null) return "This position was not solved in the time allowed.";
  const percent = Math.min(Math.max(Math.round(100 * estimate), 1), 99);
  return `Estimate, not exact: the mover's chance to win is about ${percent}%.`;
}

/** @type {(position: Position) => void} */
function describe(position) {
  const names = game.players.map((name, player) => `${name} (${player + 1})`);
  const { mover, boxes, score, value, controller, played, cost, best, better } = position;
  byId("position").textContent =
    current === lastIndex
      ? "After the last move"
      : `Before move ${current + 1}: ${names[mover]} to move`;
  const standing = [`${names[0]} has ${boxes[0]}, ${names[1]} has ${boxes[1]}.`];
  if (position.lines.includes("0")) {
    standing.push(prospects(position));
    if (controller !== null)
      standing.push(`The Nimstring value is ${value}: ${names[controller]} has control.`);
    if (score !== null && position.scores.length < position.lines.split("0").length - 1)
      standing.push("The time ran out before every line had its score.");
  }
  byId("standing").textContent = standing.join(" ");
  const verdict =
    cost === null
      ? ""
      : cost === 0
        ? ", a best move"
        : `, which costs ${cost}; ${best ?? "another line"} was best`;
  const notes =
    (better.length > 0 ? ` It changed the result. Better: ${better.join(" ")}.` : "") +
    (current === game.lostGame ? " This move lost the game." : "") +
    (current === game.lostControl ? " This move lost control." : "");
  byId("played").textContent =
    played === null ? "" : `Played: ${game.lines[played].name}${verdict}.${notes}`;
  byId("regions").replaceChildren();
  position.regions.forEach(({ kind, boxes, value }, index) => {
    add(
      byId("regions"),
      "li",
      {},
      `${letter(index)}: ${kind}, ${boxes.length} ${boxes.length === 1 ? "box" : "boxes"}, ${value ?? "not solved"}`,
    );
  });
  byId("axis").textContent =
    `The line is the final margin of ${names[0]} with best play. The bars below show who has control.`;
}

/** @type {(index: number) => void} */
function show(index) {
  current = Math.min(Math.max(index, 0), lastIndex);
  drawBoard(game.positions[current]);
  drawChart();
  describe(game.positions[current]);
  for (const id of ["first", "back"]) byId(id).toggleAttribute("disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).toggleAttribute("disabled", current === lastIndex);
}

/** @type {[string, string, () => number][]} */
const steps = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => current - 1],
  ["next", "ArrowRight", () => current + 1],
  ["last", "End", () => lastIndex],
  ["lost", "", () => game.lostGame ?? current],
];
for (const [id, key, target] of steps) {
  byId(id).addEventListener("click", () => show(target()));
  document.addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target());
  });
}
byId("chart").addEventListener("click", (event) => {
  const { left, width } = byId("chart").getBoundingClientRect();
  show(
    Math.round(((((event.clientX - left) / width) * 600 - CHART.left) / CHART.width) * lastIndex),
  );
});
byId("lost").hidden = game.lostGame === null;
show(
  game.lostGame ??
    Math.max(
      0,
      game.positions.findIndex((position) => position.score !== null),
    ),
);
