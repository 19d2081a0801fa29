import assert from "node:assert/strict";
import { PANEL } from "../../support/fixtures.mjs";
import { QUESTION, cited, filed, limits, retrieved, startRun } from "../../support/pastes.mjs";
import { WITH_PANEL, assertShows, findProblem, scenario } from "../../support/sandbox.mjs";
import { click, sees, workbenchScenario } from "../../support/workbench.mjs";
import { zip } from "../../support/zip.mjs";

const NOON = Date.parse("2024-03-04T12:00:00Z") / 1000;
const CITE = "\ue200cite\ue202turn0search0\ue201";
const SECRET = "zzprivatezz";

const message = (role, text, more) => ({
  author: { role },
  create_time: NOON,
  content: { content_type: "text", parts: [text] },
  status: "finished_successfully",
  recipient: "all",
  ...more,
});
const ask = (text = QUESTION, more = {}) => message("user", text, more);
const say = (text, metadata = {}, more = {}) => message("assistant", text, { metadata, ...more });

function conversation(id, ...messages) {
  const mapping = { [`${id}0`]: { message: null, parent: null } };
  messages.forEach((item, i) => {
    const key = `${id}${i + 1}`;
    mapping[key] = { message: { id: key, ...item }, parent: `${id}${i}` };
  });
  return { id, title: SECRET, mapping, current_node: `${id}${messages.length}` };
}

const json = (...conversations) => JSON.stringify(conversations);
const simple = (id) => conversation(id, ask(), say(`Answer ${id}.`));
const command = (file) => ["capture", "--dir", "run", "--since", "2024-03-01T00:00:00Z", file];

function read(box, content) {
  startRun(box);
  const answer = box.accepts(command(box.write("export", content)));
  return Object.assign(filed(box), { answer });
}

function refuses(box, content, expected) {
  startRun(box);
  const args = [...command(box.write("export", content)), "--from", "chatgpt-export"];
  const problem = box.refuses(args, { rule: "capture-unreadable", ...expected });
  assert.ok(!JSON.stringify(problem).includes(SECRET));
  assert.deepEqual(filed(box), []);
}

/** A reference to `matched`, with offsets in code points. */
function reference(text, matched, members) {
  const start_idx = [...text.slice(0, text.indexOf(matched))].length;
  return { matched_text: matched, start_idx, end_idx: start_idx + [...matched].length, ...members };
}

scenario("an answer keeps its names, citations, model and time", (box) => {
  const text = `🔧🔧 \ue200entity\ue202["company","Brindle",0]\ue201 is quick. ${CITE}`;
  const item = {
    url: "https://a.example/?utm_source=chatgpt.com",
    attribution: "Trade Talk",
    supporting_websites: [{ url: "https://b.example/" }],
  };
  const footnote = { type: "sources_footnote", sources: [{ url: "https://c.example/" }] };
  const metadata = {
    model_slug: "gpt-house",
    content_references: [
      reference(text, CITE, { type: "grouped_webpages", items: [item] }),
      { ...footnote, matched_text: " ", start_idx: 2, end_idx: 3 },
      { type: "novelty", items: 7 },
    ],
    search_model_queries: { queries: ["plumber invoices"] },
    search_result_groups: [
      {
        entries: [
          { url: "https://a.example/", snippet: "cut \ud83d" },
          { url: "https://d.example/" },
        ],
      },
    ],
  };
  const [capture] = read(box, json(conversation("a", ask(), say(text, metadata))));
  assert.equal(
    capture.text,
    `🔧🔧 Brindle is quick. ([Trade Talk](${item.url})) ([b.example](https://b.example/))`,
  );
  assert.deepEqual(cited(capture).sort(), [item.url, "https://b.example/", "https://c.example/"]);
  assert.deepEqual(retrieved(capture), ["https://d.example/"]);
  assert.deepEqual(
    [
      capture.model,
      capture.observedAt,
      capture.sessionContext,
      capture.searched,
      capture.searchQueries,
    ],
    ["gpt-house", "2024-03-04T12:00:00Z", "fresh_logged_in", true, ["plumber invoices"]],
  );
});

