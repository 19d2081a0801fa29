import assert from "node:assert/strict";
import fs from "node:fs";
import { importInto, LOG, validateFile } from "../support/commands.mjs";
import { assertHas } from "../support/expect.mjs";
import { march, may, MENTIONED, observation } from "../support/fixtures.mjs";
import { GEOLOOP, scenario, toLines, WITH_PANEL } from "../support/sandbox.mjs";

const OLD = march({}, {});

scenario("import appends, and leaves the old bytes and no other file", (box) => {
  const old = `\ufeff${toLines(OLD).replaceAll("\n", " \r\n")}`;
  box.write(LOG, old);
  assertHas(box.accepts(importInto(box, may({}, {}, {}))), { imported: 3, skipped: 0 });
  assert.equal(box.read(LOG), old + toLines(may({}, {}, {})));
  assert.deepEqual(box.list("store"), ["log.jsonl"]);
});

scenario("a refused import does not make the log", (box) => {
  box.refuses(importInto(box, march({}, { model: "" })), { rule: "schema", line: 2 });
  assert.equal(box.has(LOG), false);
});

scenario("a conflict with the log names both places, and nothing is appended", (box) => {
  box.write(LOG, OLD);
  const expected = { rule: "duplicate-id", file: "in.jsonl", line: 3, shows: ["line 2", LOG] };
  box.refuses(importInto(box, may({}, {}, { id: "obs-2" })), expected);
  assert.deepEqual(box.readRecords(LOG), OLD);
});

scenario("a faulty log is not appended to", (box) => {
  box.write(LOG, march({ model: "" }));
  box.refuses(importInto(box, may({})), { rule: "schema", file: LOG, line: 1 });
  assert.equal(box.readRecords(LOG).length, 1);
});

scenario("--skip-existing passes over the same record, however it is laid out", (box) => {
  box.write(LOG, OLD);
  const reordered = Object.fromEntries(Object.entries(OLD[1]).reverse());
  const args = importInto(box, JSON.stringify([reordered, ...may({})], null, 1));
  assertHas(box.accepts([...args, "--skip-existing"]), { imported: 1, skipped: 1 });
  assert.deepEqual(box.readRecords(LOG), [...OLD, ...may({})]);
});

for (const [name, change] of [
  ["labels", MENTIONED],
  ["text", { rawResponse: "Another answer." }],
])
  scenario(`--skip-existing refuses a known id with other ${name}`, (box) => {
    box.write(LOG, OLD);
    box.refuses([...importInto(box, march(change)), "--skip-existing"], { rule: "duplicate-id" });
  });

scenario("a log reached through a link stays a link", (box) => {
  fs.symlinkSync(box.write(LOG, OLD), box.path("link.jsonl"));
  box.accepts(importInto(box, may({}), "link.jsonl"));
  assert.equal(box.readRecords(LOG).length, 3);
  assert.ok(fs.lstatSync(box.path("link.jsonl")).isSymbolicLink());
});

function startImport(box, name, records, ...flags) {
  const args = ["import", "--input", box.write(name, records), "--log", LOG, ...WITH_PANEL];
  return box.start(GEOLOOP, [...args, "--json", ...flags]);
}

const batch = (writer) =>
  Array.from({ length: 150 }, (_, index) => observation(`${writer}-${index}`));
const WRITERS = [0, 1, 2, 3, 4, 5];

scenario("writers take turns, and readers meanwhile see whole batches", async (box) => {
  box.write(LOG, "");
  const writing = WRITERS.map((writer) => startImport(box, `${writer}.jsonl`, batch(writer)));
  const reading = WRITERS.map((reader) =>
    box.start(GEOLOOP, ["report", "--input", LOG, "--out", `out${reader}`, ...WITH_PANEL]),
  );
  await Promise.all([...writing, ...reading]);
  const records = box.readRecords(LOG);
  const order = WRITERS.map((turn) => Number(records[turn * 150].id.split("-")[1]));
  assert.deepEqual([...order].sort(), WRITERS);
  assert.deepEqual(records, order.flatMap(batch));
  for (const reader of WRITERS)
    assert.equal(box.readJson(`out${reader}/report.json`).totals.attempts % 150, 0);
});

scenario("of several writers with the same records, one appends them", async (box) => {
  const results = await Promise.all(
    WRITERS.map((writer) => startImport(box, `${writer}.jsonl`, batch(0), "--skip-existing")),
  );
  const counts = results.map(({ stdout }) => JSON.parse(stdout).imported);
  assert.deepEqual(counts.sort(), [0, 0, 0, 0, 0, 150]);
  box.accepts(validateFile(LOG));
});
