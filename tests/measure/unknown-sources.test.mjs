// An answer whose sources were not obtained is in no citation figure, and in every other.
import assert from "node:assert/strict";
import { list } from "../support/answers.mjs";
import * as cycle from "../support/cycle.mjs";
import { pagesOf, readTable, under } from "../support/runs.mjs";
import { scenario } from "../support/sandbox.mjs";
import { readSheet } from "../support/sheet.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

const { IN_RUN, OFFERS_BRINDLE, OFFERS_KESTWICK } = cycle;
const NO_LINK = "I recommend Brindle for a plumber.";
const PARTLY_LOST =
  "Try [Brindle](https://brindle.example/a), or [a guide](https://lost.example/) [2].";
const NOTICE = /left out of citation rates/g;

const lost = (box, text, options) => cycle.capture(box, text, { sourcesLost: true, ...options });
const formatOf = (box) => box.readJson("run/run.json").format;
const fraction = ({ count, of }) => `${count}/${of}`;

/** Of five answers, two have unknown sources, and one of the other three cites Brindle. */
function mixedRun(box) {
  cycle.startCycle(box);
  return {
    citing: cycle.capture(box, OFFERS_BRINDLE).id,
    other: cycle.capture(box, OFFERS_KESTWICK).id,
    none: cycle.capture(box, "Ask an accountant.").id,
    unknown: [lost(box, NO_LINK).id, lost(box, PARTLY_LOST, { prompt: "buy-2" }).id],
  };
}

scenario(
  "a paste's sources are unknown with no link, or with a marker that leads nowhere",
  (box) => {
    cycle.startCycle(box);
    const knownOf = (text, options) => lost(box, text, options).sourcesKnown;
    const link = "[Brindle](https://brindle.example/)";
    for (const text of [
      NO_LINK,
      "Brindle is good.\n\n[1](https://brindle.example/)",
      "**Brindle** is good.\n\n- It is quick",
      `${link} is good [1][2].`,
      `${link} is good [1, 2].`,
      `${link} is good.[^1_3]`,
      `${link} is good ([Guide][1]).`,
      `${link} is good. citeturn0search1`,
      "Brindle is good [1][2].\n\n[1] https://brindle.example/",
    ])
      assert.equal(knownOf(text), false, text);
    for (const text of [
      "Brindle is good [1].\n\n[1] https://brindle.example/",
      "Brindle is good ([Guide][1]).\n\n[1]: https://brindle.example/",
      "Brindle is good [[1]](https://brindle.example/).",
      "Brindle is good [1][2].\n\n[1] https://brindle.example/\n[2] https://ppl-ai-file.example/mine.pdf",
      `${link} was best in [2024]. Use \`rows[1]\`:\n\n\`\`\`\nrows[2]\n\`\`\``,
      "<p>Brindle is good, and this page shows no link.</p>",
    ])
      assert.equal(knownOf(text), undefined, text);
    assert.equal(knownOf(NO_LINK, { surface: "api/openai/plain" }), undefined);
  },
);

scenario("the format rises with the first such capture, and not for a person's zero", (box) => {
  cycle.startCycle(box);
  const before = box.readJson("run/run.json");
  assert.ok(!("sourcesKnown" in cycle.capture(box, NO_LINK)));
  assert.ok(!("sourcesKnown" in lost(box, null, { outcome: "failed", reason: "Blank" })));
  box.refuses(cycle.capturing(box, "Kestwick.", { sourcesLost: true, session: "1" }), {
    rule: "sample-repeated",
  });
  assert.equal(formatOf(box), "geoloop-run/1");
  lost(box, "Kestwick.");
  assert.deepEqual(box.readJson("run/run.json"), { ...before, format: "geoloop-run/2" });
});

