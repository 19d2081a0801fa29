// Correcting an action, in every cycle that has it.
import assert from "node:assert/strict";
import fs from "node:fs";
import {
  action,
  add,
  amend,
  assertSound,
  close,
  CYCLES,
  implement,
  listed,
  start,
} from "../../support/action-cycles.mjs";
import { assertHas } from "../../support/expect.mjs";
import { CLOSED, IMPLEMENTED, PLANNED, RETESTED } from "../../support/fixtures.mjs";
import { editRecord, readTree } from "../../support/full-run.mjs";
import { scenario } from "../../support/sandbox.mjs";

const LIVE = IMPLEMENTED.implementedAt;
const formatsOf = (box, ...dirs) =>
  dirs.map((dir) => box.readJson(`${dir}/run.json`).format.at(-1));

function withLife(box, life) {
  start(box, "march");
  box.write("march/actions.jsonl", life);
  start(box, "may");
}

scenario("a year mistyped into the future warns, and once mended blocks nothing", (box) => {
  start(box, "march");
  box.accepts(add("march"));
  assertHas(box.accepts(implement("march", "2204-04-02T10:00:00Z")).problems, [
    { rule: "time-future" },
  ]);
  start(box, "may");
  box.refuses(action("may", "retest", "a1"), {
    rule: "action-lifecycle",
    shows: "action amend a1",
  });
  box.refuses(close("may", "abandoned"), { rule: "action-chronology" });
  assert.deepEqual(formatsOf(box, "march", "may"), ["1", "1"]);

  assertHas(box.accepts(amend("may", "--live-since", LIVE)), { action: IMPLEMENTED, problems: [] });
  assert.deepEqual(box.readRecords("march/actions.jsonl"), [PLANNED, IMPLEMENTED]);
  for (const dir of ["march", "may"])
    assertHas(box.readRecords(`${dir}/amendments.jsonl`), [
      {
        journal: "actions",
        recordId: "a1",
        amendedBy: "Test Reviewer",
        reason: "A slip",
        old: { implementedAt: "2204-04-02T10:00:00Z" },
        new: IMPLEMENTED,
      },
    ]);
  box.accepts(action("may", "retest", "a1"));
  start(box, "july");
  box.accepts(close("july"));
  assert.deepEqual(formatsOf(box, ...CYCLES), ["2", "2", "1"]);
  assertSound(box, ...CYCLES);
  box.accepts(["bundle", "--dir", "may", "--out", "may.zip"]);
  box.accepts(["verify", "may.zip"]);
});

scenario("a date that was too early loses the retests from before the true one", (box) => {
  withLife(box, [IMPLEMENTED]);
  box.accepts(action("may", "retest", "a1"));
  const june = "2024-06-01T10:00:00Z";
  assertHas(box.accepts(amend("march", "--live-since", june)), {
    action: { ...IMPLEMENTED, implementedAt: june },
    problems: [{ rule: "action-left" }],
  });
  start(box, "july");
  assertHas(box.accepts(action("july", "retest", "a1")).action, {
    retestObservationIds: ["obs-101"],
  });
  assertSound(box, ...CYCLES);

  box.accepts(amend("july", "--live-since", LIVE));
  box.accepts(action("july", "retest", "a1"));
  box.accepts(close("july"));
  assertHas(listed(box, "march").actions, [{ retestObservationIds: ["obs-101", "obs-51"] }]);
  assertSound(box, ...CYCLES);
});

scenario("every line gets the members that it has, and the action stays one", (box) => {
  withLife(box, [PLANNED, IMPLEMENTED]);
  box.write("may/actions.jsonl", [IMPLEMENTED, RETESTED, CLOSED]);
  const plan = {
    url: "https://brindle.example/new",
    proposedChange: "Say “more”.",
    createdAt: "2024-03-21T10:00:00Z",
  };
  const decision = { outcome: "keep", note: "Named twice.", decidedAt: "2024-05-21T10:00:00Z" };
  const live = { ...plan, patchRefs: ["release 42"] };
  box.accepts(
    amend(
      "march",
      "--url",
      plan.url,
      "--change",
      plan.proposedChange,
      "--planned-at",
      plan.createdAt,
      "--patch",
      "release 42",
    ),
  );
  box.accepts(amend("march", "--note", decision.note, "--decided-at", decision.decidedAt));
  assert.deepEqual(box.readRecords("march/actions.jsonl"), [
    { ...PLANNED, ...plan },
    { ...IMPLEMENTED, ...live },
  ]);
  assert.equal(box.readRecords("march/amendments.jsonl").length, 1);
  assertHas(listed(box, "march"), {
    actions: [{ ...CLOSED, ...live, decision }],
    details: [{ ref: "a1", corrections: [{ old: CLOSED }, { new: { decision } }], overruled: [] }],
  });
  assertSound(box, "march", "may");
});

