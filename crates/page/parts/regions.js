// Chains, loops and regions: painted on a picture, and listed beside it.

import { html, svg } from "./dom.js";
import { coinPlaces, movedTo, plus, tracks, written } from "./geometry.js";
import { explained, paragraph } from "./terms.js";
import { counted } from "./words.js";

/** @import { RegionView, Shape, StructureView } from "../protocol" */

const KINDS = { chain: "Long chain", loop: "Loop", short: "Short part", undecided: "Open region" };
/** How many tints `picture.css` has. */
const TINTS = 6;
/** @type {[number, number]} */
const BESIDE_COIN = [-0.3, -0.34];

/** @type {(region: RegionView) => boolean} */
const isLong = ({ kind }) => kind === "chain" || kind === "loop";
/** @type {(region: RegionView, place: number) => string} */
const lookOf = (region, place) => `region tint-${place % TINTS} ${isLong(region) ? "long" : ""}`;

/** A band along each region's strings, and its words. @type {(shape: Shape, structure: StructureView, hasCoins: boolean) => SVGElement[][]} */
export function drawRegions(shape, { regions }, hasCoins) {
  const places = coinPlaces(shape);
  const paths = new Map(tracks(shape).map(({ path }, index) => [shape.strings[index].name, path]));

  const bands = regions.map((region, place) => {
    const coins = region.coins.map((coin) => `M${written(places[coin])}h0`);
    const d = [...region.strings.map((name) => paths.get(name)), ...coins].join("");
    return svg("path", { class: lookOf(region, place), d });
  });
  const long = new Set(regions.filter(isLong).flatMap(({ strings }) => strings));
  const joinsLong = new Set(
    shape.strings.flatMap(({ name, coins }) => (long.has(name) ? coins : [])),
  );
  const words = regions.flatMap((region) => {
    if (region.coins.length === 0) return [];
    // Where a chain ends at a joint, a name would seem to be the chain's.
    const clear = region.coins.filter((coin) => isLong(region) || !joinsLong.has(coin));
    const coins = clear.length > 0 ? clear : region.coins;
    const middle = places[coins[Math.floor(coins.length / 2)]];
    const transform = movedTo(hasCoins ? plus(middle, BESIDE_COIN) : middle);
    const rows = isLong(region)
      ? [
          svg("text", { y: -9, class: "kind" }, region.kind),
          svg("text", { y: 8 }, `${region.coins.length}`),
        ]
      : [svg("text", {}, region.value ?? "?")];
    return [svg("g", { class: "region-name", transform }, ...rows)];
  });
  return [bands, words];
}

/** @type {(structure: StructureView, players: string[], noun: string) => Node[]} */
export function listRegions({ regions, wantsOdd, value, controller }, players, noun) {
  const items = regions.map((region, place) => {
    const size = counted(region.coins.length, noun);
    const worth = isLong(region) ? "" : `, ${region.value ?? "not solved"}`;
    const swatch = html("span", { class: `swatch ${lookOf(region, place)}` });
    return html("li", {}, swatch, explained(`${KINDS[region.kind]} of ${size}${worth}`));
  });
  const chains = regions.filter(({ kind }) => kind === "chain").length;
  const sentences = [
    wantsOdd !== null &&
      `${players[wantsOdd]} wants an odd number of long chains, and ${players[1 - wantsOdd]} an even one. So far: ${chains}.`,
    controller === null
      ? "Who has control is not known."
      : `The Nimstring value is ${value}, so ${players[controller]} has control.`,
    controller !== null && "That need not win the game, since keeping it has a price.",
  ];
  return [
    paragraph(sentences.filter(Boolean).join(" ")),
    html("ul", { class: "regions" }, ...items),
  ];
}
