import assert from "node:assert/strict";
import { usePanel, validate } from "../support/commands.mjs";
import {
  BLOG_URL,
  BRINDLE,
  BY_API,
  checked,
  cited,
  control,
  FAILED,
  KESTWICK,
  labels,
  march,
  NO_OVERVIEW,
  OVERVIEW,
  PANEL,
  PLANS_URL,
  ranked,
  RECOMMENDED,
  sampleOf,
} from "../support/fixtures.mjs";
import { findProblem, scenario } from "../support/sandbox.mjs";

const subject = (changes) => ({ subject: { ...BRINDLE, ...changes } });
const source = (url) => ({ sourceUrls: [url] });
const labelled = (changes) => ({ classification: labels(changes) });
const badSources = (...urls) => urls.map((url) => [source(url), "/sourceUrls/0", url.slice(0, 9)]);
const badTimes = (...times) => times.map((time) => [{ observedAt: time }, "/observedAt", time]);
const badDomains = (...names) =>
  names.map((domain) => [subject({ domain }), "/subject/domain", domain]);
const offDomain = (...urls) =>
  urls.map((url) => [cited(url), "/classification/citationUrls/0", url]);

/** For each rule, rows of [change to a sound record, pointer, what the message must show]. */
const REFUSED = {
  schema: [
    [{ model: undefined }, "/model", "model"],
    [{ model: 35 }, "/model", "35"],
    [{ sessionId: "" }, "/sessionId", "empty"],
    [{ mood: "calm" }, "/mood", "mood"],
    [{ "a/b~c": 1 }, "/a~1b~0c", "a/b~c"],
    [{ rankng: null }, "/rankng", /Did you mean .?ranking/],
    [{ status: "vaild" }, "/status", ["vaild", /Did you mean .?valid/]],
    [{ surface: "api/vendor/a/b" }, "/surface", "api/vendor/a/b"],
    [{ observedCountry: "GBR" }, "/observedCountry", "GBR"],
    [{ evidenceRefs: [""] }, "/evidenceRefs/0", "empty"],
    [{ sourceUrls: [BLOG_URL, BLOG_URL] }, "/sourceUrls/1", BLOG_URL],
    [labelled({ mentioned: "yes" }), "/classification/mentioned", "yes"],
    [ranked(1.5, 4), "/ranking/subjectPosition", "1.5"],
    [checked({ verdict: "plausible" }), "/factChecks/0/verdict", "plausible"],
  ],
  "panel-mismatch": [
    [{ panelVersion: "invoicing.v9" }, "/panelVersion", ["invoicing.v9", PANEL.version]],
    [{ promptId: "buy-77" }, "/promptId", "buy-77"],
    [{ promptText: "Who invoices?" }, "/promptText", "Who invoices?"],
    [
      { promptId: "achat-1", promptText: "Quel logiciel pour un cafe\u0301 ?" },
      "/promptText",
      "only looks the same",
    ],
    [{ language: "fr" }, "/language", "fr"],
    [{ market: "IE" }, "/market", ["IE", "GB"]],
  ],
  "subject-domain": badDomains(
    "brindle",
    "brindle.example/",
    "brindle.example:443",
    "a b.example",
    "brindle..example",
  ),
  "subject-mismatch": [
    [subject({ kind: "bank" }), "/subject/kind", ["bank", BRINDLE.kind]],
    [{ ...control(true), ...subject({ id: "other" }) }, "/subject/id", "other"],
    [{ ...control(true), ...subject({ domain: "b.example" }) }, "/subject/domain", "b.example"],
  ],
  timestamp: [
    ...badTimes(
      "2024-03-04",
      "2024-03-04T09:00Z",
      "2023-02-29T09:00:00Z",
      "2024-03-04T24:00:00Z",
      "2024-03-04T09:00:00+01",
      "2024-W10-1T09:00:00Z",
    ),
    [{ reviewedAt: "yesterday" }, "/reviewedAt", "yesterday"],
    [checked({ checkedAt: "March" }), "/factChecks/0/checkedAt", "March"],
  ],
  url: [
    ...badSources(
      "/plans",
      "ftp://files.example/",
      "https:///plans",
      "https://a b.example/",
      "https://evil.example\\.brindle.example/",
    ),
    [checked({ referenceUrls: ["price list"] }), "/factChecks/0/referenceUrls/0", "price list"],
  ],
  "method-mismatch": [
    [{ ...BY_API, surface: "gemini" }, "/collectionMethod", "gemini"],
    [{ ...BY_API, collectionMethod: "public_interface" }, "/collectionMethod", BY_API.surface],
  ],
  "context-mismatch": [
    [{ sessionContext: "api_stateful" }, "/sessionContext", "api_stateful"],
    [{ ...BY_API, sessionContext: "existing_conversation" }, "/sessionContext", "existing_"],
  ],
  "location-mismatch": [
    [{ locationMethod: "unavailable" }, "/locationMethod", "GB"],
    [{ observedCountry: null }, "/observedCountry", "account_setting"],
  ],
  "answer-incomplete": [
    [{ rawResponse: "\t " }, "/rawResponse", "rawResponse"],
    [{ rawResponse: null }, "/rawResponse", "rawResponse"],
    [{ classification: null }, "/classification", "classification"],
    [{ reviewedBy: null }, "/reviewedBy", "reviewedBy"],
    [{ reviewedAt: null }, "/reviewedAt", "reviewedAt"],
    [{ errorReason: "Cut short" }, "/errorReason", "Cut short"],
  ],
  "failure-shape": [
    [{ ...FAILED, errorReason: " " }, "/errorReason", "errorReason"],
    [{ ...FAILED, classification: labels() }, "/classification", "classification"],
    [{ ...FAILED, reviewedBy: "Ines" }, "/reviewedBy", "reviewedBy"],
    [{ ...FAILED, reviewedAt: "2024-03-06T00:00:00Z" }, "/reviewedAt", "reviewedAt"],
    [{ ...ranked(null, null), ...FAILED }, "/ranking", "ranking"],
    [{ ...checked(), ...FAILED, status: "unavailable" }, "/factChecks", "factChecks"],
  ],
  "overview-shape": [
    [{ overviewPresent: false }, "/overviewPresent", "overviewPresent"],
    [{ ...OVERVIEW, overviewPresent: null }, "/overviewPresent", "overviewPresent"],
    [{ ...NO_OVERVIEW, rawResponse: "Links only" }, "/rawResponse", "rawResponse"],
    [{ ...NO_OVERVIEW, ...source(BLOG_URL) }, "/sourceUrls", "sourceUrls"],
    [
      { ...NO_OVERVIEW, ...labelled({ mentioned: true }) },
      "/classification/mentioned",
      "mentioned",
    ],
  ],
  "review-order": [
    [{ reviewedAt: "2024-03-04T09:30:00+01:00" }, "/reviewedAt", "2024-03-04T09:30:00+01:00"],
  ],
  "recommended-unmentioned": [
    [labelled({ recommended: true }), "/classification/recommended", "mentioned"],
  ],
  "citation-unsourced": [
    [
      { ...cited(PLANS_URL), ...source(`${PLANS_URL}/`) },
      "/classification/citationUrls/0",
      PLANS_URL,
    ],
  ],
  "citation-off-domain": offDomain(
    BLOG_URL,
    "https://mybrindle.example/",
    "https://brindle.example.net/",
    "https://a.example/brindle.example",
    "https://a.example#.brindle.example",
  ),
  "identity-shape": [
    [control(null), "/classification/identityCorrect", "identityCorrect"],
    [labelled({ identityCorrect: false }), "/classification/identityCorrect", "identityCorrect"],
  ],
  "ranking-shape": [
    [ranked(9, 8), "/ranking/subjectPosition", ["9", "8"]],
    [{ ...ranked(2, 8), ...labelled() }, "/ranking/subjectPosition", "mention"],
  ],
  "ranking-evidence": [[ranked(1, 2, ["stray.png"]), "/ranking/evidenceRefs/0", "stray.png"]],
  "fact-duplicate": [[checked({}, { id: "fact-0" }), "/factChecks/1/id", "fact-0"]],
  "fact-not-extract": [
    [checked({ claim: "Works Offline" }), "/factChecks/0/claim", "Works Offline"],
  ],
  "duplicate-id": [[{ id: "obs-1" }, "/id", ["obs-1", "line 1"]]],
  "sample-conflict": [
    [{ ...FAILED, sampleId: "sample-1" }, "/sampleId", ["sample-1", "line 1"]],
    [{ ...FAILED, ...sampleOf(1), surface: "copilot" }, "/sampleId", ["sample-1", "line 1"]],
    [{ ...FAILED, ...sampleOf(1), subject: KESTWICK }, "/sampleId", ["sample-1", "line 1"]],
    [{ ...FAILED, sessionId: "session-1" }, "/sampleId", ["sample-2", "line 1"]],
  ],
  "sample-repeated": [[sampleOf(1), "/sampleId", ["sample-1", "line 1"]]],
};

