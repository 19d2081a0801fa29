// node scripts/tidy.mjs BUILD_FOLDER FILE... runs clang-tidy on every file.
//
// Most of clang-tidy's time goes to GLib's headers, so files of src/ are read many at a time, as one
// translation unit. The files of a batch that fails are read again in halves, down to single files,
// so a clash between two files' private names costs time and is never a finding.
import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

const BATCH_SIZE = 30;
/** Findings in the included files count. One file's static shadows nothing in another. */
const AS_BATCH = [
  "--header-filter=.*",
  "--checks=-bugprone-suspicious-include",
  "--extra-arg=-Wno-shadow",
];

/** What a formatted file names at its top level: variables, statics, types, macros and enumerators. */
const DECLARATIONS = [
  /^(?:static|extern|const) [^(=;[{]*?(\w+) ?[(=;[]/gm,
  /^(?:typedef )?(?:struct|union|enum) (\w+) \{/gm,
  /(?<=^extern [^;(]*, )(\w+)/gm,
  /^#define (\w+)/gm,
  /^(?:\}|typedef (?!struct)[^(\n]*) \*?(\w+)(?:\[.*\])?(?:;| =)/gm,
  /^typedef .*?\(\*(\w+)\)/gm,
];
const FUNCTIONS = /^\w[^(=;\n]*?\b([a-z]\w*)\(/gm;
const ENUMERATIONS = /^(?:typedef )?enum [\w ]*\{[^}]*\}/gm;

/** @param {string} text */
function declaredIn(text) {
  const named = DECLARATIONS.flatMap((pattern) => [...text.matchAll(pattern)].map(([, it]) => it));
  const listed = (text.match(ENUMERATIONS) ?? []).join().match(/\b[A-Z][A-Z_0-9]+\b/g) ?? [];
  return [...named, ...listed];
}

/** @type {Map<string, Map<string, string>>} */
const namesByFile = new Map();

/**
 * Each name that a file and its headers declare, with the first file that does so.
 * @param {string} file
 */
function namesIn(file) {
  let names = namesByFile.get(file);
  if (names) return names;
  namesByFile.set(file, (names = new Map()));
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  for (const [, header] of text.matchAll(/^#include "(.*)"/gm))
    for (const [name, owner] of namesIn(`src/${header}`)) names.set(name, owner);
  const functions = file.endsWith(".h")
    ? [...text.matchAll(FUNCTIONS)].map(([, name]) => name)
    : [];
  for (const name of [...declaredIn(text), ...functions])
    if (!names.has(name)) names.set(name, file);
  return names;
}

/**
 * Puts each file in the first batch where none of its names means something else.
 * @param {string[]} files
 */
function toBatches(files) {
  /** @type {{ files: string[], owners: Map<string, string> }[]} */
  const batches = [];
  for (const file of files) {
    const names = [...namesIn(file)];
    let batch = batches.find(
      ({ files: { length }, owners }) =>
        length < BATCH_SIZE &&
        names.every(([name, owner]) => (owners.get(name) ?? owner) === owner),
    );
    if (!batch) batches.push((batch = { files: [], owners: new Map() }));
    batch.files.push(file);
    for (const [name, owner] of names) batch.owners.set(name, owner);
  }
  return batches.map((batch) => batch.files);
}

/**
 * Gives the findings, or nothing when the files are clean.
 * @param {string} build
 * @param {string[]} batch
 * @returns {Promise<string>}
 */
function tidy(build, [main, ...others]) {
  const included = others.map((file) => `--extra-arg=-include${path.resolve(file)}`);
  const args = ["--quiet", "-p", build, ...(others.length ? AS_BATCH : []), ...included, main];
  return new Promise((resolve) => {
    execFile("clang-tidy", args, (error, stdout) => resolve(error ? stdout || error.message : ""));
  });
}

const [build, ...files] = process.argv.slice(2);
const isBatched = (/** @type {string} */ file) => /^src\/.*\.c$/.test(file);
const queue = [
  ...files.filter((file) => !isBatched(file)).map((file) => [file]),
  ...toBatches(files.filter(isBatched)),
];

async function work() {
  for (let batch; (batch = queue.shift());) {
    const findings = await tidy(build, batch);
    if (findings && batch.length > 1) {
      queue.push(batch.splice(batch.length / 2), batch);
    } else if (findings) {
      console.log(findings);
      process.exitCode = 1;
    }
  }
}

await Promise.all(Array.from({ length: os.availableParallelism() }, work));
