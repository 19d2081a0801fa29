import assert from "node:assert/strict";
import fs from "node:fs";
import { startRun } from "../../support/commands.mjs";
import { acceptSuggestions, IN_RUN, SIGNED } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { checked, march, may, PANEL, PLANS_URL } from "../../support/fixtures.mjs";
import { copyFullRun, editRecord, PLANNING, readTree } from "../../support/full-run.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";

const VERIFY = ["verify", ...IN_RUN];
const OBSERVATIONS = "run/observations.jsonl";
const CAPTURES = "run/captures.jsonl";
const AMENDMENTS = "run/amendments.jsonl";

const rulesOf = (box) => box.answers(1, VERIFY).problems.map(({ rule }) => rule);
const uncheckedOf = (box, args = VERIFY) =>
  Object.fromEntries(box.accepts(args).unchecked.map(({ ref, reason }) => [ref, reason]));

scenario("a sound run verifies, with its counts, and is left as it was", (box) => {
  copyFullRun(box);
  const before = readTree(box.path("run"));
  const answer = box.accepts(VERIFY);
  assertHas(answer.checked, {
    captures: 3,
    observations: 6,
    observationsWithCapture: 6,
    actionSteps: 1,
    amendments: 5,
    evidenceFiles: 5,
  });
  assert.deepEqual(answer.unchecked, []);
  assertShows(box.exits(0, ["verify"], { cwd: box.path("run/evidence") }).stdout, "Verified");
  assert.deepEqual(readTree(box.path("run")), before);
});

scenario("every fault is named in one pass", (box) => {
  const { amended, plain } = copyFullRun(box);
  box.write("run/panel.json", { ...PANEL, note: "added later" });
  box.remove(`run/${amended.evidenceRefs[1]}`);
  box.write(`run/${plain.evidenceRefs[0]}`, "Brindle is the best.");
  box.write("run/subjects.json", "[{");
  box.remove("run/actions.jsonl");
  editRecord(box, OBSERVATIONS, `${plain.id}/brindle`, (item) => ({ ...item, market: "ZZ" }));
  const answer = box.answers(1, VERIFY);
  findProblem(answer, { rule: "panel-altered" });
  findProblem(answer, { rule: "json-syntax", file: "run/subjects.json" });
  findProblem(answer, { rule: "input-missing", file: "run/actions.jsonl" });
  findProblem(answer, { rule: "panel-mismatch", file: OBSERVATIONS });
  findProblem(answer, { rule: "evidence-missing", line: 1, shows: amended.evidenceRefs[1] });
  findProblem(answer, { rule: "evidence-altered", file: `run/${plain.evidenceRefs[0]}` });
  assert.equal(answer.problems.length, 6);
  assertShows(box.exits(1, VERIFY).stderr, "Not verified.");
});

scenario("each thing in which an observation parts from its capture is named", (box) => {
  const { plain } = copyFullRun(box);
  const changes = {
    rawResponse: plain.text.replace("good", "poor"),
    observedAt: "2024-03-03T09:00:00Z",
    model: "house-2",
    surface: "gemini",
    sessionContext: "fresh_logged_out",
    observedCountry: "FR",
    locationMethod: "explicit_ui",
    sourceUrls: [],
    sampleId: "another",
    sessionId: "another",
  };
  editRecord(box, OBSERVATIONS, `${plain.id}/kestwick`, (item) => ({ ...item, ...changes }));
  const answer = box.answers(1, VERIFY);
  for (const name of Object.keys(changes))
    findProblem(answer, { rule: "capture-mismatch", pointer: `/${name}` });
  findProblem(answer, { pointer: "/rawResponse", shows: ["a poor choice", "a good choice"] });
  assert.equal(answer.problems.length, Object.keys(changes).length);
});

scenario("a changed or deleted capture shows in its observations", (box) => {
  const { plain, failed } = copyFullRun(box);
  editRecord(box, CAPTURES, failed.id, (item) => ({ ...item, outcome: "unavailable" }));
  editRecord(box, CAPTURES, plain.id, () => null);
  const answer = box.answers(1, VERIFY);
  findProblem(answer, { rule: "capture-mismatch", pointer: "/status" });
  findProblem(answer, { rule: "capture-missing", shows: plain.id });
  assert.deepEqual(
    answer.unchecked.map(({ ref }) => ref),
    [],
  );
});

scenario("a faulty capture is named once, and not again for each observation", (box) => {
  const { plain } = copyFullRun(box);
  editRecord(box, CAPTURES, plain.id, (item) => ({ ...item, observedAt: "Monday" }));
  assert.deepEqual(rulesOf(box), ["timestamp"]);
});

