// Opens the program's pages in Chromium.
import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

const NAMES = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
const REMEDY = "Install Chromium, or set CHROMIUM to its path.";
/** Cheaper than holding up each request to look at it, which also turns the cache off. */
const LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
let launching;

export function findProgram(names, remedy) {
  const { stdout } = spawnSync("bash", ["-c", 'type -P "$@"', "-", ...names], { encoding: "utf8" });
  if (!stdout) throw new Error(remedy);
  return stdout.split("\n")[0];
}

export const findBrowser = () => findProgram(NAMES, REMEDY);

/**
 * The headless shell is Chromium without its own windows and services, at half the cost. Playwright
 * takes half a second to load, which a file that opens no page is spared.
 */
async function launch() {
  const { chromium } = await import("playwright-core");
  const names = [process.env.CHROMIUM ?? "chromium-headless-shell", ...NAMES];
  return chromium.launch({
    executablePath: findProgram(names, REMEDY),
    args: ["--disable-quic", LOOPBACK_ONLY],
  });
}

after(async () => (await launching)?.close());

/**
 * Gives the page, and `incidents`: each dialog, script error or request outside `allowed` that it
 * causes.
 */
export async function openAddress(address, allowed, options = {}) {
  launching ??= launch();
  const context = await (
    await launching
  ).newContext({ viewport: { width: 1200, height: 800 }, ...options });
  const page = await context.newPage();
  const incidents = [];
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (!/^(blob|data):/.test(url) && !allowed(url)) incidents.push(`request for ${url}`);
  });
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (line) => {
    const refusedForm = /status of 4(09|22)/.test(line.text());
    const setOffline = line.text().includes("ERR_INTERNET_DISCONNECTED");
    if (line.type() === "error" && !refusedForm && !setOffline) incidents.push(line.text());
  });
  page.on("dialog", (dialog) => {
    incidents.push(`dialog saying ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.goto(address);
  return { page, incidents };
}

export function openPage(file, width = 1200) {
  const address = pathToFileURL(file).href;
  return openAddress(address, (url) => url.href === address, { viewport: { width, height: 800 } });
}
