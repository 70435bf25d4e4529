// Keeping the address in step with the page, so that a reload and the Back button lose nothing.

import { report } from "../notice.js";
import { linkOf } from "./link.js";

/** @import { Saved } from "./link.js" */

/** Browsers limit how often an address may change. */
const PAUSE_MILLISECONDS = 120;

export class Address {
  #read;
  #written = "";
  #timer = 0;
  #startsEntry = false;
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();

  /** @param {() => Saved} read gives what the page holds now */
  constructor(read) {
    this.#read = read;
  }

  /** Something may have changed. */
  follow() {
    this.#timer ||= setTimeout(() => this.#write(), PAUSE_MILLISECONDS);
  }

  /** What the page holds is about to be replaced, and Back should return to it. */
  keep() {
    this.#write();
    this.#startsEntry = true;
  }

  /** The address has changed from outside, and must not be written over. */
  yield() {
    clearTimeout(this.#timer);
    [this.#timer, this.#written, this.#startsEntry] = [0, "", false];
  }

  /** The address could not be read, so it stays as an entry of its own. */
  leave() {
    this.#startsEntry = true;
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    const json = JSON.stringify(this.#read());
    if (json === this.#written) return;

    const method = this.#startsEntry ? "pushState" : "replaceState";
    [this.#written, this.#startsEntry] = [json, false];
    // From the text, since the page goes on changing while the link is made.
    const link = this.#writing.then(() => linkOf(JSON.parse(json)));
    this.#writing = link.then((hash) => history[method](null, "", hash)).catch(report);
  }
}
