import assert from "node:assert/strict";
import { importInto, LOG } from "../support/commands.mjs";
import { march, may } from "../support/fixtures.mjs";
import { scenario, toLines } from "../support/sandbox.mjs";

const WHOLE = toLines(march({}, {}));
const STUMP = '{"id":"obs-3","sampleId":"sam';
const REPAIR = ["repair", "--log", LOG];

const setAside = (box) =>
  box
    .list("store")
    .filter((name) => name.startsWith("log.jsonl.cut-"))
    .map((name) => box.read(`store/${name}`).trimEnd());

scenario("a cut-off line stops an import until repair moves it aside", (box) => {
  box.write(LOG, WHOLE + STUMP);
  box.refuses(importInto(box, may({})), {
    rule: "json-syntax",
    file: LOG,
    line: 3,
    shows: "repair",
  });
  assert.equal(box.read(LOG), WHOLE + STUMP);
  box.accepts(REPAIR);
  assert.equal(box.read(LOG), WHOLE);
  assert.deepEqual(setAside(box), [STUMP]);
  box.accepts(importInto(box, may({})));
});

scenario("a second repair keeps what the first set aside", (box) => {
  for (const stump of [STUMP, `${STUMP}ple`]) {
    box.write(LOG, WHOLE + stump);
    box.accepts(REPAIR);
  }
  assert.deepEqual(setAside(box).sort(), [STUMP, `${STUMP}ple`]);
});

const UNTOUCHED = {
  "a sound log": WHOLE,
  "a whole last record with no line break": WHOLE.trimEnd(),
  "a broken line that is not the last": `${STUMP}\n${WHOLE}`,
  "an empty log": "",
};

for (const [name, text] of Object.entries(UNTOUCHED))
  scenario(`repair leaves ${name} alone`, (box) => {
    box.write(LOG, text);
    box.accepts(REPAIR);
    assert.equal(box.read(LOG), text);
    assert.deepEqual(setAside(box), []);
  });

scenario("repair refuses a log that is not there", (box) => {
  box.refuses(REPAIR, { rule: "input-missing" });
});