for (const [rule, rows] of Object.entries(REFUSED))
  for (const [index, [change, pointer, shows]] of rows.entries())
    scenario(`${rule} refuses case ${index + 1}, at ${pointer}`, (box) => {
      const place = { file: "in.jsonl", line: 2, pointer };
      box.refuses(validate(box, march({}, change)), { rule, severity: "error", ...place, shows });
    });

const ACCEPTED = {
  "every kind of outcome": [RECOMMENDED, FAILED, OVERVIEW, NO_OVERVIEW, BY_API, control(false)],
  "reviews of ranking and facts": [ranked(4, 4), ranked(null, 2), ranked(null, null), checked()],
  "retries around one valid outcome": [FAILED, sampleOf(1), { ...FAILED, ...sampleOf(1) }],
  "one session for several questions": [{}, { sessionId: "session-1", promptId: "buy-2" }],
  "times in every RFC 3339 form": [
    "2024-02-29t23:59:59z",
    "2024-03-04T09:00:00.123456789-11:30",
  ].map((observedAt) => ({ observedAt })),
  "a review at the moment of observation": [{ reviewedAt: "2024-03-04T10:00:00+01:00" }],
  "citations under the domain": ["http://a.b.BRINDLE.example.:81", "https://brindle.example?é"].map(
    cited,
  ),
  "a domain in Punycode": [
    { ...subject({ domain: "xn--bcher-kva.example" }), ...cited("https://bücher.example/") },
  ],
  "a reference that is not a web address": [checked({ referenceUrls: ["urn:isbn:0000000000"] })],
  "ids that differ only after a NUL": [{ id: "a\0b" }, { id: "a\0c" }],
};

