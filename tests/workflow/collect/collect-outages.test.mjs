// An outage heals by itself. Only a question that is turned down is given up, and that is said.
import assert from "node:assert/strict";
import { COLLECT, collecting, QUESTIONS } from "../../support/collecting.mjs";
import { IN_RUN } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, findProblem, toLines } from "../../support/sandbox.mjs";
import * as acts from "../../support/service-server.mjs";

const FIRST = PANEL.prompts[0];
const onlyFirst = (act) => (request) => (request.question === FIRST.text ? act : undefined);
const working = () => undefined;
const refusal = acts.reply(200, { error: { code: "refusal", message: "Not this one" } });

const OUTAGES = {
  "a 503": acts.serverError(503),
  "a rate limit": acts.rateLimit(),
  "a dropped connection": acts.hangUp,
  "a bad key": acts.badKey,
  "spent credit": acts.noCredit,
  "a bad key told by a plain 400": acts.reply(400, { error: { message: "Key not valid" } }),
};

for (const [name, act] of Object.entries(OUTAGES))
  collecting(`${name} is probed gently, and heals by itself`, async (site, server, box) => {
    site.engine("chat");
    server.script = () => act;
    await site.collect(3);
    for (let i = 0; i < 4; i++) {
      const before = server.requests.length;
      assertShows((await site.exits(3, [...COLLECT, "--quiet"])).stderr, "has stopped");
      assert.ok([1, 2].includes(server.requests.length - before));
    }
    assert.match(box.accepts(["status", ...IN_RUN]).nextStep, /^collect/);
    server.script = working;
    assert.deepEqual((await site.collect()).problems, []);
    site.assertAnsweredOnce(QUESTIONS);
  });

/** Repeats each filed failure, as collections that never held back would have left them. */
function multiplyFailures(site, times) {
  const copies = site.captures.flatMap((capture) =>
    Array.from({ length: times }, (_, i) => ({ ...capture, id: `${capture.id}-${i}` })),
  );
  site.box.write("run/captures.jsonl", toLines([...site.captures, ...copies]));
}

collecting("a day's outage stops filling the journal, and still heals", async (site, server) => {
  site.engine("chat");
  server.script = () => acts.serverError(503);
  await site.collect(3);
  multiplyFailures(site, 3);
  const [account] = (await site.collect(3)).engines;
  assert.deepEqual([account.requests, account.failedAttempts, account.givenUp], [2, 2, 0]);
  assert.equal(site.failures.length, QUESTIONS * 16);
  server.script = onlyFirst(refusal);
  await site.collect();
  server.script = working;
  await site.collect();
  site.assertAnsweredOnce(QUESTIONS);
});

collecting("a question that breaks the service hides no recovery", async (site, server) => {
  site.engine("chat");
  server.script = () => acts.serverError();
  await site.collect(3);
  server.script = onlyFirst(acts.serverError());
  await site.collect();
  site.assertAnsweredOnce(QUESTIONS - 1);
});

collecting("an outage of the Overviews alone gives nothing up", async (site, server) => {
  site.engine("serpapi");
  server.script = ({ query }) =>
    query.engine === "google" ? acts.answer({ deferred: true }) : acts.serverError(503);
  await site.collect(3);
  server.script = working;
  await site.collect();
  site.assertAnsweredOnce(QUESTIONS);
});

collecting("an outage is no success when the cap ends it", async (site, server) => {
  site.engine("chat");
  server.script = () => acts.serverError(503);
  const result = await site.collect(3, "--max-requests", "2");
  findProblem(result, { rule: "service", shows: "no answer at all" });
});

const TURNED_DOWN = {
  refused: [refusal, 0],
  "too large": [acts.oversized, 3],
  "against a policy": [acts.reply(400, { error: { code: "invalid_prompt", message: "No" } }), 3],
};

for (const [name, [act, status]] of Object.entries(TURNED_DOWN))
  collecting(`what is ${name} is given up, and that is said`, async (site, server, box) => {
    site.engine("chat", "--concurrency", "1");
    let turnedDown;
    server.script = ({ question }) => {
      if (server.requests.length === 1) turnedDown = question;
      return question === turnedDown ? act : undefined;
    };
    await site.collect();
    await site.collect(status);
    const givenUp = { rule: "unanswered", shows: ["given up 1 sample", "--retry-failed"] };
    assert.match(JSON.stringify((await site.collect(status)).problems), /given up 1 sample/);
    const asked = server.requests.length;
    assertShows((await site.exits(0, [...COLLECT, "--quiet"])).stderr, ...givenUp.shows);
    assert.equal(server.requests.length, asked);
    findProblem(box.accepts(["status", ...IN_RUN]), givenUp);
    server.script = working;
    assert.deepEqual((await site.collect(0, "--retry-failed")).problems, []);
    site.assertAnsweredOnce(QUESTIONS);
  });
