import assert from "node:assert/strict";
import { validate } from "../support/commands.mjs";
import { SLOW_DISK } from "../support/faults.mjs";
import { march } from "../support/fixtures.mjs";
import { generate } from "../support/generated.mjs";
import { assertShows, assertStatus, scenario } from "../support/sandbox.mjs";

const ESCAPE = "\x1b";
const COLOUR = new RegExp(`${ESCAPE}\\[[0-9;]+m`);
const faulty = (box, market = "IE") => validate(box, march({ market }));

scenario("problems are coloured on a terminal, and plain in a pipe", (box) => {
  const result = box.onTerminal(faulty(box));
  assertStatus(result, 1);
  assert.match(result.stdout, COLOUR);
  assert.ok(!box.exits(1, faulty(box)).stderr.includes(ESCAPE));
});

for (const env of [{ NO_COLOR: "1" }, { TERM: "dumb" }])
  scenario(`${Object.entries(env)[0].join("=")} turns colour off`, (box) => {
    const { stdout } = box.onTerminal(faulty(box), { env });
    assertShows(stdout, "panel-mismatch");
    assert.doesNotMatch(stdout, COLOUR);
  });

scenario("--json on a terminal is still only JSON", (box) => {
  assert.equal(JSON.parse(box.onTerminal([...faulty(box), "--json"]).stdout).ok, false);
});

scenario("a value cannot send its own escape sequences", (box) => {
  const { stdout } = box.onTerminal(faulty(box, `${ESCAPE}]0;title\x07`));
  assertShows(stdout, "title");
  assert.ok(!stdout.includes(`${ESCAPE}]`) && !stdout.includes("\x07"));
});

scenario("long work shows progress on a terminal, and none in a pipe", (box) => {
  const records = generate(box, { records: 1200, answerLength: 3000 });
  const args = [...validate(box, records), "--threads", "1"];
  const result = box.onTerminal(args, SLOW_DISK);
  assertStatus(result, 0);
  assert.match(result.stdout, /\r[^\n]*\d+%/);
  assert.equal(box.exits(0, args, SLOW_DISK).stderr, "");
});
