// One way to drive Chromium and Firefox alike, by what a page shows. Playwright needs its own Firefox.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { findSeriousFaults } from "./axe.mjs";
import { findBrowser, findProgram } from "./browser.mjs";

const PATIENCE_MS = 60_000;

const LAUNCHES = {
  Chromium: (downloads) => ({
    executablePath: findBrowser(),
    args: ["--disable-quic", ...(process.getuid() ? [] : ["--no-sandbox"])],
    downloadBehavior: { policy: "allow", downloadPath: downloads },
  }),
  Firefox: (downloads) => ({
    browser: "firefox",
    executablePath: findProgram(["firefox-esr", "firefox"], "Install Firefox."),
    extraPrefsFirefox: {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    },
  }),
};

/** It asks again after an error too, since a page may be on its way to the next. */
async function until(what, condition) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const found = await condition().catch(() => false);
    if (found) return found;
  }
  assert.fail(`Waited in vain for ${await what()}`);
}

export class DrivenBrowser {
  errors = [];

  async launch(name, downloads) {
    fs.mkdirSync(downloads);
    this.downloads = downloads;
    this.browser = await puppeteer.launch({
      ...LAUNCHES[name](downloads),
      timeout: PATIENCE_MS,
      // Set on a page, it would need a command that Firefox 140 lacks.
      defaultViewport: { width: 1200, height: 900 },
    });
    this.page = await this.browser.newPage();
    this.page.setDefaultTimeout(PATIENCE_MS);
    this.page.on("pageerror", (error) => this.errors.push(error.message));
    return this;
  }

  text() {
    return this.page.evaluate("document.body.innerText");
  }

  #until(what, condition) {
    return until(async () => `${what} on ${this.page.url()}:\n${await this.text()}`, condition);
  }

  sees(words) {
    return this.#until(words, async () => (await this.text()).includes(words));
  }

  lacks(selector) {
    const isGone = `!document.querySelector(${JSON.stringify(selector)})`;
    return this.#until(`${selector} to go`, () => this.page.evaluate(isGone));
  }

  /** The first of these elements that shows and whose words begin so. */
  #find(selector, words) {
    const found = `document.readyState === "complete" &&
      [...document.querySelectorAll(${JSON.stringify(selector)})].find((element) =>
        element.checkVisibility() && element.innerText.trim().startsWith(${JSON.stringify(words)}))`;
    return this.#until(words, async () => (await this.page.evaluateHandle(found)).asElement());
  }

  async click(words) {
    await (await this.#find("a, button, summary, label", words)).click();
  }

  /** Clicks, and waits for another page. */
  async follow(words) {
    const element = await this.#find("a, button", words);
    await this.page.evaluate("globalThis.isLeft = true");
    await element.click();
    await this.#until(`the page after ${words}`, () =>
      this.page.evaluate('!globalThis.isLeft && document.readyState === "complete"'),
    );
  }

  async fill(label, value) {
    const control = await (await this.#find("label", label)).$("input, textarea");
    await control.evaluate((element) => element.select());
    await control.type(value);
  }

  /** Gives the path of the file that the button saves. */
  async download(words, ending) {
    await this.click(words);
    return this.#until(`a file that ends in ${ending}`, async () => {
      const names = fs.readdirSync(this.downloads);
      const file = `${this.downloads}/${names.find((name) => name.endsWith(ending))}`;
      return (
        !names.some((name) => /\.(part|crdownload)$/.test(name)) && fs.statSync(file).size && file
      );
    });
  }

  /** The page names no command, flag or path, and axe-core finds nothing serious in it. */
  async assertFit() {
    assert.doesNotMatch(await this.text(), /`?geoloop [a-z]+`|\s--[a-z]|\s\/\S*geoloop-test-/);
    assert.deepEqual(await findSeriousFaults(this.page), [], this.page.url());
  }
}
