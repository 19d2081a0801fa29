// A temporary folder for one test, and the program run inside it.
import assert from "node:assert/strict";
import { execFile, spawn, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { PANEL } from "./fixtures.mjs";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GEOLOOP = path.resolve(process.env.GEOLOOP ?? path.join(ROOT, "build/geoloop"));

/** Every sandbox holds the test panel under this name. */
export const WITH_PANEL = ["--panel", "questions.json"];

/** A sanitizer's usual status, 1, would pass for a refusal. */
export const SANITIZER_ENV = {
  /* With no site listed, the fetcher looks nothing up and connects nowhere. */
  GEOLOOP_TEST_SITES: "",
  G_SLICE: "always-malloc",
  G_DEBUG: "fatal-warnings",
  ASAN_OPTIONS: "exitcode=86:detect_leaks=1:verify_asan_link_order=0",
  TSAN_OPTIONS: `exitcode=86:halt_on_error=1:atexit_sleep_ms=0:suppressions="${ROOT}tests/support/tsan.supp"`,
  UBSAN_OPTIONS: "exitcode=86:print_stacktrace=1",
};

export const toLines = (records) => records.map((item) => JSON.stringify(item) + "\n").join("");

/** Text and bytes go as they are, an array as a journal, anything else as JSON. */
function toBytes(content) {
  if (typeof content === "string" || Buffer.isBuffer(content)) return content;
  return Array.isArray(content) ? toLines(content) : JSON.stringify(content, null, 2);
}

export class Sandbox {
  folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "geoloop-test-")));

  path(name) {
    return path.resolve(this.folder, name);
  }

  write(name, content, mode) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    this.remove(name);
    fs.writeFileSync(this.path(name), toBytes(content), { mode });
    return name;
  }

  remove(name) {
    fs.rmSync(this.path(name), { recursive: true, force: true });
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  list(name = ".") {
    return fs.readdirSync(this.path(name)).sort();
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  readJson(name) {
    return JSON.parse(this.read(name));
  }

  readRecords(name) {
    const lines = this.read(name).split("\n");
    assert.equal(lines.pop(), "", `${name} must end with a line break`);
    return lines.map((line) => JSON.parse(line));
  }

  #spawnOptions({ env, ...options } = {}) {
    return {
      cwd: this.folder,
      encoding: "utf8",
      maxBuffer: 1 << 28,
      env: { PATH: process.env.PATH, TERM: "xterm", ...SANITIZER_ENV, ...env },
      ...options,
    };
  }

  spawn(program, args, options) {
    const result = spawnSync(program, args, this.#spawnOptions(options));
    // A program may rightly stop before it has read all of its input.
    if (result.error && result.error.code !== "EPIPE") throw result.error;
    return result;
  }

  /** Resolves when the program exits 0, and rejects otherwise. */
  start(program, args, options) {
    return new Promise((resolve, reject) => {
      execFile(program, args, this.#spawnOptions(options), (error, stdout, stderr) =>
        error ? reject(new Error(error.message + stdout)) : resolve({ stdout, stderr }),
      );
    });
  }

  /** Gives the running child. */
  launch(program, args, options) {
    return spawn(program, args, this.#spawnOptions(options));
  }

  /** Runs geoloop, which must exit with this status. */
  exits(status, args, options) {
    const result = this.spawn(GEOLOOP, args, options);
    assertStatus(result, status, `geoloop ${args.join(" ")}`);
    return result;
  }

  /** Runs geoloop with --json, and gives what it printed. */
  answers(status, args, options) {
    const answer = JSON.parse(this.exits(status, [...args, "--json"], options).stdout);
    assert.equal(answer.ok, status === 0);
    return answer;
  }

  accepts(args, options) {
    return this.answers(0, args, options);
  }

  /** Gives the problem that `expected` describes; see findProblem. */
  refuses(args, expected, options) {
    return findProblem(this.answers(1, args, options), expected);
  }

  /** Runs geoloop on a pseudo-terminal, and gives all that it showed. */
  onTerminal(args, options) {
    const command = [GEOLOOP, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    return this.spawn("script", ["-qec", command.join(" "), "/dev/null"], options);
  }
}

export function assertStatus({ status, signal, stdout, stderr }, expected, what = "the program") {
  const output = `${stdout}`.slice(0, 2000) + `${stderr}`.slice(0, 4000);
  assert.ok(status === expected, `${what} gave ${status ?? signal}, not ${expected}\n${output}`);
}

/** Asserts that `text` holds each part, a string or a pattern. */
export function assertShows(text, ...parts) {
  for (const part of parts) {
    const found = part instanceof RegExp ? part.test(text) : text.includes(part);
    assert.ok(found, `${part} is missing from:\n${text.slice(0, 3000)}`);
  }
}

/**
 * Finds a problem by its members, and asserts that it comes with a remedy and that its message
 * holds `shows`.
 */
export function findProblem({ problems }, { shows = [], ...members }) {
  const fits = (problem) => Object.entries(members).every(([key, value]) => problem[key] === value);
  const problem = problems.find(fits);
  const listing = toLines(problems.slice(0, 5));
  assert.ok(problem, `no problem like ${JSON.stringify(members)} among:\n${listing}`);
  assert.match(problem.remedy, /\w+ \w+/, `no remedy in: ${problem.message}`);
  assert.ok(problem.message.endsWith(problem.remedy));
  assertShows(problem.message, ...[shows].flat());
  return problem;
}

/** A test whose body is given a new sandbox. */
export function scenario(name, body) {
  test(name, async () => {
    const box = new Sandbox();
    try {
      box.write(WITH_PANEL[1], PANEL);
      await body(box);
    } finally {
      box.remove(".");
    }
  });
}
