// A team behind nginx: every route and operation as everybody, and the life of links and sessions.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { apiOf, assertDescribed } from "../support/api.mjs";
import { CLAIM, CLAIM_ID } from "../support/claim-cases.mjs";
import { openAddress } from "../support/browser.mjs";
import {
  acceptSuggestions,
  capture,
  OFFERS_BRINDLE,
  OFFERS_KESTWICK,
  PNG,
} from "../support/cycle.mjs";
import { readState } from "../support/disk.mjs";
import { clockAt } from "../support/faults.mjs";
import { PLANNING } from "../support/full-run.mjs";
import { settle } from "../support/meaning.mjs";
import { assertShows, findProblem, scenario, WITH_PANEL } from "../support/sandbox.mjs";
import { IN_CLIENTS, PRESSED, Team } from "../support/team.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../support/workbench.mjs";

const [NOBODY, VIEWER, REVIEWER, OWNER, SERVER_OWNER] = [0, 1, 2, 3, 4];
const LEVELS = { viewer: VIEWER, reviewer: REVIEWER, owner: OWNER };

/** Who may open each route. A run's routes begin with "KEY". */
const ROUTES = {
  [NOBODY]: "/assets /sign-in /sign-out /language",
  [VIEWER]: `/ /client /job KEY/steps
    KEY/brief KEY/questions KEY/question KEY/rivals KEY/rival KEY/reasons
    KEY/sources KEY/site KEY/page KEY/answers KEY/answer KEY/report KEY/comparison KEY/trend
    KEY/claims KEY/claim KEY/own-site KEY/saved-copy KEY/traffic KEY/handover KEY/download KEY/print`,
  [REVIEWER]: `KEY/ KEY/capture KEY/review KEY/fact KEY/evidence KEY/actions KEY/do
    KEY/upload KEY/voided KEY/collecting`,
  [OWNER]: "KEY/settings KEY/engines KEY/judge KEY/next KEY/import",
  [SERVER_OWNER]: "/start /preview /import /digests /agency /people /tokens",
};

const RUN = "/run/brindle~may";
const MAY = "clients/brindle/may";
const OF_OTHERS = /tallowby|loosely/i;
const OF_THE_TEAM = /PRIVATE/;
const OF_THE_SERVER = /secret-base|OPENAI_API_KEY/;

function teamScenario(name, body) {
  workbenchScenario(name, async (box, serve) => {
    const team = await new Team().start(box, serve);
    try {
      await body(box, team);
    } finally {
      await team.stop();
    }
  });
}

function addClient(box, name, cycle) {
  const dir = `clients/${name.toLowerCase()}`;
  box.accepts(["client", "new", name, "--dir", dir]);
  box.accepts(["init", "--dir", `${dir}/${cycle}`, ...WITH_PANEL]);
  return `${dir}/${cycle}`;
}

/** Brindle has two cycles and every kind of private note. Gives the addresses of its records. */
function makeClients(box) {
  const march = addClient(box, "Brindle", "march");
  const inRun = (dir, ...args) => box.accepts([...args, "--dir", dir]);
  inRun(march, "subject", "add", "Kestwick", "--domain", "kestwick.example");
  capture(box, `${OFFERS_KESTWICK}\n\n${CLAIM}`, { dir: march });
  acceptSuggestions(box, march);
  inRun(march, ...PLANNING);
  inRun(march, "action", "implement", "a1", "--patch", "r1", "--at", "2024-04-02T10:00:00Z");
  inRun(MAY, "init", "--from", march);
  const options = { dir: MAY, at: "2024-05-06T09:00:00Z" };
  const answer = capture(box, OFFERS_BRINDLE, { ...options, screenshot: box.write("a.png", PNG) });
  const voided = capture(box, "PRIVATE, and misfiled.", { ...options, prompt: "buy-2" });
  acceptSuggestions(box, MAY);
  const pending = capture(box, OFFERS_KESTWICK, { ...options, prompt: "buy-3" });
  const signed = ["--reviewer", "Test Reviewer", "--reason", "PRIVATE reason"];
  inRun(MAY, "amend", answer.id, "--recommended", "no", ...signed);
  inRun(MAY, "void", voided.id, ...signed);
  inRun(MAY, "action", "retest", "a1");
  inRun(MAY, "action", "close", "a1", "--outcome", "keep", "--note", "PRIVATE note");
  /* Nothing here collects, so nothing is ever sent there. */
  inRun(MAY, "engine", "add", "openai", "--model=m", "--base-url=https://secret-base.invalid/v1");
  addClient(box, "Tallowby", "june");
  box.accepts(["init", "--dir", "clients/loosely", ...WITH_PANEL]);
  box.write("clients/tallowby-damaged/client.json", { format: "geoloop-client/1", runs: [] });
  return { answer, voided, pending };
}

