// Who wins instead, and on which sources.
import assert from "node:assert/strict";
import { capture, IN_RUN, startCycle, acceptSuggestions } from "../support/cycle.mjs";
import { checked, FAILED, march, MENTIONED, PLANS_URL } from "../support/fixtures.mjs";
import { forBoth, pagesOf, readTable, runWith, under } from "../support/runs.mjs";
import { assertShows, scenario } from "../support/sandbox.mjs";

function reportWith(box, ...changes) {
  runWith(box, "run", march(...changes));
  return pagesOf(box, ["report", ...IN_RUN]).md;
}

scenario("a rival is set beside the client only on answers labelled for both", (box) => {
  const page = reportWith(
    box,
    ...forBoth(1, "named", "named"),
    ...forBoth(2, "", "named"),
    MENTIONED,
    MENTIONED,
  );
  assertShows(under(page, "Summary"), "75% (3 of 4");
  assertShows(under(page, "Brindle beside"), "50% vs 100% (1 vs 2 of 2)");
  assertShows(
    under(page, "Share of mentions among the tracked brands"),
    "33% (1 of 3)",
    "67% (2 of 3)",
    "not market share",
  );
});

scenario("the grid tells a miss from a failure, and lost questions come first", (box) => {
  const page = reportWith(
    box,
    ...forBoth(1, "offered", "offered"),
    ...forBoth(2, "named", "offered", { promptId: "buy-2" }),
    ...forBoth(3, "", "", { surface: "gemini" }),
    { ...FAILED, promptId: "buy-2", surface: "gemini" },
  );
  const lost = under(page, "Where rivals are recommended");
  assertShows(lost, /offline.*1 of 1.*Kestwick/);
  assert.doesNotMatch(lost, /plumber/);
  const grid = under(page, "Question by question");
  assertShows(grid, /plumber.*0 of 1/);
  assert.doesNotMatch(grid, /offline.*0 of \d/);
});

scenario("spellings of a page are one page, and an answer counts once", (box) => {
  const spellings = [
    "http://www.Guide.co.uk/best/?utm_source=x",
    "https://guide.co.uk/best#:~:text=a",
  ];
  const videos = ["A", "B"].map((id) => `https://tube.example/watch?v=${id}`);
  const page = reportWith(
    box,
    ...forBoth(1, "", "named", { sourceUrls: [...spellings, ...videos] }),
    ...forBoth(2, "named", "named", {
      sourceUrls: [spellings[1], "https://blog.guide.co.uk/", PLANS_URL],
    }),
    ...forBoth(3, "", "", {
      sourceUrls: ["https://shop.kestwick.example/a", "https://other.co.uk/"],
    }),
  );
  assertShows(
    under(page, "Most cited sites"),
    /Own.*brindle\.example.*1 of 3/,
    /Rival.* kestwick\.example.*1 of 3/,
    / guide\.co\.uk.*2 of 3/,
    /other\.co\.uk.*1 of 3/,
  );
  assertShows(
    under(page, "Most cited pages"),
    /\[?guide\.co\.uk\/best.*2 of 3/,
    "watch?v=A",
    "watch?v=B",
  );
  const gaps = under(page, "The gap list");
  assertShows(gaps, /guide\.co\.uk\/best.*1 of 1/, "watch?v=A");
  assert.doesNotMatch(gaps, /other\.co|blog\.guide|kestwick\.example/);
});

scenario("a redirect that hides its destination is counted as unknown", (box) => {
  const hidden = "https://vertexaisearch.cloud.google.com/grounding-api-redirect/AbC";
  const page = reportWith(box, ...forBoth(1, "", "named", { sourceUrls: [hidden] }));
  assertShows(under(page, "Sources"), /Unknown destination.*1 of 1/, /Third party.*0 of 1/);
  assert.doesNotMatch(page, /google\.com/);
});

const LABELS = `
- **Downside:** one is slow.
- **Downside:** one is dear.
- **Watch** the fees.
- Exportez vos factures.`;

scenario("names that keep appearing in lists are offered, less the tracked ones", (box) => {
  startCycle(box);
  for (const extra of ["Onceonly", "Twiceless", "Neveragain"])
    capture(
      box,
      `Some options:\n\n1. **Tallowby** is quick.\n2. **Kestwick** is cheap.\n3. **${extra}** is new.\n${LABELS}`,
    );
  acceptSuggestions(box);
  const names = under(pagesOf(box, ["report", ...IN_RUN]).md, "Names that are not tracked");
  assertShows(names, /Tallowby.*3 of 3/, "nobody reviewed");
  assert.doesNotMatch(names, /Kestwick|Onceonly|Downside|Watch|Exportez/);
});

scenario("every incorrect claim is listed with its reference", (box) => {
  const claims = under(reportWith(box, checked({}, { verdict: "incorrect" })), "Incorrect claims");
  assertShows(claims, "works offline", "brindle.example/plans", "Price list of March 2024");
  assert.doesNotMatch(claims, /£9/);
});

scenario("in the tidy tables a missing value is empty, and text stays text", (box) => {
  runWith(box, "run", march({ ...MENTIONED, model: '=1+"1",\n2' }, FAILED));
  box.accepts(["export", "--format", "csv", "--out", "tables", ...IN_RUN]);
  const [valid, failed] = readTable(box, "tables/observations.csv");
  assert.deepEqual(
    [valid.model, valid.mention, valid.citation, valid.topThree],
    [`'=1+"1", ¶ 2`, "1", "0", null],
  );
  assert.deepEqual([failed.status, failed.mention], ["error", null]);
  const rates = readTable(box, "tables/rates.csv").filter(
    ({ level, metric }) => level === "summary" && metric === "mention",
  );
  assert.deepEqual(
    rates.map(({ count, of, rate }) => [count, of, rate]),
    [
      ["1", "1", "1"],
      ["0", "0", null],
    ],
  );
});

scenario("an unknown client is refused with the nearest id", (box) => {
  runWith(box, "run", march(...forBoth(1, "", "")));
  box.refuses(["report", ...IN_RUN, "--subject", "kestwik"], {
    rule: "subject-unknown",
    shows: "kestwick",
  });
  assertShows(pagesOf(box, ["report", ...IN_RUN, "--subject", "kestwick"]).md, /^# .*Kestwick/);
});

scenario("a client with no observation is said to be unmeasured", (box) => {
  runWith(box, "run", march({}));
  const { md } = pagesOf(box, ["report", ...IN_RUN, "--subject", "kestwick"]);
  assertShows(md, "Tracked, and not measured: Kestwick.");
});

scenario("whether a page is a gap is unknown until both sides are labelled", (box) => {
  const [, rivalAlone] = forBoth(1, "", "named");
  const both = [...forBoth(2, "", "named"), ...forBoth(3, "", "")];
  runWith(
    box,
    "run",
    march(...[rivalAlone, {}, ...both].map((each) => ({ ...each, sourceUrls: [PLANS_URL] }))),
  );
  box.accepts(["export", "--format", "csv", "--out", "tables", ...IN_RUN]);
  assert.deepEqual(
    readTable(box, "tables/sources.csv").map(({ gap }) => gap),
    [null, null, "1", "0"],
  );
});

scenario("a provisional page calls no suggestion a review", (box) => {
  startCycle(box);
  capture(box, "Ranked:\n\n1. Brindle is best.\n2. Kestwick is good.");
  const { md } = pagesOf(box, ["report", "--basis", "suggested", ...IN_RUN]);
  assertShows(md, "its order are a machine's suggestions");
  assert.doesNotMatch(md, /Reviewed for|judgement of the reviewer|and reviewed/);
});
