// Starting the app's two builds, and driving a page as a user would.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { delimiter, extname, join } from "node:path";
import { serve, write } from "./program.mjs";

const { NIMSTRING_SITE, NIMSTRING_SHOTS, PATH } = process.env;
const tools = createRequire(new URL("../../target/tools/", import.meta.url));
const { chromium } = tools("playwright-core");
const axe = tools("axe-core").source;

export const MARKUP = "</script><img src=x onerror=alert(1)>§data§";
export const DESKTOP = { viewport: { width: 1280, height: 800 }, colorScheme: "light" };
export const PHONE = {
  viewport: { width: 375, height: 700 },
  colorScheme: "dark",
  hasTouch: true,
  isMobile: true,
};
export const LAPTOP = { viewport: { width: 1366, height: 650 }, colorScheme: "light" };
export const SMALL_PHONE = {
  ...PHONE,
  viewport: { width: 320, height: 520 },
  colorScheme: "light",
};
export const isStatic = Boolean(NIMSTRING_SITE);
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 320 }, colorScheme: "light" };

/** A web host with no special headers, which has the site in a folder and redirects `index.html`. */
export async function host() {
  const types = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    "": "text/html",
  };
  const server = createServer(({ url }, response) => {
    if (url.endsWith("/index.html")) return response.writeHead(308, { location: "./" }).end();
    const path = join(NIMSTRING_SITE, url.replace(/^\/games\//, "") || "index.html");
    if (!existsSync(path)) return response.writeHead(404).end();
    const type = types[extname(url)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(readFileSync(path));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}/games/`,
    stop: () => server.close().closeAllConnections(),
  };
}

/** The build that `NIMSTRING_SITE` names, or else `nimstring serve`. Its library is empty. */
export const startApp = () => (isStatic ? host() : serve());

export function launch() {
  const places = PATH.split(delimiter).map((place) => join(place, "chromium"));
  return chromium.launch({ executablePath: places.find(existsSync), args: ["--disable-quic"] });
}

/** One person at one page. */
export class User {
  /** Runs a job, and fails if the page had an error or asked for anything from elsewhere. */
  static async visit(browser, address, device, job) {
    const context = await browser.newContext(device);
    const page = await context.newPage();
    page.setDefaultTimeout(60_000);
    const troubles = [];
    const home = address.split("#")[0];
    page.on("pageerror", (error) => troubles.push(error.stack));
    page.on("dialog", (dialog) => troubles.push(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("request", (request) => {
      const isOwn = [home, "data:", "blob:"].some((start) => request.url().startsWith(start));
      if (!isOwn) troubles.push(request.url());
    });
    const user = new User(page, device);
    try {
      await page.goto(address);
      await page.waitForSelector("main:visible");
      await job(user, page);
    } catch (error) {
      await user.photograph("failure");
      error.message += troubles.map((trouble) => `\n${trouble}`).join("");
      throw error;
    } finally {
      await context.close();
    }
    assert.deepEqual(troubles, []);
  }

  /** The same, with an app of its own. */
  static async visitApp(browser, device, job, hash = "") {
    const app = await startApp();
    await User.visit(browser, app.address + hash, device, (user, page) =>
      job(user, page, app),
    ).finally(app.stop);
  }

  #lastPress = 0;

  constructor(page, device) {
    this.page = page;
    this.device = device;
  }

  #touch(locator) {
    return this.device.hasTouch ? locator.tap() : locator.click();
  }

  /** A button of the dialog, if one is open. */
  async press(name) {
    const scope = (await this.page.locator("dialog[open]").count())
      ? this.page.locator("dialog")
      : this.page;
    const door = scope.locator(".door:visible", { hasText: name });
    await this.#touch(scope.getByRole("button", { name, exact: true }).or(door).first());
    this.#lastPress = Date.now();
  }

  /** From the menu, which may be folded. */
  async choose(name) {
    await this.page.locator("dialog").waitFor({ state: "detached" });
    const isShown = await this.page.locator(".menu").getByText(name, { exact: true }).isVisible();
    if (!isShown) await this.press("Menu");
    await this.press(name);
  }

  /** The app takes a quick second press for a double tap. */
  pause() {
    return this.page.waitForTimeout(Math.max(0, this.#lastPress + 520 - Date.now()));
  }

  /** Once the address has caught up with the last change. */
  async reload() {
    await this.page.waitForTimeout(700);
    await this.page.reload();
    await this.page.waitForSelector("main:visible");
  }

  async newBoard(rows, cols, action = "Empty board") {
    await this.choose("New");
    await this.setSize(rows, cols);
    await this.press(action);
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  async setSize(rows, cols) {
    await this.page.getByLabel("Rows of boxes").fill(String(rows));
    await this.page.getByLabel("Columns").fill(String(cols));
  }

  async openFile(name, content) {
    await this.choose("Open");
    await this.page.getByLabel("A file").setInputFiles(write(name, content));
  }

  async openText(text) {
    await this.choose("Open");
    await this.page.getByLabel("Or some text").fill(text);
    await this.press("Open");
  }

  async exported(label) {
    await this.choose("Export");
    await this.page.locator("dialog select").selectOption({ label });
    await this.page.waitForFunction(() => document.querySelector("dialog textarea").value);
    const text = await this.page.getByLabel("What is exported").inputValue();
    await this.press("Close");
    return text;
  }

  target(name) {
    return this.page.locator(`.stage .target[data-name="${name}"]`);
  }

  async pressTarget(name) {
    await this.page.locator("dialog").waitFor({ state: "detached" });
    // The board may move during the pause, so it is measured afterwards.
    await this.pause();
    const middleOf = (selector) => {
      const target = document.querySelector(selector);
      if (!target) return null;
      target.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = target.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    };
    const middle = await this.page.waitForFunction(middleOf, `.stage .target[data-name="${name}"]`);
    await this.pressAt(...(await middle.jsonValue()));
  }

  async pressAt(x, y) {
    await this.pause();
    return this.device.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y);
  }

  async draw(...names) {
    for (const name of names) {
      await this.pressTarget(name);
      await this.target(name).waitFor({ state: "detached" });
    }
  }

  sees(selector, text) {
    return this.page.locator(selector).filter({ hasText: text }).first().waitFor();
  }

  text(selector) {
    return this.page.locator(selector).first().textContent();
  }

  /** The figure on each line. */
  figures() {
    const read = (chips) => chips.map((chip) => [chip.dataset.name, chip.textContent]);
    return this.page.locator(".stage .chip").evaluateAll(read).then(Object.fromEntries);
  }

  /** Waits until the figures are these. */
  async seesFigures(expected) {
    const matches = (expected) => {
      const chips = [...document.querySelectorAll(".stage .chip")];
      const agree = chips.every((chip) => expected[chip.dataset.name] === chip.textContent);
      return agree && chips.length === Object.keys(expected).length;
    };
    await this.page.waitForFunction(matches, expected).catch(() => null);
    assert.deepEqual(await this.figures(), expected);
  }

  async photograph(name) {
    if (!NIMSTRING_SHOTS) return;
    const { viewport, colorScheme } = this.device;
    await this.page.screenshot({
      path: join(NIMSTRING_SHOTS, `${name}-${viewport.width}-${colorScheme}.png`),
    });
  }

  /** The screen is accessible, fits its width, and has made no element of anybody's text. */
  async inspect(name) {
    await this.photograph(name);
    await this.page.evaluate(axe);
    const found = await this.page.evaluate(async () => {
      const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      return {
        serious: serious.map(
          ({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`,
        ),
        isTooWide: document.documentElement.scrollWidth > document.documentElement.clientWidth,
        images: document.images.length,
      };
    });
    assert.deepEqual(found, { serious: [], isTooWide: false, images: 0 }, name);
  }

  /** Each is wholly on the screen, with nothing over it, and nothing has been scrolled. */
  async seesAtOnce(...selectors) {
    const isInSight = (element) => {
      const { left, top, right, bottom } = element.getBoundingClientRect();
      const corners = [top + 2, bottom - 2].map((y) =>
        document.elementFromPoint((left + right) / 2, y),
      );
      return (
        scrollY === 0 &&
        left >= 0 &&
        right <= innerWidth &&
        corners.every((found) => element.contains(found))
      );
    };
    for (const selector of selectors)
      assert(
        await this.page.locator(selector).first().evaluate(isInSight),
        `${selector} is out of sight`,
      );
  }

  /** The board is the largest thing, and is on the screen together with the verdict. */
  async seesBoardAndVerdict() {
    const boxOf = (selector) => this.page.locator(selector).boundingBox();
    const [stage, verdict, chart] = await Promise.all([".stage", ".verdict", ".chart"].map(boxOf));
    const { width, height } = this.device.viewport;
    for (const box of [stage, verdict]) assert(box.y >= 0 && box.y + box.height <= height);
    assert(stage.width * stage.height > 0.3 * width * height);
    assert(stage.height > chart.height);
  }
}
