// Makes the manual's pictures, on invented data: node scripts/screenshots.mjs
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const PROGRAM = "build/geoloop";
const WIDTH = 1200;
const QUESTIONS = `Which invoicing tool suits a freelancer?
Which app chases late payers?
What is the simplest way to bill clients abroad?`;
const ANSWER = `I recommend [Quillfern](https://quillfern.example/pricing). It is quick to set up, and it sends reminders by itself.

Ledgerlark is also a good choice if you need full bookkeeping.`;
const EXPORT = `Date,Platform,Prompt,Response
2026-03-02,ChatGPT,Which invoicing tool suits a florist?,Try Inkmoss.
2026-03-02,Perplexity,Which invoicing tool suits a florist?,Try Ledgerlark.
2026-04-06,ChatGPT,Which invoicing tool suits a florist?,Try Inkmoss.
`;

/** @param {Page} page @param {string} name @param {number} height */
const shoot = (page, name, height) =>
  page.screenshot({
    path: `docs/images/${name}.png`,
    fullPage: true,
    clip: { x: 0, y: 0, width: WIDTH, height },
  });

/** @param {Page} page @param {string} name */
async function press(page, name) {
  await page.getByRole("button", { name }).or(page.getByRole("link", { name })).first().click();
  await page.waitForLoadState();
}

/** @param {Page} page @param {Record<string, string>} fields */
async function fill(page, fields) {
  for (const [name, value] of Object.entries(fields))
    await page
      .getByRole("textbox", { name: new RegExp(`^${name}`) })
      .first()
      .fill(value);
}

/** @param {Page} page @param {string} home */
async function shootDemo(page, home) {
  await page.goto(`file://${clients}/quillfern/april/report/report.html`);
  await shoot(page, "brief", 860);
  await page.goto(`${home}/client/quillfern`);
  await press(page, "Hand over");
  await shoot(page, "handover", 855);
  await page.goto(home);
  await shoot(page, "home", 440);
}

/** @param {Page} page @param {string} home */
async function shootFirstClient(page, home) {
  await page.goto(`${home}/start`);
  await fill(page, {
    Brand: "Quillfern",
    "Its site": "quillfern.example",
    Rivals: "Ledgerlark, ledgerlark.example",
    Questions: QUESTIONS,
  });
  await shoot(page, "start", 790);
  await press(page, "Preview");
  await press(page, "Start the client");
  await press(page, "Capture answers");
  await page.getByLabel("New chat, signed out").check();
  await fill(page, { Answer: ANSWER });
  await shoot(page, "capture", 960);
  await press(page, "Save the answer");
  await page.getByText("Last filed").waitFor();
  await page.getByRole("link", { name: /^Review/ }).click();
  await page.getByRole("button", { name: "Accept" }).waitFor();
  await shoot(page, "review", 568);
}

/** @param {Page} page @param {string} home */
async function shootImport(page, home) {
  await page.goto(`${home}/start`);
  await press(page, "Bring in its export");
  await page.setInputFiles("[type=file]", {
    name: "export.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(EXPORT),
  });
  await fill(page, { Brand: "Inkmoss", "Its site": "inkmoss.example" });
  await press(page, "Preview");
  await page.getByLabel("On their public pages").check();
  await page.getByRole("button", { name: /Preview|Check again/ }).click();
  await page.getByRole("button", { name: "Bring them in" }).waitFor();
  await shoot(page, "import", 600);
}

/** @param {Page} page @param {string} home */
async function shootPeople(page, home) {
  await page.goto(home);
  await press(page, "People");
  await shoot(page, "people", 690);
}

process.chdir(new URL("..", import.meta.url).pathname);
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "geoloop-pictures-"));
const clients = `${scratch}/clients`;
const env = { PATH: process.env.PATH, HOME: scratch };
fs.mkdirSync(clients);
execFileSync(PROGRAM, ["demo", "--out", `${clients}/quillfern`], { env });
const server = spawn(PROGRAM, ["serve", "--dir", clients, "--port", "0"], {
  env,
  stdio: ["ignore", "pipe", "inherit"],
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
});
try {
  const [address] = await once(readline.createInterface({ input: server.stdout }), "line");
  const page = await browser.newPage({
    viewport: { width: WIDTH, height: 900 },
    extraHTTPHeaders: { Prefer: "wait=60" },
  });
  page.setDefaultTimeout(60_000);
  await page.goto(address);
  for (const walk of [shootDemo, shootPeople, shootFirstClient, shootImport])
    await walk(page, new URL(address).origin);
} finally {
  await browser.close();
  server.kill();
  await once(server, "close");
  fs.rmSync(scratch, { recursive: true });
}
