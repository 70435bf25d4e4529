// Chains, loops and regions: painted on a picture, and listed beside it.

import { html, svg } from "./dom.js";
import { coinPlaces, movedTo, tracks, written } from "./geometry.js";
import { explained, paragraph } from "./terms.js";
import { counted } from "./words.js";

/** @import { RegionView, Shape, StructureView } from "../protocol" */

const KINDS = { chain: "Long chain", loop: "Loop", short: "Short part", undecided: "Open region" };
/** How many tints `picture.css` has. */
const TINTS = 5;

/** @type {(region: RegionView) => boolean} */
const isLong = ({ kind }) => kind === "chain" || kind === "loop";
/** @type {(region: RegionView, place: number) => string} */
const lookOf = (region, place) => (isLong(region) ? "region long" : `region tint-${place % TINTS}`);

/** A band along each region's strings, and its words. @type {(shape: Shape, structure: StructureView) => SVGElement[][]} */
export function drawRegions(shape, { regions }) {
  const places = coinPlaces(shape);
  const paths = new Map(tracks(shape).map(({ path }, index) => [shape.strings[index].name, path]));

  const bands = regions.map((region, place) => {
    const coins = region.coins.map((coin) => `M${written(places[coin])}h0`);
    const d = [...region.strings.map((name) => paths.get(name)), ...coins].join("");
    return svg("path", { class: lookOf(region, place), d });
  });
  const words = regions.flatMap((region) => {
    if (region.coins.length === 0) return [];
    const at = places[region.coins[Math.floor(region.coins.length / 2)]];
    const text = isLong(region) ? `${region.kind} ${region.coins.length}` : (region.value ?? "?");
    return [svg("text", { class: "region-name", transform: movedTo(at) }, text)];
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
  ];
  return [
    paragraph(sentences.filter(Boolean).join(" ")),
    html("ul", { class: "regions" }, ...items),
  ];
}
