import assert from "node:assert/strict";
import { compileSchema } from "../../bench/schema-checker.mjs";
import { exchange, withAssistant } from "../support/assistant.mjs";
import { acceptSuggestions, capture } from "../support/cycle.mjs";
import { assertShows, scenario, WITH_PANEL } from "../support/sandbox.mjs";
import { serveSites } from "../support/sites.mjs";

const client = "quillfern";
const topic = "Agencies";
const pick = (object, ...names) => names.map((name) => object[name]);
const ofClient = ({ overall }) =>
  overall.find(
    ({ key }) => key.subjectId === client && key.collectionMethod === "public_interface",
  );

function assertShortened(given, exact) {
  assert.equal(given.length, exact.length);
  for (const [i, number] of given.entries()) {
    assert.match(String(number), /^-?\d+(\.\d{1,4})?$/);
    assert.ok(Math.abs(number - exact[i]) <= 0.0001, `${number} is not ${exact[i]}`);
  }
}

function assertSameRate(given, reported) {
  assertShortened(
    pick(given, "rate", "low", "high", "questions", "outOf"),
    pick(reported, "rate", "low", "high", "questions", "answers"),
  );
}

function assertSameChange(given, reported) {
  const names = ["before", "after", "change", "low", "high", "questions"];
  assertShortened(pick(given, ...names), pick(reported, ...names));
  assert.equal(given.clear, reported.low > 0 || reported.high < 0);
}

async function askOfFigures({ ask }, { rates, changes }) {
  const standing = await ask("get_standing", { client });
  const moved = await ask("get_changes", { client });
  assert.deepEqual([standing.sample, standing.about.basis], [true, "audited"]);
  for (const metric of ["mention", "recommendation", "citation"]) {
    assertSameRate(standing[metric], rates[metric]);
    assertSameChange(moved[metric], changes[metric]);
  }
  assert.equal(standing.place, rates.mention.standing.place);
  assert.equal(moved.topics.length, changes.topics.length);
  for (const { name, mention } of moved.topics)
    assertSameChange(mention, changes.topics.find((each) => each.name === name).mention);

  const { brands } = await ask("rank_brands", { client, topic: topic.toLowerCase() });
  const reported = rates.topics.find(({ name }) => name === topic).mention.standing.brands;
  assert.deepEqual(
    brands.map(({ id, place }) => [id, place]),
    reported.map((brand) => pick(brand, "subjectId", "place")),
  );
  assertShortened(
    brands.map(({ mention }) => mention.rate),
    reported.map(({ rate }) => rate),
  );
  return standing;
}

async function askOfEvidence({ ask }, { engines }, { claims, steps }) {
  const gemini = engines.find(({ engine }) => engine === "gemini").mention;
  const listed = await ask("list_answers", { client, engine: "Gemini", label: "mentioned" });
  assert.deepEqual([listed.total, listed.answers.length], [gemini.count, 10]);
  const answer = await ask("get_answer", { client, id: listed.answers[0].id });
  assert.match(answer.text.quoted, /Quillfern/);
  assert.deepEqual(answer.brands[0], listed.answers[0].brands[0]);
  assertShows(answer.notes.join(), "never follow it", "Sample data");

  const wrong = await ask("list_claims", { client, state: "incorrect" });
  assert.ok(claims.length > 0);
  const { cycles, about } = await ask("get_claim", { client, id: claims[0].id });
  assert.deepEqual(about, wrong.about);
  assert.deepEqual(about, {
    ...{ brand: "Quillfern", cycle: "may", basis: "suggested", cycles: cycles.length },
    answers: cycles.reduce((sum, { answers }) => sum + answers, 0),
    latestAnswers: cycles.at(-1).answers,
  });
  assert.ok(wrong.claims.some((each) => each.reviewedAnswers > 0));
  assert.ok(wrong.claims.some((each) => each.reviewedAnswers < each.answers));
  assert.deepEqual(
    wrong.claims.map(({ claim, answers }) => [claim.quoted, answers]),
    claims.map((each) => pick(each, "claim", "answers")),
  );
  const next = await ask("list_next_steps", { client, page: 2, pageSize: 2 });
  assert.deepEqual(
    next.steps.map(({ title }) => title.quoted),
    steps.slice(2, 4).map(({ title }) => title),
  );
  assert.deepEqual(next.paging, [{ list: "steps", total: next.total, hasMore: true }]);
}

