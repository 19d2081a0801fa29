import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertShows, scenario } from "../../support/sandbox.mjs";

function runDemo(box) {
  const { dir } = box.accepts(["demo"]);
  const files = fs.readdirSync(box.path(dir), { recursive: true }).sort();
  return (pattern) =>
    files.filter((name) => pattern.test(name)).map((name) => path.join(dir, name));
}

scenario("the demo says that it is a sample, and where its pages are", (box) => {
  const { stdout } = box.exits(0, ["demo", "--out", "tour"]);
  box.remove("tour");
  const { pages } = box.accepts(["demo", "--out", "tour"]);
  assertShows(pages.join(), "report.html", "comparison.html");
  assertShows(stdout, /sample data/i, ...pages);
  assert.ok(pages.every((page) => box.has(page)));
  const { name, runs } = box.accepts(["client", "show", "--dir", "tour"]);
  assert.deepEqual(
    [name, ...runs.map(({ dir }) => dir)],
    ["Quillfern", "february", "march", "april", "may"],
  );
});

scenario("the demo can be run again", (box) => {
  const folders = [1, 2, 3].map(() => path.basename(box.accepts(["demo"]).dir));
  assert.deepEqual(folders, ["geoloop-demo", "geoloop-demo-2", "geoloop-demo-3"]);
});

scenario("every result of the demo is marked as sample data", (box) => {
  const results = runDemo(box)(/(report|comparison|trend|memo)\.(json|md|html)$/);
  assert.ok(results.length >= 6);
  for (const file of results)
    assertShows(
      box.read(file),
      file.endsWith(".json") ? /"sample": ?true/ : /sample data|données fictives/i,
    );
});

scenario("the demo's cycles and its action are valid, and about invented brands", (box) => {
  const find = runDemo(box);
  const journals = find(/observations\.jsonl$/);
  for (const file of journals) box.accepts(["verify", "--dir", path.dirname(file)]);
  const [actions] = find(/april.actions\.jsonl$/);
  assert.equal(journals.length, 4);
  box.accepts([
    "validate-actions",
    "--input",
    actions,
    ...journals.flatMap((file) => ["--observations", file]),
  ]);
  assert.equal(box.readRecords(actions).at(-1).status, "closed");
  for (const { subject, sourceUrls } of journals.flatMap((file) => box.readRecords(file)))
    for (const host of [subject.domain, ...sourceUrls.map((url) => new URL(url).hostname)])
      assert.match(host, /\.example$/);
});
