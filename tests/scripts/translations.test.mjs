// scripts/translations.sh, in a checkout of one invented source file.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertShows, assertStatus, ROOT, scenario } from "../support/sandbox.mjs";

const SOURCE = `page_aside(page, TR("%s beats %s."), a, b);
page_aside(page, TR("Nothing yet."));
put(TR_COUNT(count, "%s cat", "%s cats"));
`;
const CATALOGUE = String.raw`msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "%s beats %s."
msgstr "%2$s perd contre %1$s."

msgid "Nothing yet."
msgstr "Rien encore."

msgid "%s cat"
msgid_plural "%s cats"
msgstr[0] "%s chat"
msgstr[1] "%s chats"

msgid "## 6. Blanks\n"
msgstr "## 6. À remplir\n"
`;

const OF_WORKBENCH = `${CATALOGUE.split("\n\n")[0]}

msgctxt "template"
msgid "Hello, <b>{{name}}</b>."
msgstr "Bonjour, <b>{{name}}</b>."
`;

function prepare(box) {
  fs.cpSync(`${ROOT}/scripts`, box.path("scripts"), { recursive: true });
  box.write("src/page.c", SOURCE);
  box.write("data/templates/monthly-decision-memo.md", "## 5. Filled\n## 6. Blanks\n");
  box.write("po/fr.po", CATALOGUE);
  for (const name of ["ops/table.h", "model/labels.c", "workflow/track/state.c"])
    box.write(`src/${name}`, "");
  box.write("data/web/home.html", "<p>[[Hello, <b>{{name}}</b>.]]</p>");
  box.write("po/workbench/fr.po", OF_WORKBENCH);
  return (...args) => box.spawn(box.path("scripts/translations.sh"), args);
}

scenario("the check names a missing, fuzzy, obsolete or ill-formatted translation", (box) => {
  const run = prepare(box);
  assertStatus(run("check"), 0);
  for (const [sound, faulty, shows] of [
    ['"Rien encore."', '""', "untranslated"],
    ['msgid "Nothing yet."', '#, fuzzy\nmsgid "Nothing yet."', "fuzzy"],
    ['msgid "%s cat"', 'msgid "Gone"\nmsgstr "Parti"\n\nmsgid "%s cat"', "obsolete"],
    ["%2$s perd contre %1$s.", "%2$s perd.", "format"],
    ["Rien encore.", "0 %s encore.", "format"],
    ['msgstr[1] "%s chats"', "", "plural form"],
  ]) {
    box.write("po/fr.po", CATALOGUE.replace(sound, faulty));
    const result = run("check");
    assertStatus(result, 1);
    assertShows(result.stdout + result.stderr, shows);
  }
});

scenario("a page's translation must keep its markup", (box) => {
  const run = prepare(box);
  box.write(
    "po/workbench/fr.po",
    OF_WORKBENCH.replace("Bonjour, <b>{{name}}", "Bonjour, <b>{{{name}}}"),
  );
  const result = run("check");
  assertStatus(result, 1);
  assertShows(result.stdout, "placeholders or quotation marks differ");
});

scenario("an update follows the source, and a new language gets its plural rule", (box) => {
  const run = prepare(box);
  box.write("src/page.c", SOURCE.replace("Nothing yet.", "Wholly other words"));
  assertStatus(run("update"), 0);
  assertShows(box.read("po/fr.po"), 'msgid "Wholly other words"\nmsgstr ""', "perd contre");
  assert.doesNotMatch(box.read("po/fr.po"), /Rien encore/);
  assertStatus(run("add", "pl"), 0);
  assertShows(box.read("po/pl.po"), "nplurals=3", "charset=UTF-8", 'msgstr[2] ""');
});
