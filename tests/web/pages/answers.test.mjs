import assert from "node:assert/strict";
import { ANSWERS, list, listAt, search } from "../../support/answers.mjs";
import { startRun } from "../../support/commands.mjs";
import * as cycle from "../../support/cycle.mjs";
import {
  FAILED,
  KESTWICK,
  MENTIONED,
  NO_OVERVIEW,
  PANEL,
  PLANS_URL,
  checked,
  cited,
  march,
  sampleOf,
} from "../../support/fixtures.mjs";
import { generate } from "../../support/generated.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { assertAccessible, workbenchScenario } from "../../support/workbench.mjs";

const saying = (...texts) => march(...texts.map((rawResponse) => ({ rawResponse })));

/** Two reviewed answers, a failure, and one that awaits review. */
function mixedRun(box) {
  cycle.startCycle(box);
  const brindle = cycle.capture(box, cycle.OFFERS_BRINDLE).id;
  const kestwick = cycle.capture(box, cycle.OFFERS_KESTWICK, { prompt: "buy-2" }).id;
  cycle.acceptSuggestions(box);
  const failed = cycle.capture(box, null, {
    prompt: "buy-3",
    outcome: "failed",
    reason: "A captcha was shown",
  }).id;
  const options = { prompt: "achat-1", surface: "gemini", at: "2024-03-06T23:30:00-02:00" };
  const pending = cycle.capture(box, "Au cœur du métier, je recommande Brindle.", options).id;
  return { brindle, kestwick, failed, pending };
}

/** Follows each linked count of a report, and gives the kinds of filter that it met. */
async function followCounts(workbench, address) {
  const { text } = await workbench.request(address);
  const links = text.matchAll(/<a href="([^"]*\/answers\?[^"]*)">([^<]*)<\/a>/g);
  const kinds = new Set();
  for (const [, escaped, words] of links) {
    // A percentage leads where its numerator does.
    if (words.includes("%")) continue;
    // A finding like "2 of 5 answers" leads to the two, and "0 of 5" to the five.
    const number = words.match(/\d+/g).find((each) => each !== "0") ?? "0";
    const link = escaped.replaceAll("&amp;", "&");
    const filters = new URL(link, workbench.origin).searchParams;
    const { count, ids, text: page } = await listAt(workbench, link);
    const metric = filters.get("metric");
    const kind = ["factCategory", "verdict", "status", "part"].find((name) => filters.has(name));
    kinds.add(metric ?? kind);
    if (kind === "factCategory") {
      const [correct, of] = words.split(" of ").map(Number);
      assertShows(page, `: ${correct} correct, ${of - correct} wrong`);
      continue;
    }
    const counted = { coverage: "question", factAccuracy: "claim", verdict: "claim" };
    const unit = counted[metric ?? kind] ?? "answer";
    assert.equal(count, `${number} ${unit}${number === "1" ? "" : "s"}`, link);
    if (unit === "answer") assert.equal(new Set(ids).size, Math.min(Number(number), 25), link);
  }
  return kinds;
}

workbenchScenario("every count of a report leads to a list of that many", async (box, serve) => {
  const records = generate(box, { records: 400 });
  const [{ subject }] = records;
  const kept = records.filter(
    (it) => it.status !== "valid" || (it.subject.id === subject.id && !it.observedCountry),
  );
  startRun(box, "run", kept);
  const kinds = await followCounts(await serve(), "/run/run/report");
  const expected = `coverage mention citation recommendation overviewTrigger mentionGivenOverview
    rankingReviewed rankingOrdered topThree factsReviewed factAccuracy factCategory verdict status part`;
  assert.deepEqual(
    expected.split(/\s+/).filter((kind) => !kinds.has(kind)),
    [],
  );
});