for (const [name, changes] of Object.entries(ACCEPTED))
  scenario(`accepts ${name}`, (box) => {
    assert.deepEqual(box.accepts(validate(box, march(...changes))).problems, []);
  });

const WARNED = {
  "time-future": [{ reviewedAt: "2999-01-01T00:00:00Z" }, "/reviewedAt", "2999"],
  "claim-repeated": [checked({}, { claim: "£9 a month" }), "/factChecks/1/claim", "£9 a month"],
};

for (const [rule, [change, pointer, shows]] of Object.entries(WARNED))
  scenario(`${rule} warns and does not refuse`, (box) => {
    const answer = box.accepts(validate(box, march(change)));
    findProblem(answer, { rule, severity: "warning", line: 1, pointer, shows });
  });

scenario("one pass names every fault of a record", (box) => {
  const record = { market: "IE", reviewedBy: null, ...labelled({ recommended: true }) };
  const { problems } = box.answers(1, validate(box, march(record)));
  const expected = ["answer-incomplete", "panel-mismatch", "recommended-unmentioned"];
  assert.deepEqual(problems.map(({ rule }) => rule).sort(), expected);
});

scenario("record shape 1 has no fact checks", (box) => {
  usePanel(box, { ...PANEL, recordShape: 1 });
  box.refuses(validate(box, march({}, checked())), {
    rule: "schema",
    line: 2,
    pointer: "/factChecks",
  });
});
