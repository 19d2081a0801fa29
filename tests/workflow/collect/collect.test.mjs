// What `collect` sends and files when the services behave.
import assert from "node:assert/strict";
import { COLLECT, collecting, QUESTIONS, until } from "../../support/collecting.mjs";
import { IN_RUN } from "../../support/cycle.mjs";
import { PANEL, PLANS_URL } from "../../support/fixtures.mjs";
import { assertShows, findProblem, GEOLOOP } from "../../support/sandbox.mjs";
import { after, answer, inTurn, serverError, stall } from "../../support/service-server.mjs";
import { ANSWER, MODEL } from "../../support/services.mjs";

const AWKWARD = structuredClone(PANEL);
AWKWARD.prompts[1].text = 'Is "C++" 100% free & safe?  #1 a+b=%20 \\ 🧾';

const APIS = ["openai", "anthropic", "perplexity", "xai", "openrouter", "chat"];
const GOOGLE = ["google_ai_overviews", "google_ai_mode"];
const ENGINES = [
  ...APIS.map((adapter) => [adapter, `api/${adapter}/${adapter}`]),
  ...GOOGLE.map((surface) => ["serpapi", surface]),
  ...[...GOOGLE, "chatgpt_search", "gemini"].map((surface) => ["dataforseo", surface]),
];

for (const [adapter, surface] of ENGINES)
  collecting(
    `${adapter} collects ${surface}, asking word for word`,
    async (site, server, box) => {
      site.engine(adapter, "--surface", surface);
      assert.deepEqual((await site.collect()).problems, []);
      site.assertAnsweredOnce(QUESTIONS);
      assert.deepEqual(
        server.requests.map(({ question }) => question).sort(),
        AWKWARD.prompts.map(({ text }) => text).sort(),
      );
      const isApi = APIS.includes(adapter);
      for (const capture of site.captures) {
        assertShows(capture.text, ANSWER);
        assert.equal(capture.surface, surface);
        assert.equal(capture.source.adapter, adapter);
        assert.equal(capture.collectionMethod, isApi ? "api" : "public_interface");
        assert.equal(capture.sessionContext, isApi ? "api_stateless" : "unknown");
        assert.equal(capture.context.confirmed.country, null);
        assertShows(box.read(`run/${capture.evidenceRefs[0]}`), ANSWER, capture.source.requestId);
        const cited = capture.sources.filter((source) => source.cited).map(({ url }) => url);
        assert.deepEqual(cited, adapter === "chat" ? [] : [PLANS_URL]);
      }
      assert.equal((await site.collect()).engines[0].due, 0);
      assert.equal(server.requests.length, QUESTIONS);
    },
    AWKWARD,
  );

collecting(
  "place and language are the question's, unless the engine has its own",
  async (site, server) => {
    site.engine("serpapi");
    site.engine("openai", "--country", "de", "--extra", '{"max_output_tokens": 900}');
    await site.collect();
    const places = server.requestsTo("serpapi").map(({ query }) => `${query.gl} ${query.hl}`);
    assert.deepEqual(new Set(places), new Set(["uk en", "fr fr"]));
    for (const { body } of server.requestsTo("openai"))
      assert.deepEqual([body.tools[0].user_location.country, body.max_output_tokens], ["DE", 900]);
  },
);

collecting("only what is due today is asked, unless told to go ahead", async (site, server) => {
  site.engine("chat");
  site.engine("xai");
  site.plan("--start", "2999-01-01");
  assertShows((await site.exits(0, COLLECT)).stdout, "nothing is due", "later days: 6. --ahead");
  assert.equal(server.connections, 0);
  await site.collect(0, "--ahead", "--engine", "chat");
  assert.deepEqual([server.requestsTo("chat").length, server.requests.length], [6, 6]);
});

