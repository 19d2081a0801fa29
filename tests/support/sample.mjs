// A run with a random sample, and the steps that review it.
import { capture, OFFERS_BRINDLE, OFFERS_KESTWICK } from "./cycle.mjs";
import { checkEveryRow, readSheet, toCsv } from "./sheet.mjs";

/** Files answers that offer Kestwick and Brindle in turn. */
export function fileAnswers(box, count, options = {}) {
  for (let i = 0; i < count; i++)
    capture(box, `${i % 2 ? OFFERS_BRINDLE : OFFERS_KESTWICK} ${i}`, options);
}

/** Reviews what the sheet offers, after `change` has had its rows. Gives the captures' ids. */
export function reviewSheet(box, change = (rows) => rows, dir = "run") {
  box.remove("sheet.csv");
  box.accepts(["review", "export", "--out", "sheet.csv", "--dir", dir]);
  const rows = checkEveryRow(readSheet(box, "sheet.csv"));
  box.write("sheet.csv", toCsv(change(rows)));
  box.accepts(["review", "import", "sheet.csv", "--reviewer", "Test Reviewer", "--dir", dir]);
  return [...new Set(rows.map(({ record }) => record.split("/")[0]))];
}

/** Draws a sample, then makes it the answers at these positions, so that a test knows which. */
export function drawAt(box, positions, dir = "run") {
  box.accepts(["review", "sample", `${positions.length}`, "--dir", dir]);
  const lines = box.readRecords(`${dir}/audit.jsonl`);
  box.write(
    `${dir}/audit.jsonl`,
    lines.map((line, i) => ({ ...line, drawn: positions.includes(i) })),
  );
}
