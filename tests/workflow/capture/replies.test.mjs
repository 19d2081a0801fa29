import assert from "node:assert/strict";
import fs from "node:fs";
import { IN_RUN, SIGNED } from "../../support/cycle.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { OVERVIEW, serpReply as serp, task, tasksReply } from "../../support/saved-replies.mjs";

const [PLUMBER, OFFLINE] = PANEL.prompts.map(({ text }) => text);
const SHARED = "Best billing app?";
const PROMPTS = [
  ...PANEL.prompts,
  ...[
    ["gb", "GB", "en"],
    ["ca-en", "CA", "en"],
    ["ca-fr", "CA", "fr-CA"],
    ["il", "IL", "he"],
  ].map(([id, market, language]) => ({ ...PANEL.prompts[0], id, market, language, text: SHARED })),
  { ...PANEL.prompts[0], id: "plus", market: "EU", text: "Is C++ billing 100% safe?" },
];

const start = (box) =>
  box.accepts(["init", ...IN_RUN, "--panel", box.write("p.json", { ...PANEL, prompts: PROMPTS })]);
const filing = (...args) => ["capture", ...args, ...IN_RUN];
const lines = (...replies) => replies.map((reply) => `${JSON.stringify(reply)}\n`).join("");
const captures = (box, dir = "run") => box.readRecords(`${dir}/captures.jsonl`);
const fates = ({ replies }) => replies.map(({ promptId, reason }) => promptId ?? reason);

scenario("a folder of replies is filed under their own questions, surfaces and times", (box) => {
  start(box);
  const pretty = `${JSON.stringify(serp("a", PLUMBER.toUpperCase(), { day: 9 }), null, 2)}\n`;
  box.write("in/a.json", pretty);
  box.write("in/more/b.JSONL", lines(serp("b", PLUMBER), serp("c", OFFLINE, { aiMode: true })));
  box.write("in/notes.txt", "Bought in March.");
  box.write("in/._a.json", "A Mac's own file");
  assertShows(
    box.exits(0, filing("in", "--dry-run")).stdout,
    "Read 3 replies, and would file 3 attempts.",
    "Google AI Overviews, 2024-03-04 to 2024-03-09, 1 question: 2 answered.",
    "Did not read 1 file",
  );
  assert.equal(fs.existsSync(box.path("run/evidence")), false);
  assert.equal(box.accepts(filing("in")).captures.length, 3);
  assert.deepEqual(
    captures(box).map((it) => [it.promptId, it.surface, it.observedAt, it.sessionNumber]),
    [
      ["buy-1", "google_ai_overviews", "2024-03-04T09:00:00Z", 1],
      ["buy-2", "google_ai_mode", "2024-03-04T09:00:00Z", 1],
      ["buy-1", "google_ai_overviews", "2024-03-09T09:00:00Z", 2],
    ],
  );
  assert.equal(box.read(`run/${captures(box)[2].evidenceRefs[0]}`), pretty);
  box.accepts(["verify", ...IN_RUN]);
});

scenario("country and language choose between questions, and a doubt is never settled", (box) => {
  start(box);
  const asked = [
    { gl: "uk" },
    { gl: "ca", hl: "fr" },
    { gl: undefined, hl: "iw" },
    { gl: undefined, location_used: "Toronto,Ontario,Canada" },
    { gl: "ca", hl: undefined },
    { gl: "de" },
  ].map((parameters, i) => serp(`s${i}`, SHARED, parameters));
  const others = [serp("x", "Who else?"), serp("y", undefined), serp("z", OFFLINE, { hl: "de" })];
  const result = box.accepts(filing(box.write("all.jsonl", lines(...asked, ...others))));
  assert.deepEqual(fates(result), [
    ...["gb", "ca-fr", "il", "ca-en"],
    'It names the country "CA" and no language, so it could be ca-en (CA, en) or ca-fr (CA, fr-CA).',
    'It names the country "DE" and the language "en", so it is not gb (GB, en) or ca-en (CA, en) or ca-fr (CA, fr-CA) or il (IL, he).',
    'The panel has no question "Who else?".',
    "It names no question.",
    'It names the country "GB" and the language "de", so it is not buy-2 (GB, en).',
  ]);
  assert.deepEqual(
    result.problems.map(({ rule, file, line }) => [rule, file, line]),
    [5, 6, 7, 8, 9].map((line) => ["reply-skipped", "all.jsonl", line]),
  );
  assert.equal(captures(box).length, 4);
});

