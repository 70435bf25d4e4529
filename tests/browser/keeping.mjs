// Keeping work: the library, two tabs, and chapters.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { recordOf, write } from "./program.mjs";
import { MARKUP, User } from "./support.mjs";

export async function looksAfterTheLibrary(user, page) {
  await user.inspect("home");
  await user.press("Review a game");
  await page.getByLabel("A file").setInputFiles(write("final.json", recordOf("Ada", "Blue")));
  await user.sees(".summary[aria-busy=false]", "The game was lost");
  assert.equal(await page.title(), "final – nimstring");

  await user.choose("Library");
  await user.sees(".item", /finalAda v Blue · 24 moves · \d{4}-\d\d-\d\d/);
  await user.press("Rename final");
  await page.getByLabel("Name", { exact: true }).fill(MARKUP);
  await user.press("Rename");
  await user.sees(".item", MARKUP);
  await user.inspect("library");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    user.press("Export everything"),
  ]);
  const backup = write("backup.json", readFileSync(await download.path()));

  await user.press(`Delete ${MARKUP}`);
  await user.sees(".library", "Nothing yet");
  await user.press("Undo");
  await user.press(`Delete ${MARKUP}`);
  await page.getByText("Deleted (1)").click();
  await user.inspect("deleted");
  await user.press("Erase these for good");
  await user.press("Erase");
  await page.locator(".item").waitFor({ state: "detached" });

  await page.getByLabel("A library to import").setInputFiles(backup);
  await user.sees(".notice", "Added 1 item.");
  await user.press("nimstring");
  await user.sees(".recent", MARKUP);
  await user.inspect("home-with-work");
  await page.locator(".recent .opener").click();
  await user.sees(".summary[aria-busy=false]", "The game was lost");
  assert.equal(await page.title(), `${MARKUP} – nimstring`);
}

export async function worksInTwoTabs(user, page, app) {
  await user.newBoard(2, 2);
  await user.draw("a1b1");
  // The address names a file once the work is in the library.
  await page.waitForFunction(() => history.state?.file);
  const other = new User(await page.context().newPage(), user.device);
  await other.page.goto(app.address);
  await other.page.locator(".recent .opener").click();
  await other.draw("a2b2");
  await other.choose("Library");
  await other.sees(".item", "2 moves");

  await page.bringToFront();
  await user.draw("c1c2");
  await user.sees(".notice", "both versions");
  await user.choose("Library");
  await page
    .locator(".item")
    .nth(1)
    .click({ position: { x: 20, y: 20 } });
  await user.sees(".move", "a2b2");
}

export async function buildsAStudyOfChapters(user, page) {
  await user.newBoard(2, 2);
  await user.draw("a1b1");
  await user.press("Previous move");
  await user.draw("a2b2");
  await page.getByLabel("Name this variation").fill("The middle");
  await user.press("Details");
  await page.getByLabel("Name of the study").fill("Openings");
  await page.getByLabel("Event").fill("Club night");
  await user.inspect("details");
  await user.press("Done");
  await user.sees(".line-name", "The middle");

  await user.choose("New");
  await page.getByLabel("as a chapter").check();
  await user.press("Field C");
  await user.draw("s2");
  const study = await user.exported("The whole study");
  assert.match(study, /SN\[Openings].*EV\[Club night].*N\[The middle].*RU\[nimstring]\n;B\[s2]/s);

  await user.choose("Export");
  await page.locator("dialog select").selectOption("The main line, as a record");
  await user.sees(".omissions", "1 other chapter");
  await user.inspect("export");
  await user.press("Close");

  await user.newBoard(1, 1);
  await user.openFile("openings.sgf", study);
  await user.sees(".move", "s2");
  assert.equal(await user.exported("The whole study"), study);
  await user.choose("Library");
  await user.sees(".item", "Openings2 chapters");
  assert.equal(await page.locator(".item").count(), 1);
}