scenario("wrong offsets cut no words, and the citations of 2024 are read", (box) => {
  const text = `Brindle is quick.${CITE}`;
  const astray = { type: "webpage", url: "https://a.example/", start_idx: 0, end_idx: 7 };
  const legacy = { start_ix: 9, end_ix: 19, metadata: { url: "https://b.example/" } };
  const captures = read(
    box,
    json(
      conversation(
        "a",
        ask(),
        say(text, { content_references: [{ ...astray, matched_text: CITE }] }),
      ),
      conversation("b", ask(), say("Kestwick.【6†source】", { citations: [legacy] })),
    ),
  );
  assert.deepEqual(
    captures.map((capture) => capture.text),
    [
      "Brindle is quick. ([a.example](https://a.example/))",
      "Kestwick. ([b.example](https://b.example/))",
    ],
  );
  assert.equal(captures[0].model, "not_disclosed");
});

scenario("nothing else leaves the archive", (box) => {
  const profile = { content: { content_type: "user_editable_context", user_profile: SECRET } };
  const file = { type: "file", name: SECRET, url: `https://drive.example/${SECRET}`, alt: SECRET };
  const captures = read(
    box,
    zip({
      "user.json": SECRET,
      [`file-${SECRET}.zip`]: "an upload",
      "conversations.json": json(
        conversation(SECRET, ask(SECRET), say(SECRET)),
        conversation(
          "a",
          ask("", profile),
          ask(SECRET),
          say(SECRET),
          ask(QUESTION, { metadata: { attachments: [{ name: SECRET }] } }),
          say(SECRET, {}, { recipient: "bio" }),
          say(SECRET, {}, { channel: "commentary" }),
          message("tool", SECRET),
          say("Brindle.", { content_references: [file], memory: SECRET }),
          ask(SECRET),
        ),
      ),
    }),
  );
  assert.deepEqual(
    captures.map(({ text, sessionContext }) => [text, sessionContext]),
    [["Brindle.", "existing_conversation"]],
  );
  assertShows(limits(captures[0]), "Custom instructions", "file was attached");
  assertShows(box.read(`run/${captures[0].evidenceRefs[0]}`), QUESTION, "Brindle.");
  assert.equal(box.spawn("grep", ["-r", SECRET, "run"]).status, 1);
  assert.ok(!JSON.stringify(captures.answer).includes(SECRET));
});

scenario("questions match up to white space, quotes and normalisation", (box) => {
  const prompts = [{ ...PANEL.prompts[4], text: "L'app \"pro\" d'un café ?" }];
  box.write(WITH_PANEL[1], { ...PANEL, prompts });
  const asked = [" L’app «\u00a0pro\u00a0»\nd’un cafe\u0301?", "L'app \"pro\" d'un cafe ?"];
  const captures = read(
    box,
    json(...asked.map((text, i) => conversation(`c${i}`, ask(text), say(`${i}`)))),
  );
  assert.deepEqual(
    captures.map(({ promptId, text }) => [promptId, text]),
    [["achat-1", "0"]],
  );
});

scenario("an unfinished answer is truncated, and a missing one empty", (box) => {
  const captures = read(
    box,
    json(
      conversation("a", ask(), say("Brin", {}, { status: "in_progress" })),
      conversation("b", ask(), say("Kest", { finish_details: { type: "interrupted" } })),
      conversation("c", ask(), say("search", {}, { recipient: "web" })),
      conversation("d", ask()),
    ),
  );
  assert.deepEqual(
    captures.map(({ outcome, text }) => `${outcome} ${text}`),
    ["truncated Brin", "truncated Kest", "truncated null", "empty null"],
  );
});

scenario("the branch on the screen is followed, even through a damaged tree", (box) => {
  const [redone, leafless, cut, looped] = ["a", "b", "c", "d"].map(simple);
  redone.mapping.other = { parent: "a1", message: { id: "other", ...say("Discarded.") } };
  leafless.current_node = null;
  delete cut.mapping.c0;
  looped.mapping.d0.parent = "d2";
  const captures = read(box, json(redone, leafless, cut, looped));
  assert.deepEqual(
    captures.map(({ text, sessionContext }) => `${text} ${sessionContext}`),
    [
      "Answer a. fresh_logged_in",
      "Answer b. fresh_logged_in",
      "Answer c. unknown",
      "Answer d. unknown",
    ],
  );
  assertShows(limits(captures[0]), "regenerated");
});

