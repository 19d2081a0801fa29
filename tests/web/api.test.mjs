// The HTTP API on one person's workbench. team.test.mjs calls every operation as every role.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Validator } from "@seriousme/openapi-schema-validator";
import { apiOf, assertDescribed } from "../support/api.mjs";
import { acceptSuggestions, MARCH, OFFERS_BRINDLE, PNG } from "../support/cycle.mjs";
import { assertShows, scenario, WITH_PANEL } from "../support/sandbox.mjs";
import { IN_CLIENTS } from "../support/team.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../support/workbench.mjs";

const MAY = "clients/brindle/may";

function makeClient(box) {
  const { id } = box.accepts(["client", "new", "Brindle", "--dir", "clients/brindle"]);
  box.accepts(["init", "--dir", MAY, ...WITH_PANEL]);
  return { clientId: id };
}

const addToken = (box, ...args) => box.accepts(["token", "add", ...args, ...IN_CLIENTS]).token;

async function assertRefused(pending, status, shows) {
  const { text, json, ...response } = await pending;
  assert.deepEqual([response.status, json.ok], [status, false], text);
  assertShows(json.problems.map(({ message }) => message).join(), shows);
  return { json, ...response };
}

scenario("these take a person or a terminal, and no token", (box) => {
  const { operations } = box.accepts(["describe"]).program;
  const closed = operations.filter(({ api }) => !api).map(({ name }) => name);
  const expected = `review.record review.import review.undo amend void import fact.check claim.check
    claim.lapse subject.edit subject.remove subject.save capture.undo capture.restore repair
    history.import history.upload person.add person.link person.edit person.remove token.add
    token.revoke client.new client.adopt run.init demo schedule autotrack engine.connect`;
  assert.deepEqual(closed.sort(), expected.split(/\s+/).sort());
});

async function checkUploadsAndFiles(box, api, client) {
  const answer = { prompt: "buy-1", surface: "perplexity", at: MARCH, ...client };
  const file = { name: "answer.md", text: OFFERS_BRINDLE };
  const screenshot = [{ name: "shot.png", base64: PNG.toString("base64") }];
  await assertRefused(api("capture", { ...answer, file: "/a/path" }), 400, "is not a file");
  await assertRefused(api("capture", { ...answer, file: { base64: "no!" } }), 400, "is not a file");
  const filed = await api("capture", { ...answer, file, screenshot });
  assert.equal(filed.status, 200, filed.text);
  const [{ evidenceRefs }] = box.readRecords(`${MAY}/captures.jsonl`);
  const shot = evidenceRefs.find((ref) => ref.endsWith(".png"));
  assert.equal(box.read(`${MAY}/${shot}`), PNG.toString());
  acceptSuggestions(box, MAY);
  const wanted = { ...client, format: "json" };
  const report = await api("report", wanted, { accept: "application/octet-stream" });
  assert.equal(JSON.parse(report.text).summary[0].key.subjectId, "brindle");
  assert.ok(!box.has(`${MAY}/reports`));
  assert.ok(box.has(`clients/${(await api("report", wanted)).json.files[0]}`));
}

async function checkPaging(api, client, document) {
  for (const name of ["Kestwick", "Tallowby"])
    assert.ok((await api("subject.add", { ...client, name, domain: `${name}.example` })).json.ok);
  const whole = (await api("subject.list", client)).json.subjects;
  const gathered = [];
  for (let offset = 0; offset !== null;) {
    const { json } = await api("subject.list", { ...client, paging: { size: 2, offset } });
    assertDescribed(document, "subject.list", json);
    assert.deepEqual(json.paging.totals, { subjects: 3 });
    assert.equal(json.subjects.length, offset ? 1 : 2);
    gathered.push(...json.subjects);
    offset = json.paging.nextOffset;
  }
  assert.deepEqual(gathered, whole);
  const beyond = await api("subject.list", { ...client, paging: { size: 2, offset: 9 } });
  assert.deepEqual(beyond.json.subjects, []);
  await assertRefused(api("subject.list", { ...client, paging: { size: 0 } }), 400, "1 to 1000");
}

