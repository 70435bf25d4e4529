// The app's jobs, in the build that `NIMSTRING_SITE` names, or else under `nimstring serve`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateSync } from "node:zlib";
import * as keeper from "./keeping.mjs";
import * as layouts from "./layouts.mjs";
import * as player from "./player.mjs";
import { figuresAfter, nimstring, recordOf, serve, write } from "./program.mjs";
import * as student from "./student.mjs";
import { DESKTOP, isStatic, launch, MARKUP, PHONE, User } from "./support.mjs";

const LINK_OF_FORMAT_1 =
  "1.eJw9jjFuwzAMRa9icGoBLbY3L0ESoAfI0sHIQFtsTFSWAlFyYhi-e6kA6UTi4fPxbyAp2xW6TReMCToYAkb70Ziq-QQDd4crRYGuh6NFBSeXCa4G5rDQC2M91MqHetRR69IMbQmMYZ7Jp5LpWwPf01r5kKo0sRzgqgHUb-1uwLKUL6VDzK5ItcNTpwGWo5wDe2U_6IQMyBQe8sW3HEswxfxmF7px-A-qFsfEC6eX95e9VS16dKuwwF7UF1qYHmTfJ38x71gd";

const browser = await launch();
after(() => browser.close());

// Between them, the two builds do each job at both sizes and in both colours.
const DEVICES = isStatic
  ? [PHONE, { ...DESKTOP, colorScheme: "dark" }]
  : [DESKTOP, { ...PHONE, colorScheme: "light" }];

const { usesOnlyTheKeyboard, ...jobs } = { ...player, ...student, ...keeper };
for (const [place, [name, job]] of Object.entries(jobs).entries()) {
  test(name, () => User.visitApp(browser, DEVICES[place % 2], job));
}
test("usesOnlyTheKeyboard", () => User.visitApp(browser, DESKTOP, usesOnlyTheKeyboard));

for (const [name, { device, job }] of Object.entries(layouts)) {
  test(name, () => User.visitApp(browser, device, job));
}

test("a link of format 1 opens whole", () =>
  User.visitApp(
    browser,
    DESKTOP,
    async (user) => {
      await user.sees(".seat", "Ada");
      await user.sees(".run.depth-1", "b2b3Why not this?");
      await user.seesFigures(figuresAfter("board(2, 2)", ["a1b1", "b2b3"]));
    },
    `#${LINK_OF_FORMAT_1}`,
  ));

test("a link with anything changed opens or is refused", () =>
  User.visitApp(browser, DESKTOP, async (user, page, app) => {
    const whole = {
      study: {
        start: "{ a - b - ground }",
        players: ["Ada", "Blue"],
        moves: ["s1", 0, "s2"],
        comments: [[1, "Here"]],
        at: 1,
        places: {
          strings: [
            [
              [0, 0],
              [1, 0],
            ],
            [
              [1, 0],
              [2, 0],
            ],
          ],
          clouds: [],
        },
      },
      display: { rules: "boxes", showsRegions: true },
      activity: { kind: "match", side: 0, level: "club", rules: "nimstring" },
      isReviewed: true,
    };
    const oddities = [null, -1, 1e20, 7, "", MARKUP, [], {}, true];
    for (let round = 0; round < 120; round++) {
      let place = 0;
      const change = (_, value) => (place++ === round % 41 ? oddities[round % 9] : value);
      const letters = deflateSync(JSON.stringify(whole, change)).toString("base64url");
      await page.evaluate((hash) => location.replace(hash), `#1.${letters}`);
      await page.waitForTimeout(25);
      const notices = await page.locator(".notice").allTextContents();
      assert.doesNotMatch(
        notices.join(),
        /undefined|is not a function|is not iterable|Cannot read/,
      );
    }
    await page.goto(`${app.address}#${LINK_OF_FORMAT_1}`);
    await user.sees(".run.depth-1", "Why not this?");
  }));

test("a position that does not say who moves asks", () =>
  User.visitApp(browser, PHONE, async (user) => {
    await user.openText("+-+-+\n|r| |\n+-+ +");
    await user.sees("dialog", "does not say who is to move");
    await user.inspect("who-moves");
    await user.press("Red to move");
    await user.sees(".verdict", "Red wins by 2");
  }));

test("a board of triangles is played on its lines", () =>
  User.visitApp(browser, DESKTOP, async (user, page) => {
    await user.openText("triangles(3)");
    await user.draw("a1b1", "a1a2", "b1a2");
    await user.seesFigures(figuresAfter("triangles(3)", ["a1b1", "a1a2", "b1a2"]));
    assert.equal(await page.locator(".picture .owned.player-0").count(), 1);
    assert.equal(await page.locator(".picture .drawn").count(), 3);
    await user.inspect("triangles");
  }));

test("an estimate shows the chance of a tie", () =>
  User.visitApp(browser, PHONE, async (user, page) => {
    await user.newBoard(4, 5);
    await user.sees(".verdict", "% a tie");
    await page
      .locator(".chip.guess", { hasText: /^\d+\/\d+$/ })
      .first()
      .waitFor();
    await page.locator(".likely-tie").first().waitFor();
    await user.inspect("tie");
  }));