scenario(
  "a run whose lines do not change keeps its format, and run.json its other members",
  (box) => {
    withLife(box, [PLANNED]);
    box.accepts(implement("may"));
    const manifest = { ...box.readJson("may/run.json"), invoice: { number: 7 } };
    box.write("may/run.json", manifest);
    const before = readTree(box.path("march"));
    box.accepts(amend("may", "--patch", "release 42"));
    assert.deepEqual(readTree(box.path("march")), before);
    assert.deepEqual(box.readJson("may/run.json"), { ...manifest, format: "geoloop-run/2" });
  },
);

scenario("a cycle that a correction did not reach is read as corrected, and catches up", (box) => {
  withLife(box, [IMPLEMENTED]);
  fs.cpSync(box.path("may"), box.path("backup/may"), { recursive: true });
  const corrected = {
    ...IMPLEMENTED,
    createdAt: "2024-03-21T10:00:00Z",
    implementedAt: "2024-04-03T10:00:00Z",
  };
  box.accepts(
    amend("march", "--planned-at", corrected.createdAt, "--live-since", corrected.implementedAt),
  );
  box.remove("may");
  fs.renameSync(box.path("backup/may"), box.path("may"));
  assert.deepEqual(listed(box, "may").actions, [corrected]);
  box.refuses(implement("may"), { rule: "action-lifecycle", shows: "action amend a1" });
  box.accepts(action("may", "retest", "a1"));
  assert.deepEqual(box.readRecords("may/actions.jsonl")[0], corrected);
  assert.deepEqual(
    box.readRecords("may/amendments.jsonl"),
    box.readRecords("march/amendments.jsonl"),
  );
  assertSound(box, "march", "may");
});

scenario("a correction is refused whole where it would break a rule, or change nothing", (box) => {
  withLife(box, [IMPLEMENTED]);
  const refuses = (flags, wanted) => {
    const before = readTree(box.folder);
    box.refuses(amend("may", ...flags), wanted);
    assert.deepEqual(readTree(box.folder), before);
  };
  refuses(["--live-since", "2023-04-02T10:00:00Z"], { rule: "action-chronology" });
  refuses(["--planned-at", "2023-03-20T10:00:00Z"], { rule: "action-chronology" });
  refuses(["--url", "pricing"], { rule: "url" });
  refuses(["--note", "Good"], { rule: "action-lifecycle", shows: "--note" });
  refuses(["--live-since", LIVE], { rule: "action-lifecycle", shows: "change nothing" });
  box.write("may/actions.jsonl", [CLOSED]);
  refuses(["--live-since", "2024-05-10T10:00:00Z"], {
    rule: "action-chronology",
    shows: "Every retest",
  });
  refuses(["--decided-at", "2024-05-01T10:00:00Z"], { rule: "action-chronology" });
  box.exits(2, action("may", "amend", "a1", "--note", "N", "--reviewer", " ", "--reason", "R"));
});

scenario("verify finds a correction that was undone, and a change between two", (box) => {
  withLife(box, [IMPLEMENTED]);
  box.accepts(amend("may", "--change", "Second."));
  box.accepts(amend("may", "--change", "Third."));
  box.accepts(action("may", "retest", "a1"));
  const [first, last] = box.readRecords("may/actions.jsonl");
  box.write("may/actions.jsonl", [first, { ...last, proposedChange: "Second." }]);
  box.refuses(["verify", "--dir", "may"], { rule: "amendment-mismatch" });
  editRecord(box, "march/amendments.jsonl", undefined, (each) => ({ ...each, old: IMPLEMENTED }));
  box.refuses(["verify", "--dir", "march"], { rule: "amendment-mismatch", pointer: "/old" });
});

scenario(
  "a closed action is restored by correcting a date back, or adopting its cycle again",
  (box) => {
    box.accepts(["demo", "--out", "demo"]);
    const retests = () => listed(box, "demo").actions[0].retestObservationIds.sort();
    const before = retests();
    for (let round = 0; round < 2; round++) {
      box.accepts(amend("demo", "--live-since", "2026-04-08T00:00:00Z"));
      assert.equal(retests().length, 30);
      assertHas(box.accepts(amend("demo", "--live-since", "2026-03-19T00:00:00Z")), {
        problems: [],
      });
      assert.deepEqual(retests(), before);
    }
    assertSound(box, "demo/march", "demo/april");
    const { problems } = box.accepts(["client", "forget", "demo/april", "--dir", "demo"]);
    assert.match(
      JSON.stringify(problems),
      /a1 goes back from closed to implemented.*Adopting it again/,
    );
    box.accepts(["client", "adopt", "demo/april", "--dir", "demo"]);
    assert.equal(listed(box, "demo").actions[0].status, "closed");
  },
);

scenario("correcting a date back restores a retest that was lost whole", (box) => {
  withLife(box, [IMPLEMENTED]);
  box.accepts(action("may", "retest", "a1"));
  box.accepts(amend("may", "--live-since", "2024-06-01T10:00:00Z"));
  box.accepts(amend("may", "--live-since", LIVE));
  assertHas(listed(box, "march").actions, [
    { status: "retested", retestObservationIds: ["obs-51"] },
  ]);
  assertSound(box, "march", "may");
});
