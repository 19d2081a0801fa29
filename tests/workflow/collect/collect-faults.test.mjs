// Services that misbehave. Waits have lower bounds only, so a busy machine cannot fail a test.
import assert from "node:assert/strict";
import { collecting, QUESTIONS } from "../../support/collecting.mjs";
import { reportOfRun } from "../../support/cycle.mjs";
import { assertShows, findProblem } from "../../support/sandbox.mjs";
import * as acts from "../../support/service-server.mjs";
import { SERVICES } from "../../support/services.mjs";

const { inTurn, rateLimit, serverError } = acts;

const PASSING = {
  "a 500": [serverError(), "Broke"],
  "a 429": [rateLimit(), "Slow down"],
  "an error inside a 200": [acts.errorIn200, "Broke"],
  "a proxy's page": [acts.proxyPage(502), "502"],
  "a proxy's page sent as 200": [acts.proxyPage(200), "200"],
  "a cut-off body": [acts.cutOff, /partial/i],
  "a dropped connection": [acts.hangUp, /nothing|receiving/],
};

for (const adapter of Object.keys(SERVICES)) {
  collecting(
    `${adapter}: each passing fault is kept, and retried in its session`,
    async (site, server, box) => {
      site.engine(adapter, "--concurrency", "1");
      server.script = inTurn(...Object.values(PASSING).map(([act]) => act));
      const [account] = (await site.collect(0, "--retries", "7")).engines;
      const tries = site.captures.slice(0, 8);
      assert.deepEqual(
        tries.map(({ outcome }) => outcome),
        [...Array(7).fill("failed"), "answered"],
      );
      assert.equal(new Set(tries.map((item) => `${item.sessionId} ${item.sessionNumber}`)).size, 1);
      Object.values(PASSING).forEach(([, reason], i) => assertShows(tries[i].reason, reason));
      assertShows(box.read(`run/${tries[3].evidenceRefs[0]}`), "<h1>Gateway trouble");
      site.assertAnsweredOnce(QUESTIONS);
      assert.deepEqual([account.requests, account.failedAttempts], [13, 7]);
      const { totals } = reportOfRun(box, "--basis", "suggested");
      assert.deepEqual([totals.valid, totals.errors], [QUESTIONS, 7]);
    },
  );

  for (const fault of ["badKey", "noCredit"])
    collecting(
      `${adapter}: ${fault} stops it after one request, and another goes on`,
      async (site, server) => {
        site.engine(adapter);
        site.engine(adapter === "chat" ? "xai" : "chat");
        server.script = ({ service }) => (service === adapter ? acts[fault] : undefined);
        const result = await site.collect(3);
        findProblem(result, { rule: "service", shows: `"${adapter}" has stopped` });
        assert.deepEqual(
          result.engines.map(({ stopped }) => stopped),
          [true, false],
        );
        assert.deepEqual([server.requestsTo(adapter).length, site.failures.length], [1, 1]);
        site.assertAnsweredOnce(QUESTIONS);
      },
    );
}

/** Each gives the headers that ask for no request before `time`, a whole second. */
const SIGNALS = {
  "Retry-After in seconds": (time) => ({ "Retry-After": (time - Date.now()) / 1000 }),
  "Retry-After as a date": (time) => ({ "Retry-After": new Date(time).toUTCString() }),
  "retry-after-ms": (time) => ({ "retry-after-ms": time - Date.now(), "retry-after": 0 }),
  "a reset in Unix seconds": (time) => ({ "x-ratelimit-reset": time / 1000 }),
  "a reset in Unix milliseconds": (time) => ({ "X-RateLimit-Reset": time }),
  "a reset in seconds from now": (time) => ({ "x-ratelimit-reset": (time - Date.now()) / 1000 }),
  "a spent allowance's reset": (time) => ({
    "x-ratelimit-remaining-requests": 9,
    "x-ratelimit-reset-requests": "6h0m0s",
    "x-ratelimit-remaining-tokens": 0,
    "x-ratelimit-reset-tokens": `0m0s${time - Date.now()}ms`,
  }),
};

