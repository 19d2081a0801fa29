// What a crash and another program can leave of a journal, and its recovery when that fails too.
import assert from "node:assert/strict";
import fs from "node:fs";
import { importInto, LOG, validateFile } from "../support/commands.mjs";
import { IN_RUN } from "../support/cycle.mjs";
import { PRELOAD } from "../support/faults.mjs";
import { march, may } from "../support/fixtures.mjs";
import { copyFullRun, readTree } from "../support/full-run.mjs";
import { runWith } from "../support/runs.mjs";
import { assertStatus, GEOLOOP, scenario, toLines } from "../support/sandbox.mjs";

const OLD = toLines(march({}, {}));
const [STAGED, FOREIGN] = may({}, { promptId: "buy-2" }).map((record) => toLines([record]));
const MARKER = `geoloop-pending/1 ${Buffer.byteLength(OLD)}\n${STAGED}`;
const REPAIR = ["repair", "--log", LOG];

/** The journal and its marker; the journal after `repair`; and what must then be kept beside it. */
const STATES = {
  "a torn append": [OLD + STAGED.slice(0, 40), MARKER, OLD, []],
  "a whole append that another program added to": [
    OLD + STAGED + FOREIGN,
    MARKER,
    OLD + STAGED + FOREIGN,
    [],
  ],
  "another program's line in its place": [OLD + FOREIGN, MARKER, OLD, [MARKER, FOREIGN]],
  "a journal that was rewritten": [
    ` ${OLD}`.replace("{", "{  ") + FOREIGN,
    MARKER,
    ` ${OLD}`.replace("{", "{  ") + FOREIGN,
    [MARKER],
  ],
  "a marker with no length": [
    `${OLD}{"id`,
    "geoloop-pending/1 x\n",
    OLD,
    ["geoloop-pending/1 x\n", '{"id'],
  ],
};

function lay(box, journal, marker) {
  box.remove("store");
  box.write(LOG, journal);
  box.write(`${LOG}.pending`, marker);
}

const besideLog = (box) =>
  box
    .list("store")
    .filter((name) => name.includes(".cut-"))
    .map((name) => box.read(`store/${name}`));

/** Gives each result of a command whose Nth operation of that kind fails, for every N. */
function* underEachFault(box, kind, prepare, args) {
  for (let at = 1; ; at++) {
    prepare();
    const env = {
      ...PRELOAD,
      FAULT_KIND: kind,
      FAULT_AT: `${at}`,
      FAULT_UNDER: box.folder,
      FAULT_TRACE: box.path(box.write("trace", "")),
    };
    const result = box.spawn(GEOLOOP, args, { env });
    if (!box.read("trace").includes("struck")) return assert.ok(at > 3);
    if (result.status !== 0 && result.status !== 1) assertStatus(result, 3);
    yield result;
  }
}

for (const [name, [journal, marker, repaired, kept]] of Object.entries(STATES))
  scenario(`repair loses nothing of ${name}, whatever fails meanwhile`, (box) => {
    lay(box, journal, marker);
    box.accepts(REPAIR);
    assert.deepEqual([box.read(LOG), besideLog(box)], [repaired, kept]);
    for (const kind of ["unreadable", "eio"])
      for (const { stderr } of underEachFault(box, kind, () => lay(box, journal, marker), REPAIR)) {
        box.accepts(REPAIR);
        assert.equal(box.read(LOG), repaired, stderr);
        assert.deepEqual(new Set(besideLog(box)), new Set(kept), stderr);
      }
  });

scenario(
  "an append that can be neither finished nor undone is undone by the next writer",
  (box) => {
    const args = importInto(box, FOREIGN);
    const env = { ...PRELOAD, FAULT_KIND: "broken", FAULT_UNDER: box.folder };
    let left = 0;
    for (let at = 1, status; status !== 0; at++) {
      box.remove("store");
      box.write(LOG, OLD);
      ({ status } = box.spawn(GEOLOOP, args, { env: { ...env, FAULT_AT: `${at}` } }));
      left += box.has(`${LOG}.pending`) && box.read(LOG) !== OLD;
      box.accepts([...args, "--skip-existing"]);
      assert.equal(box.read(LOG), OLD + FOREIGN);
    }
    assert.ok(left > 0);
  },
);

scenario("repair takes no UTF-16 for a cut-off line", (box) => {
  const little = [`\ufeff${OLD}`, OLD, OLD.trim()].map((text) => Buffer.from(text, "utf16le"));
  for (const bytes of [...little, ...little.map((each) => Buffer.from(each).swap16())]) {
    box.write(LOG, bytes);
    box.accepts(REPAIR);
    assert.deepEqual(fs.readFileSync(box.path(LOG)), bytes);
  }
});

scenario("a long pipe is read to its end, and one that cannot be read is an error", (box) => {
  const input = toLines(march(...Array(100).fill({})));
  assert.ok(input.length > 1 << 16);
  assert.match(box.exits(0, validateFile("-"), { input }).stdout, /\b100\b/);
  const folder = fs.openSync(box.folder);
  box.exits(3, validateFile("-"), { stdio: [folder] });
  fs.closeSync(folder);
});

scenario(
  "a correction's marker that makes no sense, or cannot be read, stops every writer",
  (box) => {
    copyFullRun(box);
    const args = ["import", "--input", box.write("new.jsonl", FOREIGN), ...IN_RUN];
    box.write("run/amendments.unapplied", "999999\n");
    const before = readTree(box.path("run"));
    box.refuses(args, { rule: "journal-interrupted", shows: "Move this file away" });
    for (const { status } of underEachFault(box, "unreadable", () => {}, args)) assert.ok(status);
    assert.deepEqual(readTree(box.path("run")), before);
  },
);

scenario("a cycle that the disk fails to give is an error, and never a smaller result", (box) => {
  runWith(box, "before", march({}));
  runWith(box, "run", may({}), "before");
  const args = ["report", ...IN_RUN, "--format", "md", "--out", "out"];
  box.accepts(args);
  const whole = box.read("out/report.md");
  for (const { status } of underEachFault(box, "unreadable", () => box.remove("out"), args))
    assert.ok(status === 3 || box.read("out/report.md") === whole);
});
