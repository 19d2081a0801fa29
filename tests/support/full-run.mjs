// A run that has a little of everything, and ways to tamper with its files.
import { createHash } from "node:crypto";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
  SIGNED,
  startCycle,
} from "./cycle.mjs";

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export const PLANNING = [
  ...["action", "add", "--prompt", "buy-1", "--url", "https://brindle.example/plans"],
  ...["--change", "State the price", "--at", "2024-03-20T10:00:00Z"],
];

/** Gives its captures: one whose review was amended, a plain one, a failed and a voided one. */
export function fillRun(box) {
  startCycle(box);
  const amended = capture(box, OFFERS_BRINDLE, { screenshot: box.write("shot.png", PNG) });
  const plain = capture(box, OFFERS_KESTWICK);
  const voided = capture(box, "Filed under the wrong question.", { prompt: "buy-2" });
  const failed = capture(box, null, { prompt: "buy-3", outcome: "failed", reason: "Blank page" });
  acceptSuggestions(box);
  box.accepts(["amend", amended.id, "--recommended", "no", ...SIGNED, ...IN_RUN]);
  box.accepts(["amend", amended.id, "--cited", "no", ...SIGNED, ...IN_RUN]);
  box.accepts(["void", voided.id, ...SIGNED, ...IN_RUN]);
  box.accepts([...PLANNING, ...IN_RUN]);
  return { amended, plain, voided, failed };
}

let kept;

/** The same, made once for a test file and then copied. */
export function copyFullRun(box) {
  if (!kept) kept = { captures: fillRun(box), files: readTree(box.path("run")) };
  for (const [name, bytes] of Object.entries(kept.files)) box.write(`run/${name}`, bytes);
  return kept.captures;
}

/** The bytes of every file under a folder, by its path from there. */
export function readTree(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).sort();
  const files = names.filter((name) => fs.lstatSync(`${folder}/${name}`).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(`${folder}/${name}`)]));
}

/** Rewrites a journal. `change` gives the record's replacement, or null to delete it. */
export function editRecord(box, journal, id, change) {
  const records = box.readRecords(journal);
  box.write(journal, records.map((item) => (item.id === id ? change(item) : item)).filter(Boolean));
}