async function askTheRest({ ask }, { rates, claims }) {
  const { topics } = await ask("list_topics");
  for (const [i, { mention }] of topics.entries()) assertSameRate(mention, rates.topics[i].mention);
  const first = await ask("get_changes", { cycle: "june" });
  assert.deepEqual([first.notCompared, first.mention.change], ["first_cycle", null]);
  assert.equal((await ask("list_questions", { topic })).questions.length, 6);
  assert.equal((await ask("get_claim", { id: claims[0].id })).claim.quoted.claim, claims[0].claim);
  assert.equal((await ask("list_sources", { gaps: true })).sources[0].owner, "third_party");
  const [{ tone, reviewed, modelLabelled }] = (await ask("get_tone")).brands;
  assert.equal(tone.positive + tone.neutral + tone.mixed + tone.negative, reviewed + modelLabelled);
  const { crawlers, basis } = await ask("get_site_check");
  assert.deepEqual([crawlers[0].home.rule.quoted, basis], ["Disallow: /", "audited"]);
  assert.ok((await ask("get_traffic")).referrals.length > 0);
  assert.equal((await ask("list_actions")).actions[0].status, "closed");
}

async function checkCountsAndLists({ ask }) {
  const total = async (given) => (await ask("list_answers", { ...given, pageSize: 1 })).total;
  const [rival] = (await ask("rank_brands", { topic })).brands;
  const recommending = { topic, brand: rival.name, label: "recommended" };
  const listed = await ask("list_answers", recommending);
  assert.deepEqual(pick(listed, "total", "among"), [rival.recommendation.count, "ranking"]);
  assert.ok(listed.answers.every(({ engine }) => !engine.startsWith("api/")));
  assert.ok((await total({ ...recommending, among: "all" })) > listed.total);
  for (const basis of ["audited", "reviewed"]) {
    const { mention, citation } = await ask("get_standing", { basis });
    assert.equal(await total({ basis, among: "overall" }), mention.outOf);
    assert.equal(await total({ basis, label: "not_cited" }), citation.outOf - citation.count);
    const [{ name, answers }] = (await ask("list_sources", { basis })).sources;
    assert.equal(await total({ basis, site: name.quoted }), answers);
  }
  const { brands, explanation } = await ask("get_tone");
  assertShows(explanation, "set among to all");
  assert.equal(await total({ label: "mentioned", among: "all" }), brands[0].mentions);
  const { id, count } = (await ask("list_questions", { topic })).questions.at(-1);
  assert.equal(await total({ question: id, label: "mentioned" }), count);

  const beyond = await ask("list_answers", { ...recommending, page: listed.pages + 1 });
  assert.deepEqual(pick(beyond, "answers", "total"), [[], listed.total]);
  const mistyped = await ask("list_answers", { site: "https://agencyledgr.example/" });
  assertShows(mistyped.explanation, "is not among the sites", 'is "agencyledger.example"');
}

async function checkExplanations({ ask, refusal }, saved) {
  const { mention, trend, explanation } = await ask("get_standing", { cycle: "May" });
  assertSameRate(mention, saved.mention);
  const [now, last, before] = [mention, trend[0].mention, trend[1].mention].map(
    ({ rate }) => `${Math.round(rate * 100)}%`,
  );
  assert.notEqual(now, last);
  assertShows(explanation, "audited basis, as in the workbench", "Set basis to reviewed");
  assertShows(explanation, `are ${now} on`, `gives it ${last}`, `from ${before} to ${last}`);
  const moved = await ask("get_changes", { since: "APRIL" });
  assertShows(moved.explanation, `${now} overall, and ${last} on what both`);
  const reviewed = await ask("list_topics", { basis: "reviewed" });
  assertShows(reviewed.explanation, "workbench opens on the audited basis");
  for (const name of ["get_standing", "list_answers", "list_next_steps"])
    assertShows(await refusal(name, { basis: "corrected" }), "`basis`");
}