test("a record keeps its date through a link, and is copied where there is no clipboard", () =>
  User.visitApp(browser, DESKTOP, async (user, page) => {
    const record = { ...JSON.parse(recordOf("Ada", "Blue")), Date: "2024-05-01" };
    await user.openText(JSON.stringify(record));
    await user.sees(".seat", "Ada");
    const address = await page.waitForFunction(() => location.hash && location.href);
    await page.goto("about:blank");
    await page.goto(await address.jsonValue());
    await user.sees(".seat", "Ada");

    // A page on plain HTTP has none.
    await page.evaluate(() => delete Navigator.prototype.clipboard);
    await user.choose("Export");
    await page.locator("dialog select").selectOption("The main line, as a record");
    await page.waitForFunction(() =>
      document.querySelector("dialog textarea").value.includes("Date"),
    );
    await user.press("Copy");
    await user.sees("dialog", "Copied.");

    await user.pressAt(2, 2);
    await page.locator("dialog").waitFor({ state: "detached" });
    await user.choose("Open");
    await page.getByLabel("Or some text").press("Control+v");
    assert.deepEqual(JSON.parse(await page.getByLabel("Or some text").inputValue()), record);
  }));

if (isStatic) {
  test("it plays and keeps its work on a phone, with its host gone", () =>
    User.visitApp(browser, PHONE, async (user, page, app) => {
      await page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
      app.stop();
      await page.context().setOffline(true);
      await page.reload();
      await user.press("Play a game");
      await user.press("New game");
      await user.draw("a1b1");
      await user.sees(".count", "Move 2 of 2");
      await user.choose("Scripts");
      await user.sees(".answers", "let A");
      await page.goto(`${app.address}index.html`);
      await user.sees(".recent", /Player v Engine.*2 moves/);
    }));

  for (const [state, breaking] of Object.entries({
    full: () => {
      IDBObjectStore.prototype.put = function put() {
        const { transaction } = this;
        Object.defineProperty(transaction, "error", {
          value: new DOMException("", "QuotaExceededError"),
        });
        transaction.abort();
      };
    },
    blocked: () => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("", "SecurityError");
      };
    },
  })) {
    test(`storage that is ${state} is said plainly, and loses nothing`, () =>
      User.visitApp(browser, PHONE, async (user, page) => {
        await page.addInitScript(breaking);
        await user.reload();
        await user.newBoard(2, 2);
        // The size that was chosen cannot be saved either, and the warning moves the board down.
        const warning = `Your work is not saved. This browser's storage is ${state}.`;
        await user.sees(".unsaved", warning);
        await user.draw("a1b1");
        await user.inspect(`storage-${state}`);
        await user.reload();
        await user.sees(".move", "a1b1");
        await user.sees(".unsaved", warning);
        const [download] = await Promise.all([
          page.waitForEvent("download"),
          user.press("Download it"),
        ]);
        assert.match(readFileSync(await download.path(), "utf8"), /;B\[a1b1]/);
      }));
  }

  test("its vectors give the native answers", () =>
    User.visitApp(browser, DESKTOP, async (user, page) => {
      const fields =
        "[board(2, 4), board(3, 3), icelandic(3, 3), wheel(6), complete(6), kayles(9)]";
      const question = `print [[value(F), score(F)] for F in ${fields}], value(board(3, 4))`;
      await user.choose("Scripts");
      await user.sees(".answers", "let A");
      await page.getByLabel("Script", { exact: true }).fill(question);
      await page.getByLabel("Time limit").selectOption("60");
      await user.press("Run");
      await user.sees(".statement", question);
      assert.equal(`${await user.text(".said")}\n`, nimstring("-e", question));
    }));
} else {
  test("work outlasts its server", () =>
    User.visitApp(browser, DESKTOP, async (user, _, app) => {
      await user.newBoard(2, 2);
      await user.draw("a1b1");
      await user.choose("Library");
      await user.sees(".item", "1 move");
      const next = await serve({ data: app.data });
      await User.visit(browser, next.address, DESKTOP, async (again, page) => {
        await page.locator(".recent .opener").click();
        await again.sees(".move", "a1b1");
      }).finally(next.stop);
    }));

  test("`serve FILE` reads it in the format given", async () => {
    const own = await serve({
      words: [write("triangle.txt", "0 1\n1 2\n2 0\n"), "--format", "edges"],
    });
    await User.visit(browser, own.address, DESKTOP, async (user) => {
      await user.sees(".verdict", "wins Nimstring");
      assert.equal(Object.keys(await user.figures()).length, 3);
    }).finally(own.stop);
  });

  test("`serve FILE` opens the file", async () => {
    const own = await serve({ words: [write("opened.json", recordOf("Ada", "Blue"))] });
    await User.visit(browser, own.address, DESKTOP, async (user) => {
      await user.sees(".seat", "Ada");
      assert.equal(await user.text(".count"), "Move 24 of 24");
    }).finally(own.stop);
  });
}
