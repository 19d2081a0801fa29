// The manual's SQL in DuckDB, and its counts held against a report's.
import assert from "node:assert/strict";
import fs from "node:fs";
import * as bench from "./measure.mjs";

const SQL = ["journal-tables", "rates"]
  .map((name) => fs.readFileSync(new URL(`../docs/reference/${name}.sql`, import.meta.url), "utf8"))
  .join("");

/** It reads observations.jsonl and panel.json in the working folder. */
export const QUERY = [process.env.DUCKDB ?? "duckdb", "-json", "-c", SQL];

/**
 * A column is a member of the row or of its key, or a rate's name and then its member.
 * @param {any} row
 * @param {string} column
 */
function figureOf(row, column) {
  const [, name, member] = /^(.*?)(Count|Of|Rate)?$/.exec(column) ?? [];
  return member ? row[name][member.toLowerCase()] : { ...row.key, ...row }[name];
}

/**
 * Gives the number of figures that were compared.
 * @param {any[]} summary
 */
export function assertSameCounts(summary) {
  /** @type {object[]} */
  const theirs = JSON.parse(bench.runOrThrow(QUERY).stdout);
  const columns = Object.keys(theirs[0]);
  const ours = summary.map((row) => columns.map((column) => figureOf(row, column)));
  const [left, right] = [ours, theirs.map(Object.values)].map((rows) =>
    rows.map((row) => row.map(String).join()).sort(),
  );
  assert.equal(left.length, right.length);
  left.forEach((line, i) => assert.equal(line, right[i]));
  return theirs.length * columns.length;
}
