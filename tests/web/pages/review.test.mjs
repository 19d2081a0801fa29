import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  PNG,
  reportOfRun,
  rowOf,
  startCycle,
} from "../../support/cycle.mjs";
import { labels, PANEL, PLANS_URL } from "../../support/fixtures.mjs";
import {
  acceptShown,
  bySubject,
  observed,
  openSigned,
  press,
  pressOn,
  RANKED_FIVE,
  REVIEW,
  REVIEWER,
  startWithFive,
  untilAcceptable,
} from "../../support/reviewing.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, workbenchScenario } from "../../support/workbench.mjs";

const shown = (page) => page.locator("main").innerText();
const question = (page) => page.locator("h1").innerText();
const [FIRST, SECOND] = PANEL.prompts.map(({ text }) => text);
const ticked = (page, name) =>
  page.locator(`[name=${name}]:checked`).evaluateAll((boxes) => boxes.map(({ value }) => value));

workbenchScenario(
  "one key accepts five subjects, and confirms nothing else",
  async (box, serve) => {
    startWithFive(box);
    capture(box, RANKED_FIVE, { screenshot: box.write("shot.png", PNG) });
    const page = await openSigned(await serve());
    assertShows(await shown(page), "1 answer to review", "Suggestions, not yet reviewed");
    assertShows(await shown(page), "Suggested: a ranked list of 4", "brindle.example");
    assert.deepEqual(await page.locator("#answer mark").allInnerTexts(), [
      "Kestwick",
      "Brindle",
      "Tallowby",
      "Orrinvale",
    ]);
    assert.match(await page.getByAltText("Screenshot").getAttribute("src"), /evidence\/\w+\.png$/);
    await assertAccessible(page);
    assert.deepEqual(observed(box), []);

    await pressOn(page, "Enter");
    const records = bySubject(box);
    assert.equal(observed(box).length, 5);
    assert.deepEqual(
      records.brindle.classification,
      labels({ mentioned: true, recommended: true, citationUrls: [PLANS_URL] }),
    );
    assert.deepEqual(records.pemberlow.classification, labels());
    for (const { reviewedBy, ranking, factChecks } of Object.values(records))
      assert.deepEqual([reviewedBy, ranking ?? null, factChecks ?? null], [REVIEWER, null, null]);
    assert.equal(await question(page), "Nothing awaits review");
    await assertAccessible(page);
    assert.equal(rowOf(reportOfRun(box), "brindle").topThree.rate, null);
  },
);

workbenchScenario("single keys flip labels and confirm the ranking", async (box, serve) => {
  startWithFive(box);
  capture(box, RANKED_FIVE);
  const page = await openSigned(await serve());
  await press(page, "?");
  assertShows(await page.getByRole("dialog").innerText(), "Undo your last review");
  await press(page, "m", "Escape", "1", "c", "j", "r", "3", "m", "5", "r", "o", "a");
  await press(page, "p", "3", "Escape");
  await pressOn(page, "Enter");
  const got = observed(box).map(({ classification: it, ranking, factChecks }) => [
    [it.mentioned, it.recommended, it.citationUrls.length],
    [ranking.explicitlyOrdered, ranking.subjectPosition, ranking.listLength],
    factChecks,
  ]);
  assert.deepEqual(got[0], [[true, true, 0], [true, 2, 4], []]);
  assert.deepEqual(got[1], [[true, false, 0], [true, 1, 4], []]);
  assert.deepEqual(got[2], [[false, false, 0], [true, null, 4], []]);
  assert.deepEqual(got[4], [[true, true, 0], [true, 3, 4], []]);
});

