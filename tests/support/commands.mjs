// Command lines for the common steps. Each writes its inputs into the sandbox first.
import { WITH_PANEL } from "./sandbox.mjs";

export const LOG = "store/log.jsonl";

const input = (box, content) => ["--input", box.write("in.jsonl", content), ...WITH_PANEL];

export const validate = (box, content) => ["validate", ...input(box, content)];
export const validateFile = (file) => ["validate", "--input", file, ...WITH_PANEL];
export const importInto = (box, content, log = LOG) => [
  "import",
  ...input(box, content),
  "--log",
  log,
];
export const report = (box, content, out = "out") => [
  "report",
  ...input(box, content),
  "--out",
  out,
];

export function compare(box, before, after, out = "out") {
  const periods = ["--before", box.write("before.jsonl", before)];
  periods.push("--after", box.write("after.jsonl", after));
  return ["compare", ...periods, "--out", out, ...WITH_PANEL];
}

export function validateActions(box, actions, observations) {
  const journal = box.write("observed.jsonl", observations);
  return ["validate-actions", ...input(box, actions), "--observations", journal];
}

export const usePanel = (box, panel) => box.write(WITH_PANEL[1], panel);

/** Makes a run on the sandbox's panel, and gives the path of its journal. */
export function startRun(box, folder = "run", records = []) {
  box.accepts(["init", "--dir", folder, ...WITH_PANEL]);
  return box.write(`${folder}/observations.jsonl`, records);
}

export function reportOn(box, records) {
  box.accepts(report(box, records));
  return box.readJson("out/report.json");
}

export function comparisonOf(box, before, after) {
  box.accepts(compare(box, before, after));
  return box.readJson("out/comparison.json");
}
