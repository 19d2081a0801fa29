import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { reportOn } from "../support/commands.mjs";
import { assertHas, assertHasRows, rate } from "../support/expect.mjs";
import {
  BRINDLE,
  checked,
  cited,
  control,
  FAILED,
  KESTWICK,
  march,
  MENTIONED,
  NO_OVERVIEW,
  OVERVIEW,
  PANEL,
  PLANS_URL,
  ranked,
  RECOMMENDED,
} from "../support/fixtures.mjs";
import { generate } from "../support/generated.mjs";
import { expectedReportRows } from "../support/oracle.mjs";
import { scenario, WITH_PANEL } from "../support/sandbox.mjs";

const INFORMATIONAL = { promptId: "learn-1" };
const UNMEASURED = rate(0, 0);

/** Rows of [records, their one summary row as worked out by hand]. */
const BY_HAND = {
  "failures stay out of every rate": [
    [MENTIONED, {}, cited(PLANS_URL), FAILED, FAILED, { ...FAILED, status: "unavailable" }],
    {
      attempts: 6,
      valid: 3,
      errors: 2,
      unavailable: 1,
      nonMentions: 2,
      mention: rate(1, 3),
      citation: rate(1, 3),
    },
  ],
  "what nobody reviewed is unmeasured": [
    [{}],
    {
      mention: rate(0, 1),
      rankingReviewed: rate(0, 1),
      topThree: UNMEASURED,
      factAccuracy: UNMEASURED,
      identityAccuracy: UNMEASURED,
      overviewTrigger: UNMEASURED,
    },
  ],
  "only buying questions can recommend": [
    [RECOMMENDED, MENTIONED, { ...RECOMMENDED, ...INFORMATIONAL }],
    { mention: rate(3, 3), recommendation: rate(1, 2) },
  ],
  "coverage counts distinct questions with a valid answer": [
    [{}, {}, INFORMATIONAL, { ...FAILED, promptId: "buy-2" }],
    { coverage: rate(2, 5) },
  ],
  "identity controls have their own accuracy": [
    [control(true), control(true), control(false)],
    {
      key: { control: true },
      identityAccuracy: rate(2, 3),
      recommendation: UNMEASURED,
      coverage: rate(1, 1),
    },
  ],
  "a search with no Overview counts overall, but not given an Overview": [
    [
      { ...OVERVIEW, ...RECOMMENDED },
      { ...OVERVIEW, ...cited(PLANS_URL), ...INFORMATIONAL },
      NO_OVERVIEW,
    ],
    {
      overviewTrigger: rate(2, 3),
      mention: rate(1, 3),
      mentionGivenOverview: rate(1, 2),
      citationGivenOverview: rate(1, 2),
      recommendationGivenOverview: rate(1, 1),
    },
  ],
  "the top three is taken among ordered lists": [
    [ranked(1, 9), ranked(3, 3), ranked(4, 9), ranked(null, 2), ranked(null, null), {}, {}],
    { rankingReviewed: rate(5, 7), rankingOrdered: rate(4, 5), topThree: rate(2, 4) },
  ],
  "fact accuracy counts claims that could be verified": [
    [
      checked({}, { category: "limit", verdict: "incorrect" }),
      checked({}, { verdict: "unverifiable" }),
      checked(),
      {},
    ],
    {
      factsReviewed: rate(3, 4),
      factAccuracy: rate(2, 3),
      facts: { price: { correct: 2, incorrect: 0, unverifiable: 1 }, limit: { incorrect: 1 } },
    },
  ],
  "spellings of one domain share a row": [
    [{}, { subject: { ...BRINDLE, domain: "WWW.Brindle.Example." } }],
    { key: { subjectDomain: "brindle.example" }, valid: 2 },
  ],
};

for (const [name, [changes, row]] of Object.entries(BY_HAND))
  scenario(name, (box) => assertHas(reportOn(box, march(...changes)).summary, [row]));

scenario("unlike conditions are never pooled", (box) => {
  const variants = [
    {},
    { subject: KESTWICK },
    { subject: { ...BRINDLE, domain: "brindle-two.example" } },
    { surface: "gemini" },
    { model: "house-2" },
    { sessionContext: "unknown" },
    { observedCountry: "IE" },
    { locationMethod: "explicit_ui" },
    control(true),
  ];
  assertHas(
    reportOn(box, march(...variants)).summary,
    variants.map(() => ({ attempts: 1 })),
  );
});

scenario("a day ends at midnight UTC", (box) => {
  const times = [
    "2024-03-03T23:59:59.999Z",
    "2024-03-04T05:29:00+05:30",
    "2024-03-03T19:00:00-05:00",
  ];
  assertHas(reportOn(box, march(...times.map((observedAt) => ({ observedAt })))).daily, [
    { key: { day: "2024-03-03" }, observationIds: ["obs-1", "obs-2"] },
    { key: { day: "2024-03-04" }, observationIds: ["obs-3"] },
  ]);
});

scenario("an empty journal is a report that measured nothing", (box) => {
  const sha256 = createHash("sha256").update(box.read(WITH_PANEL[1])).digest("hex");
  assertHas(reportOn(box, []), {
    format: "geoloop-report/1",
    panel: { version: PANEL.version, sha256 },
    sample: false,
    basis: "reviewed",
    measured: false,
    totals: { attempts: 0, valid: 0, errors: 0, unavailable: 0 },
    summary: [],
  });
});

scenario("every figure of a generated journal agrees with the definitions", (box) => {
  const records = generate(box, { records: 2500 });
  const report = reportOn(box, records);
  assert.equal(report.totals.attempts, 2500);
  for (const level of ["summary", "groups", "daily"])
    assertHasRows(report[level], expectedReportRows(records, level));
});