async function checkRefusals(api, client) {
  for (const [name, input, status, shows, headers] of [
    ["none", {}, 404, "no operation"],
    ["status", undefined, 405, "Use POST"],
    ["status", "[1]", 400, "not a JSON object"],
    ["status", "[".repeat(5000), 400, "not a JSON object"],
    ["status", "", 400, 'Give "clientId" or "runId"'],
    ["client.show", {}, 400, 'Give "clientId" or "runId"'],
    ["status", { client: "Brindle" }, 400, 'Did you mean "clientId"?'],
    ["claim.list", { ...client, pageSize: 5 }, 400, "Give one of clientId, runId, paging, "],
    ["figures.standing", { ...client, basis: "corrected" }, 400, "audited"],
    ["status", { clientId: "brindle/may" }, 404, "has the id"],
    ["status", { runId: 1 }, 400, "not a JSON string"],
    ["status", { ...client, dir: "." }, 400, "no field"],
    ["plan", { ...client, sessions: "2" }, 400, "must be a JSON number"],
    ["plan", { ...client, sessions: 1.5 }, 400, "whole number"],
    ["report", { ...client, out: "elsewhere" }, 403, "only on the computer"],
    ["engine.add", { ...client, name: "openai", keyVariable: "HOME" }, 403, '"keyVariable" can be'],
    ["void", { ...client, id: "a", reason: "A slip" }, 403, "takes a person"],
    ["site.check", client, 502, "No site replied"],
    ["status", client, 403, "not the workbench's address", { host: "elsewhere.example" }],
    ["status", "", 413, "64 MiB", { "content-length": 2 ** 26 + 1 }],
    ["status", "", 411, "state its length", { "transfer-encoding": "chunked" }],
  ])
    await assertRefused(api(name, input, headers), status, shows);
}

workbenchScenario("a call gives what its command prints, as OpenAPI says", async (box, serve) => {
  const client = makeClient(box);
  const bench = await serve("clients");
  const api = apiOf(bench, addToken(box, "Script"));
  const document = (await apiOf(bench)("openapi.json")).json;
  const validator = new Validator();
  assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
  assert.equal(validator.version, "3.1");
  const { operations } = box.accepts(["describe"]).program;
  for (const { name, api: isOpen } of operations)
    assert.equal(`/api/v1/${name}` in document.paths, isOpen, name);
  assert.ok(502 in document.paths["/api/v1/site.check"].post.responses);
  const { content } = document.paths["/api/v1/report"].post.requestBody;
  const { properties } = content["application/json"].schema;
  assert.deepEqual(
    ["runId", "basis", "out"].map((name) => name in properties),
    [true, true, false],
  );

  await checkUploadsAndFiles(box, api, client);
  await checkPaging(api, client, document);
  await checkRefusals(api, client);
  const viewer = apiOf(bench, addToken(box, "Wall", "--role=viewer"));
  await assertRefused(viewer("report", client), 403, 'Use "report.copy"');
  assert.equal((await viewer("report.copy", client)).json.public, true);
  const { answers, total } = (await api("answer.list", { ...client, page: 2 })).json;
  assert.deepEqual([answers, total], [[], 1]);
  const [{ runs, dir, sample }] = (await api("client.list", {})).json.clients;
  assert.deepEqual([dir, sample], ["brindle", false]);
  for (const name of ["subject.list", "claim.list", "action.list"])
    assert.deepEqual(
      (await api(name, { runId: runs[0].id })).json,
      box.accepts([...name.split("."), "--dir", MAY]),
    );
  const start = { brand: "Orlop", domain: "orlop.example", surfaces: ["perplexity"] };
  const started = await api("client.start", {
    ...start,
    questions: { text: "Which app is best?" },
    despiteWarnings: true,
  });
  assert.equal((await api("client.list", {})).json.clients.length, 2, started.text);
});

