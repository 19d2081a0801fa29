// Each writer that a token may call does its work once, for a token of the least role that may.
import assert from "node:assert/strict";
import { apiOf, assertDescribed } from "../support/api.mjs";
import { startWebhook, TOKEN } from "../support/channels.mjs";
import { acceptSuggestions, MARCH, OFFERS_BRINDLE } from "../support/cycle.mjs";
import { readState } from "../support/disk.mjs";
import { PANEL, PLANS_URL } from "../support/fixtures.mjs";
import { startJudge } from "../support/judge-server.mjs";
import { toLines, WITH_PANEL } from "../support/sandbox.mjs";
import { chatWith, serpReply } from "../support/saved-replies.mjs";
import { reply, startServiceServer } from "../support/service-server.mjs";
import { KEYS, MODEL } from "../support/services.mjs";
import { serveSites } from "../support/sites.mjs";
import { IN_CLIENTS } from "../support/team.mjs";
import { ga4, ga4Period } from "../support/traffic-exports.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

const CLIENT = "clients/brindle";
const MAY = "2024-05-06T09:00:00Z";
const QUESTIONS = { text: "Which billing app works offline?" };
const SAVE_NOTHING = ["draft", "engine.test", "channel.test"];

/** `write` must change a file. `called` holds the names of those that have. */
async function callerOf(box, bench, clientId) {
  const { operations } = box.accepts(["describe"]).program;
  const document = (await apiOf(bench)("openapi.json")).json;
  const apis = {};
  for (const role of ["reviewer", "owner"])
    apis[role] = apiOf(
      bench,
      box.accepts(["token", "add", role, "--role", role, ...IN_CLIENTS]).token,
    );
  const writers = operations.filter(({ api, writes }) => api && writes);
  const called = new Set();
  async function write(name, input) {
    const { role, forServerOwner } = writers.find((each) => each.name === name);
    const before = readState(box.folder);
    const place = forServerOwner && !/^(engine.key|judging|digest)/.test(name) ? {} : { clientId };
    const { status, text, json } = await apis[role](name, { ...place, ...input });
    assert.equal(status, 200, `${name}: ${text}`);
    assertDescribed(document, name, json);
    for (const secret of [KEYS.OPENAI_API_KEY, TOKEN]) assert.ok(!text.includes(secret), name);
    /* A digest is given as its readers get it, and tells them where its cycle is. */
    assert.ok(name === "digest" || !text.includes(box.folder), `${name}: ${text}`);
    if (!SAVE_NOTHING.includes(name)) assert.notDeepEqual(readState(box.folder), before, name);
    called.add(name);
    return json;
  }
  const ask = (name, input) => apis.owner(name, { clientId, ...input });
  return {
    write,
    ask,
    uncalled: () => writers.map(({ name }) => name).filter((name) => !called.has(name)),
  };
}

async function fillFirstCycle({ write, ask }, box) {
  await write("subject.add", { name: "Kestwick", domain: "kestwick.example" });
  await write("plan", { surfaces: ["perplexity"], sessions: 1, days: 1 });
  const guide = "Kestwick suits you ([Guide](https://guide.example/best)).";
  for (const prompt of ["buy-1", "buy-2"])
    await write("capture", {
      prompt,
      surface: "perplexity",
      at: MARCH,
      file: { text: `${guide} ${prompt}` },
    });
  const saved = toLines([serpReply("a", PANEL.prompts[0].text)]);
  await write("replies.import", { files: [{ text: saved }] });
  await write("review.export");
  await write("draft", { prompt: "buy-1" });
  acceptSuggestions(box, `${CLIENT}/march`);

  const [{ id }] = (await ask("step.list")).json.steps;
  for (const name of ["step.dismiss", "step.restore"]) await write(name, { id });
  await write("step.plan", { id, url: PLANS_URL });
  const planned = { prompts: ["buy-1"], url: PLANS_URL, change: "List the plans" };
  await write("action.add", { ...planned, id: "plans", at: "2024-04-01T10:00:00Z" });
  await write("action.implement", { id: "plans", patches: ["r2"], at: "2024-04-02T10:00:00Z" });
  await write("action.amend", { id: "plans", change: "Show the price", reason: "A slip" });
}

