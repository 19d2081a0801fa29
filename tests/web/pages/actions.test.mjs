import assert from "node:assert/strict";
import { add, amend, start } from "../../support/action-cycles.mjs";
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

async function describeChange(page, address) {
  await page.getByLabel("The page to change").fill(address);
  await page.getByLabel("The change, in a sentence").fill("Say that it <works> offline");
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
  await describeChange(page, "brindle.example/offline");
  await click(page, "Add the action");
  await sees(page, "No question is chosen");
  await page.getByLabel("Which billing app works offline?").check();
  await click(page, "Add the action");
  await click(page, "Add it anyway, on 1 answer");
  await sees(page, "The action a1 is planned.");
  await describeChange(page, "https://brindle.example/offline");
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
  await sees(page, /nothing to retest yet: .* went live, on \d+ \w{3} \d{4} at \d\d:\d\d UTC/);
  await sees(page, "Ask them again in the next cycle");
  capture(box, `${OFFERS_BRINDLE} It works offline.`, { prompt: "buy-2", at: "now" });
  acceptSuggestions(box);
  await click(page, "Retest");
  await sees(page, "The action a1 is retested.");
  assert.equal(await page.getByLabel(/^Decision/).inputValue(), "");
  await page.getByLabel(/^Decision/).selectOption("keep");
  await page.getByLabel("Why").fill("It is named now");
  await click(page, "Close");
  await sees(page, "The action a1 is closed.");
  const actions = box.readRecords("run/actions.jsonl");
  assert.deepEqual(
    actions.map(({ status }) => status),
    ["planned", "implemented", "retested", "closed"],
  );
  assert.equal(actions[3].proposedChange, "Say that it <works> offline");
  assert.equal(actions[3].url, "https://brindle.example/offline");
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
    await page.getByLabel(/^Decision/).selectOption("keep");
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

workbenchScenario("unreviewed answers are reviewed on the way to an action", async (box, serve) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  for (const text of [OFFERS_KESTWICK, "Ask a friend."]) capture(box, text, { prompt: "buy-2" });
  const change = 'Say "offline" & 100% <safe> + café';
  const page = await (await serve()).open("/run/run/actions");
  await sees(page, "suggested labels for 3 answers");
  await page.getByLabel("Which billing app works offline?").check();
  await page.getByLabel("The page to change").fill("https://brindle.example/?a=1&b#c");
  await page.getByLabel("The change, in a sentence").fill(change);
  await click(page, "Add the action");
  await sees(page, "2 answers to these questions await review");
  await assertAccessible(page);
  await click(page, "Review these answers first");
  await sees(page, "2 answers to review");
  await page.getByLabel("Your name").fill("Test Reviewer");
  await click(page, "Accept");
  await click(page, "Undo");
  await click(page, "Accept");
  await sees(page, "1 answer to review");
  await click(page, "Accept");
  await page.getByRole("link", { name: "Back to the action" }).click();
  await sees(page, "The baseline is small: 2 answers");
  assert.equal(box.read("run/actions.jsonl"), "");
  await click(page, "Add it anyway, on 2 answers");
  await sees(page, "Baseline: 2 reviewed answers, from 4 Mar 2024.");
  await sees(page, "The baseline is old");
  assertHas(box.readRecords("run/actions.jsonl")[0], {
    promptIds: ["buy-2"],
    url: "https://brindle.example/?a=1&b#c",
    proposedChange: change,
  });

  box.accepts(["action", "implement", "a1", "--patch", "r1", "--dir", "run"]);
  capture(box, `${OFFERS_BRINDLE} It works offline.`, { prompt: "buy-2", at: "now" });
  await page.reload();
  await sees(page, "1 answer since the change awaits review");
  await page.getByRole("link", { name: "Review these answers" }).click();
  await click(page, "Accept");
  await page.getByRole("link", { name: "Back to the action" }).click();
  await click(page, "Retest");
  await sees(page, "The action a1 is retested.");
});

workbenchScenario("a decision has its figures, and no step is taken twice", async (box, serve) => {
  start(box, "march");
  box.accepts(add("march"));
  start(box, "may");
  const bench = await serve(".");
  const sendTwice = async (step) => {
    const send = () => bench.request("/run/may/actions", { form: { id: "a1", ...step } });
    assert.equal((await send()).status, 303, step.to);
    const recorded = box.read("may/actions.jsonl");
    assert.match(`${(await send()).headers["set-cookie"]}`, /nothing%20was%20changed/, step.to);
    assert.equal(box.read("may/actions.jsonl"), recorded);
  };
  await sendTwice({ to: "implemented", patch: "release 41", at: "2024-04-02T10:00" });
  await sendTwice({ to: "retested" });
  for (const cycle of ["march", "may"]) {
    const { text } = await bench.request(`/run/${cycle}/actions`);
    const figures = /"action-figures">([^]*?)<form/.exec(text)[1].replace(/<.*?>/g, "");
    assert.match(figures, /0% → 100%/, cycle);
    assert.match(figures, /too few untouched questions/);
  }
  const blank = { id: "a1", to: "closed", outcome: "", note: "It is named now" };
  assert.equal((await bench.request("/run/may/actions", { form: blank })).status, 422);
  await sendTwice({ ...blank, outcome: "keep" });
});
