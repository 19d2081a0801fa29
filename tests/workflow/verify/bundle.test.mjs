import assert from "node:assert/strict";
import fs from "node:fs";
import { startRun } from "../../support/commands.mjs";
import { IN_RUN, reportOfRun } from "../../support/cycle.mjs";
import { march } from "../../support/fixtures.mjs";
import { copyFullRun, editRecord, readTree, sha256 } from "../../support/full-run.mjs";
import { assertShows, assertStatus, findProblem, scenario } from "../../support/sandbox.mjs";
import { zip } from "../../support/zip.mjs";

const BUNDLE = ["bundle", ...IN_RUN, "--out", "bag.zip"];
const REPORT = "bag/data/report/report.json";

function bundleAndUnpack(box) {
  const answer = box.accepts(BUNDLE);
  assertStatus(box.spawn("unzip", ["-q", "bag.zip"], { env: { LC_ALL: "C.UTF-8" } }), 0);
  return answer;
}

/** Writes both manifests anew, as a forger would. */
function reseal(box) {
  const listing = (isListed) =>
    Object.entries(readTree(box.path("bag")))
      .filter(([name]) => isListed(name))
      .map(([name, bytes]) => `${sha256(bytes)}  ${name}\n`)
      .join("");
  box.write(
    "bag/manifest-sha256.txt",
    listing((name) => name.startsWith("data/")),
  );
  box.write(
    "bag/tagmanifest-sha256.txt",
    listing((name) => !/^(data\/|tagmanifest)/.test(name)),
  );
}

function zipAgain(box, more = {}, options = {}) {
  const files = Object.entries(readTree(box.path("bag"))).map(([name, b]) => [`bag/${name}`, b]);
  return box.write("again.zip", zip({ ...Object.fromEntries(files), ...more }, options));
}

scenario("a bundle is a bag that sha256sum and geoloop both accept", (box) => {
  copyFullRun(box);
  const { digest, zipSha256 } = bundleAndUnpack(box);
  for (const name of ["manifest-sha256.txt", "tagmanifest-sha256.txt"])
    assertStatus(box.spawn("sha256sum", ["--strict", "-c", name], { cwd: box.path("bag") }), 0);
  assert.equal(digest, sha256(box.read("bag/tagmanifest-sha256.txt")));
  assert.equal(zipSha256, sha256(fs.readFileSync(box.path("bag.zip"))));
  assert.equal(
    box.read("bag/bagit.txt"),
    "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n",
  );
  const payload = Object.values(readTree(box.path("bag/data")));
  const oxum = `Payload-Oxum: ${Buffer.concat(payload).length}.${payload.length}\n`;
  assertShows(box.read("bag/bag-info.txt"), oxum);
  assert.deepEqual(box.readJson(REPORT).summary, reportOfRun(box).summary);
  box.remove("run");
  const env = { TMPDIR: box.path("tmp") };
  fs.mkdirSync(env.TMPDIR);
  for (const args of [
    ["bag.zip", "--digest", digest.toUpperCase()],
    ["bag.zip", "--digest", zipSha256],
    ["bag", "--digest", digest],
    [zipAgain(box, { "__MACOSX/._bag": "x", "bag/data/.DS_Store": "x" }), "--digest", digest],
  ]) {
    const answer = box.accepts(["verify", ...args], { env });
    assert.deepEqual([answer.digest, answer.recomputed, answer.unchecked], [digest, true, []]);
  }
  assert.deepEqual(box.list("tmp"), []);
  assertShows(box.exits(0, ["verify"], { cwd: box.path("bag") }).stdout, digest);
});

scenario("a bundle holds only what is allowed, whatever the records cite", (box) => {
  const cited = ["keys.env", "evidence/.env", "evidence/keys.env", "evidence/link.txt"];
  startRun(box, "run", march({ evidenceRefs: [...cited, "evidence/day 1"] }));
  const others = ["index.sqlite", "attribution-ledger.csv", "monthly-decision-memo.md"];
  for (const name of [...cited, ...others, "evidence/notes.txt", "reports/old/report.md"])
    box.write(`run/${name}`, "SECRET");
  box.remove("run/evidence/link.txt");
  fs.symlinkSync("../keys.env", box.path("run/evidence/link.txt"));
  box.write("run/evidence/day 1/écran 100%.png", "pixels");
  box.refuses(BUNDLE, { rule: "evidence-missing", shows: "only a link" });
  box.write("run/evidence/link.txt", "a copy");
  const engine = ["openai", "--model", "m", "--base-url", "http://127.0.0.1:9/SECRET"];
  box.accepts(["engine", "add", ...engine, ...IN_RUN]);
  bundleAndUnpack(box);
  const files = readTree(box.path("bag/data"));
  assert.deepEqual(Object.keys(files), [
    ...["actions.jsonl", "captures.jsonl", "evidence/day 1/écran 100%.png"],
    ...["evidence/link.txt", "observations.jsonl"],
    ...["panel.json", "report/report.html", "report/report.json", "report/report.md"],
    ...["run.json", "settings.json", "subjects.json"],
  ]);
  assert.doesNotMatch(Object.values(files).join(), /SECRET/);
  assertStatus(box.spawn("sha256sum", ["-c", "manifest-sha256.txt"], { cwd: box.path("bag") }), 0);
  box.accepts(["verify", "bag.zip"]);
});

scenario("a run that does not verify is not bundled, and nothing is overwritten", (box) => {
  const { plain } = copyFullRun(box);
  assert.match(box.accepts(["bundle", ...IN_RUN]).out, /^run\/bundles\/[\d-]+\.zip$/);
  box.refuses(["bundle", ...IN_RUN, "--out", "questions.json"], { rule: "output-exists" });
  box.remove(`run/${plain.evidenceRefs[0]}`);
  box.refuses(BUNDLE, { rule: "evidence-missing" });
  assert.equal(box.has("bag.zip"), false);
});