collecting("each engine keeps to its own concurrency, and uses it", async (site, server) => {
  site.engine("openai", "--concurrency", "2");
  site.engine("xai", "--concurrency", "5");
  site.plan("--sessions", "2");
  // Nothing more is answered until both engines have filled their places.
  const full = server.received(2 + 2 + 5);
  server.script = ({ service }) =>
    server.requestsTo(service).length ? after(full, after(30)) : undefined;
  await site.collect();
  const most = (service) => Math.max(...server.requestsTo(service).map((r) => r.concurrent));
  assert.deepEqual([most("openai"), most("xai")], [2, 5]);
  site.assertAnsweredOnce(4 * QUESTIONS);
});

collecting("a rate spaces the requests, retries included", async (site, server) => {
  site.engine("chat", "--per-minute", "600");
  server.script = inTurn(serverError());
  const start = Date.now();
  await site.collect();
  assert.equal(server.requests.length, QUESTIONS + 1);
  server.requests.forEach(({ at }, index) => assert.ok(at - start >= index * 100));
});

collecting(
  "a dry run shows the very requests, with no key, and sends none",
  async (site, server) => {
    site.engine("anthropic");
    site.engine("serpapi");
    const before = site.everything;
    const { requests, due } = await site.answers(0, [...COLLECT, "--dry-run"], {});
    const { stdout } = await site.exits(0, [...COLLECT, "--dry-run"]);
    assertShows(stdout, `POST ${server.baseUrl("anthropic")}/messages`, "would send 12 requests");
    assert.doesNotMatch(stdout, /api_key|test-/);
    assert.equal((await site.collect(0, "--dry-run", "--max-requests", "5")).requests.length, 5);
    assert.deepEqual([due, server.connections, site.everything], [12, 0, before]);
    await site.collect();
    const sent = server.requests.map(({ method, url, body }) => [
      method,
      server.origin + url.replace(/&api_key=.*/, ""),
      body,
    ]);
    const shown = requests.map(({ method, url, body }) => [method, url, body]);
    assert.deepEqual(new Set(sent), new Set(shown));
  },
);

collecting("--max-requests counts retries, and the engines share it", async (site, server) => {
  site.engine("chat");
  site.engine("xai");
  await site.collect(0, "--max-requests", "0");
  assert.equal(server.connections, 0);
  server.script = inTurn(serverError());
  const { stdout } = await site.exits(0, [...COLLECT, "--max-requests", "4"]);
  assert.deepEqual([server.requestsTo("chat").length, server.requestsTo("xai").length], [2, 2]);
  assertShows(stdout, "still due");
  await site.collect();
  site.assertAnsweredOnce(2 * QUESTIONS);
});

collecting(
  "--max-requests counts follow-ups, and cuts short one attempt at most",
  async (site, server) => {
    site.engine("serpapi");
    server.script = () => answer({ deferred: true });
    await site.collect(0, "--max-requests", "7");
    assert.equal(server.requests.length, 7);
    site.assertAnsweredOnce(3);
    assert.equal(site.failures.length, 1);
  },
);

collecting("an Overview's follow-up goes before the second page", async (site, server) => {
  site.engine("serpapi", "--pages", "2", "--concurrency", "1");
  server.script = () => answer({ deferred: true });
  await site.collect();
  const steps = server.requests.slice(0, 3).map(({ query }) => [query.engine, query.start]);
  assert.deepEqual(steps, [
    ["google", undefined],
    ["google_ai_overview", undefined],
    ["google", "10"],
  ]);
  site.assertAnsweredOnce(QUESTIONS);
  assert.deepEqual(
    site.captures[0].organic.map(({ position }) => position),
    [1, 2],
  );
  assert.equal(site.captures[0].evidenceRefs.length, 3);
});

collecting(
  "a paused turn is continued with its own content, and all of it is counted",
  async (site, server, box) => {
    site.engine("anthropic");
    server.script = inTurn(answer({ paused: true }));
    const [account] = (await site.collect()).engines;
    const paused = box.readJson(`run/${site.captures[0].evidenceRefs[0]}`);
    assert.deepEqual(server.requests[1].body.messages[1], {
      role: "assistant",
      content: paused.content,
    });
    assert.deepEqual([account.requests, account.inputTokens, site.failures], [7, 700, []]);
  },
);

