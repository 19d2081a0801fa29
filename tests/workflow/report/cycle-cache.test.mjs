// Earlier cycles come from their summaries: they are not read again, and are never out of date.
import assert from "node:assert/strict";
import fs from "node:fs";
import { PRELOAD } from "../../support/faults.mjs";
import { IMPLEMENTED, MENTIONED, observation } from "../../support/fixtures.mjs";
import { pagesOf, runWith, under } from "../../support/runs.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const CACHE = "summary-reviewed.cache";
const REPORT = ["report", "--dir", "w4"];
const TREND = ["trend", "w4"];

/** One week's answer to a question. Those of the first week are obs-1 and obs-2. */
function answer(week, question, changes) {
  const at = new Date(Date.UTC(2024, 2, 4 + 7 * week, 9)).toISOString();
  const asked = { promptId: `buy-${question}`, observedAt: at, reviewedAt: at };
  return observation(10 * week + question, { ...asked, ...changes });
}

const inWeek = (week) => [answer(week, 1, week % 2 ? MENTIONED : {}), answer(week, 2, MENTIONED)];

/** The runs w0, w1…, each after the one before. */
function weeks(box, count = 5) {
  for (let week = 0; week < count; week++)
    runWith(box, `w${week}`, inWeek(week), week ? `w${week - 1}` : null);
}

/** The runs whose observations or captures a command opens. */
function runsRead(box, args) {
  box.remove("out");
  box.write("trace", "");
  const env = { ...PRELOAD, FAULT_KIND: "unreadable", FAULT_TRACE: box.path("trace") };
  box.accepts([...args, "--out", "out"], { env });
  const found = box.read("trace").matchAll(/(w\d+)\/(observations|captures)\.jsonl$/gm);
  return [...new Set([...found].map(([, run]) => run))].sort();
}

const mentions = (box) =>
  pagesOf(box, TREND).json.points.map(({ mention }) => `${mention.count}/${mention.of}`);

scenario("only the cycles whose answers a page shows are read a second time", (box) => {
  weeks(box);
  assert.deepEqual(runsRead(box, REPORT), ["w0", "w1", "w2", "w3", "w4"]);
  assert.deepEqual(runsRead(box, REPORT), ["w3", "w4"]);
  assert.deepEqual(runsRead(box, TREND), ["w3", "w4"]);
  assert.deepEqual(runsRead(box, [...TREND, "--format", "json"]), ["w3", "w4"]);
  assert.deepEqual(runsRead(box, [...TREND, "--format", "json"]), ["w4"]);
  assert.deepEqual(runsRead(box, ["trend", "w2", "w0", "w1", "--format", "json"]), ["w2"]);
  assert.deepEqual(runsRead(box, ["compare", "--dir", "w4"]), ["w3", "w4"]);

  box.write("w0/actions.jsonl", [IMPLEMENTED]);
  assertShows(under(pagesOf(box, REPORT).md, "Action a1"), "Add a page for plumbers.");
  assert.deepEqual(runsRead(box, REPORT), ["w0", "w3", "w4"]);
});

scenario("the pages are the same with a summary, without one, and with a damaged one", (box) => {
  weeks(box);
  box.write("w0/actions.jsonl", [IMPLEMENTED]);
  box.write("w1/observations.jsonl", [answer(1, 1, { model: "a\0é" }), answer(1, 2)]);
  for (const args of [REPORT, TREND, ["trend", "w1", "w0", "w4", "--basis", "suggested"]]) {
    const cold = pagesOf(box, args);
    assert.deepEqual(pagesOf(box, args), cold);
    for (const run of ["w0", "w1", "w2"]) box.remove(`${run}/${CACHE}`);
  }
  const expected = pagesOf(box, TREND);
  const sound = fs.readFileSync(box.path(`w1/${CACHE}`));
  const flipped = (at) => sound.map((byte, i) => (i === at ? byte ^ 1 : byte));
  const another = fs.readFileSync(box.path(`w2/${CACHE}`));
  for (const bytes of ["", sound.subarray(0, -1), flipped(0), flipped(20), another]) {
    box.write(`w1/${CACHE}`, Buffer.from(bytes));
    assert.deepEqual(pagesOf(box, TREND), expected);
    assert.deepEqual(runsRead(box, TREND), ["w3", "w4"]);
  }
});

