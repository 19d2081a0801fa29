import assert from "node:assert/strict";
import { capture, IN_RUN, PNG, startCycle } from "../../support/cycle.mjs";
import { PLANS_URL } from "../../support/fixtures.mjs";
import { assertShows, scenario, WITH_PANEL } from "../../support/sandbox.mjs";

const SIGNED = ["--reviewer", "Test Reviewer"];
const listed = (box, dir) => box.accepts(["claim", "list", "--dir", dir]).claims;
const find = (claims, words) => claims.find(({ claim }) => claim.includes(words));
const checking = (id, dir, verdict, version, ...flags) => [
  ...["claim", "check", id, "--dir", dir, "--category=price", `--verdict=${verdict}`],
  ...["--references", PLANS_URL, "--reference-version", version, ...SIGNED, ...flags],
];

const FIRST = `Brindle costs $2,500 a month ([Prices](https://prices.example/brindle)).

Brindle offers a free plan. Brindle integrates with Ledgerly.

Brindle supports 5 users and 10 projects.`;
const SECOND = `Brindle pricing starts at **2500 USD** per month.

Brindle does not offer a free plan. Brindle integrates with Tallyport.

Brindle supports 10 users and 5 projects.`;
const THIRD = `Brindle costs only US$2.5k/mo, which suits a growing trade. Brindle costs $3,000 a month. Brindle costs $2,500 a year.

Brindle costs €2,500 a month. Brindle has no free tier.`;

scenario("claims are grouped, checked once, and lapse with their reference", (box) => {
  startCycle(box);
  [FIRST, SECOND, THIRD].forEach((text, at) => capture(box, text, { prompt: `buy-${at + 1}` }));
  const claims = listed(box, "run");
  assert.deepEqual(
    claims.filter(({ answers }) => answers > 1).map(({ answers }) => answers),
    [3, 2],
  );
  assert.equal(claims.length, 10);
  const [price, denial] = claims;
  const [dearer, yearly, free] = ["$3,000", "a year", "offers a free"].map((words) =>
    find(claims, words),
  );
  assert.deepEqual(price.contradicts.sort(), [dearer.id, yearly.id].sort());
  assert.deepEqual(denial.contradicts, [free.id]);
  assert.deepEqual(find(claims, "Ledgerly").contradicts, []);
  assert.deepEqual(price.sources, [{ name: "https://prices.example/brindle", answers: 1 }]);

  box.refuses(checking(price.id, "run", "incorrect", "v1"), { rule: "schema" });
  box.refuses(checking("k0", "run", "incorrect", "v1"), { rule: "record-unknown" });
  box.accepts(checking(price.id, "run", "incorrect", "v1", "--copy", box.write("a.png", PNG)));
  assert.equal(box.accepts(checking(dearer.id, "run", "correct", "v1")).lapsed, 0);
  assert.equal(listed(box, "run")[0].state, "incorrect");

  const newer = box.write("b.txt", "Plans");
  assert.equal(box.accepts(checking(free.id, "run", "correct", "v2", "--copy", newer)).lapsed, 2);
  assert.equal(box.accepts(["claim", "list", "--state=lapsed", ...IN_RUN]).total, 2);
  const lapsing = ["claim", "lapse", `${PLANS_URL}/`, ...SIGNED, ...IN_RUN];
  assert.equal(box.accepts(lapsing).lapsed, 1);
  box.refuses(lapsing, { rule: "record-unknown" });
});

scenario("a wrong claim is in the digest once, and fades only with enough answers", (box) => {
  const file = (dir, month, text, prompts) => {
    for (const prompt of prompts)
      for (const surface of ["perplexity", "gemini"])
        capture(box, text, { dir, prompt, surface, at: `2024-${month}-04T09:00:00Z` });
  };
  box.accepts(["client", "new", "Brindle", "--dir", "client"]);
  box.accepts(["init", "--dir", "client/march", ...WITH_PANEL]);
  file("client/march", "03", "Brindle costs £9 a month.", ["buy-1", "buy-2"]);
  const [{ id }] = listed(box, "client");
  const digest = () => JSON.stringify(box.accepts(["digest", "--dir", "client"]));
  assert.doesNotMatch(digest(), /newly wrong/);
  box.accepts(checking(id, "client", "incorrect", "v1", "--copy", box.write("a.png", PNG)));
  assert.equal(box.readRecords("client/checked-claims/checks.jsonl").length, 1);
  assertShows(digest(), "A newly wrong claim, in 4 of 4 answers: “Brindle costs £9 a month.”");

  box.accepts(["init", "--dir", "client/april", "--from", "client/march"]);
  const show = () => box.accepts(["claim", "show", id, "--dir", "client"]);
  file("client/april", "04", "Ask an accountant.", ["buy-3"]);
  assert.equal(show().claim.fading, false, "another question shows nothing");
  file("client/april", "04", "Ask an accountant.", ["buy-1", "buy-2"]);
  const { claim, cycles, promptIds } = show();
  assert.equal(claim.fading, true);
  assert.deepEqual(cycles, [
    { cycle: "march", carrying: 4, answers: 4 },
    { cycle: "april", carrying: 0, answers: 6 },
  ]);
  assert.deepEqual(promptIds, ["buy-1", "buy-2"]);
  assert.doesNotMatch(digest(), /newly wrong/);
});

/** The wordings of each claim. A label that narrows a sentence, or carries its sense, stays apart. */
const ALIKE = [
  ["Brindle is headquartered in Harrisburg, Pennsylvania.", "Brindle is based in Harrisburg, PA."],
  ["Brindle is based in Harrisburg, IL."],
  ["Brindle is based in Portland, OR.", "Brindle is headquartered in Portland, Oregon."],
  ["Brindle is based in Portland, ME."],
  ["Brindle is based in Albany, New York.", "Brindle is based in Albany, NY."],
  [
    "Downside: Brindle does not support payroll.",
    "Watch out for: Brindle does not support payroll.",
    "What it lacks: Brindle does not support payroll.",
    "Brindle does not support payroll.",
  ],
  ["Upside: Brindle supports payroll.", "Brindle supports payroll."],
  ["Free plan: Brindle does not support payroll."],
  ["Myth: Brindle supports payroll."],
];

scenario("a label or a state's code makes no other claim, and verdicts stay", (box) => {
  startCycle(box);
  const file = (text, at) =>
    capture(box, text, {
      prompt: `buy-${(at % 3) + 1}`,
      surface: at < 3 ? "perplexity" : "gemini",
    });
  // An answer gives at most eight claims.
  const round = (at, claims) => claims.flatMap((wordings) => wordings[at] ?? []).join("\n\n");
  file(round(0, ALIKE.slice(0, 7)), 0);
  const { id } = find(listed(box, "run"), "Downside");
  box.accepts(checking(id, "run", "incorrect", "v1", "--copy", box.write("a.png", PNG)));
  for (const at of [1, 2, 3]) file(round(at, ALIKE), at);
  file(round(0, ALIKE.slice(7)), 4);
  const claims = listed(box, "run");
  assert.deepEqual(
    Object.fromEntries(claims.map(({ claim, answers }) => [claim, answers])),
    Object.fromEntries(ALIKE.map((wordings) => [wordings[0], wordings.length])),
  );
  assert.deepEqual([claims[0].id, claims[0].state], [id, "incorrect"]);
});
