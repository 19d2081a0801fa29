import assert from "node:assert/strict";
import { usePanel } from "../../support/commands.mjs";
import { assertHas } from "../../support/expect.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import {
  EVERY_OUTCOME,
  exported,
  page,
  REQUESTED,
  runOf,
  UNKNOWN,
} from "../../support/searches.mjs";

const QUESTION = PANEL.prompts[0].text;
const exampleOf = (box, kind) => JSON.parse(box.exits(0, ["schema", kind, "--example"]).stdout);

function validating(box, kind, content) {
  return ["validate", "--kind", kind, "--input", box.write("in.json", content)];
}

scenario("serp records keep results, an empty page, a failure and no reading apart", (box) => {
  runOf(box, "run", [...EVERY_OUTCOME, { surface: "gemini", outcome: "answered", text: "Yes." }]);
  assertHas(exported(box, "serp", "run"), [
    {
      sample: false,
      query: QUESTION,
      observed_at: "2024-03-04T09:01:00Z",
      source: { adapter: "serpapi", request_id: "request-1", capture_id: "run-1" },
      context: { country: "GB", language: "en", requested: REQUESTED, confirmed: UNKNOWN },
      outcome: "results",
      organic_results: { 6: { position: 7, url: "https://www.brindle.example/p" } },
    },
    { coverage: { depth: 20, pages: 2, partial: false } },
    { organic_results: { 3: { url: null, host: null } } },
    { outcome: "empty", organic_results: [] },
    { outcome: "failed", reason: "HTTP 503", organic_results: null, coverage: null },
    { outcome: "not_collected", organic_results: null },
  ]);
});

scenario("a keyword record is one history across runs", (box) => {
  runOf(box, "run", EVERY_OUTCOME);
  runOf(box, "may", [
    { ...page(10, { 2: "brindle.example" }), observedAt: "2024-05-06T11:00:00+02:00" },
  ]);
  const gaps = ["not_found", "undetermined", "empty", "failed", "not_collected"];
  const observations = [
    { position: 7, outcome: "ranked" },
    ...gaps.map((outcome) => ({ outcome, position: null })),
    { position: 2, label: "2024-05-06T09:00:00Z" },
  ];
  assertHas(exported(box, "keyword", "may", "run"), [
    {
      keyword: QUESTION,
      country: "GB",
      device: "desktop",
      subject: { id: "brindle" },
      observations,
    },
  ]);
  assert.match(box.list("may/exports").join(), /^\d{4}-\d\d-\d\d-keyword\.jsonl$/);
});

scenario("evidence refers only to sources that it lists", (box) => {
  const claims = [{ text: "Try", sourceIds: ["s1", "s9"] }];
  runOf(box, "run", [EVERY_OUTCOME[0], { ...EVERY_OUTCOME[0], claims }]);
  assertHas(exported(box, "evidence", "run"), [
    { task: QUESTION, answer: "Try Brindle.", claim_refs: ["s2"], limitations: [] },
    { claim_refs: ["s2", "s1"], claims: [{ claim_refs: ["s1"] }], limitations: { length: 1 } },
  ]);
});

for (const kind of ["serp", "keyword", "evidence"]) {
  for (const sample of [false, true])
    scenario(`${kind} exports validate, and keep sample: ${sample}`, (box) => {
      usePanel(box, { ...PANEL, sample });
      const searches = EVERY_OUTCOME.map((search) => ({ ...search, sample }));
      runOf(box, "run", searches);
      const input = box.exits(0, ["export", "run", "--format", kind, "--out", "-"]).stdout;
      const records = kind === "keyword" ? 1 : searches.length;
      assertHas(box.accepts(["validate", "--kind", kind, "--input", "-"], { input }), {
        records,
        samples: sample ? records : 0,
      });
    });

  scenario(`the ${kind} example is valid in any layout, but only as a sample`, (box) => {
    const example = exampleOf(box, kind);
    assertShows(box.exits(0, validating(box, kind, example)).stdout, "1 record", "Sample data");
    for (const two of [[example, example], JSON.stringify([example, example], null, 2)])
      assertHas(box.accepts(validating(box, kind, two)), { records: 2, sample: true });
    box.refuses(validating(box, kind, { ...example, sample: false }), { shows: "not a sample" });
    box.refuses(validating(box, kind, { ...example, sample: undefined }), { pointer: "/sample" });
  });
}

const ONE = { id: "s1", passage: null };
const seen = (changes) => ({ observations: [{ label: "A", position: null, ...changes }] });
const linking = (url) => ({ organic_results: [{ position: 1, title: "A", url }] });

for (const [kind, changes, rule, pointer] of [
  ["serp", linking("javascript:alert(1)"), "url", "/organic_results/0/url"],
  ["serp", { outcome: "failed", organic_results: [] }, "outcome-mismatch", "/organic_results"],
  ["serp", { outcome: "empty" }, "outcome-mismatch", "/organic_results"],
  ["keyword", seen({ position: 0 }), "schema", "/observations/0/position"],
  ["keyword", seen({ outcome: "ranked" }), "outcome-mismatch", "/observations/0/position"],
  ["keyword", seen({ outcome: "not_found" }), "outcome-mismatch", "/observations/0/outcome"],
  ["evidence", { claim_refs: ["s1", "s3"] }, "claim-reference", "/claim_refs/1"],
  [
    "evidence",
    { claims: [{ text: "A", claim_refs: ["s3"] }] },
    "claim-reference",
    "/claims/0/claim_refs/0",
  ],
  ["evidence", { sources: [ONE, ONE] }, "duplicate-id", "/sources/1/id"],
  ["evidence", { sources: [{ ...ONE, url: "/goto?url=x" }] }, "url", "/sources/0/url"],
])
  scenario(`${kind} refuses ${JSON.stringify(changes)}`, (box) => {
    box.refuses(validating(box, kind, { ...exampleOf(box, kind), ...changes }), { rule, pointer });
  });

scenario("an export overwrites nothing, and is never empty", (box) => {
  runOf(box, "run", EVERY_OUTCOME);
  runOf(box, "bare", []);
  const serp = ["export", "--format", "serp"];
  box.refuses([...serp, "run", "--out", box.write("taken", "mine")], { rule: "output-exists" });
  assert.equal(box.read("taken"), "mine");
  assert.notEqual(box.accepts([...serp, "run"]).out, box.accepts([...serp, "run"]).out);
  box.refuses([...serp, "bare"], { rule: "input-missing" });
  box.answers(2, [...serp, "run", "--out", "-"]);
  box.exits(2, ["validate", "--kind", "serp"]);
});
