import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  SIGNED,
  startCycle,
} from "../../support/cycle.mjs";
import { BLOG_URL, FAILED, KESTWICK, observation, PLANS_URL } from "../../support/fixtures.mjs";
import {
  bySubject,
  checkClaim,
  observed,
  openSigned,
  press,
  pressOn,
  REVIEW,
  REVIEWER,
} from "../../support/reviewing.mjs";
import { assertShows, WITH_PANEL } from "../../support/sandbox.mjs";
import { assertAccessible, assertMarks, workbenchScenario } from "../../support/workbench.mjs";

const at = (id) => `/run/run/answer/${encodeURIComponent(id)}`;
const shown = (page) => page.locator("main").innerText();

async function amend(page, reason) {
  await page.getByLabel("Why it changes").fill(reason);
  return pressOn(page, "Enter");
}

async function voidIt(page, reason) {
  await page.getByText("Void this answer").click();
  await page.getByLabel("Why it is void").fill(reason);
  return pressOn(page, "Enter");
}

function importRecords(box, records) {
  const input = box.write("records.jsonl", records);
  box.accepts(["import", "--input", input, "--log", "run/observations.jsonl"]);
}

workbenchScenario("an answer is amended and voided on its page", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  const bench = await serve();
  assertShows((await bench.request(at(id))).text, "It awaits review");
  acceptSuggestions(box);
  assert.equal((await bench.request(`${REVIEW}/${id}`)).headers.location, at(id));
  const page = await openSigned(bench, at(id), "Second Reader");
  await amend(page, "Nothing");
  assertShows(await shown(page), "nothing was written");
  await press(page, "r");
  await amend(page, "It is a warning");
  assert.equal(bySubject(box).brindle.classification.recommended, false);
  assertShows(
    await page.locator(".history").innerText(),
    "Brindle was: mentioned, recommended, cited",
    "Changed to: mentioned, cited",
    /Second Reader, \d+ \w+ \d{4}, .* UTC: It is a warning/,
  );
  await assertAccessible(page);
  await page.goto(bench.origin + at(`${id}/kestwick`));
  assertShows(await shown(page), "Amend for Kestwick", "It is a warning");
  assert.equal(await page.locator("#answer mark").first().innerText(), "Brindle");

  await voidIt(page, "Wrong question");
  assertShows(await shown(page), "The capture was voided", "Wrong question", "It is a warning");
  assert.deepEqual([observed(box), box.read("run/captures.jsonl")], [[], ""]);
  assert.equal((await bench.request(at("c-unknown"))).status, 404);
});

workbenchScenario("a refused amendment marks its field, and stays guarded", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  acceptSuggestions(box);
  const page = await openSigned(await serve(), at(id));
  await page.getByLabel("Ranked list of").check();
  await page.getByLabel("Length of the list").fill("2");
  await page.getByLabel("Place of Brindle").fill("3");
  assert.equal(await amend(page, "It is third"), 422);
  await assertMarks(page, "in a list of 2", ["position-brindle"]);
  await page.getByLabel("Length of the list").fill("3");
  box.accepts(["amend", id, "--cited", "no", ...SIGNED, ...IN_RUN]);
  assert.equal(await amend(page, " "), 422);
  await assertMarks(page, "“Reason” is missing", ["reason"]);
  assert.equal(await amend(page, "It is third"), 409);
});

workbenchScenario("an amendment never overwrites one that it did not see", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_BRINDLE);
  acceptSuggestions(box);
  const bench = await serve();
  const page = await openSigned(bench, at(id));
  box.accepts(["amend", id, "--cited", "no", ...SIGNED, ...IN_RUN]);
  const before = box.read("run/observations.jsonl");
  await press(page, "r");
  assert.equal(await amend(page, "A warning"), 409);
  assertShows(await shown(page), "changed in the meantime", "A slip");
  assert.equal(await page.getByLabel("Why it changes").inputValue(), "A warning");
  assert.equal(await page.getByLabel("Brindle is recommended").isChecked(), false);
  for (const form of [{ reviewer: "A" }, { reason: "B" }])
    assert.equal((await bench.request(at(id), { form: { ...form, void: "yes" } })).status, 422);
  assert.equal(box.read("run/observations.jsonl"), before);
});