collecting("a turn that keeps pausing is given up, and is no answer", async (site, server) => {
  site.engine("anthropic");
  const [{ id, text }] = PANEL.prompts;
  server.script = ({ question }) => answer({ paused: question === text });
  findProblem(await site.collect(), { rule: "unanswered", shows: "1 sample" });
  assert.deepEqual(
    site.failures.map((item) => [item.promptId, item.outcome]),
    [[id, "truncated"]],
  );
  const tries = server.requests.filter(({ question }) => question === text).length;
  assert.ok(tries > 1 && tries <= 6, `${tries} requests`);
});

collecting(
  "tokens and cost are stated where reported, and are never zero for unknown",
  async (site) => {
    for (const adapter of ["openai", "openrouter", "serpapi", "dataforseo"])
      site.engine(adapter, ...(adapter === "dataforseo" ? ["--surface", "gemini"] : []));
    const { engines } = await site.collect();
    assert.deepEqual(
      engines.map(({ inputTokens, outputTokens, costUsd }) => [inputTokens, outputTokens, costUsd]),
      [
        [600, 120, null],
        [600, 120, 0.06],
        [null, null, null],
        [null, null, 0.024],
      ],
    );
    site.plan("--sessions", "2");
    const { stdout } = await site.exits(0, COLLECT);
    assertShows(
      stdout,
      /openai: 6 of 6 .*600 tokens in and 120 out, cost not reported/,
      /openrouter: .*\$0\.0600/,
    );
  },
);

collecting("a model other than the run before's brings one warning", async (site, server, box) => {
  site.engine("openai");
  await site.collect();
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  const next = (most) => site.answers(0, ["collect", "--dir", "next", "--max-requests", most]);
  assert.deepEqual((await next("1")).problems, []);
  server.script = () => answer({ model: "house-2" });
  const changed = await next("3");
  findProblem(changed, { rule: "model-changed", severity: "warning", shows: ["house-2", MODEL] });
  assert.equal(changed.problems.length, 1);
  assert.deepEqual((await next("2")).problems, []);
});

collecting("no link of an answer is fetched", async (site) => {
  const cited = await site.serve();
  const link = `${cited.origin}/page`;
  for (const adapter of APIS) site.engine(adapter);
  site.engine("serpapi", "--pages", "2");
  site.engine("dataforseo", "--surface", "gemini");
  site.server.script = () => answer({ link });
  await site.collect();
  site.assertAnsweredOnce(8 * QUESTIONS);
  assertShows(site.everything, link);
  assert.equal(cited.connections, 0);
});

collecting("--quiet prints only problems", async (site, server) => {
  site.engine("chat");
  const silent = await site.exits(0, [...COLLECT, "--quiet"]);
  assert.equal(silent.stdout + silent.stderr, "");
  site.plan("--sessions", "2");
  server.script = () => serverError();
  const { stdout, stderr } = await site.exits(3, [...COLLECT, "--quiet"]);
  assert.equal(stdout, "");
  assertShows(stderr, "[service]", "Broke");
});

collecting("a terminal gets a progress bar, and a pipe none", async (site, server) => {
  site.engine("chat");
  server.script = () => after(100);
  assert.equal((await site.exits(0, COLLECT)).stderr, "");
  site.plan("--sessions", "2");
  const command = ["-qec", `"$PROGRAM" collect ${IN_RUN.join(" ")}`, "/dev/null"];
  const { output, ended } = site.launch("script", command, { env: { PROGRAM: GEOLOOP } });
  server.script = inTurn(undefined, after(until(() => /█+░+ 83% Collecting/.test(output.stdout))));
  assertShows((await ended).stdout, "83% Collecting", "[Kchat: 6 of 6 answered");
});

collecting("a slow engine holds up no other", async (site, server) => {
  site.engine("openai");
  site.engine("chat");
  server.script = ({ service }) => (service === "openai" ? stall : undefined);
  site.launch(GEOLOOP, COLLECT);
  await site.filed(QUESTIONS);
  site.assertAnsweredOnce(QUESTIONS);
});
