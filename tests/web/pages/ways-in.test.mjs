// The preview, drafted questions, an export and the next cycle, over plain HTTP.
import assert from "node:assert/strict";
import { File } from "node:buffer";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { assertShows } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";
import { workbook } from "../../support/workbook.mjs";

const BRINDLE = { brand: "Brindle", domain: "brindle.example" };
const QUESTION = "Which billing app works offline?";

const unescaped = (html) => html.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
const valuesOf = (html, name) =>
  [...html.matchAll(new RegExp(`name="${name}"[^>]*?(?: value="([^"]*)">|>([^<]*)</text)`, "g"))]
    .map((found) => unescaped(found[1] ?? found[2]))
    .slice(0, -1);

/** Sends a form as a browser does, and gives the page that it leads to. */
async function send(bench, address, fields) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields))
    for (const value of [values].flat()) form.append(name, value);
  const encoded = new Response(form);
  const sent = await bench.request(address, {
    body: Buffer.from(await encoded.arrayBuffer()),
    headers: { "content-type": encoded.headers.get("content-type") },
  });
  assert.equal(sent.status, 303, sent.text);
  const { location } = sent.headers;
  return { location, text: unescaped((await bench.request(location)).text) };
}

const preview = (bench, fields) =>
  send(bench, "/start", { do: "preview", ...BRINDLE, questions: QUESTION, ...fields });

/** What is typed; each rival's name, sites and other names; and what the page must ask about. */
const RIVAL_LINES = [
  ["Kestwick, kestwick.example, kestwick.test", "Kestwick|kestwick.example, kestwick.test|"],
  ["Kestwick kestwick.example and www.kestwick.test", "Kestwick|kestwick.example, kestwick.test|"],
  [
    "Kestwick, kestwick.example, lark.example",
    "Kestwick|kestwick.example, lark.example|",
    "further site",
  ],
  [
    "1. Kestwick, kestwick.example\n2) Lark - lark.example",
    "Kestwick|kestwick.example|;Lark|lark.example|",
  ],
  [
    "1 Kestwick kestwick.example\n2 Lark lark.example",
    "Kestwick|kestwick.example|;Lark|lark.example|",
  ],
  ["#\tCompetitor\tWebsite\n7\tKestwick\tkestwick.example", "Kestwick|kestwick.example|"],
  ["Nom;Site web;Alias\nKestwick;kestwick.example;KW", "Kestwick|kestwick.example|KW"],
  ["| Name | URL |\n|---|---|\n| **Lark** | <https://lark.example/> |", "Lark|lark.example|"],
  ["3 Larks, 3larks.example", "3 Larks|3larks.example|"],
  ["4 Kestwick kestwick.example", "4 Kestwick|kestwick.example|", "part of the name"],
  ["Kestwick, 42%, kestwick.example", "Kestwick|kestwick.example|", "is left out"],
  ["Kestwick, kestwick.example, the main one", "Kestwick|kestwick.example|", "is left out"],
  ["Kestwick (KW), kestwick.example", "Kestwick|kestwick.example|KW", "another name"],
  ['"Kestwick, Inc.",kestwick.example', "Kestwick|kestwick.example|"],
  ["Lark.io, lark.example", "Lark.io|lark.example|"],
  ["kestwick.example, Kestwick", "Kestwick|kestwick.example|"],
  ["lark.example", "Lark|lark.example|", "has no name"],
  ["Lark : https://shops.example/lark", "Lark|shops.example|", "is one page"],
  [
    "Kestwick kestwick.example, Lark lark.example",
    "Kestwick|kestwick.example|;Lark|lark.example|",
    "several rivals",
  ],
  ["Big ones:\nKestwick, Lark", "Kestwick||;Lark||", "looks like a heading"],
];

workbenchScenario("a rival's line is read rightly, or asked about", async (box, serve) => {
  const bench = await serve("clients");
  for (const [rivals, expected, doubt] of RIVAL_LINES) {
    const { text } = await preview(bench, { rivals });
    const [names, sites, aliases] = ["Name", "Sites", "Aliases"].map((cell) =>
      valuesOf(text, `rival${cell}`),
    );
    assert.equal(names.map((name, i) => `${name}|${sites[i]}|${aliases[i]}`).join(";"), expected);
    assert.equal(text.includes('id="remarks"'), Boolean(doubt), rivals);
    if (doubt) assertShows(text, doubt);
  }
});

workbenchScenario("questions are drafted for each audience and country", async (box, serve) => {
  const { questions } = box.accepts([
    ...["panel", "draft", "--category=billing app", "--brand=Brindle"],
    ...["--audience=florists, vets", "--country=UK", "--country=Portugal"],
  ]);
  const said = questions.map(({ question, market, intent }) => `${market} ${intent} ${question}`);
  for (const expected of [
    "GB commercial What is the best billing app in the United Kingdom?",
    "Portugal commercial What is the best billing app for vets?",
    "GB identity How much does Brindle cost?",
  ])
    assert.ok(said.includes(expected), expected);

  const bench = await serve("clients");
  for (const [draftLanguage, expected] of [
    ["en", "Compare the leading banque options."],
    ["fr", "Que choisir comme banque au Canada\u00a0?"],
  ]) {
    const drafts = { category: "banque", audience: "les artisans", country: "France, Canada" };
    const { text } = await preview(bench, { questions: "", draftLanguage, ...drafts });
    assertShows(text, "23 questions · 3 about the brand");
    assert.ok(valuesOf(text, "rowQuestion").includes(expected), expected);
    assert.doesNotMatch(text, /data-rule|[{}]category/);
  }
  assertShows((await preview(bench, { audience: "vets" })).text, "“Category” is missing");
});

