// What a released geoloop stored must open, whole, in every later one. Nothing under formats/ is
// ever made again or edited: a new format version adds a folder.
import assert from "node:assert/strict";
import fs from "node:fs";
import { apiOf } from "../support/api.mjs";
import { OFFERS_KESTWICK } from "../support/cycle.mjs";
import { assertHas } from "../support/expect.mjs";
import { clockAt } from "../support/faults.mjs";
import { readTree, sha256 } from "../support/full-run.mjs";
import { ROOT, scenario } from "../support/sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "../support/sheet.mjs";
import { PRESSED } from "../support/team.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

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

/** Git keeps no permissions, and the name of the workbench's own tokens depends on the folder. */
function unpackSecondClient(box) {
  fs.cpSync(`${KEPT}/geoloop-client-2`, box.folder, { recursive: true });
  fs.chmodSync(box.path("config/geoloop/secrets.json"), 0o600);
  const name = `tokens-${sha256(box.path("clients")).slice(0, 16)}.json`;
  box.write(`state/geoloop/${name}`, box.read(`state/geoloop/${box.list("state/geoloop")[0]}`));
  const folders = { XDG_CONFIG_HOME: box.path("config"), XDG_STATE_HOME: box.path("state") };
  return { ...clockAt("2024-04-09T09:00:00Z"), ...folders };
}

function importPast(box, dir, ...days) {
  const rows = days.map((day) => ({
    ...{ date: `2024-${day}`, engine: "Claude", question: "Which billing app works offline?" },
    answer: `${OFFERS_KESTWICK} Asked on ${day}.`,
  }));
  box.accepts(["history", "import", box.write("past.jsonl", rows), "--method=api", "--dir", dir]);
}

const KEPT_FOR_SECOND = {
  "client show --dir elsewhere/april": {
    name: "Brindle",
    runs: [{ archived: true }, { archived: false }, { name: "april", missing: false }],
  },
  "verify --dir clients/brindle/2024-02": { checked: { captures: 1, evidenceFiles: 1 } },
  "engine list --dir clients/brindle": {
    keys: [{ engine: "openai", set: true, source: "stored" }],
  },
  "agency show --dir clients": { hasLogo: true },
  "channel list --dir clients": {
    channels: [
      { kind: "email", mail: { to: ["bo@agency.example"] }, ready: true, waiting: 1 },
      { kind: "webhook", clients: ["Brindle"], ready: true, waiting: 1 },
    ],
  },
};

scenario("kept secrets, links, revisions, sheets and imported history still work", (box) => {
  const env = unpackSecondClient(box);
  const ask = (command) => box.accepts(command.split(" "), { env });
  for (const [command, found] of Object.entries(KEPT_FOR_SECOND))
    assertHas(ask(command), { ...found, problems: [] }, command);

  importPast(box, "clients/brindle", "02-06");
  assert.equal(box.readRecords("clients/brindle/2024-02/captures.jsonl").length, 1);
  box.write("checked.csv", toCsv(checkEveryRow(readSheet(box, "sheet.csv"))));
  ask("review import checked.csv --reviewer=Ada --dir clients/brindle");
  assertHas(box.readRecords("elsewhere/april/observations.jsonl"), [
    { classification: { mentioned: true, recommended: true } },
  ]);
  ask("init --dir clients/brindle/may");
  assert.equal(
    box.read("clients/brindle/may/panel.json"),
    box.read("elsewhere/april/next-panel.json"),
  );
});

workbenchScenario("kept tokens, sessions and sign-in links still let in", async (box, serve) => {
  const env = unpackSecondClient(box);
  const known = box.readJson("invented-secrets.json");
  const clientId = box.readJson("clients/brindle/client.json").id;
  const statusesOf = async (api) => [
    (await api("subject.list", { clientId })).status,
    (await api("status", { clientId })).status,
  ];
  const alone = await serve("clients", { XDG_STATE_HOME: env.XDG_STATE_HOME });
  const cookie = alone.cookie.replace(/=.*/, `=${known.local}`);
  assert.equal((await alone.request("/tokens", { headers: { cookie } })).status, 200);
  assert.deepEqual(await statusesOf(apiOf(alone, known.tokenOfNobody)), [200, 200]);
  assert.deepEqual(await statusesOf(apiOf(alone, known.tokenOfViewer)), [200, 403]);
  await alone.stop();

  const origin = "https://geo.example";
  const team = await serve("clients", env, { flags: ["--public-url", origin] });
  await team.printed.next();
  team.origin = `http://127.0.0.1:${/port (\d+)/.exec((await team.printed.next()).value)[1]}`;
  const host = "geo.example";
  const people = await team.request("/people", { headers: { host, cookie: known.session } });
  assert.equal(people.status, 200);
  const { headers } = await team.request(known.link, { form: PRESSED, headers: { host, origin } });
  assert.match(headers["set-cookie"][0], /session=\w{64}/);
});

/** What a killed program left: an append that was never committed, and a joint one that was. */
for (const [version, counted] of [
  ["geoloop-pending-1", 1],
  ["geoloop-pending-2", 2],
])
  scenario(`a marker of ${version} is read, and settled by the next writer`, (box) => {
    fs.cpSync(`${KEPT}/${version}`, box.folder, { recursive: true });
    const journal = "brindle/2024-01/captures.jsonl";
    assert.equal(box.accepts(["verify", "--dir", "brindle/2024-01"]).checked.captures, counted);
    importPast(box, "brindle", "01-27");
    assert.deepEqual(
      [box.readRecords(journal).length, box.has(`${journal}.pending`)],
      [counted + 1, false],
    );
  });

/** A cache, which is read only by the version that made it, and what is only written. */
const NEVER_KEPT = /^geoloop-(changes|claims|pages|summary|report|comparison|trend|webhook)\//;

scenario("every format that the sources name is among those kept", (box) => {
  const named = (folder) =>
    box.spawn("grep", ["-rahoE", "geoloop-[a-z]+/[0-9]+", folder]).stdout.split("\n");
  const kept = new Set(named(KEPT));
  const written = named(`${ROOT}/src`).filter((format) => !NEVER_KEPT.test(format));
  assert.ok(written.includes("geoloop-secrets/1"));
  assert.deepEqual(
    written.filter((format) => !kept.has(format)),
    [],
  );
});

scenario("the format that is written today is among those kept", (box) => {
  box.accepts(["init", "--dir", "run"]);
  assert.ok(fs.existsSync(`${KEPT}/${box.readJson("run/run.json").format.replace("/", "-")}`));
});
