import assert from "node:assert/strict";
import fs from "node:fs";
import { startCycle } from "../../support/cycle.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const FORM = {
  brand: "Brindle",
  domain: "brindle.example",
  questions: "Which billing app works offline?",
  surface: "perplexity",
  sessions: "1",
};
const onlyRun = (box) =>
  `clients/brindle/${box.readJson("clients/brindle/client.json").runs[0].dir}`;

async function fillLists(page) {
  const questions = "\n1. Which billing app works offline?\n2. What does Brindle cost?";
  await page.getByLabel("Brand").fill("Brindle");
  await page.getByLabel("Its site").fill("https://www.brindle.example/");
  await page.getByLabel("Rivals").fill("Kestwick, kestwick.example\nLedger Lark");
  await page.locator("[name=questions]").fill(questions);
  await page
    .getByLabel("Or a file of them")
    .setInputFiles({
      name: "more.csv",
      mimeType: "text/csv",
      buffer: Buffer.from(
        "id;question;topic;tags\nlate;Who chases </textarea> late payers?;Cash;a|b",
      ),
    });
  await page.getByLabel("Market").fill("France");
  return questions;
}

workbenchScenario(
  "the preview is edited, and Back loses and repeats nothing",
  async (box, serve) => {
    const page = await (await serve("clients")).open();
    await assertAccessible(page);
    const questions = await fillLists(page);
    await click(page, "Preview");
    await sees(page, "3 questions · 1 about the brand · 2 topics · 2 rivals");
    await sees(page.locator("#rivals"), '"Ledger Lark" has no site');
    await assertAccessible(page);

    const cell = (name) => page.getByLabel(name, { exact: true });
    await cell("Question 4").fill("Is there a free billing app?");
    await cell("Question 5").fill("A slip");
    await cell("Leave out question 5").check();
    await cell("Other names of rival 1").fill("Kest, KW");
    await page.getByLabel("Google AI Mode").uncheck();
    await page.getByLabel("Sessions").fill("2");
    await page.waitForResponse((response) => response.request().postData()?.includes("\r\n2\r\n"));
    await page.goBack();
    assert.equal(await page.locator("[name=questions]").inputValue(), questions);
    await sees(page, "more.csv");
    await click(page, "Preview");
    await sees(page, "4 questions");
    await Promise.all([page.waitForNavigation(), click(page, "Start the client")]);
    await sees(page, "Mend the rows that are marked");
    assert.equal(box.has("clients"), false);

    await cell("Sites of rival 2").fill("lark.example, lark.test");
    await click(page, "Start the client");
    await sees(page, "with 4 questions. 1 names the brand, and is counted apart.");
    const run = onlyRun(box);
    const { plan } = box.readJson(`${run}/settings.json`);
    assert.deepEqual(
      [plan.surfaces, plan.sessions],
      [["chatgpt_search", "perplexity", "google_ai_overviews"], 2],
    );
    const { id, text, cohort, market, tags } = box.readJson(`${run}/panel.json`).prompts[2];
    assert.deepEqual(
      [id, text, cohort, market, tags],
      ["late", "Who chases </textarea> late payers?", "Cash", "FR", ["a", "b"]],
    );
    const [, kestwick, lark] = box.readJson(`${run}/subjects.json`);
    assert.deepEqual([kestwick.aliases, lark.otherDomains], [["Kest", "KW"], ["lark.test"]]);
    await page.goBack();
    await sees(page, "This client has been started");
  },
);

