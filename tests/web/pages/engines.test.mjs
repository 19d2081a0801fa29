// The Engines page: services, their stored keys, and what a collection will send.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { collecting, COLLECT, QUESTIONS } from "../../support/collecting.mjs";
import { IN_RUN } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { WITH_PANEL } from "../../support/sandbox.mjs";
import { echoKey, serverError } from "../../support/service-server.mjs";
import { KEYS, MODEL } from "../../support/services.mjs";
import { Team } from "../../support/team.mjs";
import { assertAccessible, click, sees, Workbench } from "../../support/workbench.mjs";

const KEY = KEYS.OPENAI_API_KEY;
const SECRETS = "config/geoloop/secrets.json";
const wordsOf = (html) => html.replace(/<[^>]*>/g, "").replace(/\s+/g, " ");

/** `serve` starts the workbench. No reply of its may hold a key or a variable's name. */
function onPage(name, body, panel) {
  const test = async (site, server, box) => {
    const home = { HOME: box.folder, XDG_CONFIG_HOME: box.path("config") };
    const bench = new Workbench();
    const serve = (dir = "run", env = {}) => bench.start(box, dir, { ...home, ...env }, {});
    async function send(form, path = "/run/run/engines") {
      const reply = await bench.request(path, { form });
      const said = reply.text + decodeURIComponent(reply.headers["set-cookie"] ?? "");
      for (const hidden of Object.entries(KEYS).flat())
        if (hidden !== form?.login) assert.ok(!said.includes(hidden), `${hidden} is in ${said}`);
      return { ...reply, words: wordsOf(said) };
    }
    const shows = async (pattern, form, path) =>
      assert.match((await send(form, path)).words, pattern);
    async function collect(form) {
      assert.equal((await send({ do: "collect", ...form })).status, 303);
      while (JSON.parse((await bench.request("/run/run/collecting")).text)?.running)
        await sleep(20);
    }
    const openai = {
      do: "save",
      adapter: "openai",
      name: "openai",
      model: MODEL,
      baseUrl: server.baseUrl("openai"),
    };
    try {
      await body({ site, server, box, home, serve, send, shows, collect, openai });
    } finally {
      if (bench.process) await bench.stop();
    }
  };
  collecting(name, test, panel);
}

onPage(
  "an engine is connected, tested and collected in a browser",
  async ({ site, server, box, serve }) => {
    site.plan("--surface", "gemini", "--sessions", "1", "--days", "1");
    const page = await (await serve()).open("/run/run/engines");
    await page.getByRole("link", { name: "OpenAI", exact: true }).click();
    await page.getByLabel("Model").fill(MODEL);
    await page.getByText("More settings").click();
    await page.getByLabel("Service’s address").fill(server.baseUrl("openai"));
    await assertAccessible(page);
    await click(page, "Add the engine");
    await sees(page, "ChatGPT (API) is waiting for its key.");
    await assertAccessible(page);
    await page.getByLabel("Key", { exact: true }).fill(` ${KEY} `);
    await click(page, "Store the key");
    await click(page, "Test with one billed question");
    await sees(page, "The engine works.");
    await sees(page, "This sends 6 requests. Retries and follow-ups can raise that to 24 at most.");
    await click(page, "Collect what is due");
    await sees(page, "ChatGPT (API): 6 of 6 answered, with 6 requests.");
    await sees(page, "It has nothing left to ask in this cycle.");
    assert.equal(server.requests.length, 1 + QUESTIONS);
    assert.ok(!site.everything.includes(KEY));
    assert.equal(fs.statSync(box.path(SECRETS)).mode & 0o777, 0o600);
  },
);

onPage(
  "a key goes only to the address that it was given for",
  async ({ site, server, box, serve, send, shows, openai }) => {
    const other = await site.serve();
    site.engine("openai");
    await serve("run", KEYS);
    await send({ ...openai, change: "openai", timeout: "9" });
    await shows(/key that the server was started with/);
    await shows(/The engine works/, { do: "test", name: "openai" });

    const moved = { ...openai, baseUrl: other.baseUrl("openai") };
    await send(moved);
    await shows(/needs its key/, { do: "test", name: "openai" });
    await shows(/needs its key/, { ahead: "yes" }, "/run/run/do/collect");
    await send({ ...moved, name: "second" });
    await shows(/needs its key/, { do: "test", name: "second" });
    await send({ do: "remove", name: "second" });
    await shows(/stored/, { all: "" }, "/run/run/do/engine.list");
    box.refuses(COLLECT, { rule: "key-missing" }, { env: KEYS });
    assert.equal((await send({ ...moved, keyVariable: "XAI_KEY" })).status, 422);

    await send({ ...openai, secret: KEY });
    await shows(/The engine works/, { do: "test", name: "openai" });
    await send(moved);
    await shows(/needs its key/, { do: "test", name: "openai" });
    assert.deepEqual([server.requests.length, other.requests.length], [2, 0]);

    site.engine("openai", "--base-url", other.baseUrl("openai"));
    await shows(/The engine works/, { do: "test", name: "openai" });
  },
);

