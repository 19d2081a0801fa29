// Opens the program's pages in Chromium.
import { spawnSync } from "node:child_process";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const NAMES = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
let launching;

function findBrowser() {
  const { stdout } = spawnSync("bash", ["-c", 'type -P "$@"', "-", ...NAMES], { encoding: "utf8" });
  if (!stdout) throw new Error("Install Chromium, or set CHROMIUM to its path.");
  return stdout.split("\n")[0];
}

after(async () => (await launching)?.close());

/** Gives the page, and `incidents`: each request, dialog or script error that it causes. */
export async function openPage(file, width = 1200) {
  launching ??= chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic"] });
  const page = await (await launching).newPage({ viewport: { width, height: 800 } });
  const address = pathToFileURL(file).href;
  const incidents = [];
  await page.route("**", (route) => {
    if (route.request().url() === address) return route.continue();
    incidents.push(`request for ${route.request().url()}`);
    return route.abort();
  });
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (line) => line.type() === "error" && incidents.push(line.text()));
  page.on("dialog", (dialog) => {
    incidents.push(`dialog saying ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.goto(address);
  return { page, incidents };
}
