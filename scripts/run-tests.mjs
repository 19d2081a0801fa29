// node scripts/run-tests.mjs --build FOLDER... [WORD...] runs the test files against each build.
// It prints failures in full and passes as a count.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { run } from "node:test";
import { fileURLToPath } from "node:url";
import { inspect, parseArgs } from "node:util";

const TESTS = fileURLToPath(new URL("../tests", import.meta.url));
/** A hung test must fail, rather than hold CI until its own limit. */
const FILE_TIMEOUT_MS = 300_000;

/** @param {string[]} words */
function findTestFiles(words) {
  return fs
    .readdirSync(TESTS, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.mjs"))
    .filter((name) => !words.length || words.some((word) => `tests/${name}`.includes(word)))
    .map((name) => path.join(TESTS, name))
    .sort();
}

/** @param {string} file */
const usesProgram = (file) => !file.startsWith(path.join(TESTS, "scripts"));

/**
 * A build with ThreadSanitizer is for the tests of races alone.
 * @param {string} build
 * @param {string} file
 */
const suits = (build, file) => !build.endsWith("-thread") || file.endsWith("races.test.mjs");

/** @param {{ name: string, details: { error: Error } }} failure */
function printFailure({ name, details: { error } }) {
  const cause = error.cause ?? error;
  const text = cause instanceof Error ? (cause.stack ?? cause.message) : inspect(cause);
  console.log(`\nFAILED ${name}`);
  console.log(text.replace(/\n +at .*node:.*/g, "").replace(/^/gm, "    "));
}

/**
 * @param {string} build
 * @param {string[]} files
 */
async function runAgainst(build, files) {
  process.env.GEOLOOP = path.resolve(build, "geoloop");
  const counts = { passed: 0, failed: 0 };
  const options = { files, concurrency: os.availableParallelism(), timeout: FILE_TIMEOUT_MS };
  /** @type {AsyncIterable<any>} */
  const events = run(options);
  for await (const { type, data } of events) {
    if (type === "test:stderr") process.stderr.write(data.message);
    if (type === "test:pass" && !data.skip && !data.todo) counts.passed++;
    if (type === "test:fail") {
      counts.failed++;
      printFailure(data);
    }
  }
  const total = counts.passed + counts.failed;
  console.log(`${path.basename(build)}: ${counts.passed} of ${total} tests pass`);
  return counts;
}

const { values, positionals } = parseArgs({
  options: { build: { type: "string", multiple: true }, "program-only": { type: "boolean" } },
  allowPositionals: true,
});
let files = findTestFiles(positionals);
if (values["program-only"]) files = files.filter(usesProgram);
let passed = 0;
let failed = 0;
for (const build of values.build ?? ["build"]) {
  const suited = files.filter((file) => suits(build, file));
  if (!suited.length) continue;
  const counts = await runAgainst(build, suited);
  passed += counts.passed;
  failed += counts.failed;
  files = files.filter(usesProgram);
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