workbenchScenario(
  "counts of captures match too, and suggestions are marked",
  async (box, serve) => {
    const { pending } = mixedRun(box);
    box.accepts([
      "subject",
      "edit",
      "brindle",
      "--other-domain",
      "brindle-docs.example",
      ...cycle.IN_RUN,
    ]);
    const workbench = await serve();
    assert.ok((await followCounts(workbench, "/run/run/report")).has("ownSiteCitation"));
    const filters = { subjectId: "brindle", label: "mentioned", surface: "gemini" };
    const suggested = await list(workbench, { ...filters, basis: "suggested" });
    assert.deepEqual(suggested.ids, [pending]);
    assertShows(suggested.text, "(suggested)", "nobody has reviewed", "Awaiting review</span>");
    assert.deepEqual((await list(workbench, filters)).ids, []);
  },
);

workbenchScenario("the suggested basis keeps reviews and suggestions apart", async (box, serve) => {
  const { brindle, kestwick, pending } = mixedRun(box);
  const workbench = await serve();
  for (const [filters, suggested, reviewed] of [
    [{ review: "pending", label: "mentioned" }, [pending], []],
    [{ review: "done" }, [kestwick, brindle], [kestwick, brindle]],
    [{ q: "coeur", label: "recommended" }, [pending], []],
  ]) {
    assert.deepEqual((await list(workbench, { ...filters, basis: "suggested" })).ids, suggested);
    assert.deepEqual((await list(workbench, filters)).ids, reviewed);
  }
});

/** A client and two rivals; three reviewed answers, and one that awaits review. */
function runOfThreeBrands(box) {
  const prompts = PANEL.prompts.map((it) =>
    it.id === "buy-2" ? { ...it, tags: ["offline"] } : it,
  );
  box.accepts([
    "init",
    ...cycle.IN_RUN,
    "--panel",
    box.write("tags.json", JSON.stringify({ ...PANEL, prompts })),
  ]);
  for (const name of ["Kestwick", "Marlow"])
    box.accepts([
      "subject",
      "add",
      name,
      "--domain",
      `${name.toLowerCase()}.example`,
      ...cycle.IN_RUN,
    ]);
  const file = (text, options) => cycle.capture(box, text, options).id;
  const own = file(cycle.OFFERS_BRINDLE);
  const rival = file(cycle.OFFERS_KESTWICK, { prompt: "buy-2" });
  const both = file("I recommend Brindle. Marlow also exists.", {
    prompt: "buy-3",
    sourcesLost: true,
  });
  cycle.acceptSuggestions(box);
  const waiting = file("I recommend Marlow.", { prompt: "achat-1", surface: "gemini" });
  return { own, rival, both, waiting };
}

async function refineReadyMade(workbench) {
  const page = await workbench.open(ANSWERS);
  await page.getByRole("link", { name: "A rival is recommended, and not Brindle" }).click();
  await page.getByText("They are marked, in 1 answer here").waitFor();
  await page.getByText("Several brands at once").click();
  await page
    .locator(".brands")
    .getByLabel(/^Marlow/)
    .selectOption("not_mentioned:marlow");
  await page.getByRole("button", { name: "meet all of these" }).click();
  await page.getByText("No answer here rests on one").waitFor();
  assert.equal(await page.locator("#count").innerText(), "1 answer");
  await assertAccessible(page);
}

workbenchScenario(
  "answers are filtered on several brands, tags and sources",
  async (box, serve) => {
    const { own, rival, both, waiting } = runOfThreeBrands(box);
    const workbench = await serve();
    const lost = "rivals=recommended&brand=not_recommended:brindle";
    for (const [query, ids] of [
      [lost, [rival]],
      [`${lost}&basis=best`, [waiting, rival]],
      [`${lost}&basis=suggested&review=pending`, [waiting]],
      ["brand=mentioned:brindle&brand=mentioned:marlow&brand=not_mentioned:kestwick", [both]],
      ["brand=mentioned:brindle&brand=&rivals=not_mentioned", [own]],
      ["brand=not_cited:brindle", [rival]],
      ...[
        "brand=brindle",
        "brand=liked:brindle",
        "brand=not_mentioned:nobody",
        "rivals=x",
        "tag=x",
      ].map((it) => [it, []]),
      ["tag=offline", [rival]],
      ["topic=shops&engine=gemini&country=FR", [waiting]],
      ["surface=gemini&surface=perplexity&promptId=buy-1&promptId=achat-1", [waiting, own]],
      ["sources=unknown", [both]],
      ["citedSite=brindle-docs.example", [rival]],
      ["citedSite=https://HELP.brindle-docs.example/", [rival]],
      ["citedSite=docs.example", []],
      ["citedPage=https://www.brindle.example/plans/?utm_source=x", [own]],
      ["citedPage=brindle.example", []],
    ])
      assert.deepEqual((await listAt(workbench, `${ANSWERS}?${query}`)).ids, ids, query);

    await refineReadyMade(workbench);

    box.accepts(["subject", "add", "Norley", "--domain", "norley.example", ...cycle.IN_RUN]);
    assert.deepEqual(
      (await list(workbench, { rivals: "not_mentioned" })).ids,
      [],
      "Norley is unknown",
    );
  },
);

