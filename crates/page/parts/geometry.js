// Points and paths. A shape's unit is 100 in a picture.

/** @import { Shape } from "../protocol" */
/** @typedef {[number, number]} Point */
/** @typedef {{path: string, middle: Point}} Track */

export const UNIT = 100;
/** How far apart the middles of two strings between the same coins are. */
const BOW = 0.42;
const LOOP_HEIGHT = 0.6;

/** @type {(a: Point, b: Point, times?: number) => Point} */
export const plus = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
/** @type {(a: Point, b: Point) => Point} */
export const between = (a, b) => plus(a, plus(b, a, -1), 0.5);
/** @type {(point: Point) => string} */
export const written = ([x, y]) => `${Math.round(x * UNIT)},${Math.round(y * UNIT)}`;
/** @type {(point: Point) => string} */
export const movedTo = (point) => `translate(${written(point)})`;

/** @type {(from: Point, to: Point) => Point} */
export function direction(from, to) {
  const length = distance(from, to);
  return length === 0 ? [0, -1] : plus([0, 0], plus(to, from, -1), 1 / length);
}

/** @type {(point: Point) => Point} */
export const turned = ([x, y]) => [-y, x];

/**
 * The `viewBox` that holds some points.
 * @param {Point[]} points
 * @param {number} margin
 * @param {Point} least its smallest width and height
 */
export function frame(points, margin, least) {
  const sides = [0, 1].map((axis) => {
    const all = points.length > 0 ? points.map((point) => point[axis]) : [0];
    const [low, high] = [Math.min(...all), Math.max(...all)];
    const length = Math.max(high - low + 2 * margin, least[axis]);
    return { start: (low + high - length) / 2, length };
  });
  const numbers = [...sides.map(({ start }) => start), ...sides.map(({ length }) => length)];
  return numbers.map((number) => Math.round(number * UNIT)).join(" ");
}

/** Where each coin is. @param {Shape} shape */
export function coinPlaces(shape) {
  /** @type {Point[]} */
  const places = [];
  for (const { coins, ends } of shape.strings) {
    for (const [side, coin] of coins.entries()) if (coin !== null) places[coin] = ends[side];
  }
  return places;
}

/** @type {(ends: Point[], bow: number) => Track} */
function bowed([from, to], bow) {
  const across = turned(direction(from, to));
  const control = plus(between(from, to), across, 2 * bow);
  return {
    path: `M${written(from)}Q${written(control)} ${written(to)}`,
    middle: plus(between(from, to), across, bow),
  };
}

/** @type {(at: Point, outwards: Point, height: number) => Track} */
function looped(at, outwards, height) {
  const top = plus(at, outwards, (height * 4) / 3);
  const [left, right] = [-1, 1].map((side) => written(plus(top, turned(outwards), side * height)));
  return {
    path: `M${written(at)}C${left} ${right} ${written(at)}`,
    middle: plus(at, outwards, height),
  };
}

/** The way from a coin that leads furthest from its strings. @type {(shape: Shape, coin: number) => Point} */
function outwardsFrom(shape, coin) {
  /** @type {Point} */
  let pull = [0, 0];
  for (const { coins, ends } of shape.strings) {
    const side = coins.indexOf(coin);
    if (side >= 0 && coins[0] !== coins[1])
      pull = plus(pull, direction(ends[side], ends[1 - side]));
  }
  return distance(pull, [0, 0]) < 0.1 ? [0, -1] : direction(pull, [0, 0]);
}

/** The course of each string. Those between the same coins bow apart. @param {Shape} shape */
export function tracks(shape) {
  /** @type {Map<string, number[]>} */
  const bundles = new Map();
  const bundleOf = shape.strings.map(({ coins }, string) => {
    const key = coins.includes(null) ? `ground ${string}` : [...coins].sort().join();
    const bundle = bundles.get(key) ?? [];
    bundles.set(key, bundle);
    bundle.push(string);
    return bundle;
  });
  return shape.strings.map(({ coins: [first, second], ends }, string) => {
    const place = bundleOf[string].indexOf(string);
    if (first !== null && first === second) {
      return looped(ends[0], outwardsFrom(shape, first), LOOP_HEIGHT + place * BOW);
    }
    const bow = (place - (bundleOf[string].length - 1) / 2) * BOW;
    return bowed(ends, (first ?? 0) < (second ?? 0) ? bow : -bow);
  });
}