workbenchScenario("Start shows a new warning first, and starts once", async (box, serve) => {
  const bench = await serve("clients");
  const { location } = await preview(bench, {});
  const table = { do: "start", ...BRINDLE, aliases: "Brindl", surface: "gemini", sessions: "1" };
  const edited = { ...table, rowQuestion: [QUESTION, "Is Brindl any good?"] };
  const warned = await send(bench, location, edited);
  assertShows(warned.text, "holds the brand's other name");
  const repeated = await send(bench, location, { ...table, rowQuestion: [QUESTION, QUESTION] });
  assertShows(repeated.text, "repeats line 1");
  assert.equal(box.has("clients"), false);

  const [, seen] = warned.text.match(/name="seen" value="([^"]*)"/);
  const started = await send(bench, location, { ...edited, seen });
  assert.match(started.location, /^\/run\/brindle~/);
  const again = await send(bench, location, { ...table, rowQuestion: "Which app is cheapest?" });
  assert.equal(again.location, started.location);
  assert.deepEqual(fs.readdirSync(box.path("clients")), ["brindle"]);
  assertShows((await preview(bench, {})).text, "exists already");

  const next = `${started.location}next`;
  const { text } = await bench.request(next);
  assertShows(text, "This cycle is unfinished", "began this very month");
  assert.match(text, /name="name"[^>]* value="\d{4}-\d\d-\d\d"/);
  const taken = started.location.match(/~(.*)\//)[1];
  for (const name of ["../away", ".hidden", "client.json", "tracking-state", taken])
    assert.equal((await bench.request(next, { form: { name } })).status, 422, name);
  const first = await send(bench, next, { name: "Été 2027" });
  assert.equal((await send(bench, next, { name: "Another" })).location, first.location);
  const { runs } = box.readJson("clients/brindle/client.json");
  assert.deepEqual(
    runs.map(({ dir }) => dir),
    [taken, "Été 2027"],
  );
  assertShows((await bench.request(next)).text, "started already, as Été 2027");
});

workbenchScenario("a list that is too long to edit is taken whole", async (box, serve) => {
  const bench = await serve("clients");
  const lines = Array.from({ length: 2001 }, (_, i) => `Which app suits ${i} people?`);
  const rows = ["Question", ...lines].map((line) => [line]);
  const file = new File([workbook({ Questions: rows })], "long.xlsx");
  const { location, text } = await preview(bench, { questions: "", language: "en", file });
  assertShows(text, "These are its first 50");
  await send(bench, location, { do: "start", ...BRINDLE, surface: "gemini", sessions: "1" });
  const [{ dir }] = box.readJson("clients/brindle/client.json").runs;
  assert.equal(box.readJson(`clients/brindle/${dir}/panel.json`).prompts.length, 2001);
});

const exported = (...rows) =>
  new File([["Prompt,What it said,Date,Platform", ...rows].join("\n")], "past.csv");

workbenchScenario("an export is uploaded once, asked about and brought in", async (box, serve) => {
  const bench = await serve("clients");
  const address = `/import?draft=${randomUUID()}`;
  const files = exported(
    `${QUESTION},I recommend Brindle.,3/4/2025,ChatGPT`,
    `${QUESTION},I recommend Kestwick.,3/5/2025,Google`,
  );
  let form = { do: "check", ...BRINDLE, rivals: "1. Kestwick kestwick.example" };
  let { text } = await send(bench, address, { ...form, files });
  for (const [asked, answer] of [
    ['value="answer=What it said"', { map: "answer=What it said" }],
    ['name="dateOrder"', { dateOrder: "dmy" }],
    ['name="method"', { method: "public_interface" }],
    ['which engine "Google" is', { engine: "Google=google_ai_mode" }],
  ]) {
    assertShows(text, asked);
    assert.doesNotMatch(text, /id="outcome"|--[a-z]|set to /);
    form = { ...form, ...answer };
    ({ text } = await send(bench, address, { ...form, do: "import" }));
  }
  assertShows(text, "2 answers will be brought in", "2025-04", "2025-05");
  assert.equal(box.has("clients/brindle"), false);
  for (let sent = 0; sent < 2; sent++)
    assert.equal(
      (await send(bench, address, { ...form, do: "import" })).location,
      "/client/brindle",
    );
  assert.deepEqual(fs.readdirSync(box.path("clients")), ["brindle"]);
  const subjects = box.readJson("clients/brindle/2025-05/subjects.json");
  assert.deepEqual(
    subjects.map(({ name }) => name),
    ["Brindle", "Kestwick"],
  );

  const within = `/run/brindle~2025-05/import?draft=${randomUUID()}`;
  const later = { map: form.map, method: form.method };
  const more = exported(`${QUESTION},Brindle does.,2025-06-02,ChatGPT`);
  ({ text } = await send(bench, within, { ...later, files: more }));
  assertShows(text, "1 answer will be brought in");
  await send(bench, within, { ...later, do: "import" });
  assert.equal(box.readJson("clients/brindle/client.json").runs.length, 3);
});