/** Each route's addresses, with the least that may open them. */
function addressesOf({ routes }, { answer, voided, pending }) {
  const rests = {
    "/assets": ["/page.css"],
    "/client": ["/brindle"],
    "KEY/answer": [`/${answer.id}`, `/${voided.id}`, `/${voided.id}/brindle`],
    "KEY/voided": ["", `/${voided.id}`],
    "KEY/claim": [`/${CLAIM_ID}`],
    "KEY/fact": [`/${pending.id}`],
    "KEY/question": ["/buy-1"],
    "KEY/rival": ["/kestwick"],
    "KEY/site": ["/brindle.example"],
    "KEY/download": ["/brief", "/report", "/memo", "/workbook", "/bundle"],
    "KEY/traffic": ["", "/pages", "/pages.csv", "/rows?assistant=chatgpt"],
    "KEY/print": ["/brief", "/report"],
    "KEY/evidence": answer.evidenceRefs.map((ref) => ref.replace("evidence", "")),
  };
  return routes.flatMap(({ path, get, post }) => {
    const name = path.replace("/run/", "");
    const least = Object.keys(ROUTES).find((level) => ROUTES[level].split(/\s+/).includes(name));
    assert.ok(least, `ROUTES does not say who may open ${name}`);
    return (rests[name] ?? [""]).map((rest) => {
      return { address: name.replace("KEY", RUN) + rest, least: Number(least), get, post };
    });
  });
}

/** What the forms of the pages that a viewer may open would send. */
const FORM = {
  ...{ save: "yes", name: "Other", domain: "other.example", size: "1", switch: "on" },
  ...{ void: "yes", reason: "None", reviewer: "Somebody Else" },
};

