// What must hold of any journal, tried on generated ones. A test's name gives its seed.
import assert from "node:assert/strict";
import { Random } from "../../bench/random.mjs";
import { LOG, comparisonOf, importInto, reportOn } from "../support/commands.mjs";
import { FAILED } from "../support/fixtures.mjs";
import { generate } from "../support/generated.mjs";
import { WITH_PANEL, scenario, toLines } from "../support/sandbox.mjs";

/** A small journal has rows of one answer, and a large one spans the reader's chunks. */
const SIZES = { 1: 12, 2: 150, 3: 700 };
const DAY = 86_400_000;

function property(name, body) {
  for (const [seed, size] of Object.entries(SIZES))
    scenario(`${name} (seed ${seed})`, (box) => {
      const cycle = (number) => generate(box, { records: size, seed: Number(seed), cycle: number });
      body(box, cycle(0), new Random(Number(seed)), cycle);
    });
}

const afresh =
  (measure) =>
  (box, ...journals) => {
    box.remove("out");
    return measure(box, ...journals);
  };
const report = afresh(reportOn);
const comparison = afresh(comparisonOf);

function shuffled(items, random) {
  const lots = items.map((item) => [random.next(), item]);
  return lots.sort(([a], [b]) => a - b).map(([, item]) => item);
}

/** Lists of ids follow the journal's order, and are no figures. */
const withSortedIds = (results) =>
  JSON.stringify(results, (key, value) => (key.endsWith("Ids") ? [...value].sort() : value), 1);

/** Each `{count, of, rate}` with a denominator, by row and name. */
function ratesOf(results) {
  const rows = ["summary", "groups", "daily"].flatMap((level) => results[level]);
  const rates = rows.flatMap((row) =>
    Object.entries(row)
      .filter(([, figure]) => figure?.of)
      .map(([name, figure]) => [JSON.stringify([row.key, name]), figure]),
  );
  assert.ok(rates.length);
  return Object.fromEntries(rates);
}

/** Failed first tries at a third of the samples, and as many samples that only failed. */
function withFailures(records, random) {
  const failures = records
    .filter(() => random.chance(0.66))
    .map((record, index) => ({
      ...record,
      ...FAILED,
      id: `failed-${record.id}`,
      ...(index % 2 && { sampleId: `lost-${record.id}`, sessionId: `lost-${record.id}` }),
      status: random.pick(["error", "unavailable"]),
      overviewPresent: null,
      ranking: null,
      factChecks: null,
    }));
  return shuffled([...records, ...failures], random);
}

const changesOf = ({ summary, groups }) =>
  [...summary, ...groups].flatMap((row) => Object.values(row).filter((it) => it?.questions));

function shifted(record, days) {
  const shift = (key, value) => {
    if (["id", "sampleId", "sessionId"].includes(key) && value === record[key]) return `${value}+`;
    const isTime = key.endsWith("At") && value;
    return isTime ? new Date(Date.parse(value) + days * DAY).toISOString() : value;
  };
  return JSON.parse(JSON.stringify(record, shift));
}

property("the order of records changes no figure", (box, records, random, cycle) => {
  const later = [...cycle(1), ...records.map((record) => shifted(record, 40))];
  const figures = (before, after) =>
    withSortedIds([report(box, before), comparison(box, before, after)]);
  assert.equal(
    figures(shuffled(records, random), shuffled(later, random)),
    figures(records, later),
  );
});

property("a failure changes no rate, and no change", (box, records, random, cycle) => {
  const later = [...cycle(1), ...records.map((record) => shifted(record, 40))];
  const troubled = withFailures(records, random);
  const results = report(box, troubled);
  assert.ok(results.totals.attempts > records.length);
  assert.deepEqual(ratesOf(results), ratesOf(report(box, records)));
  assert.deepEqual(
    changesOf(comparison(box, troubled, withFailures(later, random))),
    changesOf(comparison(box, records, later)),
  );
});

property("a period and its shifted copy differ by exactly zero", (box, records, random) => {
  const days = random.between(10, 300);
  const copy = records.map((record) => shifted(record, days));
  const results = comparison(box, records, shuffled(copy, random));
  assert.ok(changesOf(results).length);
  for (const { before, after, change } of changesOf(results))
    assert.deepEqual([after, change], [before, 0]);
});

const ODD_TEXT = [
  '"',
  "\\",
  "\0",
  "\r\n",
  "\t",
  " ",
  "}]",
  "\u2028",
  "\ufeff",
  "é",
  "e\u0301",
  "🧾",
];
const LAYOUTS = [
  toLines,
  (records) => `\ufeff${toLines(records).replaceAll("\n", "\r\n\r\n")}`,
  (records) => JSON.stringify(records, null, 2),
  (records) => Buffer.from(`\ufeff${JSON.stringify(records)}`, "utf16le"),
];

property("what is imported, in any batches and layouts, is read back", (box, records, random) => {
  for (const record of records)
    record.model += Array.from({ length: 5 }, () => random.pick(ODD_TEXT)).join("") + ".";
  const size = Math.ceil(records.length / LAYOUTS.length);
  shuffled(LAYOUTS, random).forEach((layOut, index) =>
    box.accepts(importInto(box, layOut(records.slice(index * size, (index + 1) * size)))),
  );
  assert.deepEqual(box.readRecords(LOG), records);
  box.accepts(["report", "--input", LOG, "--out", "logged", ...WITH_PANEL]);
  assert.deepEqual(box.readJson("logged/report.json"), report(box, records));
  assert.equal(box.accepts([...importInto(box, records), "--skip-existing"]).imported, 0);
});
