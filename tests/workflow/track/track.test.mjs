// `track`: when a cycle starts and ends, and what each client is then said to wait for.
import assert from "node:assert/strict";
import fs from "node:fs";
import { QUESTIONS } from "../../support/collecting.mjs";
import { readState } from "../../support/disk.mjs";
import { assertShows, findProblem, WITH_PANEL } from "../../support/sandbox.mjs";
import { after, reply, serverError } from "../../support/service-server.mjs";
import { ACME, TRACK, tracking } from "../../support/tracking.mjs";

const waiting = ({ waitsFor, nextDue }) => [waitsFor, nextDue];
const planOf = (box, cycle) => box.readJson(`${ACME}/${cycle}/settings.json`).plan;

function paste(agency, at) {
  const file = agency.box.write("answer.md", `I recommend Brindle, as of ${at}.`);
  const what = ["--prompt", "buy-1", "--surface", "perplexity", "--at", at, file];
  agency.accepts("capture", ...what, "--dir", ACME);
}

tracking(
  "a cycle is collected day by day, reported once, and then rests",
  async (agency, server, box) => {
    agency.addClient("weekly", { days: 2 });
    box.accepts(["agency", "set", "--name", "North Star", "--dir", `${ACME}/..`]);
    const monday = await agency.track();
    assert.deepEqual([monday.requests, monday.started], [QUESTIONS, false]);
    assert.deepEqual(waiting(monday), ["later-day", "2024-01-02T00:00:00Z"]);
    assert.equal((await agency.track()).requests, 0);

    const tuesday = await agency.on("2024-01-02").track();
    assert.deepEqual(tuesday.reports, [`${ACME}/first/reports/tracked`]);
    assert.deepEqual(waiting(tuesday), ["next-cycle", "2024-01-08T00:00:00Z"]);
    const report = box.readJson(`${tuesday.reports[0]}/report.json`);
    assert.deepEqual([report.basis, report.totals.valid], ["suggested", 2 * QUESTIONS]);
    assertShows(box.read(`${tuesday.reports[0]}/report.html`), "Prepared by North Star");

    const sunday = await agency.on("2024-01-07T23:50:00Z").track();
    assert.deepEqual([sunday.done, server.requests.length], [[], 2 * QUESTIONS]);
    const { stdout } = await agency.on("2024-01-08").launch("track", "--dir", ACME).ended;
    assertShows(stdout, "Started the cycle 2024-W02", "6 of 6 answered", "2024-01-09 at 00:00 UTC");
  },
);

for (const [cadence, day, name, start, days] of [
  ["daily", "2024-02-29", "2024-02-29", "2024-02-29", 1],
  ["weekly", "2024-12-30", "2025-W01", "2024-12-30", 6],
  ["weekly", "2027-01-03", "2026-W53", "2026-12-28", 6],
  ["monthly", "2024-02-10", "2024-02", "2024-02-10", 10],
  ["monthly", "2024-02-29", "2024-02", "2024-02-19", 10],
])
  tracking(`waking on ${day}, a ${cadence} client gets only ${name}`, async (agency, _, box) => {
    agency.addClient(cadence, { days: 10, engine: false });
    agency.accepts("subject", "add", "Kestwick", "--domain", "kestwick.example", "--dir", ACME);
    const outcome = await agency.on(day).track();
    assert.deepEqual([outcome.started, outcome.waitsFor], [true, "hand"]);
    assert.deepEqual(agency.cycles(), ["first", name]);
    assert.deepEqual(planOf(box, name), { ...planOf(box, "first"), start, days });
    for (const file of ["panel.json", "subjects.json"])
      assert.equal(box.read(`${ACME}/${name}/${file}`), box.read(`${ACME}/first/${file}`));
  });

tracking("a client collected by hand is reported when its time is up", async (agency, server) => {
  agency.addClient("monthly", { engine: false });
  assert.deepEqual(waiting(await agency.track()), ["hand", "2024-02-01T00:00:00Z"]);
  paste(agency, "2023-12-31T10:00:00Z");
  assert.equal((await agency.on("2024-01-20").track()).started, false);
  const february = await agency.on("2024-02-03").track();
  assert.deepEqual([february.reports.length, february.cycle], [1, "2024-02"]);
  const march = await agency.on("2024-03-01").track();
  assert.deepEqual([march.reports, march.cycle], [[], "2024-03"]);
  assertShows(march.done[0], "2024-02 has no answer");
  assert.equal(server.requests.length, 0);
});

tracking("a cycle that someone has followed by hand is still reported", async (agency, _, box) => {
  box.write(`${ACME}/../agency.json`, "not JSON");
  agency.addClient("monthly", { days: 2 });
  await agency.track();
  agency.on("2024-01-10").accepts("init", "--dir", `${ACME}/relaunch`);
  const outcome = await agency.track();
  assert.deepEqual(outcome.reports, [`${ACME}/first/reports/tracked`]);
  assert.deepEqual([outcome.cycle, outcome.started, outcome.requests], ["relaunch", false, 6]);
  assertShows(outcome.done.join(), "agency.json is faulty");
});

tracking("a plan that would outlast the cycle is brought in", async (agency, _, box) => {
  agency.on("2024-01-05").addClient("weekly", { days: 3 });
  assertShows((await agency.track()).done[0], "3 days from 2024-01-04");
  assert.equal(planOf(box, "first").start, "2024-01-04");
});