const TAMPERINGS = {
  "an amendment that the journal does not reflect": (box, { amended }) =>
    editRecord(
      box,
      OBSERVATIONS,
      `${amended.id}/brindle`,
      () => box.readRecords(AMENDMENTS)[0].old,
    ),
  "an amended record that is gone": (box, { amended }) =>
    editRecord(box, OBSERVATIONS, `${amended.id}/brindle`, () => null),
  "a deleted last amendment": (box) =>
    box.write(
      AMENDMENTS,
      box.readRecords(AMENDMENTS).filter((_, index) => index !== 1),
    ),
  "a change between two amendments": (box) => {
    const [first, ...rest] = box.readRecords(AMENDMENTS);
    box.write(AMENDMENTS, [{ ...first, new: first.old }, ...rest]);
  },
  "an amendment of another record than it names": (box) => {
    const all = box.readRecords(AMENDMENTS);
    box.write(AMENDMENTS, [...all, { ...all[0], recordId: "other" }]);
  },
  "a voided capture that is back": (box, { voided }) =>
    box.write(CAPTURES, [...box.readRecords(CAPTURES), voided]),
};

for (const [name, tamper] of Object.entries(TAMPERINGS))
  scenario(`${name} is found`, (box) => {
    tamper(box, copyFullRun(box));
    assert.deepEqual(rulesOf(box), ["amendment-mismatch"]);
  });

scenario("a retracted review may be made again, but not put back", (box) => {
  const id = `${copyFullRun(box).plain.id}/brindle`;
  editRecord(box, OBSERVATIONS, id, (item) => ({ ...item, reviewedAt: "2024-03-05T09:00:00Z" }));
  const before = box.read(OBSERVATIONS);
  box.accepts(["void", id, ...SIGNED, ...IN_RUN]);
  assertShows(uncheckedOf(box)[id], "since retracted");
  acceptSuggestions(box);
  box.accepts(VERIFY);
  box.write(OBSERVATIONS, before);
  box.refuses(VERIFY, { rule: "amendment-mismatch", shows: "still in the journal" });
});

scenario("another layout of the same records is no change", (box) => {
  copyFullRun(box);
  const reversed = (item) => Object.fromEntries(Object.entries(item).reverse());
  for (const name of [OBSERVATIONS, CAPTURES]) box.write(name, box.readRecords(name).map(reversed));
  box.accepts(VERIFY);
});

scenario("voiding what cites lost evidence lets the run verify again", (box) => {
  const { plain } = copyFullRun(box);
  box.remove(`run/${plain.evidenceRefs[0]}`);
  assert.deepEqual(rulesOf(box), ["evidence-missing"]);
  box.accepts(["void", plain.id, ...SIGNED, ...IN_RUN]);
  assertShows(uncheckedOf(box)[plain.evidenceRefs[0]], "gone");
});

scenario("evidence that nothing cites is listed, and still hashed", (box) => {
  const { voided } = copyFullRun(box);
  box.write(AMENDMENTS, box.readRecords(AMENDMENTS).slice(0, 2));
  assertShows(uncheckedOf(box)[voided.evidenceRefs[0]], "no record cites it");
  fs.appendFileSync(box.path(`run/${voided.evidenceRefs[0]}`), "!");
  assert.deepEqual(rulesOf(box), ["evidence-altered"]);
});

scenario("what cannot be checked is listed apart, and is no fault", (box) => {
  const refs = ["https://drive.example/shot", "../outside.png", "evidence/../run.json"];
  startRun(box, "run", march({ evidenceRefs: refs }, checked({})));
  box.write("run/evidence/answer.html", "<p>An answer</p>");
  box.refuses(VERIFY, { rule: "evidence-missing", line: 2, shows: "evidence/plans.pdf" });
  box.write("run/evidence/plans.pdf", "%PDF-");
  assert.deepEqual(uncheckedOf(box), {
    "https://drive.example/shot": "an outside link",
    "../outside.png": "not a plain file under evidence/",
    "evidence/../run.json": "not a plain file under evidence/",
    "evidence/answer.html": "present, but its name holds no hash",
    "evidence/plans.pdf": "present, but its name holds no hash",
    [PLANS_URL]: "an outside link",
  });
  assertShows(box.exits(0, VERIFY).stdout, "Cannot be checked", "2 observations: imported");
});

scenario("an action is held against its baseline, in the run before too", (box) => {
  const outside = { evidenceRefs: ["https://drive.example/shot"] };
  startRun(box, "run", march(outside));
  box.accepts([...PLANNING, ...IN_RUN]);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  box.write("next/observations.jsonl", may(outside));
  const next = ["verify", "--dir", "next"];
  assert.equal(uncheckedOf(box, next)["obs-1"], undefined);
  editRecord(box, "next/actions.jsonl", "a1", (item) => ({ ...item, promptIds: ["buy-2"] }));
  box.refuses(next, { rule: "action-scope" });
  box.remove("run");
  assertShows(uncheckedOf(box, next)["obs-1"], "not in this run");
});

scenario("verify says what it needs", (box) => {
  startRun(box);
  for (const args of [[], [...IN_RUN, "x.zip"], ["-"], [...IN_RUN, "--digest", "0".repeat(64)]])
    findProblem(box.answers(2, ["verify", ...args]), { rule: "usage" });
  box.refuses(["verify", "nothing.zip"], { rule: "input-missing" });
  box.accepts(["verify", "run"]);
});