workbenchScenario("imported observations of one answer share a row", async (box, serve) => {
  const theirs = { subject: KESTWICK, sessionId: sampleOf(1).sessionId, ...MENTIONED };
  startRun(box, "run", march(cited(PLANS_URL), theirs, { sourceUrls: [] }));
  const workbench = await serve();
  for (const filters of [{ brand: "mentioned:kestwick" }, { citedPage: PLANS_URL }]) {
    const { count, ids } = await list(workbench, filters);
    assert.deepEqual([count, ids], ["1 answer", ["obs-1"]]);
  }
});

workbenchScenario("captures are listed whether reviewed, waiting or failed", async (box, serve) => {
  const { brindle, kestwick, failed, pending } = mixedRun(box);
  const workbench = await serve();
  for (const [filters, ids] of [
    [{}, [pending, failed, kestwick, brindle]],
    [{ review: "pending" }, [pending]],
    [{ review: "done" }, [kestwick, brindle]],
    [{ outcome: "any_failure" }, [failed]],
    [{ outcome: "answered", subjectId: "kestwick" }, [pending, kestwick, brindle]],
    [{ part: "attempts" }, [failed, kestwick, brindle]],
    [{ label: "mentioned" }, [kestwick, brindle]],
    [{ label: "not_mentioned", subjectId: "brindle" }, [kestwick]],
    [{ label: "not_top_three" }, []],
    [{ surface: "gemini", observedCountry: "unknown", language: "fr" }, [pending]],
    [{ day: "2024-03-07" }, [pending]],
    [{ promptId: "buy-2" }, [kestwick]],
    [{ q: "captcha" }, [failed]],
    [{ q: "coeur", review: "pending" }, [pending]],
    [{ q: "help.brindle-docs.example" }, [kestwick]],
    [{ page: "99999999999999999999", cohort: "shops" }, [pending]],
    ...["subjectId", "day", "metric", "label", "part", "review", "outcome", "verdict"].map(
      (name) => [{ [name]: "nonsense" }, []],
    ),
  ])
    assert.deepEqual((await list(workbench, filters)).ids, ids, JSON.stringify(filters));
  const { text } = await list(workbench, { review: "done" });
  assert.deepEqual(
    [...text.matchAll(/<b>(\w+)<\/b>([^<]*)/g)].map(([, name, labels]) => name + labels),
    [
      "Brindle not mentioned",
      "Kestwick mentioned, recommended",
      "Brindle mentioned, recommended, cited",
      "Kestwick not mentioned",
    ],
  );
});

workbenchScenario("a run with no subject yet lists its captures as waiting", async (box, serve) => {
  startRun(box);
  box.write("run/subjects.json", "[]");
  const workbench = await serve();
  assertShows((await list(workbench)).text, "No answer has been captured yet");
  const { id } = cycle.capture(box, cycle.OFFERS_BRINDLE);
  assert.deepEqual((await list(workbench, { review: "pending" })).ids, [id]);
});