scenario("an amendment, a late answer or an edit in an old cycle shows at once", (box) => {
  weeks(box);
  assert.deepEqual(mentions(box), ["1/2", "2/2", "1/2", "2/2", "1/2"]);
  const signed = ["--reviewer", "Ada", "--reason", "Misread."];
  box.accepts(["amend", "obs-1", "--dir", "w0", "--mentioned", "yes", ...signed]);
  box.write("late.jsonl", [answer(1, 3)]);
  box.accepts(["import", "--input", "late.jsonl", "--dir", "w1"]);
  assert.deepEqual(mentions(box), ["2/2", "2/3", "1/2", "2/2", "1/2"]);

  const journal = box.path("w2/observations.jsonl");
  const { mtime } = fs.statSync(journal);
  fs.writeFileSync(journal, box.read(journal).replace('"mentioned":false', '"mentioned":true '));
  fs.utimesSync(journal, mtime, mtime);
  assert.equal(mentions(box)[2], "2/2");
});

scenario("an unfinished append is not counted until its marker goes", (box) => {
  weeks(box);
  const [old, added] = [box.read("w0/observations.jsonl"), JSON.stringify(answer(0, 3)) + "\n"];
  box.write(
    "w0/observations.jsonl.pending",
    `geoloop-pending/1 ${Buffer.byteLength(old)}\n${added}`,
  );
  box.write("w0/observations.jsonl", old + added);
  assert.equal(mentions(box)[0], "1/2");
  box.remove("w0/observations.jsonl.pending");
  assert.equal(mentions(box)[0], "1/3");
});

scenario("a summary that cannot be written is no problem, and none enters a bundle", (box) => {
  weeks(box);
  const expected = pagesOf(box, TREND);
  box.remove(`w0/${CACHE}`);
  fs.mkdirSync(box.path(`w0/${CACHE}`));
  box.remove(`w1/${CACHE}`);
  fs.chmodSync(box.path("w1"), 0o555);
  assert.deepEqual(box.accepts([...TREND, "--out", "again"]).problems, []);
  fs.chmodSync(box.path("w1"), 0o755);
  assert.equal(box.read("again/trend.html"), expected.html);

  box.write("w2/evidence/answer.html", "An answer.");
  box.accepts(["bundle", "--dir", "w2", "--out", "w2.zip"]);
  box.spawn("unzip", ["-q", "w2.zip", "-d", "unpacked"]);
  const [payload] = box.spawn("find", ["unpacked", "-name", "data"]).stdout.split("\n");
  pagesOf(box, ["trend", payload, "w3", "w4"]);
  assert.ok(box.has(`w2/${CACHE}`) && !box.has(`${payload}/${CACHE}`));
  box.accepts(["verify", `${payload}/..`]);
});

scenario("a cycle that cannot be read is a gap, and those before it stay", (box) => {
  weeks(box);
  pagesOf(box, TREND);
  fs.appendFileSync(box.path("w1/observations.jsonl"), "{}\n");
  findProblem(box.accepts([...TREND, "--out", "warned"]), { rule: "cycle-left-out" });
  const { cycles, points } = box.readJson("warned/trend.json");
  assert.deepEqual(
    points.map(({ cycle, join }) => `${cycles[cycle].name} ${join}`),
    ["w0 first", "w2 gap", "w3 continued", "w4 continued"],
  );
});

workbenchScenario("a trend of 60 cycles is whole, and each figure opens", async (box, serve) => {
  weeks(box, 60);
  const { json, html, md } = pagesOf(box, ["trend", "w59"]);
  assert.equal(json.points.length, 60);
  assertShows(under(md, "48 earlier cycles"), "2024-03-04");
  const first = html.slice(html.indexOf("48 earlier cycles")).match(/href="#(t\d+)"/)[1];
  const list = html.slice(html.indexOf(`id="${first}"`)).split("</div>")[0];
  assertShows(list, "Mentioned: 1 of 2", "report of the cycle w0", "<dd>0 of 1</dd>");
  assertShows(box.exits(0, ["trend", "w59"]).stdout, "48 earlier cycles are in the files.");

  const workbench = await serve(".");
  const [run] = (await workbench.request("/")).text.match(/\/run\/[^"/]*w59/);
  const { text } = await workbench.request(`${run}/trend`);
  const [, link] = text.match(/href="(\/run\/[^"/]*w0\/answers[^"]*part=count)"/);
  const { text: answers } = await workbench.request(link.replaceAll("&amp;", "&"));
  assertShows(answers, "/answer/obs-2");
  assert.doesNotMatch(answers, /\/answer\/obs-1\b/);
});
