// Thirteen weeks of one client, kept running by `track` alone.
import assert from "node:assert/strict";
import { startWebhook } from "../../support/channels.mjs";
import { QUESTIONS, until } from "../../support/collecting.mjs";
import { findProblem } from "../../support/sandbox.mjs";
import { answer, inTurn, serverError, stall } from "../../support/service-server.mjs";
import { ACME, TRACK, tracking } from "../../support/tracking.mjs";

const SAMPLES = 2 * QUESTIONS;
const WEEKS = Array.from({ length: 13 }, (_, i) => i + 1);
const nameOf = (week) => (week === 1 ? "first" : `2024-W${`${week}`.padStart(2, "0")}`);
/** Monday is day 1, and 2024 began on one. */
const dayOf = (week, day) =>
  new Date(Date.UTC(2024, 0, 7 * (week - 1) + day)).toISOString().slice(0, 10);

const NEW_MODEL = "a-newer-model";
const IN_FLIGHT = 4;
const FEBRUARY_CAP = QUESTIONS + 3 * SAMPLES + 4;

/** What happens in a week before its last pass, where that is not just Monday's. */
const EVENTS = {
  async 2(agency, server) {
    server.script = () => serverError(503, { "retry-after": "600" });
    for (const day of [1, 2, 3])
      assert.equal((await agency.on(dayOf(2, day)).track(3)).waitsFor, "engine");
    server.script = () => undefined;
  },
  /* The computer sleeps until the last pass. */
  4() {},
  async 6(agency, _, hook) {
    await agency.track();
    hook.answer = () => 500;
    assert.equal((await agency.on(dayOf(6, 2)).track(3)).messagesWaiting, 1);
    hook.answer = () => 200;
  },
  /* This week begins in February, whose cap leaves it four requests. */
  async 9(agency) {
    agency.setCap(FEBRUARY_CAP);
    const monday = await agency.track();
    assert.deepEqual([monday.requests, monday.waitsFor], [4, "cap"]);
    findProblem(monday, { rule: "cap-reached" });
    const thursday = await agency.on("2024-02-29").track();
    assert.deepEqual([thursday.requests, thursday.nextDue], [0, "2024-03-01T00:00:00Z"]);
  },
  async 10(agency, server) {
    agency.setCap(100);
    const before = server.requests.length;
    server.script = inTurn(answer(), ...Array(IN_FLIGHT).fill(stall));
    const { child, ended } = agency.launch(...TRACK);
    await server.received(before + 1 + IN_FLIGHT);
    const journal = `${ACME}/${nameOf(10)}/captures.jsonl`;
    const { box } = agency;
    await until(() => box.has(journal) && box.read(journal) && !box.has(`${journal}.pending`));
    child.kill("SIGKILL");
    await ended;
  },
  async 12(agency, server) {
    server.script = () => answer({ model: NEW_MODEL });
    findProblem(await agency.track(), { rule: "model-changed" });
  },
};

async function addClientWithWebhook(agency) {
  const hook = await startWebhook();
  agency.addClient("weekly", { days: 2, cap: 100 });
  const secret = ["--secret-file", agency.box.write("hook.txt", hook.url)];
  agency.accepts("channel", "add", "team", "--kind", "webhook", ...secret, "--dir", "clients");
  return hook;
}

tracking(
  "a quarter with an outage, a sleep, a spent cap, a kill and a new model",
  async (agency, server, box) => {
    const hook = await addClientWithWebhook(agency);
    for (const week of WEEKS) {
      agency.on(dayOf(week, 1));
      await (EVENTS[week] ? EVENTS[week](agency, server, hook) : agency.track());
      assert.equal((await agency.on(dayOf(week, 6)).track()).waitsFor, "next-cycle", nameOf(week));
    }
    assert.deepEqual((await agency.track()).done, []);
    hook.stop();

    const names = WEEKS.map(nameOf);
    assert.deepEqual(agency.cycles(), names);
    for (const name of names) {
      const answered = agency.captures(name).filter(({ outcome }) => outcome === "answered");
      const samples = answered.map(({ promptId, sessionNumber }) => `${promptId} ${sessionNumber}`);
      const { totals } = box.readJson(`${ACME}/${name}/reports/tracked/report.json`);
      assert.deepEqual(
        [samples.length, new Set(samples).size, totals.valid],
        Array(3).fill(SAMPLES),
        name,
      );
      agency.accepts("verify", "--dir", `${ACME}/${name}`);
    }

    const probes = 3;
    assert.equal(server.requests.length, WEEKS.length * SAMPLES + probes + IN_FLIGHT);
    const reservedAtTheKill = 10;
    assert.deepEqual(agency.counted, {
      "2024-01": 4 * SAMPLES + QUESTIONS + probes,
      "2024-02": FEBRUARY_CAP,
      "2024-03": 5 * SAMPLES - 4 + reservedAtTheKill - 1,
    });

    const told = (isDigest) => hook.taken.filter(({ kind }) => (kind === "digest") === isDigest);
    assert.deepEqual(
      told(true).map(({ details }) => details.cycle),
      names,
    );
    assert.deepEqual(
      told(false).map(({ kind, details }) => [kind, details.cycle]),
      [
        ["engine-failing", nameOf(2)],
        ["cap-reached", nameOf(9)],
        ["model-changed", nameOf(12)],
      ],
    );
  },
);