workbenchScenario("observations with no capture have outcomes and claims", async (box, serve) => {
  const claims = checked({ verdict: "incorrect" }, { category: "feature" });
  startRun(box, "run", march(claims, FAILED, NO_OVERVIEW));
  const workbench = await serve();
  assert.deepEqual((await list(workbench, { outcome: "failed" })).ids, ["obs-2"]);
  assert.deepEqual((await list(workbench, { outcome: "no_overview" })).ids, ["obs-3"]);
  const { count, text } = await list(workbench, { verdict: "incorrect" });
  assert.equal(count, "1 claim");
  assertShows(text, "“£9 a month”");
  assert.ok(!text.includes("“works offline”"));
});

workbenchScenario("search passes over accents, and has no operators", async (box, serve) => {
  const texts = [
    "Le Cœur du métier: eﬃcace, à la Straße.",
    "Try **monday**.com, NOT a [spreadsheet](https://grid.example/?utm_source=hidden).",
    "On Monday, see example.com. Cafe\u0301 ＡＢＣ a\u0000b",
    "おすすめの会計ソフトです。 हिन्दी",
    `${"Filler words. ".repeat(40)}Zeppelins ${"and more. ".repeat(60)}`,
  ];
  startRun(box, "run", saying(...texts));
  const workbench = await serve();
  for (const [q, numbers, marks] of [
    ["coeur", [1], ["Cœur"]],
    ["METIER cœur efficace strasse", [1], ["Cœur", "métier", "eﬃcace", "Straße"]],
    ["monday.com", [2], ["monday.com"]],
    ["monday com", [3, 2]],
    ["NOT", [2], ["NOT"]],
    ['"spreadsheet', [2]],
    ["café abc", [3]],
    ["会計ソフト", [4], ["会計ソフト"]],
    ["हिन्दी", [4], ["हिन्दी"]],
    ["zeppelin", [5], ["Zeppelins"]],
    ["plumber zeppelins", [5], ["plumber", "Zeppelins"]],
    ...["hidden", "zep", "zep*", "*", '"', "coeur OR monday", "answer:coeur", "'; --", "計会"].map(
      (typed) => [typed, []],
    ),
  ]) {
    const found = await list(workbench, { q });
    assert.deepEqual(
      found.ids,
      numbers.map((number) => `obs-${number}`),
      q,
    );
    if (marks) assert.deepEqual(found.marks, marks, q);
  }
  assertShows((await list(workbench, { q: "zeppelin" })).text, /">… [^<]{40,80}<mark>.* …<\/p>/);
  assert.deepEqual(await search(workbench, "word ".repeat(1500)), []);
  assert.equal((await workbench.request(`${ANSWERS}?q=%FF%00&model=%C3`)).status, 200);
});

workbenchScenario("a person searches, pages, filters and removes filters", async (box, serve) => {
  const hostile = '`<img src=x onerror="document.title=1">` <script>alert(1)</script> Zeppelin';
  const records = march(...Array(30).fill(MENTIONED), { rawResponse: hostile, id: "a/b c?#" });
  startRun(box, "run", records);
  const page = await (await serve()).open(ANSWERS);
  const shows = (count) => page.locator("#count", { hasText: new RegExp(`^${count}$`) }).waitFor();
  const link = (name) => page.getByRole("link", { name });
  assert.equal(await page.locator(".answers li").count(), 25);
  assert.equal(await page.locator("main img, main script").count(), 0);
  await page.keyboard.press("j");
  assert.equal(
    await page.locator(":focus").getAttribute("href"),
    "/run/run/answer/a%2Fb%20c%3F%23",
  );
  await link("Next").click();
  await page.getByText("Page 2 of 2").waitFor();
  await page.waitForLoadState();
  assert.equal(await page.locator(".answers li").count(), 6);

  await page.keyboard.press("/");
  await page.keyboard.type("zeppelin\n");
  await shows("1 answer");
  await page.waitForLoadState();
  assert.equal(new URL(page.url()).search, "?q=zeppelin");
  await assertAccessible(page);

  await page.getByRole("heading", { name: "Answers" }).click();
  await page.locator("[name=label]").selectOption("mentioned");
  await shows("0 answers");
  await link("Search without the filters").waitFor();
  await link("Remove Search zeppelin").click();
  await shows("30 answers");
  await link("Clear all").click();
  await shows("31 answers");
});
