// The workbench tracks by itself, once that is switched on.
import assert from "node:assert/strict";
import fs from "node:fs";
import { QUESTIONS, until } from "../../support/collecting.mjs";
import { assertShows } from "../../support/sandbox.mjs";
import { badKey, stall } from "../../support/service-server.mjs";
import { ACME, tracking } from "../../support/tracking.mjs";
import { assertAccessible, click, sees, Workbench } from "../../support/workbench.mjs";

const PROGRESS = `${ACME}/tracking-state/progress.json`;
const hasRun = (box) => until(() => box.has(PROGRESS) && box.readJson(PROGRESS).lastRan);

async function serving(agency, body) {
  const bench = await new Workbench().start(agency.box, "clients", agency.env, {});
  try {
    await body(bench);
  } finally {
    await bench.stop();
  }
}

tracking("the home page has the switch, and says when it ran and is due", (agency, server, box) => {
  agency.addClient("none");
  return serving(agency, async (bench) => {
    const page = await bench.open();
    await sees(page, "No client has a cadence yet");
    await page.getByRole("link", { name: "Set a cadence" }).click();
    await page.getByLabel("Start a cycle").selectOption("weekly");
    await click(page, "Save the cadence and cap");
    await sees(page, "The cadence and the cap are saved.");
    agency.setCap(200);
    await page.goto(bench.origin);
    await sees(page, "It has not run yet. Next due now.");
    assert.equal(server.requests.length, 0);

    await click(page, "Switch tracking on");
    await hasRun(box);
    await page.goto(bench.origin);
    await sees(page, /Last ran on 2024-01-01 at 09:0\d UTC. Next due on 2024-01-08 at 00:00 UTC./);
    await sees(page, "It waits for its next cycle");
    await sees(page, "6 of its monthly cap of 200");
    await assertAccessible(page);
    await click(page, "Switch tracking off");
    await sees(page, "Tracking is off");
    assert.equal(agency.accepts("autotrack", "--dir", "clients").on, false);
  });
});

tracking("it starts the next cycle when the time comes", (agency, server) => {
  agency.addClient("daily", { engine: false });
  agency.accepts("autotrack", "on", "--dir", "clients");
  return serving(agency.on("2024-01-01T23:59:57Z"), async () => {
    await until(() => agency.cycles().length === 2);
    assert.deepEqual([agency.cycles()[1], server.requests], ["2024-01-02", []]);
  });
});

tracking("it stops with the server, and goes on with the next", async (agency, server, box) => {
  agency.addClient("weekly");
  agency.accepts("autotrack", "on", "--dir", "clients");
  server.script = () => stall;
  await serving(agency, () => server.received(1));
  assert.equal(agency.counted["2024-01"], 1);
  server.script = () => undefined;
  await serving(agency.on("2024-01-01T09:30:00Z"), () =>
    until(() => box.has(`${ACME}/first/reports/tracked`)),
  );
  assert.equal(server.requests.length, QUESTIONS + 1);
});

tracking("a client's card shows what went wrong", (agency, server, box) => {
  agency.addClient("weekly");
  agency.accepts("autotrack", "on", "--dir", "clients");
  server.script = () => badKey;
  return serving(agency, async (bench) => {
    await hasRun(box);
    assertShows((await bench.request("/")).text, "an engine that is failing", "has stopped");
  });
});

tracking("the switch is off in a copy of the folder, and no run has one", (agency, _, box) => {
  agency.addClient("weekly");
  assert.equal(agency.accepts("autotrack", "on", "--dir", "clients").on, true);
  fs.cpSync(box.path("clients"), box.path("copy"), { recursive: true });
  assert.equal(agency.accepts("autotrack", "--dir", "copy").on, false);
  box.refuses(["autotrack", "on", "--dir", "run"], { rule: "input-missing" });
});