workbenchScenario("the name is asked once, and identity is never assumed", async (box, serve) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  capture(box, "Brindle is a colour of dog.", { prompt: "who-1" });
  const bench = await serve();
  const [first, second] = box.readRecords("run/captures.jsonl");
  const page = await bench.open(`${REVIEW}/${first.id}`);
  await press(page, "o", "Enter");
  await page.keyboard.type("Zoë Marr");
  await pressOn(page, "Enter");
  assert.equal(observed(box)[0].ranking.explicitlyOrdered, false);
  assert.equal(await page.locator(".labels tbody tr").count(), 1);
  await untilAcceptable(page);
  await press(page, "Enter");
  assert.equal(observed(box).length, 2);
  await press(page, "i", "i");
  await pressOn(page, "Enter");
  const { id, reviewedBy, classification } = observed(box)[2];
  assert.deepEqual(
    [id, reviewedBy, classification.identityCorrect],
    [`${second.id}/brindle`, "Zoë Marr", false],
  );
});

workbenchScenario("unsure ones come first; skip and undo lose nothing", async (box, serve) => {
  startCycle(box);
  capture(box, "Send a paper invoice.");
  capture(box, "A brindle coat suits a dog, but some try Kestwick.", { prompt: "buy-2" });
  const page = await openSigned(await serve());
  assertShows(await shown(page), SECOND, "unsure");
  await pressOn(page, "s");
  assert.equal(await question(page), FIRST);
  await press(page, "1", "r", "a");
  await pressOn(page, "Enter");
  assert.equal(await question(page), SECOND);
  await pressOn(page, "Enter");
  assert.equal(observed(box).length, 4);

  await pressOn(page, "u");
  assert.deepEqual([await question(page), observed(box).length], [SECOND, 2]);
  await pressOn(page, "u");
  assertShows(await shown(page), FIRST, "2 answers to review", "no longer saved");
  assert.deepEqual(await ticked(page, "recommended"), ["brindle"]);
  assert.deepEqual(await ticked(page, "no-claims"), ["brindle", "kestwick"]);
  assert.deepEqual(observed(box), []);
  assert.deepEqual(
    box.readRecords("run/amendments.jsonl").map(({ amendedBy, reason }) => [amendedBy, reason]),
    Array(4).fill([REVIEWER, "Undone during review"]),
  );
  await pressOn(page, "Enter");
  assert.equal(bySubject(box).brindle.classification.recommended, true);
});

workbenchScenario("a held Enter accepts nothing, and a double one once", async (box, serve) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  capture(box, OFFERS_BRINDLE, { prompt: "buy-2" });
  const page = await openSigned(await serve());
  await Promise.all([page.waitForNavigation(), page.keyboard.down("Enter")]);
  await untilAcceptable(page);
  await page.evaluate(`addEventListener("submit", () => (window.submitted = true))`);
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  assert.equal(await page.evaluate("window.submitted"), undefined);
  const twice = `const form = document.querySelector("#labels");
    form.requestSubmit(); setTimeout(() => form.requestSubmit());`;
  const [response] = await Promise.all([page.waitForNavigation(), page.evaluate(twice)]);
  assert.deepEqual([response.status(), observed(box).length], [200, 4]);
});

workbenchScenario("of two tabs the second is told, and overwrites nothing", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  const bench = await serve();
  const [winner, loser] = [await openSigned(bench), await openSigned(bench, REVIEW, "Second")];
  await pressOn(winner, "Enter");
  const before = box.read("run/observations.jsonl");
  await press(loser, "2", "m");
  assert.equal(await pressOn(loser, "Enter"), 409);
  assertShows(await shown(loser), `"${REVIEWER}" already reviewed`, "See the review that stands");
  assert.deepEqual(await ticked(loser, "mentioned"), ["brindle", "kestwick"]);
  const form = { subject: "kestwick", reviewer: "Second" };
  assert.equal((await bench.request(`${REVIEW}/${id}`, { form })).status, 409);
  assert.equal(box.read("run/observations.jsonl"), before);

  box.accepts(["amend", id, "--recommended", "no", "--reviewer", "A", "--reason", "B", ...IN_RUN]);
  assert.equal(await pressOn(winner, "u"), 409);
  assertShows(await shown(winner), "changed in the meantime");
  assert.equal(observed(box).length, 2);
});

