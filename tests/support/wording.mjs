// The English texts of the pages, as the source marks them.
import fs from "node:fs";
import path from "node:path";

const SOURCE = new URL("../../src/", import.meta.url).pathname;
const LITERAL = String.raw`"(?:[^"\\]|\\.)*"`;
const TEXT = String.raw`(${LITERAL}(?:\s+${LITERAL})*)`;
const MARKED = new RegExp(String.raw`\bTR(?:_LATER)?\(\s*${TEXT}\s*\)`, "g");
const COUNTED = new RegExp(String.raw`\bTR_COUNT\([^"]*${TEXT},\s*${TEXT}\)`, "g");

const joined = (literals) =>
  literals
    .match(new RegExp(LITERAL, "g"))
    .map((literal) => JSON.parse(literal))
    .join("");

export function englishTexts() {
  const code = fs
    .readdirSync(SOURCE, { recursive: true })
    .filter((name) => name.endsWith(".c"))
    .sort()
    .map((name) => fs.readFileSync(path.join(SOURCE, name), "utf8"))
    .join("\n");
  const found = [...code.matchAll(MARKED), ...code.matchAll(COUNTED)];
  return [...new Set(found.flatMap((match) => match.slice(1).map(joined)))];
}