workbenchScenario("work that waits is a job, which only its maker sees", async (box, serve) => {
  const client = makeClient(box);
  const bench = await serve("clients");
  const [api, other] = ["Maker", "Other"].map((name) => apiOf(bench, addToken(box, name)));
  const holder = box.launch("flock", [MAY, "sh", "-c", "echo held; read -r line"]);
  try {
    await once(holder.stdout, "data");
    const begin = () => api("claim.list", client, { prefer: "respond-async" });
    const [stopped, kept] = [await begin(), await begin()];
    const [first, second] = [stopped, kept].map(({ json }) => `jobs/${json.job.id}`);
    assert.deepEqual([stopped.status, stopped.headers.location], [202, `/api/v1/${first}`]);
    assert.equal((await api(first)).json.job.ended, false);
    assert.equal((await api(`${first}/result`, undefined, { prefer: "wait=0" })).status, 202);
    for (const [name, input] of [[first], [`${first}/result`], [`${second}/stop`, {}]])
      await assertRefused(other(name, input), 404, "no such job");
    assert.equal((await api(`${first}/stop`, {})).status, 200);
    const { json } = await assertRefused(api(`${first}/result`), 409, "");
    assert.equal(json.problems[0].rule, "interrupted");

    const waiting = other("claim.list", client);
    await other("client.list", {});
    box.accepts(["token", "revoke", "Other", ...IN_CLIENTS]);
    holder.stdin.end();
    await assertRefused(waiting, 401, "revoked");
    assert.deepEqual((await api(`${second}/result`)).json, (await api("claim.list", client)).json);
    assert.equal((await api(second)).json.job.ended, true);
  } finally {
    holder.stdin.end();
  }
});

workbenchScenario("a token is made in Settings, and ends with its access", async (box, serve) => {
  const client = makeClient(box);
  const bench = await serve("clients");
  const statusOf = async (token, name = "subject.list") =>
    (await apiOf(bench, token)(name, client)).status;
  const page = await bench.open("/run/brindle~may/settings");
  await page.getByRole("link", { name: "Make or revoke a token" }).click();
  await page.getByLabel(/^Name/).fill("Wall <board>");
  await click(page, "Make the token");
  const made = await page.getByLabel("Token", { exact: true }).inputValue();
  await assertAccessible(page);
  assert.deepEqual([await statusOf(made), await statusOf(made, "status")], [200, 403]);
  for (const kept of [box.read("clients/.team/people.json"), (await bench.request("/tokens")).text])
    assert.ok(!kept.includes(made.slice(-64)));
  const asPage = await bench.request("/", {
    headers: { cookie: null, authorization: `Bearer ${made}` },
  });
  assert.equal(asPage.status, 403);
  const browser = { cookie: bench.cookie, origin: bench.origin };
  await assertRefused(apiOf(bench)("subject.list", client, browser), 401, "token is missing");
  await click(page, /^Revoke/);
  await sees(page, "There is no token yet");
  assert.equal(await statusOf(made), 401);

  const person = (...args) => box.accepts(["person", ...args, ...IN_CLIENTS]);
  person("add", "Zoé", "--role=reviewer", "--client=Brindle");
  box.answers(2, ["token", "add", "More", "--person=Zoé", "--role=owner", ...IN_CLIENTS]);
  box.answers(2, ["token", "add", "Nobody's", ...IN_CLIENTS]);
  for (const changes of [
    [
      ["edit", "--role=owner"],
      ["edit", "--role=reviewer"],
    ],
    [["link", "--sign-out"]],
    [["remove"], ["add", "--role=reviewer", "--client=Brindle"]],
  ]) {
    const token = addToken(box, "Hers", "--person=Zoé");
    person("link", "Zoé");
    assert.equal(await statusOf(token, "status"), 200);
    for (const [verb, ...flags] of changes) person(verb, "Zoé", ...flags);
    assert.equal(await statusOf(token), 401);
  }
  const guesses = [];
  while (guesses.length < 7) guesses.push(await statusOf("wrong"));
  assert.deepEqual(guesses, [...Array(6).fill(401), 429]);
  assert.equal(await statusOf(addToken(box, "Hers", "--person=Zoé")), 200);
});