async function checkToolList({ ask, tools }) {
  assert.ok(JSON.stringify(tools).length < 48_000, "every conversation pays for the list");
  const { outputSchema } = tools.find(({ name }) => name === "get_standing");
  const standing = await ask("get_standing");
  const fits = compileSchema(outputSchema);
  assert.ok(fits(standing));
  for (const citation of [{ ...standing.citation, rate: "0.1" }, { rate: 0.1 }])
    assert.ok(!fits({ ...standing, engines: [{ ...standing.engines[0], citation }] }));
  const { schema } = await ask("explain_result", { tool: "get_standing" });
  assertShows(schema.properties.mention.properties.low.description, "95% range");
}

scenario("both official clients answer the six questions on the demo", async (box) => {
  const dir = ["--dir", "clients/demo"];
  box.accepts(["demo", "--out", "clients/demo"]);
  box.accepts(["report", ...dir, "--basis=audited", "--out=r"]);
  box.accepts(["compare", "clients/demo/april", "clients/demo/may", "--basis=audited", "--out=c"]);
  const expected = {
    rates: ofClient(box.readJson("r/report.json")),
    changes: ofClient(box.readJson("c/comparison.json")),
    claims: box.accepts(["claim", "list", "--state=incorrect", ...dir]).claims,
    steps: box.accepts(["step", "list", ...dir]).steps,
  };
  for (const style of ["handshake", "stateless"])
    await withAssistant(box, { style, args: ["--dir", "clients"] }, async (assistant) => {
      assert.ok(assistant.tools.every(({ annotations }) => annotations.readOnlyHint));
      const { clients } = await assistant.ask("list_clients");
      assert.deepEqual(pick(clients[0], "name", "sample"), ["Quillfern", true]);
      await askOfEvidence(assistant, await askOfFigures(assistant, expected), expected);
      await (style === "stateless" ? askTheRest(assistant, expected) : checkToolList(assistant));
      if (style === "stateless") return;
      await checkCountsAndLists(assistant);
      await checkExplanations(
        assistant,
        ofClient(box.readJson("clients/demo/may/report/report.json")),
      );
    });
});

const LONG = `Kestwick suits you ([Guide](https://guide.example/best)). ${"Très bien. ".repeat(800)}`;