for (const [name, headers] of Object.entries(SIGNALS))
  collecting(`${name} pauses the whole engine`, async (site, server) => {
    site.engine("openai");
    let time;
    server.script = () => {
      if (time) return undefined;
      time = Math.ceil((Date.now() + 300) / 1000) * 1000;
      return rateLimit(headers(time));
    };
    await site.collect();
    assert.ok(server.requests.slice(1).every(({ at }) => at >= time - 1));
    site.assertAnsweredOnce(QUESTIONS);
  });

collecting("with no usable signal the wait doubles", async (site, server) => {
  site.engine("chat", "--concurrency", "1");
  const signals = ["soon", "0", "Mon, 04 Mar 2024 09:00:00 GMT"];
  server.script = inTurn(...signals.map((value) => rateLimit({ "retry-after": value })));
  await site.answers(0, ["collect", "--dir", "run", "--retry-delay", "100"]);
  const times = server.requests.map(({ at }) => at);
  [50, 100, 200].forEach((least, i) => assert.ok(times[i + 1] - times[i] >= least - 1));
});

for (const wait of ["3600", "1e300", "Fri, 01 Jan 9999 00:00:00 GMT"])
  collecting(`a request to wait for ${wait} stops the engine`, async (site, server) => {
    site.engine("chat");
    server.script = () => rateLimit({ "retry-after": wait });
    findProblem(await site.collect(3), { rule: "service", shows: "over two minutes" });
    assert.equal(server.requests.length, 1);
  });

collecting(
  "a 402 that names a wait is retried, and x-should-retry can forbid a retry",
  async (site, server) => {
    site.engine("openrouter", "--concurrency", "1");
    const busy = acts.reply(402, { error: { code: 402, message: "Busy" } }, { "retry-after": "0" });
    server.script = inTurn(busy, undefined, serverError(500, { "x-should-retry": "false" }));
    findProblem(await site.collect(), { rule: "unanswered", shows: ["1 sample", "Broke"] });
    assert.equal(server.requests.length, QUESTIONS + 1);
  },
);

collecting(
  "a stall ends at the time-out, with the request as its evidence",
  async (site, server, box) => {
    site.engine("chat", "--timeout", "1");
    server.script = inTurn(acts.stall);
    await site.collect(0, "--retries", "10");
    const [failure] = site.failures;
    assertShows(failure.reason, "Timeout");
    assert.deepEqual(box.readJson(`run/${failure.evidenceRefs[0]}`).body, server.requests[0].body);
    site.assertAnsweredOnce(QUESTIONS);
  },
);

collecting(
  "an oversized reply is dropped but for its start, and not bought again",
  async (site, server, box) => {
    site.engine("openai");
    server.script = inTurn(acts.oversized);
    await site.collect();
    const [failure] = site.failures;
    assertShows(failure.reason, "larger than 8 MiB");
    assert.equal(box.read(`run/${failure.evidenceRefs[0]}`).length, 64 * 1024);
    assert.equal(server.requests.length, QUESTIONS);
  },
);

collecting(
  "a failed follow-up is no Overview missing, and the pair is asked again",
  async (site, server) => {
    site.engine("serpapi", "--concurrency", "1");
    server.script = inTurn(acts.answer({ deferred: true }), acts.hangUp);
    await site.collect();
    assert.equal(site.failures.length, 1);
    assert.notEqual(site.failures[0].outcome, "no_overview");
    assert.equal(site.failures[0].organic.length, 1);
    assert.equal(server.requests[2].query.engine, "google");
    site.assertAnsweredOnce(QUESTIONS);
  },
);

for (const [adapter, status] of [
  ["openai", 307],
  ["anthropic", 308],
  ["serpapi", 302],
  ["dataforseo", 301],
])
  collecting(`${adapter}: a ${status} is never followed`, async (site, server) => {
    const elsewhere = await site.serve();
    site.engine(adapter);
    server.script = ({ url }) => acts.redirect(status, elsewhere.origin + url);
    findProblem(await site.collect(3), { rule: "service", shows: "redirect" });
    assert.deepEqual([server.requests.length, elsewhere.connections], [1, 0]);
  });

collecting("a service that is down is not sent the whole plan", async (site, server) => {
  site.engine("chat", "--concurrency", "1");
  site.plan("--sessions", "10");
  server.script = () => serverError(503);
  findProblem(await site.collect(3, "--retries", "1"), { rule: "service", shows: "in a row" });
  assert.deepEqual([server.requests.length, site.failures.length], [24, 24]);
});