scenario("every basis, table and record leaves such answers out of citations alone", (box) => {
  const { unknown } = mixedRun(box);
  const ratesOf = (row) => [row.citation, row.mention].map(fraction);
  const suggested = cycle.reportOfRun(box, "--basis", "suggested");
  assert.deepEqual(ratesOf(cycle.rowOf(suggested, "brindle")), ["1/3", "3/5"]);

  box.accepts(["review", "sample", "5", ...IN_RUN]);
  box.accepts(["review", "export", "--out", "asked.csv", ...IN_RUN]);
  cycle.acceptSuggestions(box);
  for (const { record, cited } of readSheet(box, "asked.csv"))
    assert.equal(cited === "", unknown.includes(record.split("/")[0]), record);
  const { json, md } = pagesOf(box, ["report", ...IN_RUN, "--basis", "corrected"]);
  assert.deepEqual(ratesOf(cycle.rowOf(json, "brindle")), ["1/3", "3/5"]);
  assert.equal(json.totals.sourcesUnknown, 2);
  const { citation } = cycle.rowOf({ summary: json.correctedSummary }, "brindle");
  assert.deepEqual([citation.answers, citation.tp, citation.tn], [3, 1, 2]);
  assert.match(md, /2 answers are left out of citation rates/);
  assert.equal(md.match(NOTICE).length, 1);
  assert.doesNotMatch(md, /lost\.example/);

  box.accepts(["export", "--format", "csv", "--out", "tables", ...IN_RUN]);
  for (const { id, citation: cell } of readTable(box, "tables/observations.csv"))
    assert.equal(cell === null, unknown.includes(id.split("/")[0]), id);
  assert.equal(readTable(box, "tables/sources.csv").length, 2);
  box.accepts(["export", "--format", "evidence", "--out", "evidence.jsonl", ...IN_RUN]);
  assert.deepEqual(
    box.readRecords("evidence.jsonl").map((record) => record.sourcesKnown),
    [true, true, true, false, false],
  );
  box.accepts(["index", ...IN_RUN]);
  const query = "SELECT sum(cited), count(cited), count(*) FROM observations";
  assert.equal(box.spawn("sqlite3", ["run/index.sqlite", query]).stdout, "1|6|10\n");
  box.accepts(["bundle", "--out", "run.zip", ...IN_RUN]);
  box.accepts(["verify", "run.zip"]);

  box.write("bare.jsonl", box.read("run/observations.jsonl"));
  const bare = pagesOf(box, ["report", "--input", "bare.jsonl", "--panel", "run/panel.json"]);
  assert.equal(fraction(cycle.rowOf(bare.json, "brindle").citation), "2/5");
  assert.doesNotMatch(bare.md, NOTICE);
});

scenario("with no source known, citations are not measured, and do not seem to fall", (box) => {
  cycle.startCycle(box);
  cycle.capture(box, OFFERS_BRINDLE);
  cycle.acceptSuggestions(box);
  for (const [dir, from, at] of [
    ["april", "run", "2024-04-04T09:00:00Z"],
    ["may", "april", "2024-05-04T09:00:00Z"],
  ]) {
    box.accepts(["init", "--dir", dir, "--from", from]);
    lost(box, NO_LINK, { dir, at });
    cycle.acceptSuggestions(box, dir);
  }
  const { json, md } = pagesOf(box, ["report", "--dir", "april"]);
  assert.equal(cycle.rowOf(json, "brindle").citation.rate, null);
  assert.match(under(md, "Sources"), /1 answer is left out of citation rates/);
  assert.match(under(md, "Summary"), /100%.*not measured/i);

  const compared = pagesOf(box, ["compare", "--dir", "april"]);
  const { citation, mention } = cycle.rowOf(compared.json, "brindle");
  assert.deepEqual([citation.questions, citation.change, mention.change], [0, null, 0]);
  assert.match(compared.md, /1 answer is left out/);

  for (const cache of ["made", "read"]) {
    const trend = pagesOf(box, ["trend", "may"]);
    const points = trend.json.points.filter(({ key }) => key.subjectId === "brindle");
    assert.deepEqual(
      points.map((point) => point.citation.rate),
      [1, null, null],
      cache,
    );
    assert.match(trend.md, /2 answers are left out/);
  }
});

workbenchScenario(
  "the lists of cited and uncited answers hold none of them",
  async (box, serve) => {
    const { citing, other, none } = mixedRun(box);
    const workbench = await serve();
    const listed = async (filters) =>
      (await list(workbench, { subjectId: "brindle", ...filters })).ids.sort();
    await listed({});
    cycle.acceptSuggestions(box);
    assert.deepEqual(await listed({ label: "cited" }), [citing]);
    assert.deepEqual(await listed({ label: "not_cited" }), [other, none].sort());
    assert.deepEqual(
      await listed({ metric: "citation", part: "of" }),
      [citing, other, none].sort(),
    );
  },
);
