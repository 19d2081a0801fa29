// What a user adds to a file outlives every rewrite of it, with its exact value.
import assert from "node:assert/strict";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_KESTWICK,
  startCycle,
} from "../support/cycle.mjs";
import { PANEL } from "../support/fixtures.mjs";
import { assertShows, findProblem, scenario } from "../support/sandbox.mjs";

// As text, since JavaScript too would round these numbers.
const VALUE =
  '{"account":18446744073709551615,"rates":[1.10,-0.0,2E+3,0.1234567890123456789],' +
  '"note":"Zoë said \\"-3\\" \\\\ 東京 🙂\\n\\u0000","é":[{},[],null,true]}';
const added = (name) => `"${name}": ${VALUE}`;

/** Saves `json`, in which each member whose value is "ADDED" gets VALUE. */
const save = (box, file, json) =>
  box.write(file, JSON.stringify(json).replaceAll('"ADDED"', VALUE));

function assertKeeps(box, file, ...names) {
  const text = box.read(file);
  assertShows(text, ...names.map(added));
  assert.equal(text.split(VALUE).length - 1, names.length, text);
}

scenario("a subject keeps its members through every change, and into the next cycle", (box) => {
  startCycle(box);
  capture(box, OFFERS_KESTWICK);
  acceptSuggestions(box);
  const [client, rival] = box.readJson("run/subjects.json");
  save(box, "run/subjects.json", [
    { ofClient: "ADDED", ...client },
    { ...rival, ofRival: "ADDED" },
  ]);
  for (const change of [
    ["add", "Tallow", "--domain", "tallow.example", "--kind", client.kind],
    ["add", rival.name, "--domain", rival.domain, "--alias", "Kest"],
    ["edit", rival.id, "--domain", "moved.example", "--reviewer", "Ada"],
    ["remove", "tallow", "--reviewer", "Ada"],
  ]) {
    box.accepts(["subject", ...change, ...IN_RUN]);
    assertKeeps(box, "run/subjects.json", "ofClient", "ofRival");
  }
  assertShows(box.read("run/amendments.jsonl"), "moved.example");
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  assertKeeps(box, "next/subjects.json", "ofClient", "ofRival");
  assert.deepEqual(
    box.readJson("next/subjects.json").map((subject) => "ofRival" in subject),
    [false, true],
  );
});

scenario("the settings, their plan and their engines keep their members", (box) => {
  startCycle(box);
  box.accepts(["engine", "add", "mine", "--adapter", "openai", "--model", "one", ...IN_RUN]);
  const { plan, engines } = box.readJson("run/settings.json");
  save(box, "run/settings.json", {
    billing: "ADDED",
    plan: { ...plan, agreed: "ADDED" },
    engines: [{ ...engines[0], contract: "ADDED" }],
  });
  for (const change of [
    ["plan", "--sessions", "2"],
    ["engine", "add", "mine", "--model", "two"],
    ["engine", "add", "mine", "--adapter", "xai", "--model", "three"],
    ["engine", "add", "openai", "--model", "four"],
    ["engine", "remove", "openai"],
  ]) {
    box.accepts([...change, ...IN_RUN]);
    assertKeeps(box, "run/settings.json", "billing", "agreed", "contract");
  }
  box.accepts(["init", "--dir", "next", "--from", "run"]);
  assertKeeps(box, "next/settings.json", "billing", "agreed", "contract");
});

scenario("an engine's further request members keep their numbers as written", (box) => {
  startCycle(box);
  const engine = { name: "e", adapter: "openai", surface: "api/openai/e", extra: "ADDED" };
  save(box, "run/settings.json", { engines: [engine] });
  box.accepts(["plan", "--sessions", "2", ...IN_RUN]);
  assertKeeps(box, "run/settings.json", "extra");
});

scenario("in the settings, a key is refused unseen and a slip is pointed out", (box) => {
  startCycle(box);
  const engine = { name: "e", adapter: "openai", surface: "api/openai/e" };
  for (const [settings, pointer] of [
    [{ engines: [{ ...engine, apiKey: "sk-private" }] }, "/engines/0/apiKey"],
    [{ API_KEY: "sk-private" }, "/API_KEY"],
  ]) {
    box.write("run/settings.json", settings);
    const answer = box.answers(1, ["plan", ...IN_RUN]);
    findProblem(answer, { pointer, shows: "would put a key in the run" });
    assert.doesNotMatch(JSON.stringify(answer), /sk-private/);
  }
  box.write("run/settings.json", { engines: [{ ...engine, timeot: 9 }] });
  findProblem(box.accepts(["plan", ...IN_RUN]), { rule: "member-unknown", shows: '"timeout"' });
});

scenario("a panel's next version keeps its members, and those of unchanged questions", (box) => {
  const [kept, dropped, ...rest] = PANEL.prompts;
  save(box, "first.json", {
    ...PANEL,
    approval: "ADDED",
    prompts: [{ ...kept, volume: "ADDED" }, { ...dropped, gone: "ADDED" }, ...rest],
  });
  box.accepts(["init", "--dir", "run", "--panel", "first.json"]);
  assert.equal(box.read("run/panel.json"), box.read("first.json"));
  box.write("next.txt", `Which tool chases late payers?\n${kept.text}\n`);
  box.accepts(["panel", "new", "next.txt", "--from", "first.json", "--out", "second.json"]);
  assertKeeps(box, "second.json", "approval", "volume");
  assert.equal(box.readJson("second.json").prompts.find((prompt) => prompt.volume).id, kept.id);
});

scenario("a correction leaves other lines alone, and keeps a voided one exactly", (box) => {
  startCycle(box);
  capture(box, OFFERS_KESTWICK);
  capture(box, `${OFFERS_KESTWICK} Again.`);
  const captures = box
    .read("run/captures.jsonl")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  const lines = captures.map((record) =>
    JSON.stringify({ ...record, provider: "ADDED" }).replace('"ADDED"', VALUE),
  );
  box.write("run/captures.jsonl", `${lines.join("\n")}\n`);
  box.accepts(["void", captures[0].id, "--reviewer", "Ada", "--reason", "Wrong tab", ...IN_RUN]);
  assert.equal(box.read("run/captures.jsonl"), `${lines[1]}\n`);
  assertShows(box.read("run/amendments.jsonl"), lines[0]);
});