onPage(
  "a stored key serves every run and command, and is never given back",
  async ({ site, server, box, home, serve, send, shows, collect, openai }) => {
    await serve();
    for (const [slip, words] of [
      [{ secret: `Bearer ${KEY}` }, /holds a space/],
      [{ secret: KEY, model: "" }, /needs a model.*Paste the key again/],
      [{ secret: KEY, baseUrl: "http://service.example/v1" }, /unencrypted/],
    ])
      await shows(words, { ...openai, ...slip });
    assert.ok(!box.has(SECRETS) && !site.everything.includes("openai"));
    await send({ ...openai, secret: KEY });
    site.plan("--sessions", "1", "--days", "1");
    server.script = () => echoKey(401);
    await shows(/redacted/, { do: "test", name: "openai" });
    await collect();
    await shows(/Its last attempt failed.*redacted/);
    await shows(/6 answers are due from the services That includes 1 that failed before/);
    assert.ok(!site.everything.includes(KEY));

    server.script = () => undefined;
    const client = ["--dir", "clients/acme"];
    const inCycle = ["--dir", "clients/acme/first"];
    box.accepts(["client", "new", "Acme", ...client]);
    box.accepts(["init", ...inCycle, ...WITH_PANEL]);
    box.accepts([
      "engine",
      "add",
      "openai",
      "--model",
      MODEL,
      "--base-url",
      `${openai.baseUrl}/`,
      ...inCycle,
    ]);
    box.accepts(["plan", "--sessions", "1", "--days", "1", ...inCycle]);
    box.accepts(["client", "cadence", "monthly", ...client]);
    assert.equal(
      (await site.answers(0, ["track", ...client], { env: home })).clients[0].answered,
      QUESTIONS,
    );
    await site.exits(0, COLLECT, { env: home });
    site.assertAnsweredOnce(QUESTIONS);
    const { keys } = box.accepts(["engine", "list", ...IN_RUN], { env: home });
    assert.deepEqual(keys, [{ engine: "openai", variables: [], set: true, source: "stored" }]);

    await shows(/The key is erased/, { do: "forget", adapter: "openai", baseUrl: openai.baseUrl });
    assert.ok(!box.read(SECRETS).includes(KEY));
    await shows(/Needs its key/);
  },
);

onPage(
  "a public page moves between a hand and a vendor",
  async ({ site, server, box, serve, send, shows, collect }) => {
    site.plan("--surface", "gemini", "--sessions", "1", "--days", "1");
    await serve();
    await shows(/nowhere to ask/, { do: "drop", surface: "gemini" });
    await send({ do: "hand", surface: "google_ai_overviews" });
    await send({ do: "drop", surface: "gemini" });
    await shows(/Google AI Overviews By hand 0 of 6 answered .*Collect through SerpApi/);
    const vendor = (adapter) => ({
      do: "save",
      adapter,
      name: adapter,
      surface: "google_ai_overviews",
      baseUrl: server.baseUrl(adapter),
    });
    await send({ ...vendor("serpapi"), pages: "2", secret: KEYS.SERPAPI_API_KEY });
    await shows(/This sends 12 requests. Retries and follow-ups can raise that to 72 at most/);
    await send({ ...vendor("serpapi"), surface: "google_ai_mode" });
    await shows(/Google AI Overviews SerpApi.*Google AI Mode SerpApi/);
    await send({ do: "remove", name: "serpapi-2" });
    await send({ do: "drop", surface: "google_ai_mode" });
    await send({ ...vendor("serpapi"), pages: "" });
    await shows(/This sends 6 requests. Retries and follow-ups can raise that to 48 at most/);
    await send({ do: "remove", name: "serpapi" });
    await shows(/Google AI Overviews By hand/);
    const login = { ...vendor("dataforseo"), secret: KEYS.DATAFORSEO_PASSWORD };
    await shows(/takes a login/, login);
    await send({ ...login, login: KEYS.DATAFORSEO_LOGIN });
    await collect();
    site.assertAnsweredOnce(QUESTIONS);
    assert.deepEqual(box.readJson("run/settings.json").plan.surfaces, ["google_ai_overviews"]);
  },
);

