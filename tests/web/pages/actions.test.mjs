import assert from "node:assert/strict";
import { amend, start } from "../../support/action-cycles.mjs";
import {
  acceptSuggestions,
  capture,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  startCycle,
} from "../../support/cycle.mjs";
import { IMPLEMENTED, PLANNED } from "../../support/fixtures.mjs";
import { assertHas } from "../../support/expect.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

/** The page speaks of no flag, command or record member, and marks only this control. */
async function assertMarks(page, name) {
  const text = await page.locator("body").innerText();
  assert.doesNotMatch(text, /--[a-z]|geoloop action|[a-z]At\b|Ids\b|patchRefs/);
  const marked = await page.locator("[aria-invalid=true]").all();
  assert.deepEqual(
    await Promise.all(marked.map((each) => each.getAttribute("name"))),
    name ? [name] : [],
  );
}

workbenchScenario("an action goes from a weak question to a decision", async (box, serve) => {
  startCycle(box);
  const page = await (await serve()).open("/run/run/actions");
  await sees(page, "An action needs a baseline");
  capture(box, OFFERS_BRINDLE);
  capture(box, OFFERS_KESTWICK, { prompt: "buy-2" });
  acceptSuggestions(box);
  await page.reload();
  assert.match(
    await page.locator(".question").first().innerText(),
    /offline\?\s+mentioned in 0 of 1/,
  );
  await page.getByLabel("The page to change").fill("https://brindle.example/offline");
  await page.getByLabel("The change, in a sentence").fill("Say that it <works> offline");
  await click(page, "Add the action");
  await sees(page, "No question is chosen");
  await page.getByLabel("Which billing app works offline?").check();
  await click(page, "Add the action");
  await sees(page, "The action a1 is planned.");
  await page.getByLabel("The page to change").fill("https://brindle.example/offline");
  await page.getByLabel("The change, in a sentence").fill("Say that it <works> offline");
  await page.getByLabel("Which billing app works offline?").check();
  await click(page, "Add the action");
  await sees(page, "That is the action a1 already");
  await page.setViewportSize({ width: 390, height: 800 });
  assert.equal(await page.locator(".table").evaluate((t) => t.scrollWidth - t.clientWidth), 0);
  await assertAccessible(page);

  await page.getByLabel("What shows the change").fill("commit 4f2a");
  await click(page, "It is live");
  await sees(page, "The action a1 is implemented.");
  await click(page, "Retest");
  await sees(page, "That was not saved");
  capture(box, `${OFFERS_BRINDLE} It works offline.`, { prompt: "buy-2", at: "now" });
  acceptSuggestions(box);
  await click(page, "Retest");
  await sees(page, "The action a1 is retested.");
  await page.getByLabel("Why").fill("It is named now");
  await click(page, "Close");
  await sees(page, "The action a1 is closed.");
  const actions = box.readRecords("run/actions.jsonl");
  assert.deepEqual(
    actions.map(({ status }) => status),
    ["planned", "implemented", "retested", "closed"],
  );
  assert.equal(actions[3].proposedChange, "Say that it <works> offline");
});

workbenchScenario(
  "a mistyped year is mended on the page, from the next cycle",
  async (box, serve) => {
    start(box, "march", "may");
    box.write("march/actions.jsonl", [{ ...PLANNED, createdAt: "2024-03-20T10:00:00.250Z" }]);
    const page = await (await serve("may")).open("/run/may/actions");
    await page.getByLabel("What shows the change").fill("release 41");
    await page.getByLabel("Live since").fill("2023-04-02T10:00");
    await click(page, "It is live");
    await sees(page, "before the action was planned");
    await sees(page, "above all the year");
    await assertMarks(page, "at");
    await page.getByLabel("Live since").fill("2204-04-02T10:00");
    await click(page, "It is live");
    await sees(page, "which is in the future");
    await click(page, "Retest");
    await sees(page, "mend it with “Correct an action”");
    await assertMarks(page, null);

    await page.locator("summary", { hasText: "Correct an action" }).click();
    await page.getByLabel("Date it went live").fill("2023-04-02T10:00");
    await page.getByLabel("References").fill("release 41\nticket <7>");
    await page.getByLabel("Your name").fill("Test Reviewer");
    await page.getByLabel("Reason for the correction").fill("Wrong year");
    await click(page, "Save the correction");
    await assertMarks(page, "liveSince");
    await assertAccessible(page);
    box.accepts(amend("march", "--change", "Corrected in another tab."));
    await page.getByLabel("Date it went live").fill("2024-04-02T10:00");
    await click(page, "Save the correction");
    await sees(page, "The action a1 is corrected.");
    await sees(page, "“Date it went live” was 2204-04-02");
    await click(page, "Retest");
    await page.getByLabel("Why").fill("It is named now");
    await click(page, "Close");
    await sees(page, "The action a1 is closed.");
    assertHas(box.readRecords("may/actions.jsonl").at(-1), {
      createdAt: "2024-03-20T10:00:00.250Z",
      implementedAt: IMPLEMENTED.implementedAt,
      proposedChange: "Corrected in another tab.",
      patchRefs: ["release 41", "ticket <7>"],
    });
  },
);
