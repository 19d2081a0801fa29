// Driving the Review page and an answer's page by keyboard.
import { IN_RUN, startCycle } from "./cycle.mjs";

export const REVIEW = "/run/run/review";
export const REVIEWER = "Test Reviewer";

export const RANKED_FIVE = `My top 4 invoicing tools, ranked:

1. **Kestwick** is the best choice for most plumbers.
2. **Brindle** costs **£9** a month, and I recommend it ([plans](https://brindle.example/plans)).
3. **Tallowby** is a good option too.
4. **Orrinvale** is worth a look.`;

/** Brindle, Kestwick and three more. */
export function startWithFive(box) {
  startCycle(box);
  for (const name of ["Tallowby", "Orrinvale", "Pemberlow"])
    box.accepts(["subject", "add", name, "--domain", `${name.toLowerCase()}.example`, ...IN_RUN]);
}

/** A window that already knows its reviewer. */
export const openSigned = (bench, path = REVIEW, name = REVIEWER) =>
  bench.open(path, { cookies: [{ name: "geoloop-reviewer", value: encodeURIComponent(name) }] });

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** An answer that has only just appeared cannot be accepted. */
export const NOT_YET_ACCEPTABLE = "#labels[data-waiting]";
export const untilAcceptable = (page) =>
  page.waitForFunction((found) => !globalThis.document.querySelector(found), NOT_YET_ACCEPTABLE);

/** Presses a key that leads to another page, and gives that page's status. */
export async function pressOn(page, key) {
  if (key === "Enter") await untilAcceptable(page);
  const [response] = await Promise.all([page.waitForNavigation(), page.keyboard.press(key)]);
  return response.status();
}

/** Fills in the open fact check, and presses Enter. */
export async function checkClaim(page, { category, verdict, copy, note = "", reference }) {
  await page.locator("#fact [name=category]").selectOption(category);
  await page.locator("#fact [name=verdict]").selectOption(verdict);
  await page.getByLabel("Reference address").fill(reference ?? "https://brindle.example/plans");
  const file = { name: "plans.html", mimeType: "text/html", buffer: copy };
  if (copy) await page.getByLabel("Saved copy").setInputFiles(file);
  await page.locator("#fact [name=note]").fill(note);
  await page.keyboard.press("Enter");
  await page.locator("#fact[hidden], #fact .problems:not([hidden])").waitFor({ state: "attached" });
}

export const observed = (box) => box.readRecords("run/observations.jsonl");
export const bySubject = (box) =>
  Object.fromEntries(observed(box).map((record) => [record.subject.id, record]));

/** The address that the Review page with this HTML posts its labels to. */
export const shownAddress = (html) => /id="labels"[^>]* action="([^"]+)"/.exec(html)?.[1];

/** Saves that page's answer, with no label ticked, over plain HTTP. */
export function acceptShown(bench, html, options) {
  const subjects = [...html.matchAll(/name="(subject)" value="([^"]+)"/g)].map((it) => it.slice(1));
  const form = [["reviewer", REVIEWER], ...subjects];
  return bench.request(shownAddress(html), { form, ...options });
}