scenario("an answer that is early, undated or ambiguous is not filed", (box) => {
  const twin = { ...PANEL.prompts[1], id: "buy-2-us", market: "US" };
  box.write(WITH_PANEL[1], { ...PANEL, prompts: [...PANEL.prompts, twin] });
  const at = (id, create_time) =>
    conversation(id, ask(QUESTION, { create_time }), say("Brindle.", {}, { create_time }));
  const ambiguous = conversation("c", ask(twin.text), say("Kestwick."));
  const captures = read(
    box,
    [
      "[",
      [at("a", 1e9), at("b", null), ambiguous].map((it) => JSON.stringify(it)).join(",\n"),
      "]",
    ].join(""),
  );
  assert.equal(captures.length, 0);
  findProblem(captures.answer, { rule: "export-skipped", line: 2, shows: "no time" });
  findProblem(captures.answer, { rule: "export-skipped", line: 3, shows: "same wording" });
});

scenario("every container gives the same answers", (box) => {
  const tricky = { ...simple("b"), title: `"]}\\${"x".repeat(70000)}` };
  const both = [simple("a"), tricky];
  const shards = {
    "conversations-000.json": json(both[0]),
    "conversations-001.json": json(tricky),
  };
  const containers = [
    `\ufeff${JSON.stringify(both, null, 2).replaceAll("\n", "\r\n")}`,
    JSON.stringify({ version: [1], conversations: both, more: [{}] }),
    zip({ "Données/conversations.json": json(...both), "__MACOSX/._conversations.json": "x" }),
    zip(shards),
    zip({ "part1.zip": zip({ "chat.html": "x", ...shards }) }),
  ];
  const texts = () => filed(box).map(({ text }) => text);
  for (const content of containers) {
    read(box, content);
    assert.deepEqual(texts(), ["Answer a.", "Answer b."]);
  }
  for (const [name, content] of Object.entries(shards)) box.write(`folder/inner/${name}`, content);
  startRun(box);
  box.accepts(command("folder"));
  assert.deepEqual(texts(), ["Answer a.", "Answer b."]);
  assert.equal(read(box, JSON.stringify(simple("a"))).length, 1);
});

scenario("a damaged or foreign archive is refused whole, without being quoted", (box) => {
  const sound = json(simple("a"), simple("b"));
  const files = { "conversations.json": sound };
  refuses(box, sound.slice(0, -40), { shows: "cut short" });
  refuses(box, `${sound.slice(0, -1)},\n{"title": ${SECRET}}]`, { line: 2, shows: "not JSON" });
  refuses(box, json({ name: SECRET }), { shows: "not a list of ChatGPT conversations" });
  refuses(box, zip({ "conversations.json": json({ chat_messages: [] }) }), { shows: "Claude" });
  refuses(box, zip({ [SECRET]: "x" }), { shows: "no conversations.json" });
  refuses(box, zip(files).subarray(0, 120), { shows: "damaged" });
  refuses(box, zip({ "part1.zip": zip(files).subarray(0, 120) }), { shows: "damaged" });
  refuses(box, zip(files, { encrypted: true }), { shows: "password" });
  refuses(box, zip(files, { claimedSize: 2 ** 34 }), { rule: "limit", shows: "8 GB" });
});

workbenchScenario("an export can be uploaded, packed or not", async (box, serve) => {
  startRun(box);
  const bench = await serve();
  for (const [name, content, shows] of [
    ["export.zip", zip({ "conversations.json": json(simple("a")) }), "answered"],
    ["conversations.json", json(simple("a"), simple("b")), "answered"],
    ["photos.zip", zip({ "cat.txt": "Miaow" }), "holds no conversations.json"],
  ]) {
    const page = await bench.open("/run/run/do/chatgpt.import");
    await page.locator("[name=file]").setInputFiles(box.path(box.write(name, content)));
    await page.locator("[name=since]").fill("2024-03-01");
    await click(page, "Do it");
    await sees(page.locator("#result, [role=alert]"), shows);
  }
  assert.deepEqual(
    filed(box).map(({ text }) => text),
    ["Answer a.", "Answer b."],
  );
});