workbenchScenario("corrections outlast a change to the lists", async (box, serve) => {
  const page = await (await serve("clients")).open();
  const cell = (name) => page.getByLabel(name, { exact: true });
  const values = (name) =>
    page.locator(`[name=${name}]`).evaluateAll((all) => all.map(({ value }) => value));
  const go = (name) => Promise.all([page.waitForNavigation(), click(page, name)]);
  const questions = ["Which app?", "Who bils?", "Why pay?", "How soon?", "Where to?"];
  await cell("Brand").fill("Brindel");
  await cell("Its site").fill("brindle.example");
  await page.locator("[name=rivals]").fill("Kestwick, kestwick.example");
  await page.locator("[name=questions]").fill(questions.join("\n"));
  await go("Preview");
  await cell("Brand").fill("Brindle");
  await cell("Question 2").fill("Who bills?");
  await cell("Question 3").fill("");
  await cell("Leave out question 4").check();
  await cell("Question 6").fill("Is it free?");
  await cell("Other names of rival 1").fill("Kest");
  await go("Check again");
  await cell("Topic of question 2").fill("Billing");
  await go("Back to the lists");

  assert.equal(await cell("Brand").inputValue(), "Brindle");
  await cell("Its site").fill("brindle.test");
  await page.locator("[name=rivals]").fill("Lark, lark.example\nKestwick, kestwick.example");
  await page.locator("[name=questions]").fill([...questions.slice(1), "What else?"].join("\n"));
  await page.locator("[name=market]").fill("France");
  await go("Preview");
  const kept = ["Who bills?", "How soon?", "Where to?", "What else?", "Is it free?"];
  assert.deepEqual(await values("rowQuestion"), [...kept, ""]);
  assert.deepEqual(await values("rivalAliases"), ["", "Kest", ""]);
  await click(page, "Start the client");
  await sees(page, "The first cycle has started, with 4 questions.");
  const { prompts } = box.readJson(`${onlyRun(box)}/panel.json`);
  assert.deepEqual(
    prompts.map(({ text, market }) => `${text} ${market}`),
    kept.filter((_, i) => i !== 1).map((text) => `${text} FR`),
  );
  assert.equal(prompts[0].cohort, "Billing");
  assert.equal(box.readJson(`${onlyRun(box)}/subjects.json`)[0].domain, "brindle.test");
});

workbenchScenario("rivals are read as people list them", async (box, serve) => {
  const rivals = [
    "Ledger Lark ledgerlark.example",
    "- Kestwick (https://www.kestwick.example/)",
    "",
    "Café Nuage\tnuage.example",
    "Tarn & Co. – tarn-co.example",
    "pay.example: pay.example",
    "Ledger Lark; ledgerlark.example",
  ].join("\r\n");
  const bench = await serve("clients");
  assert.equal((await bench.request("/start", { form: { ...FORM, rivals } })).status, 303);
  assert.deepEqual(
    box.readJson(`${onlyRun(box)}/subjects.json`).map(({ name, domain }) => `${name}|${domain}`),
    [
      "Brindle|brindle.example",
      "Ledger Lark|ledgerlark.example",
      "Kestwick|kestwick.example",
      "Café Nuage|nuage.example",
      "Tarn & Co.|tarn-co.example",
      "pay.example|pay.example",
    ],
  );
});

workbenchScenario("a fault makes no run, and a warning is read first", async (box, serve) => {
  const bench = await serve("clients");
  const send = (changes) => bench.request("/start", { form: { ...FORM, ...changes } });
  for (const [changes, words] of [
    [{ brand: " " }, "“Brand” is missing"],
    [{ domain: "not a site" }, "not a site"],
    [{ sessions: "0" }, "from 1 to 1,000"],
    [{ start: "2026-02-30" }, "a real day"],
    [{ surface: "altavista" }, "a known surface"],
    [{ questions: "Why?\nWhy?" }, "Questions, line 2"],
    [{ rivals: "Brindle other.example" }, "already tracks"],
  ]) {
    const { status, text } = await send(changes);
    assert.equal(status, 422, words);
    assertShows(text, words);
  }
  assertShows((await send({ brand: "Compass" })).text, "also an everyday word");
  assertShows((await send({ rivals: "Remote, remote.example" })).text, "also an everyday word");
  const questions = `Trades:\n${FORM.questions}`;
  const { text } = await send({ questions });
  assertShows(text, "looks like a heading");
  const [, warned] = text.match(/name="warned" value="(\w+)"/);
  assert.equal((await send({ questions: `Shops:\n${questions}`, warned })).status, 200);
  assert.equal(box.has("clients"), false);
  assert.equal((await send({ questions, warned })).status, 303);
});

