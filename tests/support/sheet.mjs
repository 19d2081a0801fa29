// Plays the spreadsheet program: reads an exported sheet as objects, and saves rows as CSV.
import assert from "node:assert/strict";
import fs from "node:fs";

export function readSheet(box, name) {
  const text = fs.readFileSync(box.path(name), "utf16le");
  assert.equal(text[0], "\uFEFF");
  const unquote = (cell) => cell.slice(1, -1).replaceAll('""', '"');
  const lines = text.slice(1).split("\r\n").slice(0, -1);
  const [header, ...rows] = lines.map((line) => line.split("\t").map(unquote));
  return rows.map((row) => Object.fromEntries(header.map((title, i) => [title, row[i]])));
}

export function toCsv(rows, separator = ",", titles = Object.keys(rows[0])) {
  const quote = (cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [titles, ...rows.map((row) => titles.map((title) => row[title]))];
  return lines.map((cells) => cells.map(quote).join(separator) + "\r\n").join("");
}

/** Accepts every suggestion, and finds every identity control correct. */
export const checkEveryRow = (rows) =>
  rows.map((row) => ({ ...row, checked: "x", identity: /identity/.test(row.note) ? "yes" : "" }));

export const utf16 = (text) => Buffer.from("\uFEFF" + text, "utf16le");
