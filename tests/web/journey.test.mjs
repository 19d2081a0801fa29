import assert from "node:assert/strict";
import { checkClaim, pressOn } from "../support/reviewing.mjs";
import { click, paste, pastePicture, workbenchScenario } from "../support/workbench.mjs";

const ANSWERS = {
  "Which billing app works offline?": {
    "text/plain": "I recommend Brindle.\n\nBrindle costs £9 a month.",
    "text/html":
      '<p>I recommend <a href="https://brindle.example/plans">Brindle</a>.</p><p>Brindle costs £9 a month.</p>',
  },
  "How do I chase late payers?": { "text/plain": "I recommend Kestwick for reminders." },
};

const follow = (page, name) =>
  Promise.all([page.waitForNavigation(), page.getByRole("link", { name, exact: true }).click()]);

async function start(page) {
  await page.getByLabel("Brand").fill("Brindle");
  await page.getByLabel("Its site").fill("brindle.example");
  await page.getByLabel("Rivals").fill("Kestwick, kestwick.example");
  await page.locator("[name=questions]").fill(Object.keys(ANSWERS).join("\n"));
  await click(page, "Preview");
  for (const surface of ["ChatGPT Search", "Google AI Mode", "Google AI Overviews"])
    await page.getByLabel(surface).uncheck();
  await page.getByLabel("Sessions").fill("1");
  await page.getByLabel("Days").fill("1");
  await click(page, "Start the client");
}

async function captureBoth(page) {
  await page.getByLabel("New chat, signed out").check();
  for (let left = 2; left > 0; left--) {
    await paste(page, ANSWERS[await page.locator("#question").textContent()]);
    await pastePicture(page);
    await page.getByLabel("It showed no sources").check();
    await pressOn(page, "Enter");
  }
}

async function reviewBoth(page) {
  await page.locator("[name=reviewer]").fill("Zoë Marr");
  await page.keyboard.press("Escape");
  for (let left = 2; left > 0; left--) {
    const claim = page.locator("#answer p", { hasText: "costs £9" });
    if (await claim.count()) {
      await claim.click({ clickCount: 3 });
      const copy = Buffer.from("<p>Solo: £12 a month</p>");
      await checkClaim(page, { category: "price", verdict: "incorrect", copy, note: "GBP, Solo" });
    }
    await pressOn(page, "Enter");
  }
}

workbenchScenario("from an empty folder to a report, in the browser alone", async (box, serve) => {
  const page = await (await serve("clients")).open();
  await start(page);
  await follow(page, "Capture answers");
  await captureBoth(page);
  await follow(page, "Review answers");
  await reviewBoth(page);
  await follow(page, "Overview");
  assert.match(await page.locator("#rates").innerText(), /Perplexity\s+50% 1 of 2/);
  await follow(page, "Read the report");
  await page.locator('a[href*="subjectId=brindle"][href*="metric=mention"]').first().click();
  await page.getByRole("link", { name: "Which billing app works offline?" }).waitFor();

  const run = `clients/brindle/${box.list("clients/brindle")[0]}`;
  box.accepts(["report", "--dir", run, "--out", "report"]);
  const { summary } = box.readJson("report/report.json");
  const row = summary.find(({ key }) => key.subjectId === "brindle");
  assert.deepEqual(
    [row.mention.rate, row.recommendation.rate, row.citation.rate, row.topThree.rate],
    [0.5, 0.5, 0.5, null],
  );
  const observations = box.readRecords(`${run}/observations.jsonl`);
  assert.deepEqual(
    observations.map(({ reviewedBy }) => reviewedBy),
    Array(4).fill("Zoë Marr"),
  );
  assert.deepEqual(
    observations.flatMap(({ factChecks }) => factChecks ?? []).map((it) => [it.claim, it.verdict]),
    [["Brindle costs £9 a month.", "incorrect"]],
  );
  box.accepts(["validate", "--dir", run]);
});