workbenchScenario("a folder lists its runs by history, journals unread", async (box, serve) => {
  startCycle(box);
  const copy = (name) => fs.cpSync(box.path("run"), box.path(`all/${name}`), { recursive: true });
  const manifest = box.readJson("run/run.json");
  for (let month = 1; month <= 60; month++) {
    copy(`brindle/${month}`);
    const previous = month > 1 ? `../${month - 1}` : null;
    box.write(`all/brindle/${month}/run.json`, { ...manifest, id: `${month}`, previous });
  }
  ["altered", "other", "gone"].forEach(copy);
  box.write("all/brindle/7/captures.jsonl", "not a record\n");
  box.write("all/altered/panel.json", "{}");
  box.accepts(["subject", "add", "Ábaco <i>", "--domain=a.example", "--client", "--dir=all/other"]);
  const page = await (await serve("all")).open();
  box.remove("all/gone");
  await page.reload();
  assert.deepEqual(await page.locator("h2").allTextContents(), [
    "Ábaco <i>",
    "Brindle",
    "Runs that cannot be opened",
  ]);
  assert.equal(await page.locator("section:has-text('Brindle') li").count(), 60);
  await sees(page, "The panel has changed");
  await assertAccessible(page);
  await page.getByText("60 cycles").click();
  await page.getByRole("link", { name: "brindle/12" }).click();
  await sees(page, "There is no plan yet");
});

workbenchScenario(
  "clients that share a name stay apart, and get their cycles",
  async (box, serve) => {
    box.accepts(["client", "new", "Tallowby", "--dir", "clients/tallowby"]);
    const bench = await serve("clients");
    const send = async (address, form) => (await bench.request(address, { form })).headers.location;
    const first = await send("/start", FORM);
    await send("/start", { ...FORM, domain: "brindle.test" });
    assert.match(first, /^\/run\/brindle~\d{4}-\d\d\//);
    const overview = first.split("?")[0];
    assertShows(await send(overview, { do: "next" }), "-2/");
    await send(overview, { do: "next" });
    fs.renameSync(box.path(onlyRun(box)), box.path("away"));

    for (const address of ["/people", "/digests?kind=slack"])
      assertShows(
        (await bench.request(address)).text,
        "> Brindle (brindle.example)<",
        "> Brindle (brindle.test)<",
        "> Tallowby<",
      );

    const page = await bench.open();
    assert.deepEqual(await page.locator("h2").allTextContents(), [
      "Brindle",
      "Brindle",
      "Tallowby",
    ]);
    await sees(page, "brindle.test");
    await sees(page, "Its folder is missing");
    await assertAccessible(page);
    await page.getByRole("link", { name: "Start its first cycle" }).click();
    await page.getByLabel("Brand").fill("Tallowby");
    await page.getByLabel("Its site").fill("tallowby.example");
    await page.locator("[name=questions]").fill(FORM.questions);
    await click(page, "Preview");
    await click(page, "Start the client");
    await sees(page, "The first cycle has started");
    const { clients } = box.accepts(["client", "list", "--dir", "clients"]);
    assert.deepEqual(
      clients.map(({ dir, runs }) => `${dir} ${runs.length}`),
      ["clients/brindle 2", "clients/brindle-2 1", "clients/tallowby 1"],
    );
  },
);

workbenchScenario("People tells clients with no site apart by folder", async (box, serve) => {
  for (const dir of ["north", "south"])
    box.accepts(["client", "new", "Tallowby", "--dir", `clients/${dir}`]);
  const bench = await serve("clients");
  const form = { do: "add", name: "Ada", role: "viewer", client: "south" };
  const { text } = await bench.request("/people", { form });
  assertShows(text, "> Tallowby (folder north)<", "Tallowby (folder south) · Not signed in");
});

workbenchScenario("a single run opens at its Overview, and starts no other", async (box, serve) => {
  startCycle(box);
  const bench = await serve();
  assert.equal((await bench.request("/")).headers.location, "/run/run/");
  assert.equal((await bench.request("/start", { form: FORM })).status, 404);
});

workbenchScenario(
  "Start sent again leads to its client, and an old address leads home",
  async (box, serve) => {
    const bench = await serve("clients");
    const send = async () => (await bench.request("/start", { form: FORM })).headers.location;
    const first = (await send()).split("?")[0];
    assert.equal(await send(), first);
    assert.deepEqual(fs.readdirSync(box.path("clients")), ["brindle"]);

    fs.renameSync(box.path(onlyRun(box)), box.path("clients/brindle/renamed"));
    const { text } = await bench.request(first);
    assertShows(text, "renamed, moved or deleted");
    assert.match(text.split("<main")[1], /href="\/"/);
  },
);