scenario("each task of a reply is filed with its own cost, and with no other's words", (box) => {
  start(box);
  const unanswered = (code) => ({ status_code: code, status_message: "Said", result: null });
  const reply = tasksReply(
    task("t1", PLUMBER),
    task("t2", 'Another client\'s "question" ], {'),
    task("t3", "Is C%2B%2B billing 100%25 safe?", { spell: { type: "did_you_mean" } }),
    { ...task("t4", OFFLINE), ...unanswered(40101) },
    { ...task("t5", OFFLINE), ...unanswered(20100) },
  );
  const result = box.accepts(filing(box.write("tasks.json", JSON.stringify(reply, null, 1))));
  assert.deepEqual(fates(result).slice(2), [
    "plus",
    'It names no time, and says "Said".',
    "The search had not finished.",
  ]);
  assert.match(result.problems[0].message, /^Task 2 is left out/);
  const [first] = captures(box);
  assert.deepEqual([first.surface, first.provider.cost], ["chatgpt_search", 0.002]);
  assert.deepEqual(box.readJson(`run/${first.evidenceRefs[0]}`).tasks, [reply.tasks[0]]);
});

scenario("no reply is filed twice, in this cycle or the next, or after it was voided", (box) => {
  start(box);
  box.accepts(filing("--prompt", "buy-1", box.write("a.json", serp("a", PLUMBER))));
  const many = [serp("a", PLUMBER), serp("b", OFFLINE), serp("b", OFFLINE), serp(null, OFFLINE)];
  const files = ["a.json", box.write("many.jsonl", lines(...many))];
  const counts = (...args) => {
    const { attempts, alreadyHeld, tooEarly } = box.accepts(["capture", ...files, ...args]);
    return [attempts, alreadyHeld, tooEarly];
  };
  assert.deepEqual(counts(...IN_RUN), [2, 3, 0]);
  assert.deepEqual(counts(...IN_RUN), [0, 5, 0]);
  for (const { id } of captures(box).slice(1)) box.accepts(["void", id, ...SIGNED, ...IN_RUN]);
  assert.deepEqual(counts(...IN_RUN), [0, 5, 0]);
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  files.push(box.write("new.jsonl", lines(serp("c", OFFLINE), serp("d", OFFLINE, { day: 9 }))));
  assert.deepEqual(counts("--dir", "next", "--since", "2024-03-05"), [1, 5, 1]);
  assert.equal(captures(box, "next")[0].source.requestId, "d");
});

scenario("a late Overview is joined to its search by the token, even a day later", (box) => {
  start(box);
  const search = (id) => ({ ...serp(id, PLUMBER), ai_overview: { page_token: `to-${id}` } });
  const late = (id) => ({
    ...serp(`late-${id}`, undefined, { engine: "google_ai_overview", page_token: `to-${id}` }),
    ai_overview: OVERVIEW,
  });
  const first = [late("a"), search("a"), search("b"), late("lost")];
  const result = box.accepts(filing(box.write("r.jsonl", lines(...first))));
  assert.match(fates(result)[3], /names no question/);
  box.write("r.jsonl", lines(...first, late("b")));
  assert.equal(box.accepts(filing("r.jsonl")).attempts, 1);
  assert.equal(box.accepts(filing("r.jsonl")).attempts, 0);
  assert.deepEqual(
    captures(box).map((it) => [it.outcome, it.sessionNumber, it.evidenceRefs.length]),
    [
      ["answered", 1, 2],
      ["unavailable", 2, 1],
      ["answered", 2, 2],
    ],
  );
});

scenario("replies are found however a script saved them, and a torn one costs no other", (box) => {
  start(box);
  const pair = (name) => [serp(`${name}1`, PLUMBER), serp(`${name}2`, OFFLINE)];
  const indented = (value) => JSON.stringify(value, null, 2);
  const [before, after] = pair("torn").map((reply) => lines(reply));
  const FORMS = {
    list: indented(pair("list")),
    joined: pair("joined").map(indented).join("\n"),
    unbroken: lines(...pair("unbroken")).replaceAll("\n", ""),
    windows: Buffer.from(`\ufeff${lines(...pair("w")).replaceAll("\n", "\r\n\r\n")}`, "utf16le"),
    torn: `${before}${before.slice(0, 90)}\0\n${after}Done.\n`,
  };
  for (const [name, text] of Object.entries(FORMS)) {
    const { attempts, problems } = box.accepts(filing(box.write(`${name}.json`, text)));
    assert.deepEqual(
      [attempts, problems.map(({ line }) => line)],
      [2, name === "torn" ? [2, 4] : []],
    );
  }
});

scenario("what cannot be filed is refused, with nothing written", (box) => {
  start(box);
  const good = box.write("good.json", serp("a", PLUMBER));
  box.refuses(filing(good, "missing.json"), { rule: "input-missing" });
  box.refuses(filing(box.write("o.json", serp("b", "Who else?")), box.write("empty.json", "")), {
    rule: "capture-unreadable",
  });
  box.exits(2, filing(good, good, "--prompt", "buy-1"));
  box.exits(2, filing(good, "--at", "now"));
  box.exits(2, filing(good, good, "--from", "markdown"));
  box.exits(2, filing(box.write("paste.md", "Try Brindle.")));
  assert.equal(fs.existsSync(box.path("run/evidence")), false);
});
