// An action has one state, from whichever cycle it is seen or moved.
import assert from "node:assert/strict";
import fs from "node:fs";
import {
  action,
  add,
  assertSound,
  close,
  CYCLES,
  implement,
  listed,
  start,
} from "../../support/action-cycles.mjs";
import { assertHas } from "../../support/expect.mjs";
import { CLOSED, IMPLEMENTED, PANEL, PLANNED, RETESTED } from "../../support/fixtures.mjs";
import { pagesOf, under } from "../../support/runs.mjs";
import { assertShows, GEOLOOP, scenario } from "../../support/sandbox.mjs";

const reportOf = (box, dir) => pagesOf(box, ["report", "--dir", dir]).md;

for (const dir of ["march", "may"])
  scenario(`an action added after the next cycle began can be retested from ${dir}`, (box) => {
    start(box, "march", "may");
    box.accepts(add("march"));
    box.accepts(implement("march"));
    assert.deepEqual(box.accepts(action(dir, "retest", "a1")).action, RETESTED);
    for (const from of ["march", "may"]) assert.deepEqual(listed(box, from).actions, [RETESTED]);
    assertSound(box, "march", "may");
    box.accepts(["bundle", "--dir", dir, "--out", "bundle.zip"]);
    box.accepts(["verify", "bundle.zip"]);
  });

scenario("one that only the earlier journal has can be retested in the next cycle", (box) => {
  start(box, "march", "may");
  box.write("march/actions.jsonl", [PLANNED, IMPLEMENTED]);
  box.accepts(action("may", "retest", "a1"));
  assert.deepEqual(box.readRecords("may/actions.jsonl"), [RETESTED]);
  assert.deepEqual(box.readRecords("march/actions.jsonl"), [PLANNED, IMPLEMENTED]);
});

scenario("one retested in the second cycle and closed in the third shows its decision", (box) => {
  start(box, "march");
  box.write("march/actions.jsonl", [IMPLEMENTED]);
  start(box, "may");
  box.accepts(action("may", "retest", "a1"));
  start(box, "july");
  box.accepts(close("july"));
  const sections = CYCLES.map((dir) => under(reportOf(box, dir), "Action a1 (closed: keep)"));
  for (const section of sections) assertShows(section, "Named from May on.");
  assertShows(sections[0], "retest is in a later cycle");
  for (const section of sections.slice(1)) assertShows(section, "+100");
  box.refuses(action("may", "retest", "a1"), { rule: "action-lifecycle", shows: '"july"' });
  assert.equal(box.accepts(["init", "--dir", "august", "--from", "july"]).carriedActions, 0);
  assert.doesNotMatch(reportOf(box, "august"), /Action a1/);
});

scenario("the list, the report, the comparison and the memo agree", (box) => {
  start(box, ...CYCLES);
  box.write("march/actions.jsonl", [PLANNED, IMPLEMENTED]);
  for (const dir of ["may", "july"]) box.write(`${dir}/actions.jsonl`, [PLANNED]);
  assert.deepEqual(listed(box, "july").actions, [IMPLEMENTED]);
  assertShows(reportOf(box, "july"), "Action a1 (implemented)");
  assertShows(pagesOf(box, ["compare", "--dir", "july"]).md, "Action a1 (implemented)");
  assertShows(box.read(box.accepts(["memo", "--dir", "july"]).out), /\| a1 .*implemented/);
});

scenario("a report leaves out an action that a later cycle planned", (box) => {
  start(box, "march", "may");
  box.accepts(add("may"));
  assert.equal(listed(box, "march").actions.length, 1);
  assert.doesNotMatch(reportOf(box, "march"), /Action a1/);
});

scenario("ids are unique in the history, even when two cycles add at once", async (box) => {
  start(box, "march");
  box.write("march/actions.jsonl", [{ ...CLOSED, id: "a2" }]);
  start(box, "may");
  const dirs = ["march", "may", "march", "may", "march", "may"];
  await Promise.all(dirs.map((dir) => box.start(GEOLOOP, add(dir))));
  const ids = listed(box, "may").details.map(({ ref }) => ref);
  assert.deepEqual(ids.sort(), ["a2", "a3", "a4", "a5", "a6", "a7", "a8"]);
  box.refuses(add("may", "--id", "a2"), { rule: "duplicate-id" });
});

