// A client's cadence and its cap, which holds for every request in a month.
import assert from "node:assert/strict";
import { QUESTIONS } from "../../support/collecting.mjs";
import { assertShows, findProblem } from "../../support/sandbox.mjs";
import { after, inTurn, serverError, stall } from "../../support/service-server.mjs";
import { ACME, TRACK, tracking } from "../../support/tracking.mjs";

const CADENCE = ["client", "cadence", "--dir", ACME];
const COLLECT = ["collect", "--retry-delay", "1", "--dir", ACME];

tracking("the cadence and the cap are set apart, and other members survive", (agency, _, box) => {
  agency.addClient("weekly", { cap: 500 });
  const file = `${ACME}/client.json`;
  const client = box.readJson(file);
  box.write(file, { ...client, cadence: 7, tracking: { ...client.tracking, note: "Agreed" } });
  assert.equal(agency.accepts(...CADENCE, "daily").monthlyUse.cap, 500);
  assert.equal(agency.accepts(...CADENCE, "--no-cap").cadence, "daily");
  assert.deepEqual(box.readJson(file), {
    ...client,
    cadence: 7,
    tracking: { cadence: "daily", note: "Agreed" },
  });
  for (const words of [["hourly"], ["--monthly-cap", "0"], ["--monthly-cap", "9", "--no-cap"]])
    box.exits(2, [...CADENCE, ...words]);
  findProblem(agency.setCap(100), { rule: "likely-slip", shows: "a month can take 186" });
});

tracking("retries, tests and collections by hand all count", async (agency, server) => {
  agency.addClient("none", { cap: 7 });
  await agency.answers(0, "engine", "test", "openai", "--dir", ACME);
  server.script = inTurn(serverError(), serverError());
  assert.equal(agency.accepts(...COLLECT, "--dry-run").requests.length, 6);
  const { stdout, stderr } = await agency.launch(...COLLECT).ended;
  assertShows(stdout, "counts too", "used 7 of its monthly cap of 7 requests in 2024-01");
  assertShows(stderr, "cap of 7 requests is spent", "geoloop client cadence");

  agency.accepts("init", "--dir", `${ACME}/second`);
  findProblem(await agency.answers(0, ...COLLECT), { rule: "cap-reached" });
  findProblem(await agency.answers(1, "engine", "test", "openai", "--dir", ACME), {
    rule: "limit",
  });
  assert.equal(server.requests.length, 7);
  await agency.on("2024-02-01").answers(0, ...COLLECT);
  assert.deepEqual(agency.counted, { "2024-01": 7, "2024-02": QUESTIONS });
});

tracking("two cycles that are collected at once share the cap", async (agency, server) => {
  agency.addClient("none", { days: 3, cap: 23 });
  agency.accepts("init", "--dir", `${ACME}/second`);
  server.script = () => after(10);
  const collect = (name) => agency.answers(0, "collect", "--ahead", "--dir", `${ACME}/${name}`);
  await Promise.all(["first", "second"].map(collect));
  assert.ok(server.requests.length <= 23);
  assert.equal(agency.counted["2024-01"], server.requests.length);
});

tracking(
  "a request is counted before it is sent, so a kill cannot hide it",
  async (agency, server) => {
    agency.addClient("weekly", { cap: 25 });
    server.script = () => stall;
    for (const kills of [1, 2, 3]) {
      const { child, ended } = agency.launch(...TRACK);
      await server.received(kills);
      child.kill("SIGKILL");
      await ended;
      assert.equal(agency.counted["2024-01"], Math.min(10 * kills, 25));
    }
    assert.equal((await agency.track()).waitsFor, "cap");
  },
);

tracking("no cycle is started that the cap would keep empty", async (agency) => {
  agency.addClient("daily", { cap: QUESTIONS });
  assert.deepEqual((await agency.track()).problems, []);
  const held = await agency.on("2024-01-02").track(0, "--only-due");
  assert.deepEqual([held.waitsFor, held.nextDue], ["cap", "2024-02-01T00:00:00Z"]);
  findProblem(held, { rule: "cap-reached" });
  assert.deepEqual((await agency.on("2024-01-03").track(0, "--only-due")).problems, []);
  agency.setCap(1000);
  await agency.track(0, "--only-due");
  assert.deepEqual(agency.cycles(), ["first", "2024-01-03"]);
});

tracking("a count that cannot be read allows no request", async (agency, server, box) => {
  agency.addClient("weekly", { cap: 50 });
  const file = box.write(`${ACME}/tracking-state/requests.json`, '{"months": [');
  for (const command of [COLLECT, TRACK])
    findProblem(await agency.answers(1, ...command), { file });
  assert.equal(server.requests.length, 0);
});
