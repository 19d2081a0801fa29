// Opens the program's pages in Chromium.
import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMES = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
let launching;

export function findProgram(names, remedy) {
  const { stdout } = spawnSync("bash", ["-c", 'type -P "$@"', "-", ...names], { encoding: "utf8" });
  if (!stdout) throw new Error(remedy);
  return stdout.split("\n")[0];
}

export const findBrowser = () =>
  findProgram(NAMES, "Install Chromium, or set CHROMIUM to its path.");

after(async () => (await launching)?.close());

/**
 * Gives the page, and `incidents`: each dialog, script error or request outside `allowed` that it
 * causes.
 */
export async function openAddress(address, allowed, options = {}) {
  launching ??= chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic"] });
  const context = await (
    await launching
  ).newContext({ viewport: { width: 1200, height: 800 }, ...options });
  const page = await context.newPage();
  const incidents = [];
  await context.route(
    (url) => !allowed(url),
    (route) => {
      incidents.push(`request for ${route.request().url()}`);
      return route.abort();
    },
  );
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
