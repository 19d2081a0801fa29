// What a released geoloop stored must open, whole, in every later one. Nothing under formats/ is
// ever made again or edited: a new format version adds a folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import { assertHas } from "../support/expect.mjs";
import { clockAt } from "../support/faults.mjs";
import { readTree } from "../support/full-run.mjs";
import { ROOT, scenario } from "../support/sandbox.mjs";

const KEPT = `${ROOT}/tests/store/formats`;

for (const version of fs.readdirSync(KEPT).filter((name) => name.startsWith("geoloop-run-"))) {
  scenario(`a run of ${version} verifies, gives its figures, and takes more`, (box) => {
    fs.cpSync(`${KEPT}/${version}`, box.folder, { recursive: true });
    const before = readTree(box.path("april"));
    const { verify, report, comparison } = box.readJson("expected.json");
    assertHas(box.accepts(["verify", "--dir", "april"]).checked, verify);
    box.accepts(["report", "--dir", "april", "--basis", "corrected", "--out", "report"]);
    assertHas(box.readJson("report/report.json"), report);
    box.accepts(["compare", "--dir", "april", "--out", "comparison"]);
    assertHas(box.readJson("comparison/comparison.json"), comparison);
    assert.deepEqual(readTree(box.path("april")), before);

    box.accepts(["action", "retest", "a1", "--dir", "april"]);
    box.accepts(["collect", "--dry-run", "--dir", "april"]);
    box.accepts(["init", "--dir", "may", "--from", "april"]);
  });

  scenario(`a bundle of ${version} verifies, with its figures recomputed`, (box) => {
    const { digest } = JSON.parse(fs.readFileSync(`${KEPT}/${version}/expected.json`, "utf8"));
    box.accepts(["verify", `${KEPT}/${version}/april.zip`, "--digest", digest]);
  });
}

const BRINDLE = ["--dir", "brindle"];
const PLANS = "https://brindle.example/plans";
/** Each command, with what it must find in the folder of clients geoloop-client-1. */
const KEPT_FOR_CLIENT = {
  verify: { checked: { captures: 3, observations: 6, actionSteps: 1, evidenceFiles: 3 } },
  "client show": { name: "Brindle", runs: [{ name: "march", missing: false }] },
  "claim list": {
    claims: [
      { state: "incorrect", checkedBy: "Test Reviewer", factCheck: { referenceUrls: [PLANS] } },
    ],
  },
  "traffic show": { referrals: [{ assistant: "claude", from: "2024-02-01", sessions: 3 }] },
  "step list": { steps: [{ kind: "correct_claim" }, { action: "a1" }], dismissed: 1 },
  "judge --dry-run": { model: "m", due: 0, monthlyUse: { requests: 3, cap: 50 } },
};
const KEPT_FOR_FOLDER = {
  "person list": {
    people: [
      { name: "Test Owner", role: "owner", allClients: true },
      { name: "Test Viewer", role: "viewer", clients: ["Brindle"] },
    ],
  },
  "agency show": { name: "North Star", colour: "#0a7d5c" },
  "channel list": { channels: [{ name: "team", lastSentAt: "2024-03-04T12:28:00.422Z" }] },
  "track --dry-run": { clients: [{ cadence: "monthly", cycle: "march", started: false }] },
};

scenario("a kept client gives all that it stored, and takes more", (box) => {
  fs.cpSync(`${KEPT}/geoloop-client-1`, box.folder, { recursive: true });
  const env = { ...clockAt("2024-03-05T09:00:00Z"), XDG_CONFIG_HOME: box.path("config") };
  const ask = (command, ...more) => box.accepts([...command.split(" "), ...more], { env });
  for (const [command, found] of Object.entries(KEPT_FOR_CLIENT))
    assertHas(ask(command, ...BRINDLE), { ...found, problems: [] }, command);
  for (const [command, found] of Object.entries(KEPT_FOR_FOLDER))
    assertHas(ask(command), { ...found, problems: [] }, command);
  const crawler = ask("site show", ...BRINDLE).crawlers.find(({ token }) => token === "GPTBot");
  assertHas(crawler, { home: { access: "blocked", line: 2 }, pagesBlocked: 2 });

  ask("report --basis audited --out report", ...BRINDLE);
  assertHas(box.readJson("report/report.json"), {
    audit: { answers: 3, drawn: 3 },
    tone: [
      { reviewed: 1, tones: { mixed: { answers: 1 } } },
      { machine: 2, tones: { positive: { answers: 2 } } },
    ],
  });

  ask("step restore s3230fd00920f", ...BRINDLE);
  assert.equal(ask("claim lapse", PLANS, "--reviewer=Test Reviewer", ...BRINDLE).lapsed, 1);
  ask("traffic remove 0f0fdac3a934", ...BRINDLE);
  ask("person edit", "Test Viewer", "--role=reviewer");
  ask("init --dir brindle/april");
});

scenario("the format that is written today is among those kept", (box) => {
  box.accepts(["init", "--dir", "run"]);
  assert.ok(fs.existsSync(`${KEPT}/${box.readJson("run/run.json").format.replace("/", "-")}`));
});