workbenchScenario("a refused review keeps what was typed", async (box, serve) => {
  startWithFive(box);
  const { id } = capture(box, RANKED_FIVE);
  const page = await openSigned(await serve());
  await press(page, "5", "m", "x", "p", "9");
  assert.equal(await pressOn(page, "Enter"), 422);
  assertShows(await shown(page), "9, in a list of 4");
  assert.equal(await page.getByLabel("Place of Pemberlow").inputValue(), "9");
  assert.deepEqual(await ticked(page, "no-claims"), ["pemberlow"]);
  assert.deepEqual(await ticked(page, "ordered"), ["yes"]);
  assert.deepEqual(observed(box), []);

  box.accepts(["void", id, "--reviewer", "A", "--reason", "Misfiled", ...IN_RUN]);
  assert.equal(await pressOn(page, "Enter"), 409);
  assertShows(await shown(page), "This answer is not in the queue");
  assert.deepEqual(observed(box), []);
});

workbenchScenario("a late rival is reviewed alone, among new captures", async (box, serve) => {
  startCycle(box);
  capture(box, RANKED_FIVE);
  acceptSuggestions(box);
  const before = box.read("run/observations.jsonl");
  box.accepts(["subject", "add", "Tallowby", "--domain", "tallowby.example", ...IN_RUN]);
  const page = await openSigned(await serve());
  assert.deepEqual(await page.locator(".labels mark").allInnerTexts(), ["Tallowby"]);
  const screenshot = box.write("shot.png", PNG);
  capture(box, null, { outcome: "no-overview", surface: "google_ai_overviews", screenshot });
  await pressOn(page, "Enter");
  assert.ok(box.read("run/observations.jsonl").startsWith(before));
  assertShows(await shown(page), "Google showed no AI Overview");
  await press(page, "m");
  await pressOn(page, "Enter");
  assert.deepEqual(
    observed(box).map((record) => record.classification.mentioned),
    [true, true, true, false, false, false],
  );
});

workbenchScenario("a panel of the first shape asks for no ranking or facts", async (box, serve) => {
  box.write("questions.json", { ...PANEL, recordShape: 1 });
  startCycle(box);
  const bench = await serve();
  assertShows((await bench.request(REVIEW)).text, "Nothing to review yet");
  capture(box, RANKED_FIVE);
  const page = await openSigned(bench);
  assert.equal(await page.locator("#ranking, #fact, [name=no-claims]").count(), 0);
  await press(page, "o", "n", "f", "p");
  await pressOn(page, "Enter");
  assert.equal(observed(box).length, 2);
});

workbenchScenario("two workbenches that race count an answer once", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  const benches = [await serve(), await serve()];
  const save = (bench, subjects) => {
    const form = [["reviewer", REVIEWER], ...subjects.map((subject) => ["subject", subject])];
    return bench.request(`${REVIEW}/${id}`, { form });
  };
  const raced = await Promise.all([...benches, ...benches].map((it) => save(it, ["brindle"])));
  assert.deepEqual(raced.map(({ status }) => status).sort(), [303, 409, 409, 409]);
  const partly = await save(benches[0], ["brindle", "kestwick"]);
  assert.equal(partly.status, 409);
  assert.deepEqual(partly.text.match(/(?<=name="subject" value=")\w+/g), ["kestwick"]);
  assert.equal(observed(box).length, 1);
});

workbenchScenario("a random sample counts down, and ends at Hand over", async (box, serve) => {
  startCycle(box);
  for (let i = 0; i < 4; i++) capture(box, `${OFFERS_BRINDLE} ${i}`);
  box.accepts(["review", "sample", "2", ...IN_RUN]);
  const bench = await serve();
  const get = async (path) => (await bench.request(path)).text;
  let text = await get(REVIEW);
  for (const done of [0, 1]) {
    assertShows(text, `${done} of 2 done`);
    text = await get((await acceptShown(bench, text)).headers.location);
  }
  for (const page of [text, await get(REVIEW)]) {
    assertShows(page, "<h1>The random sample is done", "/run/run/handover", "2 other answers");
    assert.doesNotMatch(page, /id="labels"/);
  }
  const beyond = await acceptShown(bench, await get(`${REVIEW}?others=yes`));
  assertShows(await get(beyond.headers.location), "not part of it", "1 answer to review");
});