onPage(
  "the forecast counts failures and the cap, and says what it waits for",
  async ({ site, server, box, serve, send, shows, collect, openai }) => {
    const { id } = box.readJson("run/run.json");
    box.write("client.json", {
      format: "geoloop-client/1",
      id: "acme",
      name: "Acme",
      runs: [{ id, dir: "run" }],
    });
    box.accepts(["client", "cadence", "none", "--monthly-cap", "10", "--dir", "."]);
    await serve();
    await send({ ...openai, secret: KEY });
    site.plan("--sessions", "2", "--days", "2");
    await shows(
      /This sends 6 requests. Retries and follow-ups can raise that to 10, where the monthly cap/,
    );
    server.script = () => serverError(400);
    await collect({ most: "4" });
    server.script = () => undefined;
    await shows(
      /That includes 4 which failed before. This sends 6 requests.* used 4 requests of its cap of 10/,
      undefined,
      "/run/run/",
    );
    await collect();
    assert.equal(server.requests.length, 10);
    await shows(
      /6 answers are planned for later days Nothing is due until.* monthly cap is reached/,
    );
    box.accepts(["client", "cadence", "none", "--monthly-cap", "12", "--dir", "."]);
    await shows(/This needs 6 requests, but the monthly cap stops it after 2/);
    await collect({ ahead: "yes" });
    assert.equal(server.requests.length, 12);
  },
);

onPage(
  "sample data spends a key only when that is meant",
  async ({ server, serve, shows, collect, openai }) => {
    await serve();
    await shows(/sample data, but the service will bill/, { ...openai, secret: KEY });
    await shows(/Tick the box/, { do: "collect" });
    assert.equal(server.requests.length, 0);
    await collect({ billed: "yes", most: "1" });
    assert.equal(server.requests.length, 1);
  },
  { ...PANEL, sample: true },
);

collecting("only the server's owner handles keys and addresses", async (site, server, box) => {
  const inCycle = ["--dir", "clients/acme/may"];
  const baseUrl = server.baseUrl("openai");
  box.accepts(["client", "new", "Acme", "--dir", "clients/acme"]);
  box.accepts(["init", ...inCycle, ...WITH_PANEL]);
  box.accepts(["engine", "add", "openai", "--model", MODEL, "--base-url", baseUrl, ...inCycle]);
  const team = await new Team().start(box, (...args) => new Workbench().start(box, ...args));
  const links = [
    team.add("Ada", "owner"),
    team.add("Bo", "owner", "Acme"),
    team.add("Cy", "reviewer"),
  ];
  try {
    await team.restart({ HOME: box.folder, XDG_CONFIG_HOME: box.path("config") });
    const [boss, owner, reviewer] = await Promise.all(links.map((link) => team.signIn(link)));
    const page = "/run/acme~may/engines";
    const status = async (visit, form, path = page) => (await visit(path, { form })).status;
    const key = { do: "key", name: "openai", secret: KEY };
    const change = { do: "save", change: "openai", name: "openai", timeout: "9" };
    assert.match((await owner(page)).text, /Ask the owner of this server/);
    assert.equal(await status(boss, key), 303);
    for (const form of [
      key,
      { do: "forget", adapter: "openai", baseUrl },
      { ...change, baseUrl: server.baseUrl("xai") },
      { ...change, baseUrl: "" },
    ])
      assert.ok((await status(owner, form)) >= 400, JSON.stringify(form));
    assert.ok((await status(reviewer, { do: "collect" }, "/run/acme~may/")) >= 400);
    assert.equal(await status(owner, change), 303);
    assert.equal(await status(owner, { do: "test", name: "openai" }), 303);
    assert.equal(server.requests.length, 1);
    for (const path of [page, `${page}?change=openai`]) {
      assert.ok((await boss(path)).text.includes(baseUrl));
      assert.doesNotMatch((await owner(path)).text, new RegExp(`${baseUrl}|name="secret"`));
    }
  } finally {
    await team.stop();
  }
});