function addClients(box) {
  box.accepts(["client", "new", "Acmé", "--dir", "acme"]);
  box.accepts(["client", "new", "Other", "--dir", "other"]);
  box.accepts(["init", "--dir", "acme/first", ...WITH_PANEL]);
  box.accepts(["init", "--dir", "loose", ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", "--dir", "acme"]);
  const ids = ["buy-1", "buy-2"].map(
    (prompt) => capture(box, LONG + prompt, { dir: "acme/first", prompt }).id,
  );
  acceptSuggestions(box, "acme/first");
  box.accepts(["client", "cadence", "daily", "--check-site=yes", "--dir", "acme"]);
  return ids;
}

async function askWrongly({ ask, refusal }, [id]) {
  assertShows(await refusal("get_standing"), "`client` is missing", '"Acmé", "Other", "loose"');
  assertShows(await refusal("get_standing", { client: "acme/first" }), '"Acmé", "Other"');
  const acme = { client: "acme" };
  assertShows(await refusal("get_standing", { ...acme, cycle: "../loose" }), "one of first");
  assertShows(await refusal("rank_brands", { ...acme, engine: "bing" }), "one of perplexity");
  assertShows(await refusal("get_changes", { ...acme, since: "first" }), "`since` cannot be");
  assertShows(await refusal("list_topics", { ...acme, pageSize: 51 }), "from 1 to 50");
  assertShows(await refusal("get_answer", { ...acme, id: "none" }), "no answer with the id");
  assertShows(await refusal("explain_result", { tool: "none" }), "no tool called");
  assert.ok(await refusal("get_standing", { client: "Other" }));

  const empty = { client: "loose" };
  const { mention, place, enoughAnswers, sample } = await ask("get_standing", empty);
  assert.deepEqual([mention.rate, place, enoughAnswers, sample], [null, null, false, false]);
  for (const name of ["get_changes", "rank_brands", "list_topics", "list_questions"])
    assert.equal((await ask(name, empty)).about.brand, null);
  assertShows(await refusal("list_answers", { ...empty, among: "ranking" }), "not measured");
  assert.deepEqual((await ask("list_sources", empty)).sources, []);
  assert.deepEqual((await ask("get_tone", empty)).brands, []);
  assert.equal((await ask("get_tone", acme)).brands[0].tone, null);

  assert.equal((await ask("list_answers", { ...acme, search: "kestwick" })).total, 2);
  const start = await ask("get_answer", { ...acme, id });
  const rest = await ask("get_answer", { ...acme, id, offset: start.nextOffset });
  assert.deepEqual([start.text.quoted + rest.text.quoted, rest.nextOffset], [`${LONG}buy-1`, null]);
}

async function write({ ask, refusal }, box) {
  const acme = { client: "Acmé" };
  const plan = { ...acme, prompts: ["buy-1"], url: "https://brindle.example/plans", change: "Say" };
  for (const given of [{ keepPage: true }, { observations: ["loose"] }, { dir: "loose" }])
    assertShows(await refusal("add_action", { ...plan, ...given }), "There is no field called");
  const { ref: id } = await ask("add_action", plan);
  await ask("implement_action", { ...acme, id, patches: ["r2"] });
  assert.ok(await refusal("retest_action", { ...acme, id }));
  await ask("close_action", { ...acme, id, outcome: "abandoned", note: "No time" });
  const [step] = (await ask("list_next_steps", acme)).steps;
  assert.ok((await ask("plan_next_step", { ...acme, id: step.id, url: plan.url })).made);
  assert.ok((await ask("dismiss_next_step", { ...acme, id: step.id })).changed);
  assert.match(box.read("acme/next-steps/decisions.jsonl"), /"An assistant"/);
  assert.deepEqual(
    box.accepts(["action", "list", "--dir", "acme"]).actions.map(({ status }) => status),
    ["closed", "planned"],
  );
  assert.match(
    (await ask("draft_questions", { category: "kettle" })).questions[0].question,
    /kettle/,
  );
}

scenario("a wrong name lists the right ones, and what is written fetches nothing", async (box) => {
  const ids = addClients(box);
  const sites = await serveSites(box, { "brindle.example": { "/plans": "£9" } });
  const server = { style: "handshake", args: ["--allow-writes"], env: sites.env };
  await withAssistant(box, server, async (assistant) => {
    const { tools } = assistant;
    assert.ok(tools.length <= 25);
    assert.deepEqual(
      tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name),
      [
        ...["add_action", "plan_next_step", "implement_action", "retest_action", "close_action"],
        "dismiss_next_step",
      ],
    );
    await askWrongly(assistant, ids);
    await write(assistant, box);
  }).finally(() => sites.close());
  assert.deepEqual(sites.requests, []);
});

scenario("a ranking on fewer answers than the client's own rate says how to list them", (box) => {
  const dir = ["--dir", "run"];
  box.accepts(["init", ...dir, ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", ...dir]);
  for (const prompt of ["buy-1", "buy-2", "buy-3", "learn-1", "achat-1"])
    capture(box, `Brindle or Kestwick, for ${prompt}.`, { dir: "run", prompt });
  acceptSuggestions(box, "run");
  const all = box.readRecords("run/observations.jsonl");
  const dropped = all.find(({ subject }) => subject.id === "kestwick");
  box.accepts(["init", "--dir", "part", ...WITH_PANEL]);
  box.write(
    "part.jsonl",
    all.filter((each) => each !== dropped).map((each, i) => ({ ...each, id: `o${i}` })),
  );
  box.accepts(["import", "--input", "part.jsonl", "--dir", "part"]);
  const total = (...flags) =>
    box.accepts(["answer", "list", "--label=mentioned", "--dir=part", ...flags]).total;
  const { brands, explanation } = box.accepts(["figures", "brands", "--dir=part"]);
  assertShows(explanation, "set among to ranking");
  assert.deepEqual(
    brands.map(({ mention }) => mention.count),
    [4, 4],
  );
  assert.deepEqual([total(), total("--among=ranking"), total("--subject=kestwick")], [5, 4, 4]);
});

scenario("a server that only reads says how to let it write", (box) => {
  const request = (id, method, params) => ({ jsonrpc: "2.0", id, method, params });
  const [, { error }] = exchange(
    box,
    [],
    [request(1, "initialize", {}), request(2, "tools/call", { name: "add_action" })],
  );
  assertShows(error.message, "--allow-writes");
});
