// The demo takes a second to make, so one scenario holds all that is asked of it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertHas } from "../../support/expect.mjs";
import { under } from "../../support/runs.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";

const MONTHS =
  "june july august september october november december january february march april may".split(
    " ",
  );

const capturesOf = (box, dir, month) => box.readRecords(`${dir}/${month}/captures.jsonl`);

function assertMarkedAsSample(box, dir) {
  const files = fs
    .readdirSync(box.path(dir), { recursive: true })
    .map((name) => path.join(dir, name));
  const results = files.filter((name) =>
    /(report|comparison|trend|memo)\.(json|md|html)$/.test(name),
  );
  assert.ok(results.length >= 6);
  for (const file of results)
    assertShows(
      box.read(file),
      file.endsWith(".json") ? /"sample": ?true/ : /sample data|données fictives/i,
    );
  const bytes = files.reduce((sum, file) => sum + fs.statSync(box.path(file)).size, 0);
  assert.ok(bytes < 30e6, `${bytes} bytes`);
}

function assertValid(box, dir) {
  const { name, runs } = box.accepts(["client", "show", "--dir", dir]);
  assert.deepEqual([name, ...runs.map((run) => run.dir)], ["Quillfern", ...MONTHS]);
  assert.equal(box.accepts(["client", "list", "--dir", dir]).clients[0].sample, true);
  for (const month of MONTHS) box.accepts(["verify", "--dir", `${dir}/${month}`]);
  assert.equal(fs.statSync(box.path(`${dir}/march`)).mode & 0o777, 0o700);
  const actions = `${dir}/april/actions.jsonl`;
  const journals = MONTHS.flatMap((month) => [
    "--observations",
    `${dir}/${month}/observations.jsonl`,
  ]);
  box.accepts(["validate-actions", "--input", actions, ...journals]);
  assert.equal(box.readRecords(actions).at(-1).status, "closed");
}

function assertAnswersAreWhole(box, dir) {
  const captures = MONTHS.flatMap((month) => capturesOf(box, dir, month));
  for (const { sources, organic } of captures)
    for (const { url } of [...(sources ?? []), ...(organic ?? [])])
      assert.match(new URL(url).hostname, /\.example$/);
  const texts = captures.map(({ text }) => text).filter(Boolean);
  for (const text of texts) assert.match(text, /^\*(Sample data|Données fictives)[^{}]+$/);
  const lengths = texts.map((text) => text.split(/\s+/).length).sort((a, b) => a - b);
  assert.ok(lengths[lengths.length >> 1] >= 150);
  assert.ok(new Set(texts).size > 0.95 * texts.length);
}

function assertTellsItsStory(box, dir) {
  const engines = under(box.read(`${dir}/may/report/report.md`), "Engine by engine");
  assertShows(engines, "4 of 5 shown", "| Perplexity |", "| ChatGPT Search |");
  assert.equal(box.read(`${dir}/april/memo.md`).match(/weighs the same/g).length, 1);
  const read = (file) => JSON.parse(box.read(`${dir}/${file}`));
  const { basis, checked, overall, summary } = read("april/report/report.json");
  assert.equal(basis, "audited");
  assert.ok(checked.agreed < checked.labels && checked.agreed > 0.9 * checked.labels);
  const ranking = overall
    .filter(({ key }) => key.collectionMethod === "public_interface")
    .sort((a, b) => b.mention.rate - a.mention.rate);
  assert.deepEqual(
    ranking.slice(0, 2).map(({ key }) => key.subjectId),
    ["ledgerlark", "quillfern"],
  );
  assert.deepEqual(ranking[1].thin, ["gemini"]);
  const rate = (brand, surface) =>
    summary.find(({ key }) => key.subjectId === brand && key.surface === surface && !key.control)
      .mention.rate;
  assert.ok(rate("quillfern", "chatgpt_search") < 0.15);
  assert.ok(Math.abs(rate("quillfern", "perplexity") - rate("ledgerlark", "perplexity")) < 0.15);
}

