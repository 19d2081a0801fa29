// axe-core, in a page of Playwright or of Puppeteer.
import fs from "node:fs";
import { createRequire } from "node:module";

const SOURCE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/* A rule has one impact, so those that can find nothing serious need not run. */
const RUN = `axe.run({
  resultTypes: ["violations"],
  preload: false,
  rules: Object.fromEntries(axe._audit.rules
    .filter(({ impact }) => /minor|moderate/.test(impact))
    .map(({ id }) => [id, { enabled: false }])),
}).then(({ violations }) => violations.map(({ id, nodes }) => id + ": " + nodes[0].html))`;

/** Each serious or critical finding, as its rule and the first element that breaks it. */
export async function findSeriousFaults(page) {
  if (!(await page.evaluate("!!globalThis.axe")))
    await page.evaluate(`${fs.readFileSync(SOURCE, "utf8")}\n;0`);
  return page.evaluate(RUN);
}