scenario("two cycles' different actions with one id both stay within reach", (box) => {
  start(box, ...CYCLES);
  const first = { ...IMPLEMENTED, id: "a3" };
  const second = {
    ...PLANNED,
    id: "a3",
    proposedChange: "Add prices.",
    createdAt: "2024-05-20T10:00:00Z",
  };
  box.write("march/actions.jsonl", [first]);
  box.write("may/actions.jsonl", [second]);
  assertHas(listed(box, "july"), {
    actions: [first, second],
    details: [{ ref: "a3@march" }, { ref: "a3@may" }],
  });
  box.refuses(action("july", "retest", "a3"), {
    rule: "action-reference",
    shows: "a3@march or a3@may",
  });
  assert.equal(box.accepts(implement("may", "2024-06-01T10:00:00Z", "a3")).ref, "a3@may");
  box.accepts(action("july", "retest", "a3@march"));
  box.accepts(action("july", "retest", "a3"));
  box.accepts(close("may", "keep", "a3@march"));
  assertShows(reportOf(box, "july"), /a3@march.? \(closed: keep\)/, /a3@may.? \(retested\)/);
  assertSound(box, ...CYCLES);
});

scenario("of copies that diverged the furthest leads, and keeps the others' references", (box) => {
  start(box, ...CYCLES);
  const redated = {
    ...IMPLEMENTED,
    patchRefs: ["ticket 7"],
    implementedAt: "2024-04-09T10:00:00Z",
  };
  box.write("march/actions.jsonl", [RETESTED]);
  box.write("may/actions.jsonl", [{ ...RETESTED, retestObservationIds: ["obs-101"] }]);
  box.write("july/actions.jsonl", [redated]);
  assertHas(listed(box, "july"), {
    actions: [
      {
        ...RETESTED,
        patchRefs: ["release 41", "ticket 7"],
        retestObservationIds: ["obs-101", "obs-51"],
      },
    ],
    details: [{ overruled: [{ cycle: "july", action: redated }] }],
  });
  assertShows(box.exits(0, action("march", "list")).stdout, /july has an overruled[^]*2024-04-09/);
  box.accepts(close("july"));
  assert.deepEqual(box.readRecords("july/actions.jsonl")[0], redated);
  assertSound(box, ...CYCLES);
});

scenario("an action on an earlier panel is seen and closed from the new one", (box) => {
  start(box, "march");
  box.write("march/actions.jsonl", [IMPLEMENTED]);
  const panel = box.write("next.json", { ...PANEL, version: "next.v2" });
  box.accepts(["init", "--dir", "may", "--from", "march", "--panel", panel]);
  box.refuses(action("may", "retest", "a1"), { rule: "action-lifecycle", shows: "own cycle" });
  box.accepts(close("may", "abandoned"));
  assert.equal(box.read("may/actions.jsonl"), "");
  assert.equal(listed(box, "may").actions[0].status, "closed");
  assertSound(box, "march", "may");
});

scenario("a cycle that is missing or damaged is left out, with a warning", (box) => {
  start(box, "march");
  box.write("march/actions.jsonl", [IMPLEMENTED]);
  start(box, "may");
  box.write("march/actions.jsonl", "not JSON\n");
  assertHas(listed(box, "may"), { actions: [IMPLEMENTED], problems: [{ rule: "action-left" }] });
  box.refuses(action("march", "list"), { rule: "json-syntax" });
  fs.rmSync(box.path("march"), { recursive: true });
  assertHas(listed(box, "may"), { actions: [IMPLEMENTED], problems: [{ rule: "action-left" }] });
  box.refuses(action("may", "retest", "a1"), { rule: "action-reference", shows: "obs-1" });
});