function assertShowsWhatIsSaid(box, dir) {
  const { tone, rivals } = JSON.parse(box.read(`${dir}/april/report/report.json`));
  const [own] = tone;
  assert.ok(own.reviewed > 0 && own.machine > 0);
  assert.ok(Object.values(own.tones).every(({ answers }) => answers > 0));
  assert.ok(own.reasonsFor.length > 1 && own.reasonsAgainst.length > 1);
  assert.ok(rivals.orderOfMention.some(({ namedFirst }) => namedFirst.count > 0));
  const quoted = box.read(`${dir}/april/report/report.md`).match(/“.*” \((In favour|Against):/g);
  assert.doesNotMatch(quoted.join(), /[éèê]/, "an English brief quotes English answers");
  const judgements = box.readRecords(`${dir}/may/judgements.jsonl`);
  assert.ok(judgements.length > 200);
  assert.ok(judgements.every(({ model }) => model === "sample-judge"));
  box.accepts(["review", "export", "--dir", `${dir}/may`, "--out", "sheet.csv"]);
  const [, first] = fs.readFileSync(box.path("sheet.csv"), "utf16le").split("\r\n");
  assertShows(first, "The rules and the judge disagree.");
}

function assertFollowsClaims(box, dir) {
  const { claims } = box.accepts(["claim", "list", "--dir", dir]);
  const claim = (words) => claims.find((each) => each.claim.includes(words));
  for (const [right, wrong] of [
    ["$12", "$19"],
    ["12 €", "19 €"],
  ]) {
    assertHas(claim(right), { state: "correct", fading: false });
    assertHas(claim(wrong), { state: "incorrect", fading: true });
    assert.ok(claim(wrong).contradicts.includes(claim(right).id));
    const pages = claim(wrong).sources.map(({ name }) => new URL(name).pathname);
    assert.equal(pages.filter((page) => page === "/best/invoicing").length, 1);
  }
  const { stdout } = box.exits(0, ["digest", "--dir", dir]);
  assertShows(stdout, /sample data/i, /newly wrong.*free trial/, /newly wrong.*essai gratuit/);
  assert.doesNotMatch(stdout, /\$19/);
}

function assertSaysWhatToDo(box, dir) {
  const { steps } = box.accepts(["step", "list", "--dir", dir]);
  assert.equal(new Set(steps.map(({ kind }) => kind)).size, 7);
  const told = steps.map(({ title, reason }) => `${title} ${reason}`).join("\n");
  assertShows(
    told,
    "OAI-SearchBot",
    "noindex",
    "/reminders",
    /stackrated.*not read/,
    /stood on talk/,
  );
  assert.doesNotMatch(told, /GPTBot|billowick/);
  const { imports } = box.accepts(["traffic", "show", "--dir", dir]);
  assert.equal(new Set(imports.map(({ origin }) => origin)).size, 7);
  assert.ok(imports.every(({ scope }) => scope === "sample data"));
}

scenario("the demo is a valid year of sample data, and says where its pages are", (box) => {
  const { stdout } = box.exits(0, ["demo"]);
  const { dir, pages } = box.accepts(["demo"]);
  assert.equal(path.basename(dir), "geoloop-demo-2");
  assertShows(pages.join(), "april/report/report.html", "comparison.html");
  assertShows(stdout, /sample data/i, ...pages.map((page) => page.replace("demo-2", "demo")));
  assert.ok(pages.every((page) => box.has(page)));
  const texts = (folder) => capturesOf(box, folder, "april").map(({ text }) => text);
  assert.deepEqual(texts(dir), texts("geoloop-demo"));
  assertMarkedAsSample(box, dir);
  assertValid(box, dir);
  assertAnswersAreWhole(box, dir);
  assertTellsItsStory(box, dir);
  assertShowsWhatIsSaid(box, dir);
  assertFollowsClaims(box, dir);
  assertSaysWhatToDo(box, dir);
});
