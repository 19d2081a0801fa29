// The manual's first commands, run in a shell as its reader would, and its links.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { rowOf } from "../support/cycle.mjs";
import { assertHas, rate } from "../support/expect.mjs";
import { commandsOf, OWN_BRAND, PAGES, Reader, readPage } from "../support/manual.mjs";
import { ROOT, scenario } from "../support/sandbox.mjs";

scenario("the manual goes from a list of questions to a reviewed report", async (box) => {
  const reader = new Reader(box);
  assert.equal(await reader.follow(commandsOf(OWN_BRAND)), "");
  const run = reader.cwd;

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

  await reader.type(OWN_BRAND.match(/geoloop init [^`\n]*--from [^`]*/)[0]);
  assert.equal(box.accepts(["status", "--dir", "october"]).planned, 2);
});

const anchorsOf = (page) =>
  readPage(page)
    .match(/(?<=^#+ ).*/gm)
    .map((title) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\d -]/gu, "")
        .replaceAll(" ", "-"),
    );

test("every link in the manual leads to a file, and to a heading there", () => {
  for (const page of PAGES)
    for (const [link, file, anchor] of readPage(page).matchAll(
      /\]\(((?:\.\.\/)*[\w/-]*(?:\.\w+)?)(?<!url)(?:#([^)]+))?\)/g,
    )) {
      const target = file ? path.join(path.dirname(page), file) : page;
      assert.ok(fs.existsSync(path.join(ROOT, target)), `${page}: ${link}`);
      assert.ok(!anchor || anchorsOf(target).includes(anchor), `${page}: ${link}`);
    }
});

test("the README's table has every page", () => {
  assert.deepEqual(
    PAGES.slice(1).filter((page) => !readPage("README.md").includes(`](${page}) |`)),
    [],
  );
});

/** Each text of the workbench with its French, less the names that are filled into it. */
const WORKBENCH_TEXTS = ["po/workbench/fr.po", "po/fr.po"]
  .flatMap((file) =>
    readPage(file)
      .replaceAll('"\n"', "")
      .match(/(?<=^msg(id|str) ").*(?="$)/gm),
  )
  .flatMap((text) => [text.replace(/ ?\{\{\w+\}\}/g, ""), ...(text.match(/(?<=>)[^<]+/g) ?? [])]);

test("each name that the guide sets in bold is on a page of the workbench", () => {
  for (const page of ["first-client", "month", "brief", "moving", "team", "procedure.fr"]) {
    const names = readPage(`docs/guide/${page}.md`)
      .replace(/\s+/g, " ")
      .split("**")
      .filter((_, place) => place % 2);
    assert.deepEqual(
      names.filter((name) => !WORKBENCH_TEXTS.includes(name)),
      [],
      page,
    );
  }
});
