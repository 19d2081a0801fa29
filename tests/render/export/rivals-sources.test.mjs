import assert from "node:assert/strict";
import { assertHas, rate } from "../../support/expect.mjs";
import { BLOG_URL, march, PANEL, PLANS_URL } from "../../support/fixtures.mjs";
import { capture, IN_RUN, startCycle } from "../../support/cycle.mjs";
import { forBoth, pagesOf, runWith } from "../../support/runs.mjs";
import { assertShows, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

const PRIVATE_URL = "https://forum.example/thread?member=ada";

scenario("report.json holds the rivals and sources, however it is asked for", (box) => {
  const records = march(
    ...forBoth(1, "offered", "named"),
    ...forBoth(2, "", "offered", { sourceUrls: [BLOG_URL, PRIVATE_URL] }),
    ...forBoth(3, "", "offered", { sourceUrls: [BLOG_URL], promptId: "buy-2" }),
  );
  runWith(box, "run", records);
  const { rivals, sources } = pagesOf(box, ["report", ...IN_RUN]).json;
  const bytes = box.read("out/report.json");
  assertHas(rivals, {
    clientId: "brindle",
    headToHead: [{ rivalId: "kestwick", mention: { client: rate(1, 3), rival: rate(3, 3) } }],
    shares: [{ share: rate(1, 4) }, { key: { subjectId: "kestwick" }, share: rate(3, 4) }],
    contestedQuestions: 2,
    lostQuestions: [
      { promptId: "buy-2", answers: 1, lost: 1, winners: [{ subjectId: "kestwick", answers: 1 }] },
      { promptId: "buy-1", answers: 2, recommended: 1, lost: 1 },
    ],
  });
  assertHas(sources, {
    answers: 3,
    gapAnswers: 2,
    owners: { own: 1, rival: 0, third_party: 3, unknown: 0 },
    sites: [{ site: "tradetalk.example", answers: 3 }, { owner: "own" }, { site: "forum.example" }],
    pages: [{ url: BLOG_URL }, { url: PLANS_URL }, { url: PRIVATE_URL }],
    gaps: [
      { url: BLOG_URL, answers: 2 },
      { url: PRIVATE_URL, answers: 1 },
    ],
  });
  pagesOf(box, ["report", ...IN_RUN, "--format", "json"]);
  assert.equal(box.read("out/report.json"), bytes);
  const open = pagesOf(box, ["report", ...IN_RUN, "--public"]).json;
  assert.equal(open.sources.gaps[1].url, "https://forum.example/thread");
  assert.doesNotMatch(box.read("out/report.json"), /member=|ada/);
});

scenario("searches are listed, but not in a public edition", (box) => {
  startCycle(box);
  capture(box, "Ask an accountant.");
  const [filed] = box.readRecords("run/captures.jsonl");
  box.write("run/captures.jsonl", [{ ...filed, searched: true, searchQueries: ["late payers"] }]);
  const asked = ["report", ...IN_RUN, "--basis", "suggested", "--format", "json"];
  assertHas(pagesOf(box, asked).json.sources, {
    searching: [{ searched: 1, unsearched: 0, unknown: 0 }],
    searches: [{ query: "late payers", answers: 1 }],
  });
  assert.equal(pagesOf(box, [...asked, "--public"]).json.sources.searches, null);
});

scenario("the leaderboard has each brand's place, with what stands behind it", (box) => {
  const answers = PANEL.prompts
    .slice(0, 5)
    .flatMap(({ id }, index) => forBoth(id, index ? "" : "named", "named", { promptId: id }));
  runWith(box, "run", march(...answers));
  const { rivals } = pagesOf(box, ["report", ...IN_RUN, "--format", "json"]).json;
  assertHas(rivals.leaderboard.slice(0, 2), [
    { metric: "mention", subjectId: "kestwick", place: 1, rate: 1 },
    { metric: "mention", subjectId: "brindle", place: 2, rate: 0.2, answers: 5 },
  ]);
});

scenario("with no client, nothing is counted as its own or as a gap", (box) => {
  box.write("questions.json", {
    ...PANEL,
    identitySubject: undefined,
    prompts: [PANEL.prompts[0]],
  });
  box.write("bare.jsonl", march(...forBoth(1, "", "named")));
  const asked = ["report", "--input", "bare.jsonl", ...WITH_PANEL, "--format", "json"];
  assertHas(pagesOf(box, asked).json, {
    rivals: { clientId: null },
    sources: { answers: 1, gapAnswers: null, owners: { own: null, rival: 1 } },
  });
});

scenario("the rows that a page has no room for are where it says", (box) => {
  const sourceUrls = Array.from({ length: 30 }, (_, index) => `https://site-${index}.example/`);
  runWith(box, "run", march({ sourceUrls }));
  const { md, json } = pagesOf(box, ["report", ...IN_RUN]);
  const shown = new Set(md.match(/site-\d+/g)).size;
  assertShows(md, `${30 - shown} more rows are in the report's JSON file.`);
  assert.deepEqual([json.sources.sites.length, json.sources.pages.length], [30, 30]);
});