tracking("a cycle that is planned for later waits for its day", async (agency, server) => {
  agency.addClient("weekly");
  agency.accepts("plan", "--start", "2024-01-17", "--dir", ACME);
  assert.deepEqual(waiting(await agency.track()), ["later-day", "2024-01-17T00:00:00Z"]);
  assert.equal(server.requests.length, 0);
  const outcome = await agency.on("2024-01-17").track();
  assert.deepEqual([outcome.cycle, outcome.answered], ["first", QUESTIONS]);
});

tracking("what is given up does not keep a cycle open", async (agency, server) => {
  agency.addClient("weekly");
  const refusal = reply(400, { error: { message: "Not this question" } });
  server.script = ({ question }) => (question.includes("plumber") ? refusal : undefined);
  const passes = [];
  while (passes.length < 5 && !passes.at(-1)?.reports.length)
    passes.push(JSON.parse((await agency.launch(...TRACK, "--json").ended).stdout).clients[0]);
  assert.equal(passes.at(-1).waitsFor, "next-cycle");
  assert.equal(agency.captures("first").filter(({ text }) => text).length, QUESTIONS - 1);
});

tracking("a dry run says what is due, and needs no key", async (agency, server, box) => {
  agency.addClient("weekly", { days: 2, cap: 10 });
  await agency.track();
  const before = readState(box.path("clients"));
  const env = { ...agency.on("2024-01-10").env, OPENAI_API_KEY: "" };
  const [foreseen] = box.accepts([...TRACK, "--dry-run"], { env }).clients;
  assertShows(
    foreseen.done.join(),
    "Would save the report of first",
    "Would start the cycle 2024-W02",
  );
  assert.deepEqual([readState(box.path("clients")), server.requests.length], [before, QUESTIONS]);
  assert.deepEqual([foreseen.requests, (await agency.track()).requests], [4, 4]);
});

tracking("one client's failure stops no other", async (agency, server, box) => {
  for (const name of ["a-damaged", "b-keyless", "c-lost", "d-sound"])
    agency.addClient("weekly", { dir: `clients/${name}` });
  agency.addClient("none", { dir: "clients/e-paused" });
  for (const words of [
    ["new", "New"],
    ["cadence", "daily"],
  ])
    agency.accepts("client", ...words, "--dir", "clients/f-new");
  box.write("clients/a-damaged/client.json", "{");
  agency.accepts(
    "engine",
    "add",
    "openai",
    "--key-variable",
    "UNSET",
    "--dir",
    "clients/b-keyless",
  );
  box.remove("clients/c-lost/first");
  fs.cpSync(box.path("clients/d-sound"), box.path("clients/d-sound copy"), { recursive: true });

  const answer = await agency.answers(1, ...TRACK);
  assert.deepEqual(
    answer.clients.map(({ waitsFor }) => waitsFor),
    ["mending", "mending", "mending", "next-cycle", "cadence", "first-cycle"],
  );
  findProblem(answer, { rule: "key-missing", file: "clients/b-keyless" });
  findProblem(answer, { rule: "cycle-missing" });
  findProblem(answer, { rule: "likely-slip", file: "clients/d-sound copy" });
  assert.equal(server.requests.length, QUESTIONS);
});

for (const first of [TRACK, ["collect", "--dir", ACME]])
  tracking(`while ${first[0]} is at work, track pays for nothing`, async (agency, server) => {
    agency.addClient("weekly");
    let release;
    const held = new Promise((resolve) => (release = resolve));
    server.script = () => after(held);
    const { ended } = agency.launch(...first);
    await server.received(1);
    assert.equal((await agency.track()).waitsFor, "other-process");
    release();
    assert.equal((await ended).status, 0);
    assert.equal((await agency.track()).waitsFor, "next-cycle");
    assert.equal(server.requests.length, QUESTIONS);
  });

tracking("several passes at once start one cycle", async (agency, server) => {
  agency.addClient("daily");
  agency.on("2024-01-02");
  await Promise.all([1, 2, 3, 4].map(() => agency.track()));
  assert.deepEqual([agency.cycles(), server.requests.length], [["first", "2024-01-02"], QUESTIONS]);
});

tracking(
  "a schedule leaves a failing engine alone for longer and longer",
  async (agency, server) => {
    agency.addClient("weekly");
    server.script = () => serverError(503, { "retry-after": "600" });
    const probed = [];
    for (let hour = 0; hour < 14; hour++) {
      agency.on(`2024-01-01T${`${hour}`.padStart(2, "0")}:${59 - hour * 2}:00Z`);
      if ((await agency.launch(...TRACK, "--only-due").ended).status) probed.push(hour);
    }
    assert.deepEqual(probed, [0, 1, 2, 3, 4, 5, 7, 10]);
    server.script = () => undefined;
    assert.equal((await agency.track()).answered, QUESTIONS);
  },
);

tracking("a folder with no client is refused", async (agency, _, box) => {
  box.accepts(["init", "--dir", "clients/lone", ...WITH_PANEL]);
  findProblem(await agency.answers(1, ...TRACK), { rule: "input-missing", shows: "client adopt" });
});