/** The footer repeats the address that was asked for. */
const withoutEcho = ({ text }) => text.replace(/back=[^"]*/g, "");

function assertKeepsSecrets(box, caller, address, { text, headers }) {
  const shown = withoutEcho({ text }) + JSON.stringify(headers);
  const secrets = [
    caller.level < SERVER_OWNER && OF_OTHERS,
    caller.level < SERVER_OWNER && OF_THE_SERVER,
    caller.level < REVIEWER && OF_THE_TEAM,
    caller.level < REVIEWER && new RegExp(box.folder),
  ];
  for (const secret of caller.isStranger ? [/brindle|kestwick/i] : secrets.filter(Boolean))
    assert.equal(secret.exec(shown)?.[0], undefined, `${caller.name} at ${address}`);
}

async function walkRoutes(box, caller, addresses) {
  for (const { address, least, get, post } of addresses) {
    const isHidden = caller.isStranger && address.includes("brindle");
    const isOpen = caller.level >= least && !isHidden;
    const mayPost = post && least > NOBODY && (!isOpen || caller.level === VIEWER);
    for (const form of [...(get ? [undefined] : []), ...(mayPost ? [FORM] : [])]) {
      const response = await caller.visit(address, { form });
      const { status } = response;
      const what = `${caller.name} ${form ? "posting" : "at"} ${address}: ${status}`;
      const leadsToBrief = caller.level === VIEWER && address === `${RUN}/` && !form;
      if (!isOpen) assert.equal(status, isHidden ? 404 : leadsToBrief ? 303 : 403, what);
      else assert.ok(status < 500 && (status !== 403 || form), what);
      assertKeepsSecrets(box, caller, address, response);
    }
  }
}

async function walkOperations(box, caller, operations) {
  for (const { name, role, forServerOwner, form } of operations) {
    const address = `${RUN}/do/${name}`;
    const least = Math.max(REVIEWER, forServerOwner ? SERVER_OWNER : LEVELS[role]);
    const isOpen = caller.level >= least;
    const response = await caller.visit(address, isOpen ? {} : { form: PRESSED });
    const refusal = caller.isStranger ? 404 : 403;
    assert.equal(response.status, !isOpen ? refusal : form ? 200 : 404, `${caller.name}: ${name}`);
    if (!isOpen && form && caller.level >= REVIEWER)
      assertShows(response.text, 'data-rule="not-allowed"');
    assertKeepsSecrets(box, caller, address, response);
  }
}

/** What each operation that only reads needs, for a result. */
const readersInput = ({ answer }) => ({
  "panel.draft": { category: "billing app" },
  "claim.show": { id: CLAIM_ID },
  "answer.show": { id: answer.id },
  "site.robots": { file: { text: "User-agent: *" }, agent: "GPTBot", url: "/" },
  "subject.preview": { name: "Other", domain: "other.example" },
  schema: { kind: "observation" },
});

/** A reader is called in earnest. A writer gets a field too many, which only those who may call it
 * are told of. api-writers.test.mjs calls those in earnest. */
async function walkApi(box, caller, { operations, inputs, runId, document }) {
  for (const { name, role, forServerOwner, writes, api } of operations) {
    const input = writes ? { surplus: true } : inputs[name];
    const place = ["client.list", "client.start"].includes(name) ? {} : { runId };
    const response = await caller.api(name, { ...place, ...input });
    const what = `${caller.name} calling ${name}: ${response.text}`;
    const refusal = [
      caller.level === NOBODY && 401,
      !api && 403,
      caller.isStranger && place.runId && 404,
      caller.level < (forServerOwner ? SERVER_OWNER : LEVELS[role]) && 403,
      writes && 400,
    ].find(Boolean);
    if (refusal) assert.equal(response.status, refusal, what);
    else if (name !== "client.list") assert.equal(response.status, 200, what);
    if (response.status === 200 && caller.level === SERVER_OWNER)
      assertDescribed(document, name, response.json);
    assertKeepsSecrets(box, caller, name, response);
    assert.doesNotMatch(response.text, new RegExp(`${box.folder}|OPENAI_API_KEY`), what);
  }
}

async function walkApiAsEverybody(box, team, callers, { operations, records }) {
  const { runs } = box.accepts(["client", "show", "--dir", MAY]);
  const document = (await apiOf(team)("openapi.json")).json;
  const walk = { operations, inputs: readersInput(records), runId: runs.at(-1).id, document };
  /* The session of the server's owner is nobody to the API. */
  const browser = { origin: team.origin, cookie: callers.at(-1).visit.cookie };
  const api = (name, input) => apiOf(team)(name, input, browser);
  for (const caller of [{ name: "nobody", level: NOBODY, api }, ...callers])
    await walkApi(box, caller, walk);
  const voided = await callers[1].api("answer.show", { runId: walk.runId, id: records.voided.id });
  assertKeepsSecrets(box, callers[1], "a voided answer", voided);
  const listed = async (caller) =>
    (await caller.api("client.list", {})).json.clients.map(({ name }) => name);
  assert.deepEqual(await Promise.all(callers.map(listed)), [
    ["Tallowby"],
    ["Brindle"],
    ["Brindle"],
    ["Brindle"],
    ["Brindle", "Tallowby"],
  ]);
}

/** Follows one link of each kind from the home page. None may lead to a refusal. */
async function crawl(box, caller) {
  const kinds = new Set();
  const queue = [["/", "the start"]];
  for (const [address, from] of queue) {
    const response = await caller.visit(address);
    const what = `${caller.name} at ${address}, from ${from}: ${response.status}`;
    assert.ok(response.status !== 403 && response.status < 500, what);
    assertKeepsSecrets(box, caller, address, response);
    if (caller.level === VIEWER)
      assert.equal(
        /<form[^>]*method="post"(?! action="\/sign-out")[^>]*/.exec(response.text)?.[0],
        undefined,
        what,
      );
    const links = [...response.text.matchAll(/(?:href|src)="(\/[^"#]*)/g)].map(([, link]) => link);
    for (const link of [...links, response.headers.location].filter(Boolean)) {
      const kind = link.replace(
        /\?.*|c-\w{12}|[0-9a-f]{64}|(?<=question\/).*|(?<=assets\/).*/g,
        "",
      );
      if (!kinds.has(kind)) queue.push([link.replace(/&(amp|#38);/g, "&"), address]);
      kinds.add(kind);
    }
  }
  assert.ok(kinds.has(`${RUN}/report`) && kinds.has(`${RUN}/answer/`), [...kinds].join(" "));
}

async function assertSignsWithOwnName(box, reviewer, { answer, pending }) {
  const forged = { reviewer: "Somebody Else", reason: "A slip" };
  for (const [path, form] of [
    [`review/${pending.id}`, { subject: "brindle" }],
    ["do/amend", { id: answer.id, cited: "no" }],
    ["do/void", { id: answer.id }],
  ])
    await reviewer(`${RUN}/${path}`, { form: { ...form, ...forged } });
  const reviews = box.readRecords(`${MAY}/observations.jsonl`);
  assert.equal(reviews.find(({ id }) => id.startsWith(pending.id)).reviewedBy, "A Reviewer");
  const corrections = box
    .readRecords(`${MAY}/amendments.jsonl`)
    .filter(({ reason }) => reason === "A slip");
  assert.ok(corrections.some((record) => record.new) && corrections.some((record) => !record.new));
  assert.deepEqual(new Set(corrections.map(({ amendedBy }) => amendedBy)), new Set(["A Reviewer"]));
}

teamScenario(
  "every route and operation, as every role, as a stranger and as nobody",
  async (box, team) => {
    const records = makeClients(box);
    const callers = [
      { name: "A Stranger", level: VIEWER, access: ["viewer", "Tallowby"], isStranger: true },
      { name: "A Viewer", level: VIEWER, access: ["viewer", "Brindle"] },
      { name: "A Reviewer", level: REVIEWER, access: ["reviewer", "Brindle"] },
      { name: "An Owner", level: OWNER, access: ["owner", "Brindle"] },
      { name: "The Owner", level: SERVER_OWNER, access: ["owner"] },
    ];
    const links = callers.map(({ name, access }) => team.add(name, ...access));
    for (const caller of callers) caller.api = apiOf(team, team.addToken(caller.name));
    await team.restart();
    for (const caller of callers) caller.visit = await team.signIn(links.shift());
    const [, viewer, reviewer, owner, serverOwner] = callers;
    const nobody = { name: "nobody", level: NOBODY, visit: team.request.bind(team) };
    const { program } = box.accepts(["describe"]);
    const addresses = addressesOf(program, records);
    /* The owner of all goes first, and so fills every cache. */
    await walkRoutes(box, serverOwner, addresses);
    assertShows((await serverOwner.visit("/")).text, "Tallowby", "loosely");
    assertShows((await reviewer.visit(`${RUN}/report`)).text, "PRIVATE note");
    const before = settle(readState(box.path("clients")));
    for (const caller of [nobody, ...callers]) {
      if (caller !== serverOwner) await walkRoutes(box, caller, addresses);
      await walkOperations(box, caller, program.operations);
    }
    await walkApiAsEverybody(box, team, callers, { operations: program.operations, records });
    for (const caller of [viewer, reviewer, owner]) await crawl(box, caller);
    assert.deepEqual(settle(readState(box.path("clients"))), before);
    for (const address of ["/run/loosely/brief", "/run/tallowby~june/brief", "/client/tallowby"])
      assert.equal(
        withoutEcho(await owner.visit(address)),
        withoutEcho(await owner.visit("/run/none/")),
      );
    const moved = { name: "openai", baseUrl: "https://other.invalid", keyVariable: "HOME" };
    assertShows((await owner.visit(`${RUN}/do/engine.add`, { form: moved })).text, '"not-allowed"');
    await assertSignsWithOwnName(box, reviewer.visit, records);

    box.write(`${MAY}/observations.jsonl`, '{"PRIVATE": 1}\n');
    for (const address of [`${RUN}/brief`, `${RUN}/report`, `${RUN}/answers`]) {
      const response = await viewer.visit(address);
      assertShows(response.text, "need attention");
      assertKeepsSecrets(box, viewer, address, response);
    }
    const [{ id }] = (await viewer.api("client.list", {})).json.clients;
    const damaged = await viewer.api("claim.list", { clientId: id });
    assertShows(damaged.text, "need attention");
    assertKeepsSecrets(box, viewer, "claim.list", damaged);
  },
);

scenario("only a server's owner has keys, mail, people and the agency", (box) => {
  const { operations } = box.accepts(["describe"]).program;
  const ofServer = ({ name, input }) =>
    /^(agency|channel|person|token)\.|^(digest|track|autotrack)$/.test(name) ||
    input?.properties.secret;
  assert.deepEqual(
    operations.filter((each) => ofServer(each) && !each.forServerOwner).map(({ name }) => name),
    [],
  );
});

const statusOf = async (response) => (await response).status;
const inDays = (days) => clockAt(Date.now() + days * 864e5);

teamScenario(
  "links work once and expire, and sessions last until they are ended",
  async (box, team) => {
    addClient(box, "Brindle", "may");
    const link = team.add("The Owner", "owner");
    const [late, second, spare] = ["Late", "Second", "Spare"].map((name) =>
      team.add(name, "viewer", "brindle"),
    );
    await team.restart();
    for (let scans = 0; scans < 12; scans++)
      assertShows((await team.request(link)).text, "The Owner");
    const elsewhere = { form: PRESSED, headers: { origin: team.origin.replace("https", "http") } };
    assert.equal(await statusOf(team.request(link, elsewhere)), 403);
    const owner = await team.signIn(link);
    assert.match(owner.set, /^__Host-.*; Path=\/; Secure; HttpOnly; SameSite=Lax/);
    assert.equal(await statusOf(team.request(link, { form: PRESSED })), 410);
    for (const secret of [late, owner.cookie])
      assert.ok(!box.read("clients/.team/people.json").includes(secret.slice(-64)));
    assert.equal(fs.statSync(box.path("clients/.team")).mode & 0o777, 0o700);
    assert.equal(await statusOf(owner("/", { headers: { host: "127.0.0.1" } })), 403);
    assert.equal(await statusOf(team.request("/sign-out", { form: { a: "a".repeat(5000) } })), 403);

    const viewer = await team.signIn(second);
    fs.renameSync(box.path("clients/brindle"), box.path("clients/moved"));
    assert.equal(await statusOf(viewer("/run/moved~may/answers")), 200);
    fs.cpSync(box.path("clients/moved"), box.path("clients/brindle"), { recursive: true });
    assert.equal(await statusOf(viewer("/run/moved~may/answers")), 404);
    const { headers } = await viewer("/sign-out", { form: PRESSED });
    assert.ok(headers["set-cookie"].every((cookie) => cookie.includes("Secure")));
    assert.equal(await statusOf(viewer("/")), 403);

    const guesses = [];
    for (let count = 0; count < 10; count++)
      guesses.push(
        await statusOf(team.request("/sign-in/0", { headers: { "x-forwarded-for": count } })),
      );
    assert.deepEqual(guesses, [...Array(9).fill(410), 429]);
    assert.equal(await statusOf(team.request(spare, { form: PRESSED })), 429);
    assert.equal(await statusOf(owner("/people")), 200);

    await team.restart(inDays(6));
    await team.signIn(spare);
    await team.restart(inDays(8));
    assert.equal(await statusOf(team.request(late, { form: PRESSED })), 410);
    assert.equal(await statusOf(owner("/people")), 200);
    await team.restart(inDays(31));
    assert.equal(await statusOf(owner("/people")), 403);
  },
);

teamScenario("whoever loses access loses the pages that are under way", async (box, team) => {
  const dir = addClient(box, "Brindle", "may");
  const links = [team.add("The Owner", "owner"), team.add("Leaver", "owner", "Brindle")];
  await team.restart();
  const [owner, leaver] = await Promise.all(links.map((link) => team.signIn(link)));
  const holder = box.launch("flock", [dir, "sh", "-c", "echo held; read -r line"]);
  try {
    await once(holder.stdout, "data");
    const headers = { "sec-fetch-mode": "navigate", prefer: "wait=0" };
    const ticket = (await leaver(`${RUN}/answers`, { headers })).headers.location;
    const job = `/job/${ticket.split("=")[1]}`;
    const waiting = leaver(`${RUN}/answers`);
    const form = { name: "Kestwick", domain: "kestwick.example" };
    assert.equal(await statusOf(leaver(`${RUN}/do/subject.add`, { form, headers })), 303);
    assertShows((await leaver(job)).text, '"running": true');
    assertShows((await owner(job)).text, '"running": false');
    box.accepts(["person", "remove", "leaver", ...IN_CLIENTS]);
    holder.stdin.end();
    for (const response of [waiting, leaver(ticket), leaver(job)])
      assert.equal(await statusOf(response), 403);
    assert.doesNotMatch(
      (await owner(`${RUN}/answers`)).text + box.read(`${dir}/subjects.json`),
      /Kestwick/,
    );
  } finally {
    holder.stdin.end();
  }
});

teamScenario("an owner signs in, adds a client's viewer, and signs out", async (box, team) => {
  addClient(box, "Brindle", "may");
  const link = team.add("The Owner", "owner");
  await team.restart();
  const { page, incidents } = await openAddress(
    team.origin + link,
    (url) => url.origin === team.origin,
    {
      ignoreHTTPSErrors: true,
      permissions: ["clipboard-read", "clipboard-write"],
      extraHTTPHeaders: { prefer: "wait=600" },
    },
  );
  try {
    await click(page, "Sign in");
    await page.getByRole("link", { name: "People" }).click();
    const adding = page.locator("form", { hasText: "Add a person" });
    await adding.getByLabel(/^Name/).fill("Café <Viewer>");
    await adding.getByLabel("a client, who reads").check();
    await click(page, "Add, and make their link");
    await sees(page, "No client is chosen");
    await adding.getByLabel("Brindle").check();
    await click(page, "Add, and make their link");
    await sees(page, "Send this link to Café <Viewer>");
    await page.waitForLoadState();
    await page.bringToFront();
    await click(page, "Copy");
    await sees(page, "Copied");
    const copied = await page.evaluate("navigator.clipboard.readText()");
    await assertAccessible(page);
    await page.reload();
    const viewer = await team.signIn(copied.replace(team.origin, ""));
    assert.deepEqual(
      [await statusOf(viewer(`${RUN}/answers`)), await statusOf(viewer(`${RUN}/review`))],
      [200, 403],
    );
    await click(page, /^Sign out$/);
    await sees(page, "You are signed out");
    assert.deepEqual(
      incidents.filter((text) => !text.includes("403")),
      [],
    );
  } finally {
    await page.context().close();
  }
});

scenario("a team needs an address and an owner, and keeps its last one", (box) => {
  const refuses = (status, args, shows) =>
    findProblem(box.answers(status, [...args, ...IN_CLIENTS]), { shows });
  const url = "--public-url=https://geo.example.com";
  refuses(2, ["serve", "--listen=127.0.0.2"], "--public-url");
  refuses(1, ["serve", url], "geoloop person add");
  for (const address of ["http://geo.example.com", "https://geo.example.com/loop", "geo"])
    refuses(2, ["serve", `--public-url=${address}`], "https");
  const add = ["person", "add", "Zoé", "--role=owner"];
  refuses(2, add, "No client is chosen");
  refuses(2, [...add, "--client=None"], "no client");
  const { link } = box.accepts([...add, "--all-clients", `${url}:443/`, ...IN_CLIENTS]);
  assert.match(link, /^https:\/\/geo\.example\.com\/sign-in\/[0-9a-f]{64}$/);
  refuses(1, ["person", "add", "ZOÉ", "--role=viewer", "--all-clients"], "already called");
  refuses(2, ["serve", url, "--listen=here"], "IP address");
  refuses(1, ["person", "remove", "Zoé"], "last owner");
  refuses(1, ["person", "edit", "Zoé", "--role=reviewer"], "last owner");
  assert.equal(box.accepts(["person", "list", ...IN_CLIENTS]).people[0].role, "owner");
});

workbenchScenario("a restart does not sign the lone user out", async (box, serve) => {
  const env = { HOME: box.path("home") };
  const first = await serve("clients", env);
  await first.stop();
  const token = first.cookie.split("=")[1];
  const visit = (bench) =>
    bench.request("/", { headers: { cookie: bench.cookie.replace(/=.*/, `=${token}`) } });
  assert.equal(await statusOf(visit(await serve("clients", env))), 200);
  assert.equal(await statusOf(visit(await serve("other", env))), 403);
  assert.ok([...readState(box.path("home")).values()].every((bytes) => !bytes?.includes(token)));
});
