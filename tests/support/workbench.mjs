// `geoloop serve` on a free port, with a browser or bare requests to visit it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import http from "node:http";
import readline from "node:readline";
import { findSeriousFaults } from "./axe.mjs";
import { openAddress } from "./browser.mjs";
import { GEOLOOP, SANITIZER_ENV, scenario } from "./sandbox.mjs";

export class Workbench {
  #windows = [];
  #log = "";

  async start(box, dir, env, { program = GEOLOOP, flags = [], ...user }) {
    const options = { cwd: box.folder, env: { PATH: process.env.PATH, ...SANITIZER_ENV, ...env } };
    this.process = spawn(program, ["serve", "--dir", dir, "--port", "0", ...flags], {
      ...options,
      ...user,
    });
    this.ended = once(this.process, "close");
    this.process.stderr.on("data", (text) => (this.#log += text));
    const lines = readline.createInterface({ input: this.process.stdout });
    this.printed = on(lines, "line");
    [this.address] = await Promise.race([once(lines, "line"), this.ended]);
    assert.match(`${this.address}`, /^http/, this.#log);
    const { origin, port, searchParams } = new URL(this.address);
    this.origin = origin;
    this.cookie = `geoloop-token-${port}=${searchParams.get("token")}`;
    return this;
  }

  /** Sends the path as it is, with the cookie. A header given as null is left out. */
  async request(path, { form, headers, ...options } = {}) {
    const body = options.body ?? (form && new URLSearchParams(form).toString());
    const posted = body !== undefined && {
      origin: this.origin,
      "content-type": "application/x-www-form-urlencoded",
    };
    const sent = Object.entries({ cookie: this.cookie, ...posted, ...headers }).filter(
      ([, value]) => value !== null,
    );
    const request = http.request(this.origin, {
      path,
      method: posted ? "POST" : "GET",
      headers: Object.fromEntries(sent),
      agent: false,
      ...options,
    });
    const [response] = await once(request.end(body), "response");
    const text = Buffer.concat(await response.toArray()).toString();
    return { status: response.statusCode, headers: response.headers, text };
  }

  /** A browser window at `path`. The test fails if it meets an error or reaches for the network. */
  async open(path = "/", { cookies = [], ...options } = {}) {
    const [name, value] = this.cookie.split("=");
    const known = path === "/" ? cookies : [{ name, value }, ...cookies];
    const storageState = { cookies: known.map((cookie) => ({ ...cookie, url: this.origin })) };
    const address = path === "/" ? this.address : this.origin + path;
    const allowed = (url) => url.origin === this.origin;
    /* A busy machine must not put a progress page in the way. */
    const extraHTTPHeaders = { prefer: "wait=600" };
    const settings = { storageState, extraHTTPHeaders, ...options };
    const window = await openAddress(address, allowed, settings);
    this.#windows.push(window);
    window.page.setDefaultTimeout(30_000);
    return window.page;
  }

  async stop() {
    for (const { page } of this.#windows) await page.context().close();
    this.process.kill("SIGINT");
    const [status, signal] = await this.ended;
    assert.ok(status === 0 || signal === "SIGKILL", `serve gave ${status ?? signal}\n${this.#log}`);
    assert.deepEqual(
      this.#windows.flatMap(({ incidents }) => incidents),
      [],
    );
  }
}

/** A scenario whose body is also given `serve(dir, env, { flags })`, which starts a workbench. */
export function workbenchScenario(name, body) {
  scenario(name, async (box) => {
    const started = [];
    const serve = (dir = "run", env = {}, user = {}) => {
      started.push(new Workbench());
      return started.at(-1).start(box, dir, env, user);
    };
    try {
      await body(box, serve);
    } finally {
      await Promise.all(started.map((workbench) => workbench.stop()));
    }
  });
}

/** No serious axe-core finding, in light and dark, and no sideways scroll on a phone. */
export async function assertAccessible(page) {
  for (const [colorScheme, width] of [
    ["dark", 375],
    ["light", 1200],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    assert.deepEqual(await findSeriousFaults(page), [], page.url());
    assert.ok(
      await page.evaluate("document.documentElement.scrollWidth <= innerWidth"),
      `${page.url()} scrolls sideways at ${width}px`,
    );
  }
}

/** Waits until the page, or a part of it, shows `text`. */
export const sees = (place, text) => place.getByText(text).first().waitFor();

/** Waits for a refusal with these words, which names no flag and marks just these controls. */
export async function assertMarks(page, words, names) {
  const alert = page.getByRole("alert").filter({ hasText: words });
  await alert.waitFor();
  assert.doesNotMatch(await alert.innerText(), /--[a-z]|`geoloop/);
  const marked = await page.locator('[aria-invalid="true"]').all();
  const found = await Promise.all(marked.map((control) => control.getAttribute("name")));
  assert.deepEqual([...new Set(found)], names);
}

export const click = (page, name) => page.getByRole("button", { name }).click();

async function focusWithClipboard(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.bringToFront();
}

/** Copies a text for each type to the real clipboard, as a site's Copy button does, and pastes. */
export async function paste(page, texts) {
  await focusWithClipboard(page);
  await page.evaluate(`
    document.addEventListener("copy", (event) => {
      for (const entry of ${JSON.stringify(Object.entries(texts))}) event.clipboardData.setData(...entry);
      event.preventDefault();
    }, { once: true });
    document.execCommand("copy")`);
  await page.keyboard.press("ControlOrMeta+V");
}

export async function pastePicture(page) {
  await focusWithClipboard(page);
  await page.evaluate(`{
    const canvas = new OffscreenCanvas(320, 200);
    canvas.getContext("2d").fillRect(20, 20, 280, 160);
    navigator.clipboard.write([new ClipboardItem({ "image/png": canvas.convertToBlob() })]);
  }`);
  await page.keyboard.press("ControlOrMeta+V");
}

/** On a phone no table scrolls sideways, and some cell carries its column's name, `label`. */
export async function assertTablesFitPhone(page, label) {
  await page.setViewportSize({ width: 390, height: 800 });
  await page.locator(`td[data-label="${label}"]`).first().waitFor();
  const cramped = await page
    .locator(".table")
    .evaluateAll((all) => all.filter((box) => box.scrollWidth > box.clientWidth).length);
  assert.equal(cramped, 0);
  await page.setViewportSize({ width: 1200, height: 800 });
}
