import assert from "node:assert/strict";
import { usePanel } from "../support/commands.mjs";
import { assertHas } from "../support/expect.mjs";
import { BRINDLE, KESTWICK, PANEL } from "../support/fixtures.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";
import { BROKEN, EVERY_OUTCOME, page, REQUESTED, runOf, UNKNOWN } from "../support/searches.mjs";

const shown = (box, ...args) => box.exits(0, ["positions", ...args]).stdout.replace(/\s+/g, " ");
const searchesOf = (box) => box.accepts(["positions", "run"]).rows[0].runs[0].searches;
const AT_TWO = page(10, { 2: "brindle.example" });

scenario("every outcome stays a different thing", (box) => {
  runOf(box, "run", EVERY_OUTCOME);
  assertHas(searchesOf(box), [
    { outcome: "ranked", position: 7, furtherDomain: false, unknownResults: 0, confirmed: UNKNOWN },
    { outcome: "not_found", position: null, depth: 20 },
    { outcome: "undetermined", position: null, unknownResults: 1 },
    { outcome: "empty", position: null, reason: null },
    { outcome: "failed", depth: null, unknownResults: null, reason: "HTTP 503" },
    { outcome: "not_collected", position: null, coverage: null },
  ]);
  assertShows(
    shown(box, "--dir", "run"),
    "Requested: GB, en, desktop",
    "7 · not in the first 20 · undetermined (1 of 10 unknown) · empty page · failed · not collected",
    "Not collected: 5 questions",
  );
});

scenario("results count whatever became of the Overview", (box) => {
  runOf(box, "run", [{ ...AT_TWO, outcome: "unavailable", reason: "No Overview could be made." }]);
  assertHas(searchesOf(box), [{ outcome: "ranked", position: 2, reason: null }]);
});

scenario("unknown destinations, skipped positions and lost pages are said", (box) => {
  const above = page(10, { 1: null, 3: "brindle.example", 5: null });
  const gap = page(10);
  gap.organic.splice(2, 3);
  const cut = { ...page(10), coverage: { depth: 10, pages: 1, partial: true } };
  runOf(box, "run", [{ ...above, organic: above.organic.reverse() }, gap, cut]);
  assertShows(
    shown(box, "run"),
    "3 (1 unknown above) · undetermined (3 of 10 unknown)",
    "not in the first 10 (a page did not come)",
  );
});

scenario("no results is not an empty page when pages were lost", (box) => {
  runOf(box, "run", [{ organic: [], coverage: { depth: 0, pages: 1, partial: true } }]);
  assertHas(searchesOf(box), [{ outcome: "failed", reason: "The pages of results did not come." }]);
});

scenario("further domains count and are marked, and look-alikes do not", (box) => {
  const hosts = { 1: "notbrindle.example", 2: "brindle.example.org", 4: "help.docs.example" };
  runOf(box, "run", [page(10, { ...hosts, 6: "brindle.example" })]);
  box.write("run/subjects.json", JSON.stringify([{ ...BRINDLE, otherDomains: ["docs.example"] }]));
  assertHas(searchesOf(box), [{ position: 4, furtherDomain: true }]);
  assertShows(shown(box, "run"), "4 (further domain help.docs.example)");
});

scenario("a failure that its session made good leaves the table, and not the JSON", (box) => {
  runOf(box, "run", [BROKEN, { ...AT_TWO, sessionNumber: 1 }, BROKEN]);
  assertHas(searchesOf(box), [{ retried: true }, { position: 2 }, { retried: false }]);
  assertShows(shown(box, "run"), "Brindle 2 · failed ", "Left out: 1 failed attempt");
});

scenario("runs are in time order, devices apart, and a later subject is placed in all", (box) => {
  const observedAt = "2024-05-06T09:00:00Z";
  const context = { requested: { ...REQUESTED, device: "mobile" }, confirmed: UNKNOWN };
  runOf(box, "may", [
    { ...AT_TWO, observedAt },
    { ...page(10, { 9: "brindle.example" }), observedAt, context },
  ]);
  runOf(box, "spring", [page(10, { 5: "kestwick.example" })]);
  box.write("may/subjects.json", JSON.stringify([BRINDLE, KESTWICK]));
  const at = (...positions) => ({ searches: positions.map((position) => ({ position })) });
  assertHas(box.accepts(["positions", "may", "spring", "./may"]), {
    runs: ["spring", "may"],
    rows: [
      { subjectId: "brindle", requested: REQUESTED, runs: [at(null), at(2)] },
      { subjectId: "kestwick", runs: [at(5), at(null)] },
      { subjectId: "brindle", requested: { device: "mobile" }, runs: [at(), at(9)] },
      { subjectId: "kestwick", runs: [at(), at(null)] },
    ],
  });
  const text = shown(box, "may", "spring", "--subject", "brindle");
  assertShows(text, "Brindle not in the first 10 2", "Brindle not collected 9");
  assert.doesNotMatch(text, /Kestwick/);
  box.refuses(["positions", "may", "--subject", "kestwik"], { rule: "subject-unknown" });
});

scenario("many runs take several tables", (box) => {
  const runs = [1, 2, 3, 4, 5].map((month) => {
    const observedAt = `2024-0${month}-01T00:00:00Z`;
    runOf(box, `m${month}`, [{ ...page(10, { [month]: "brindle.example" }), observedAt }]);
    return `m${month}`;
  });
  assertShows(shown(box, ...runs), "m1 m2 m3 m4", "Brindle 1 2 3 4", "Brand m5", "Brindle 5");
});

scenario("other panels and other folders are refused, and sample data says so", (box) => {
  runOf(box, "run", [AT_TWO]);
  usePanel(box, { ...PANEL, sample: true });
  runOf(box, "invented", [{ ...AT_TWO, sample: true }]);
  box.refuses(["positions", "run", "invented"], { rule: "panel-conflict" });
  box.refuses(["positions", "run", "absent"], { rule: "input-missing" });
  box.exits(2, ["positions"]);
  assert.equal(box.accepts(["positions", "invented"]).sample, true);
  assertShows(shown(box, "invented"), "Invented sample data.");
});

scenario("a run with no search says how to get some", (box) => {
  runOf(box, "run", [{ surface: "perplexity", outcome: "answered", text: "Brindle." }]);
  assertShows(
    box.exits(0, ["positions"], { cwd: box.path("run") }).stdout,
    "Not collected",
    "Next",
  );
  assertHas(box.accepts(["positions", "run"]), { rows: [], notCollected: { length: 6 } });
});
