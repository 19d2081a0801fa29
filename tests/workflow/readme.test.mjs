// The README's commands, taken from the page and run in a shell as its reader would.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { rowOf } from "../support/cycle.mjs";
import { assertHas, rate } from "../support/expect.mjs";
import { assertStatus, GEOLOOP, ROOT, scenario } from "../support/sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "../support/sheet.mjs";

const read = (name) => fs.readFileSync(path.join(ROOT, name), "utf8");

const section = read("README.md")
  .split(/^## /m)
  .find((text) => text.startsWith("Your own brand"));
const BLOCKS = section.match(/(?<=```sh\n)[^`]+/g);

/** Runs the commands, and gives the folder that they leave the reader in. */
function follow(box, commands, cwd) {
  const script = `geoloop() { "$GEOLOOP" "$@"; }\n${commands}\npwd`;
  const result = box.spawn("bash", ["--norc", "-ec", script], { cwd, env: { GEOLOOP } });
  assertStatus(result, 0, commands);
  assert.equal(result.stderr, "");
  return result.stdout.trimEnd().split("\n").at(-1);
}

scenario("the README goes from a list of questions to a reviewed report", (box) => {
  const run = follow(box, BLOCKS.slice(0, -1).join(""), box.folder);
  const sheet = `${run}/review.csv`;
  box.write(sheet, toCsv(checkEveryRow(readSheet(box, sheet))));
  follow(box, BLOCKS.at(-1), run);

  const [provisional, reviewed] = box
    .list(`${run}/reports`)
    .map((day) => box.readJson(`${run}/reports/${day}/report.json`));
  assertHas(provisional, { basis: "suggested", totals: { pending: 1 } });
  assertHas(reviewed, { basis: "reviewed", totals: { pending: 0 } });
  const rates = (count) => ({
    mention: rate(count, 1),
    recommendation: rate(count, 1),
    citation: rate(count, 1),
  });
  assertHas(rowOf(reviewed, "quillfern"), rates(1));
  assertHas(rowOf(reviewed, "ledgerlark"), rates(0));

  follow(box, section.match(/geoloop init [^`\n]*--from [^`]*/)[0], run);
  assert.equal(box.accepts(["status", "--dir", "october"]).planned, 2);
});

test("every link between the pages of the manual leads to a file", () => {
  const pages = fs.readdirSync(path.join(ROOT, "docs")).map((name) => `docs/${name}`);
  const broken = ["README.md", ...pages.filter((name) => name.endsWith(".md"))].flatMap((page) =>
    (read(page).match(/(?<=\]\()[\w./-]+\.md/g) ?? [])
      .filter((link) => !fs.existsSync(path.join(ROOT, path.dirname(page), link)))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});
