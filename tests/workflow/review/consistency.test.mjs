import assert from "node:assert/strict";
import { acceptSuggestions, capture, IN_RUN, SIGNED, startCycle } from "../../support/cycle.mjs";
import { KESTWICK, observation, PLANS_URL } from "../../support/fixtures.mjs";
import {
  observed,
  RANKED_FIVE,
  REVIEW,
  REVIEWER,
  startWithFive,
} from "../../support/reviewing.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";
import { checkEveryRow, readSheet, toCsv } from "../../support/sheet.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

/** Each brand's place and the list's length, in the order of the roster. */
const rankings = (box) =>
  observed(box)
    .map(({ ranking: it }) =>
      it?.explicitlyOrdered ? `${it.subjectPosition}/${it.listLength}` : it ? "no" : "?",
    )
    .join(" ");

scenario("an answer has one list, in a sheet and in an amendment", (box) => {
  startWithFive(box);
  const { id } = capture(box, RANKED_FIVE);
  box.accepts(["review", "export", "--out", "sheet.csv", ...IN_RUN]);
  const [brindle, kestwick, tallowby] = checkEveryRow(readSheet(box, "sheet.csv"));
  const importing = (...rows) => [
    "review",
    "import",
    box.write("edited.csv", toCsv(rows)),
    "--reviewer",
    "A",
    ...IN_RUN,
  ];
  const rule = "ranking-shape";
  const alone = [brindle, kestwick, tallowby].map((row) => ({
    ...row,
    position: "1",
    length: "1",
  }));
  box.refuses(importing(...alone), { rule, line: 3, shows: "both have place 1, in a list of 1" });
  box.accepts(importing(brindle));
  for (const [change, shows] of [
    [{ position: "2" }, "both have place 2"],
    [{ length: "5" }, 'is 5 for "Kestwick", but 4 for "Brindle"'],
    [{ ordered: "no", position: "", length: "" }, 'but not for "Kestwick"'],
  ])
    box.refuses(importing({ ...kestwick, ...change }), { rule, shows });
  acceptSuggestions(box);

  const amend = (labels) => ["amend", id, ...labels.split(" "), ...SIGNED, ...IN_RUN];
  box.refuses(amend("--position 1"), { rule, shows: "both have place 1" });
  box.refuses(amend("--length 3"), { rule, shows: '"Orrinvale" would have place 4' });
  box.refuses(amend("--place-of nobody=1"), { rule: "record-unknown" });
  assert.equal(rankings(box), "2/4 1/4 3/4 4/4 null/4");
  for (const [labels, expected, warning] of [
    ["--position 1 --place-of kestwick=2 --length 6", "1/6 2/6 3/6 4/6 null/6"],
    ["--ordered no", "no no no no no"],
    ["--position 2 --length 4 --place-of kestwick=1", "2/4 1/4 ? ? null/4", "Tallowby"],
    ["--subject tallowby --position 3", "2/4 1/4 3/4 ? null/4"],
    ["--ordered unreviewed", "? ? ? ? ?"],
  ]) {
    const result = box.accepts(amend(labels));
    assert.equal(rankings(box), expected);
    if (warning) findProblem(result, { rule: "likely-slip", shows: warning });
  }
  box.accepts(["verify", ...IN_RUN]);
});

const fact = (claim, more) => ({
  id: `f-${claim.length}-${more?.verdict}`,
  claim,
  category: "price",
  verdict: "correct",
  referenceUrls: [PLANS_URL],
  referenceVersion: "v1",
  checkedAt: "2026-09-10T10:00:00Z",
  evidenceRefs: ["https://brindle.example/copy"],
  ...more,
});

scenario("records that were stored with such faults open, and can be amended", (box) => {
  startCycle(box);
  const rawResponse = "Brindle costs £9.";
  const factChecks = [fact(rawResponse), fact(rawResponse, { verdict: "incorrect" })];
  const input = box.write("old.jsonl", [
    observation(1, { subject: KESTWICK, rawResponse, factChecks }),
  ]);
  box.accepts(["import", "--input", input, "--log", "run/observations.jsonl"]);
  box.accepts(["amend", "obs-1", "--mentioned", "yes", ...SIGNED, ...IN_RUN]);
  assert.deepEqual(observed(box)[0].factChecks, factChecks);
});

const CLAIMS = `Brindle is my pick at £9 a month. It syncs daily. Kestwick costs £5. It has no app.

### Brindle

- Offline mode
- Cheaper than Kestwick by £4 for teams

| | Brindle | Kestwick |
|---|---|---|
| Users | seven | three |

| Tool | Trial |
|---|---|
| Kestwick | fortnight |

Brindle and Kestwick both export PDFs.

### Billowick

Free for a year.

### Ranking

1. **Brindle** is simple. It scans receipts.
2. **Duesparrow** is new. It chases by text.`;

async function assertOwners(bench, id) {
  const sound = {
    category: "price",
    verdict: "unverifiable",
    note: "N",
    references: PLANS_URL,
    version: "v1",
  };
  for (const [claim, owners] of Object.entries({
    "£9 a month": "brindle",
    "syncs daily": "brindle",
    "£5": "kestwick",
    "It has no app.": "kestwick",
    "Offline mode": "brindle",
    "by £4": "brindle kestwick",
    seven: "brindle",
    three: "kestwick",
    fortnight: "kestwick",
    "Free for a year": "",
    "scans receipts": "brindle",
    "chases by text": "",
    "export PDFs": "brindle kestwick",
  }))
    for (const about of ["brindle", "kestwick"]) {
      const { status } = await bench.request(`/run/run/fact/${id}`, {
        form: { ...sound, claim, about },
      });
      assert.equal(status, owners.includes(about) ? 200 : 422, `${claim} for ${about}`);
    }
}

workbenchScenario("a claim has one brand and one verdict", async (box, serve) => {
  startCycle(box);
  const { id } = capture(box, CLAIMS);
  const bench = await serve();
  await assertOwners(bench, id);

  const send = (path, facts, more = { mentioned: "brindle" }) =>
    bench.request(path, {
      form: [
        ...Object.entries({ reviewer: REVIEWER, subject: "brindle", ...more }),
        ...facts.map((each) => ["fact-brindle", JSON.stringify(each)]),
      ],
    });
  const price = fact("£9 a month");
  const wrong = { verdict: "incorrect" };
  const FAULTS = [
    [[fact("Kestwick costs £5.")], "is about &#34;Kestwick&#34;"],
    [[price, fact("£9 a month", { ...wrong, category: "limit" })], "with different verdicts"],
    [[price, fact("at £9 a month.", wrong)], "with different verdicts"],
  ];
  const review = `${REVIEW}/${id}`;
  for (const [facts, told] of FAULTS) assertShows((await send(review, facts)).text, told);
  assertShows((await send(review, [price], {})).text, "does not mention");
  assert.equal((await send(review, [price, fact("It syncs daily.", wrong)])).status, 303);

  const before = box.read("run/observations.jsonl");
  const page = `/run/run/answer/${id}/brindle`;
  const [, stamp] = /name="stamp" value="(\w+)"/.exec((await bench.request(page)).text);
  for (const [facts, told] of FAULTS)
    assertShows((await send(page, facts, { mentioned: "brindle", stamp, reason: "R" })).text, told);
  assert.equal(box.read("run/observations.jsonl"), before);
});