async function fillSecondCycle({ write }, box) {
  await write("run.next", { name: "may" });
  const file = { text: OFFERS_BRINDLE };
  await write("capture", { prompt: "buy-1", surface: "perplexity", at: MAY, file });
  const chat = chatWith(PANEL.prompts[0].text, OFFERS_BRINDLE, MAY);
  await write("chatgpt.import", { file: { text: JSON.stringify([chat]) }, since: "2024-05-01" });
  await write("review.sample", { size: 2 });
  acceptSuggestions(box, `${CLIENT}/may`);
  await write("action.retest", { id: "plans" });
  await write("action.close", { id: "plans", outcome: "keep", note: "It is named now" });
  for (const name of ["report", "compare", "trend", "memo", "bundle", "index"]) await write(name);
  await write("export", { format: "csv" });
  const visits = ga4(["Session source,Sessions", "claude.ai,3"], ga4Period("20240601", "20240630"));
  const { imports } = await write("traffic.import", { files: [{ name: "ga4.csv", text: visits }] });
  await write("traffic.remove", { id: imports[0].id });
  await write("site.check");
}

async function useEngines({ write, ask }, box, server) {
  const engine = { name: "openai" };
  const baseUrl = server.baseUrl("openai");
  /* Only a terminal can give an engine its address. */
  box.accepts([
    "engine",
    "add",
    "openai",
    "--model",
    MODEL,
    "--base-url",
    baseUrl,
    "--dir",
    CLIENT,
  ]);
  await write("engine.add", { ...engine, concurrency: 1 });
  assert.equal(box.readJson(`${CLIENT}/may/settings.json`).engines[0].baseUrl, baseUrl);
  await write("engine.key", { ...engine, secret: { text: KEYS.OPENAI_API_KEY } });
  await write("engine.test", engine);
  await write("collect", { maxRequests: 1 });
  assert.deepEqual([server.requests.length, server.complaints], [2, []]);
  server.script = () => reply(401, { error: { message: "No" } });
  for (const [name, input] of [["engine.test", engine], ["collect"]])
    assert.equal((await ask(name, input)).status, 502, name);
  await write("engine.remove", engine);
  await write("engine.forget", { adapter: "openai", baseUrl });

  const judge = await startJudge();
  await write("judging.on", { service: "chat", model: "m", baseUrl: judge.url });
  await write("judge", { maxRequests: 1 });
  assert.equal(judge.requests.length, 1);
  await write("judging.off");
}

async function useChannels({ write, ask }) {
  const hook = await startWebhook();
  const channel = { name: "team" };
  await write("channel.add", { ...channel, kind: "webhook", secret: { text: hook.url } });
  await write("channel.edit", { ...channel, client: ["Brindle"] });
  await write("channel.test", channel);
  hook.answer = () => 400;
  assert.equal((await ask("digest", { send: true })).status, 502);
  hook.answer = () => 200;
  await write("channel.retry");
  await write("subject.add", { name: "Tallowby", domain: "tallowby.example" });
  await write("client.rename", { name: "Brindle UK" });
  await write("digest", { send: true });
  assert.deepEqual(
    hook.taken.map(({ kind }) => kind),
    ["test", "digest", "digest"],
  );
  await write("channel.remove", channel);
}

async function manageClients({ write }, box) {
  await write("panel.new", { questions: QUESTIONS, brand: "Brindle", domain: "brindle.example" });
  await write("panel.revise", { questions: QUESTIONS });
  await write("panel.withdraw");
  await write("agency.set", { name: "North Star" });
  await write("agency.clear");
  await write("client.cadence", { cadence: "monthly" });
  await write("track");
  await write("client.rename-cycle", { cycle: "march", name: "first" });
  for (const name of ["client.archive", "client.restore"]) await write(name);
  box.remove(`${CLIENT}/first`);
  await write("client.forget", { cycle: "first" });
  const brand = { brand: "Orlop", domain: "orlop.example", surfaces: ["perplexity"] };
  await write("client.start", { ...brand, questions: QUESTIONS, despiteWarnings: true });
}

workbenchScenario("every writer that a token may call does its work", async (box, serve) => {
  const { id } = box.accepts(["client", "new", "Brindle", "--dir", CLIENT]);
  box.accepts(["init", "--dir", `${CLIENT}/march`, ...WITH_PANEL]);
  const sites = await serveSites(box, { "brindle.example": { "/": "Home", "/plans": "Plans" } });
  const server = await startServiceServer(PANEL);
  try {
    const bench = await serve("clients", { ...sites.env, XDG_CONFIG_HOME: box.path("config") });
    const caller = await callerOf(box, bench, id);
    await fillFirstCycle(caller, box);
    await fillSecondCycle(caller, box);
    await useEngines(caller, box, server);
    await useChannels(caller);
    await manageClients(caller, box);
    assert.deepEqual(caller.uncalled(), []);
  } finally {
    server.close();
    sites.close();
  }
});
