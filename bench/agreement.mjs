// Counts where `geoloop suggest` agrees with labelled answers. FOLDER holds pairs of files, such as
// a.answers.jsonl and a.labels.jsonl. With --errors, each disagreement is listed too.
// "errors" counts labels that are wrong in either field, and "flagged" is their share marked unsure.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

/**
 * @typedef {{ id: string, text: string, language?: string }} Answer
 * @typedef {{ mentioned: boolean, recommended: boolean }} Labels
 * @typedef {Labels & { answerId: string, subject: { name: string }, hard?: string }} Label
 * @typedef {Labels & { answerId: string, subjectId: string, sure: boolean }} Suggestion
 * @typedef {{ answer: Answer, label: Label, got: Suggestion }} Pair
 */

const FIELDS = /** @type {const} */ (["mentioned", "recommended"]);
// Every answer of a batch is judged for every subject of it, so the output grows as the square.
const BATCH = 80;

const { values, positionals } = parseArgs({
  options: { errors: { type: "boolean" } },
  allowPositionals: true,
});
if (positionals.length !== 2) {
  console.error("Usage: node bench/agreement.mjs PROGRAM FOLDER [--errors]");
  process.exit(2);
}
const [program, folder] = positionals;

/** @param {string} text */
const parseLines = (text) =>
  text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

/** @param {string} name */
const readLines = (name) => parseLines(fs.readFileSync(path.join(folder, name), "utf8"));

/**
 * @param {Label[]} labels
 * @param {Map<string, Answer>} answers
 * @param {string} subjectsFile
 * @returns {Pair[]}
 */
function suggest(labels, answers, subjectsFile) {
  const subjects = labels.map((label, index) => ({ ...label.subject, id: `s${index}` }));
  fs.writeFileSync(subjectsFile, JSON.stringify(subjects));
  const input = [...new Set(labels.map((label) => label.answerId))]
    .map((id) => `${JSON.stringify(answers.get(id))}\n`)
    .join("");
  const output = execFileSync(program, ["suggest", "--input", "-", "--subjects", subjectsFile], {
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  const lines = new Map(parseLines(output).map((got) => [`${got.subjectId} ${got.answerId}`, got]));
  return labels.map((label, index) => ({
    answer: /** @type {Answer} */ (answers.get(label.answerId)),
    label,
    got: lines.get(`s${index} ${label.answerId}`),
  }));
}

/** @param {string} subjectsFile */
function readPairs(subjectsFile) {
  const pairs = [];
  for (const name of fs.readdirSync(folder).filter((file) => file.endsWith("labels.jsonl"))) {
    const answersName = name.replace(/labels\.jsonl$/, "answers.jsonl");
    const answers = new Map(readLines(answersName).map((answer) => [answer.id, answer]));
    const labels = readLines(name);
    const stray = labels.find((label) => !answers.has(label.answerId));
    if (stray) throw new Error(`${name} labels ${stray.answerId}, which ${answersName} lacks.`);
    for (let start = 0; start < labels.length; start += BATCH)
      pairs.push(...suggest(labels.slice(start, start + BATCH), answers, subjectsFile));
  }
  return pairs;
}

/** @param {Pair} pair */
const wrongFields = ({ label, got }) => FIELDS.filter((field) => label[field] !== got[field]);

/**
 * @param {Pair[]} pairs
 * @param {(pair: Pair) => boolean} holds
 */
const share = (pairs, holds) =>
  pairs.length ? `${((100 * pairs.filter(holds).length) / pairs.length).toFixed(1)}%` : "-";

/** @param {Pair} pair */
const languageOf = ({ answer }) => answer.language?.split("-")[0] ?? "unstated";

/** @param {(string | number)[]} cells */
const printRow = (cells) => console.log(cells.map((cell) => String(cell).padStart(12)).join(""));

/**
 * @param {string} title
 * @param {Pair[]} all
 */
function printTable(title, all) {
  console.log(`\n${title}`);
  printRow(["language", "answers", "labels", ...FIELDS, "unsure", "errors", "flagged"]);
  for (const language of ["all", ...new Set(all.map(languageOf).sort())]) {
    const pairs = all.filter((pair) => language === "all" || languageOf(pair) === language);
    const wrong = pairs.filter((pair) => wrongFields(pair).length);
    printRow([
      language,
      new Set(pairs.map(({ answer }) => answer)).size,
      pairs.length,
      ...FIELDS.map((field) => share(pairs, ({ label, got }) => label[field] === got[field])),
      share(pairs, ({ got }) => !got.sure),
      wrong.length,
      share(wrong, ({ got }) => !got.sure),
    ]);
  }
}

/** @param {Pair} pair */
function printError(pair) {
  const { answer, label, got } = pair;
  const kinds = wrongFields(pair).map((field) => `${got[field] ? "false" : "missed"} ${field}`);
  const sureness = got.sure ? "sure" : "unsure";
  console.log([kinds.join(", "), sureness, answer.id, label.subject.name, label.hard].join("\t"));
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "geoloop-agreement-"));
try {
  const pairs = readPairs(path.join(scratch, "subjects.json"));
  if (values.errors) pairs.filter((pair) => wrongFields(pair).length).forEach(printError);
  printTable("All labels", pairs);
  printTable(
    "Without BORDERLINE labels",
    pairs.filter(({ label }) => !label.hard?.includes("BORDERLINE")),
  );
} finally {
  fs.rmSync(scratch, { recursive: true });
}
