// A collector that is killed, interrupted, or not alone.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { COLLECT, collecting, QUESTIONS, until } from "../../support/collecting.mjs";
import { capture, IN_RUN, OFFERS_BRINDLE, reportOfRun } from "../../support/cycle.mjs";
import { faultAt } from "../../support/faults.mjs";
import { assertShows, assertStatus, findProblem, GEOLOOP } from "../../support/sandbox.mjs";
import { after, inTurn, serverError, stall } from "../../support/service-server.mjs";

/** Gives a promise, and the function that resolves it. */
function gate() {
  let open;
  return [new Promise((resolve) => (open = resolve)), open];
}

collecting(
  "plan, collect, kill, collect, provisional report: each sample is answered once",
  async (site, server, box) => {
    site.engine("openai");
    site.engine("serpapi");
    site.plan("--sessions", "5");
    server.script = () => (server.requests.length % 7 === 3 ? serverError() : after(5));
    for (const more of [9, 20]) {
      const { child, ended } = site.launch(GEOLOOP, COLLECT);
      await server.received(server.requests.length + more);
      child.kill("SIGKILL");
      assert.equal((await ended).signal, "SIGKILL");
    }
    await site.collect(0, "--retries", "10");
    site.assertAnsweredOnce(10 * QUESTIONS);
    for (const { evidenceRefs } of site.captures) assert.ok(box.has(`run/${evidenceRefs[0]}`));
    const report = reportOfRun(box, "--basis", "suggested");
    assert.equal(report.basis, "suggested");
    assert.deepEqual([report.totals.valid, report.totals.errors], [60, site.failures.length]);
    for (const { mention } of report.summary.filter(({ valid }) => valid))
      assert.equal(mention.rate, 1);
  },
);

for (const signal of ["SIGINT", "SIGTERM", "SIGKILL"])
  collecting(`${signal} loses only what is in flight`, async (site, server) => {
    site.engine("chat", "--concurrency", "2");
    server.script = () => (server.requests.length < 3 ? undefined : stall);
    const { child, ended } = site.launch(GEOLOOP, COLLECT);
    await server.received(5);
    if (signal === "SIGKILL") await site.filed(3);
    child.kill(signal);
    const result = await ended;
    if (signal !== "SIGKILL") {
      assertStatus(result, 3);
      assertShows(result.stderr, "interrupted", "2 requests in flight");
      assertShows(result.stdout, "3 of 6 answered", "300 tokens in", "still due: 3");
    }
    site.assertAnsweredOnce(3);
    server.script = () => undefined;
    assert.equal((await site.collect()).engines[0].requests, 3);
    site.assertAnsweredOnce(QUESTIONS);
  });

collecting(
  "a kill or a full disk at any file operation leaves a run that resumes",
  async (site, server, box) => {
    site.engine("chat", "--concurrency", "1");
    site.plan("--sessions", "20");
    server.script = () => (server.requests.length % 3 ? undefined : serverError());
    for (let at = 1; at <= 24; at++) {
      const killed = await site.launch(GEOLOOP, COLLECT, faultAt("kill", at)).ended;
      assertStatus({ ...killed, status: killed.signal }, "SIGKILL");
    }
    const full = await site.answers(3, COLLECT, faultAt("enospc", 20));
    findProblem(full, { rule: "io", file: null, shows: /since \d+ attempts? could not be filed/ });
    server.script = () => undefined;
    await site.collect(0, "--retry-failed");
    site.assertAnsweredOnce(20 * QUESTIONS);
    const { totals } = reportOfRun(box);
    assert.equal(totals.errors, site.failures.length);
  },
);

collecting(
  "a run has one collector at a time, and can be read meanwhile",
  async (site, server, box) => {
    site.engine("chat");
    const [opened, open] = gate();
    server.script = inTurn(after(opened));
    const first = site.collect();
    await server.received(1);
    findProblem(await site.collect(1), { rule: "collector-busy" });
    await site.collect(0, "--dry-run");
    box.accepts(["status", ...IN_RUN]);
    open();
    await first;
    assert.equal(server.requests.length, QUESTIONS);
    site.assertAnsweredOnce(QUESTIONS);
  },
);

collecting(
  "a session answered by hand meanwhile keeps both answers, and moves no other",
  async (site, server, box) => {
    site.engine("dataforseo", "--surface", "gemini");
    site.plan("--sessions", "2");
    const [opened, open] = gate();
    server.script = inTurn(after(opened));
    const collected = site.collect();
    await server.received(1);
    const byHand = capture(box, OFFERS_BRINDLE, { surface: "gemini", at: "now" });
    open();
    await collected;
    const sessions = site.captures.filter(({ promptId }) => promptId === byHand.promptId);
    assert.deepEqual(sessions.map(({ sessionNumber }) => sessionNumber).sort(), [1, 2, 3]);
    site.assertAnsweredOnce(2 * QUESTIONS + 1);
  },
);

collecting(
  "while the journal is held up, spending stops, and a retry still keeps its session",
  async (site, server, box) => {
    site.engine("chat");
    site.plan("--sessions", "10");
    const [opened, open] = gate();
    server.script = inTurn(after(opened), serverError());
    const collected = site.collect();
    await server.received(1);
    const holder = site.launch("flock", [box.path("run"), "sh", "-c", "echo held; cat"]);
    await until(() => holder.output.stdout);
    open();
    await server.received(5);
    await sleep(300);
    assert.ok(server.requests.length <= 9, `${server.requests.length} requests`);
    holder.child.stdin.end();
    await collected;
    const [{ sessionId }] = site.failures;
    assert.equal(site.captures.filter((item) => item.sessionId === sessionId).length, 2);
    site.assertAnsweredOnce(10 * QUESTIONS);
  },
);