workbenchScenario(
  "an imported observation has a page, and can be corrected",
  async (box, serve) => {
    box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
    const id = "sheet/row 1?é";
    const rawResponse = "Kestwick is\r\n£9 a month.\0";
    importRecords(box, [
      observation(1, { id, subject: KESTWICK, rawResponse }),
      observation(2, FAILED),
    ]);
    const bench = await serve();
    const page = await openSigned(bench, at(id));
    assertShows(await shown(page), BLOG_URL, "evidence/answer.html", "not mentioned");
    assert.deepEqual(await page.locator("#answer mark").allInnerTexts(), ["Kestwick"]);
    await press(page, "m", "f");
    await page.locator("#fact [name=claim]").fill("is £9 a month");
    await checkClaim(page, { category: "price", verdict: "unverifiable", note: "No prices shown" });
    await amend(page, "Missed");
    const [{ classification, reviewedBy, factChecks }] = observed(box);
    assert.deepEqual([classification.mentioned, reviewedBy], [true, REVIEWER]);
    assert.equal(factChecks[0].claim, "is\r\n£9 a month");
    await press(page, "o");
    await amend(page, "Not a list");
    assert.deepEqual(observed(box)[0].factChecks, factChecks);
    assert.equal(observed(box)[0].ranking.explicitlyOrdered, false);

    await page.goto(bench.origin + at("obs-2"));
    assertShows(await shown(page), FAILED.errorReason);
    await voidIt(page, "A test");
    assert.equal(observed(box).length, 1);
  },
);

const HOSTILE = `# <script>alert(1)</script> Brindle <img src=x onerror=alert(2)>

![pixel](https://tracker.example/p.png) [![in](https://tracker.example/q.png)](${PLANS_URL})
[run](javascript:alert(3)) [data](data:text/html,x) [local](/run/run/report) <file:///x>
[quote](https://tradetalk.example/"onmouseover="alert(4)) \`</code><iframe>\` {{base}} &lt;b&gt;

<form id="labels" action="https://tracker.example"><input name="reviewer"></form><style>*{display:none}</style>

${"- ".repeat(10)}${"**_".repeat(6)}deep${"_**".repeat(6)}`;

workbenchScenario("a hostile answer, name or reference stays inert", async (box, serve) => {
  box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  const name = `"><img src=x onerror=alert(5)>`;
  box.accepts(["subject", "add", name, "--domain", "odd.example", ...IN_RUN]);
  capture(box, HOSTILE, { from: "markdown" });
  const evidenceRefs = ["javascript:alert(6)", "https://tracker.example/shot.png"];
  importRecords(box, [observation(1, { rawResponse: HOSTILE, evidenceRefs, reviewedBy: name })]);
  const bench = await serve();
  const page = await openSigned(bench, REVIEW, name);
  const assertInert = async () => {
    const active = "main :is(img, script, iframe, style, [onmouseover]), #answer :is(form, input)";
    assert.equal(await page.locator(active).count(), 0);
    const links = page.locator(
      "#answer a, .sources a:not([href^='/run/run/evidence/']), .fact small a",
    );
    const addresses = await links.evaluateAll((all) => all.map((a) => a.getAttribute("href")));
    assert.ok(addresses.includes(PLANS_URL));
    for (const address of addresses) assert.match(address, /^https:\/\//);
    assertShows(await shown(page), "</code><iframe>", "{{base}} <b>", "pixel", "deep", name);
  };
  await press(page, "f");
  await page.locator("#fact [name=claim]").fill("<img src=x onerror=alert(2)>");
  const reference = "javascript:alert(7)";
  await checkClaim(page, { category: "feature", verdict: "unverifiable", note: name, reference });
  await assertInert();
  await pressOn(page, "Enter");
  await page.goto(bench.origin + at("obs-1"));
  await assertInert();
});

workbenchScenario("lists, tables and marks keep their structure", async (box, serve) => {
  startCycle(box);
  const table = "| A | B |\n|---|---|\n| Kestwick | |";
  const list = "3. one\n   - *in **Brin**dle*\n\n   more\n4. two\n\n- three";
  const { id } = capture(box, `${list}\n\n${table}\n\n${table}\n\n> said\n\n---\n\n    a < b`);
  const { text } = await (await serve()).request(`${REVIEW}/${id}`);
  const html = /<div id="answer".*?>(.*)<\/div>\n<\/section>/s.exec(text)[1];
  const cells =
    "<div><table><tr><th>A</th><th>B</th></tr><tr><td><mark>Kestwick</mark></td><td></td></tr></table></div>";
  assert.equal(
    html.replaceAll(/<\/?span.*?>| (class|tabindex|data-subject|title)=".*?"|\n/g, ""),
    '<ol><li value="3"><p>one</p><ul><li><p><em>in <strong><mark>Brin</mark></strong><mark>dle</mark></em></p></li></ul><p>more</p></li>' +
      '<li value="4"><p>two</p></li></ol><ul><li><p>three</p></li></ul>' +
      `${cells}${cells}<p>said</p><hr><pre>a &#60; b</pre>`,
  );
});
