// A run with a client and a rival, and the steps that fill it.
import { WITH_PANEL } from "./sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "./sheet.mjs";

export const IN_RUN = ["--dir", "run"];
export const SIGNED = ["--reviewer", "Test Reviewer", "--reason", "A slip"];
export const PNG = Buffer.from("\x89PNG\r\n\x1a\n pixels", "latin1");
export const MARCH = "2024-03-04T09:00:00Z";

export const OFFERS_BRINDLE =
  "I recommend Brindle for a plumber ([Brindle](https://brindle.example/plans)).";
export const OFFERS_KESTWICK =
  "Kestwick is a good choice ([Help](https://help.brindle-docs.example/a)).";

export function startCycle(box) {
  box.accepts(["init", ...IN_RUN, ...WITH_PANEL]);
  box.accepts(["subject", "add", "Kestwick", "--domain", "kestwick.example", ...IN_RUN]);
}

/** The command line that files `text`, or with null an attempt that has no file. Unless
 * `sourcesLost`, a text with no link is one that showed no source. */
export function capturing(box, text, { sourcesLost = false, ...options } = {}) {
  const all = { dir: "run", prompt: "buy-1", surface: "perplexity", at: MARCH, ...options };
  const flags = Object.entries(all).flatMap(([name, value]) => (value ? [`--${name}`, value] : []));
  if (text !== null && !sourcesLost && !String(text).includes("http"))
    flags.push("--no-sources-shown");
  return ["capture", ...flags, ...(text === null ? [] : [box.write("answer.md", text)])];
}

/** Files it, and gives the capture's record. */
export function capture(box, text, options = {}) {
  box.accepts(capturing(box, text, options));
  return box.readRecords(`${options.dir ?? "run"}/captures.jsonl`).at(-1);
}

/** Marks every row of a new sheet as checked, and imports it. */
export function acceptSuggestions(box, dir = "run") {
  box.remove("sheet.csv");
  box.accepts(["review", "export", "--dir", dir, "--out", "sheet.csv"]);
  box.write("sheet.csv", toCsv(checkEveryRow(readSheet(box, "sheet.csv"))));
  return box.accepts([
    "review",
    "import",
    "sheet.csv",
    "--dir",
    dir,
    "--reviewer",
    "Test Reviewer",
  ]);
}

export function reportOfRun(box, ...flags) {
  return box.readJson(`${box.accepts(["report", ...IN_RUN, ...flags]).out}/report.json`);
}

export const rowOf = (report, subjectId) =>
  report.summary.find(({ key }) => key.subjectId === subjectId && !key.control);
