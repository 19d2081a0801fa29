// node scripts/run-tests.mjs --build FOLDER... [--everywhere] [WORD...] runs each test file against
// the build that suits it, or against all. It prints failures in full and passes as a count.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { run } from "node:test";
import { fileURLToPath } from "node:url";
import { inspect, parseArgs } from "node:util";

const TESTS = fileURLToPath(new URL("../tests", import.meta.url));
/** A hung test must fail, rather than hold CI until its own limit. */
const FILE_TIMEOUT_MS = process.env.GEOLOOP_FAULTS ? Infinity : 600_000;

/** Tests often wait, for a browser's next frame or a service's next try. */
const FILES_AT_ONCE = os.availableParallelism() + 3;

/** Started first, in this order, so that no core idles while one long file ends the run. */
const SLOWEST = [
  /\/(install|whole-loop|matrix-\w+|team|races)\.test/,
  /\/(web|docs|render)\//,
  /./,
];

/** @param {string} name */
const turnOf = (name) => SLOWEST.findIndex((pattern) => pattern.test(`/${name}`));

/** @param {string[]} words */
function findTestFiles(words) {
  return fs
    .readdirSync(TESTS, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".test.mjs"))
    .filter((name) => !words.length || words.some((word) => `tests/${name}`.includes(word)))
    .sort((a, b) => turnOf(a) - turnOf(b) || a.localeCompare(b))
    .map((name) => path.join(TESTS, name));
}

/** These are about the scripts and the package, and not about any one build. */
const OF_SCRIPTS = /tests\/scripts\//;
/**
 * A sanitizer triples the cost of starting the program, so by default only these meet it: the tests
 * of code that reads outside bytes, the races, and those that walk every page.
 */
const SANITIZED = [
  /tests\/(base|fuzz|sources|suggest|web\/http|workflow\/import)\/(?!caps\.)/,
  /\/(unit|races|outside-text|web\/journey|web\/team)\.test/,
];

/** Those that keep several threads busy. */
const THREADED = /\/(races|threads|large|large-run|suggest\/command|web\/api)\.test/;

/**
 * @param {string} build
 * @param {string} file
 * @param {boolean} everywhere
 */
function suits(build, file, everywhere) {
  if (build.endsWith("-thread")) return THREADED.test(file);
  if (OF_SCRIPTS.test(file)) return !/-(sanitize|coverage)$/.test(build);
  return (
    everywhere || SANITIZED.some((pattern) => pattern.test(file)) === build.endsWith("-sanitize")
  );
}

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
  const options = { files, concurrency: FILES_AT_ONCE, timeout: FILE_TIMEOUT_MS };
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
  options: { build: { type: "string", multiple: true }, everywhere: { type: "boolean" } },
  allowPositionals: true,
});
const builds = values.build ?? ["build"];
const files = findTestFiles(positionals);
let passed = 0;
let failed = 0;
for (const build of builds) {
  const suited = files.filter((file) =>
    suits(build, file, values.everywhere ?? builds.length === 1),
  );
  if (!suited.length) continue;
  const counts = await runAgainst(build, suited);
  passed += counts.passed;
  failed += counts.failed;
}
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed || !passed ? 1 : 0;