scenario("each changed, missing and added file is named, in the ZIP too", (box) => {
  const { plain } = copyFullRun(box);
  bundleAndUnpack(box);
  fs.appendFileSync(box.path("bag/data/report/report.html"), "<p>100%</p>");
  fs.appendFileSync(box.path("bag/bag-info.txt"), "Contact-Name: Someone\n");
  box.remove(`bag/data/${plain.evidenceRefs[0]}`);
  box.write("bag/data/evidence/more.txt", "more");
  for (const root of ["bag", zipAgain(box)]) {
    const answer = box.answers(1, ["verify", root]);
    for (const [name, shows] of [
      ["data/report/report.html", "has changed"],
      ["bag-info.txt", "has changed"],
      [`data/${plain.evidenceRefs[0]}`, "gone"],
      ["data/evidence/more.txt", "added"],
    ])
      findProblem(answer, { rule: "bundle-altered", file: `${root}/${name}`, shows });
    findProblem(answer, { rule: "evidence-missing", file: `${root}/data/captures.jsonl` });
  }
});

scenario("new manifests hide nothing from the digest, or from the recount", (box) => {
  const { plain } = copyFullRun(box);
  const { digest } = bundleAndUnpack(box);
  editRecord(box, "bag/data/observations.jsonl", `${plain.id}/brindle`, (item) => ({
    ...item,
    classification: { ...item.classification, mentioned: true },
  }));
  reseal(box);
  const answer = box.answers(1, ["verify", "bag", "--digest", digest]);
  findProblem(answer, { rule: "bundle-altered", file: "bag", shows: digest });
  const pointer = "/summary/0/mention/count";
  findProblem(answer, {
    rule: "report-mismatch",
    pointer,
    shows: "has 1, and the journals give 2",
  });
  findProblem(box.answers(2, ["verify", "bag", "--digest", "abc"]), { rule: "usage" });
});

scenario("figures are compared and not bytes, so a report may lack later members", (box) => {
  copyFullRun(box);
  bundleAndUnpack(box);
  const report = box.readJson(REPORT);
  for (const row of report.summary) delete row.facts;
  box.write(REPORT, report);
  box.write("bag/data/report/report.html", "<p>An older layout</p>");
  reseal(box);
  assert.deepEqual(
    box.accepts(["verify", "bag"]).unchecked.map(({ ref }) => ref),
    ["report/report.json", "report/report.html"],
  );
  for (const [pointer, change] of [
    ["/summary", { summary: report.summary.slice(1) }],
    ["/totals", { totals: undefined }],
    ["/basis", { basis: "suggested" }],
  ]) {
    box.write(REPORT, { ...report, ...change });
    reseal(box);
    box.refuses(["verify", "bag"], { rule: "report-mismatch", pointer });
  }
});

scenario("a bundle's report does not draw on the run before", (box) => {
  copyFullRun(box);
  fs.renameSync(box.path("run"), box.path("earlier"));
  box.accepts(["init", ...IN_RUN, "--from", "earlier"]);
  box.write("run/run.json", { ...box.readJson("run/run.json"), previous: box.path("earlier") });
  bundleAndUnpack(box);
  const beside = box.accepts(["verify", "bag"]);
  box.remove("earlier");
  assert.deepEqual(box.accepts(["verify", "bag"]), beside);
  assert.ok(beside.unchecked.every(({ reason }) => reason.includes("not in this run")));
});

scenario("no entry can leave its folder, or fill the disk", (box) => {
  startRun(box);
  bundleAndUnpack(box);
  const env = { TMPDIR: box.path("tmp") };
  fs.mkdirSync(env.TMPDIR);
  const refuses = (file, expected) => box.refuses(["verify", file], expected, { env });
  const names = ["bag/../../out", "../out", box.path("out"), "bag/a\nb", "out", "bag/bagit.txt/x"];
  for (const name of names) refuses(zipAgain(box, { [name]: "x" }), { rule: "bundle-format" });
  refuses(zipAgain(box, {}, { claimedSize: 2 ** 31 }), { rule: "limit", shows: "8 GB" });
  refuses(zipAgain(box, {}, { claimedSize: 5 }), { rule: "bundle-format" });
  refuses(box.write("other.zip", zip({ "a.txt": "a" })), { shows: "not a bundle" });
  refuses("questions.json", { rule: "bundle-format" });
  refuses(box.write("cut.zip", fs.readFileSync(box.path("bag.zip")).subarray(0, 900)), {
    rule: "bundle-format",
  });
  assert.deepEqual([box.has("out"), box.list("tmp")], [false, []]);
});

scenario("a manifest cannot lead out of the bag, nor a link, nor bring in a marker", (box) => {
  startRun(box);
  bundleAndUnpack(box);
  box.write("bag/data/amendments.unapplied", "0\n");
  reseal(box);
  box.refuses(["verify", "bag"], { rule: "bundle-format", shows: "no such file" });
  const line = `${sha256(box.read("questions.json"))}  data/../../questions.json\n`;
  box.write("bag/manifest-sha256.txt", line);
  box.refuses(["verify", "bag"], { rule: "bundle-format", line: 1 });
  box.remove("bag/manifest-sha256.txt");
  box.refuses(["verify", "bag"], { rule: "bundle-format", shows: "gone" });
  fs.symlinkSync("../../questions.json", box.path("bag/data/link"));
  assertStatus(box.spawn("zip", ["-qry", "linked.zip", "bag"]), 0);
  for (const bundle of ["bag", "linked.zip"])
    box.refuses(["verify", bundle], { rule: "bundle-format", shows: "a link" });
});
