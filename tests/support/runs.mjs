// Runs whose journals are written whole, for tests of what is made from them.
import { KESTWICK, labels } from "./fixtures.mjs";
import { WITH_PANEL } from "./sandbox.mjs";

/** Starts a run with a client and a rival, or the one after `from`, and gives it these records. */
export function runWith(box, dir, records, from, flags = []) {
  box.accepts(["init", "--dir", dir, ...(from ? ["--from", from] : WITH_PANEL), ...flags]);
  if (!from) box.accepts(["subject", "add", "Kestwick", "--domain", KESTWICK.domain, "--dir", dir]);
  box.write(`${dir}/observations.jsonl`, records);
}

/** The changes that make one answer into two observations. A label is "", "named" or "offered". */
export function forBoth(session, client, rival, changes = {}) {
  const labelled = (label) => labels({ mentioned: label !== "", recommended: label === "offered" });
  const shared = { sessionId: `shared-${session}`, ...changes };
  return [
    { ...shared, classification: labelled(client) },
    { ...shared, classification: labelled(rival), subject: KESTWICK },
  ];
}

/** Runs a command that writes pages, and gives each file's text by its ending. */
export function pagesOf(box, args) {
  box.remove("out");
  const { files } = box.accepts([...args, "--out", "out"]);
  const pages = Object.fromEntries(files.map((file) => [file.split(".").at(-1), box.read(file)]));
  return { ...pages, json: JSON.parse(pages.json ?? "null") };
}

/** The Markdown under a heading, up to the next one. */
export const under = (markdown, heading) =>
  markdown.split(/^#+ /m).find((part) => part.startsWith(heading)) ?? "";

/** The rows of one of `export --format csv`'s tables. An empty cell with no quotes is null. */
export function readTable(box, file) {
  const rows = [[]];
  for (const [, quoted, end] of box
    .read(file)
    .slice(1)
    .matchAll(/(?:"((?:[^"]|"")*)")?(,|\r\n)/gy)) {
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? null);
    if (end !== ",") rows.push([]);
  }
  const [header, ...body] = rows.slice(0, -1);
  return body.map((row) => Object.fromEntries(header.map((name, i) => [name, row[i]])));
}
