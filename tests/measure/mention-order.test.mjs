// Order of mention: the text gives the order, and the labels say which brands take part.
import assert from "node:assert/strict";
import { IN_RUN } from "../support/cycle.mjs";
import { assertHas, rate } from "../support/expect.mjs";
import { control, KESTWICK, march, MENTIONED, NO_OVERVIEW } from "../support/fixtures.mjs";
import { forBoth, pagesOf, runWith, under } from "../support/runs.mjs";
import { assertShows, scenario, WITH_PANEL } from "../support/sandbox.mjs";

/** The question, the client's label, the rival's, and the text. Oxlow is tracked and unlabelled. */
const ANSWERS = [
  ["buy-1", "named", "named", "Try Brindle, or else Kestwick."],
  ["buy-1", "named", "named", "[A guide](https://brindle.example/) likes Kestwick, then Brindle."],
  ["buy-2", "named", "", "Kestwick is a village. Use Brindle."],
  ["buy-3", "named", "named", "Use Oxlow, Kestwick or Brindle. Brindle is the cheapest."],
  ["learn-1", "", "", "Ask an accountant."],
  ["achat-1", "named", "named", "Essayez Kestwick ou Brndl."],
  ["achat-1", "named", "", "Essayez Brndl."],
  ["achat-1", "named", "named", "Essayez Kestwick ou Brindle."],
];

scenario("the first brand named and its usual place follow the text and the reviews", (box) => {
  const answers = ANSWERS.flatMap(([promptId, own, rival, rawResponse], session) =>
    forBoth(session, own, rival, { promptId, rawResponse }),
  );
  runWith(box, "run", march(...answers, ...forBoth(20, "", "", NO_OVERVIEW), control(true)));
  box.accepts(["subject", "add", "Oxlow", "--domain", "oxlow.example", ...IN_RUN]);
  const { json, md } = pagesOf(box, ["report", ...IN_RUN]);
  assert.deepEqual(json.rivals.orderAnswers, { read: 7, unplaced: 1, unread: 0 });
  const rows = json.rivals.orderOfMention;
  const row = (subjectId, surface = "perplexity") =>
    rows.find(({ key }) => key.subjectId === subjectId && key.surface === surface);
  assert.equal(rows.length, 4);
  assertHas(row("brindle"), { namedFirst: rate(3, 7), named: 6, usualPlace: 1.5 });
  assertHas(row("kestwick"), { namedFirst: rate(2, 7), named: 4, usualPlace: 1.5 });
  const { low, high } = row("brindle").namedFirst;
  assert.ok(low > 0 && low < 3 / 7 && high > 3 / 7 && high < 1);
  assertHas(row("brindle", "google_ai_overviews"), {
    namedFirst: { of: 0, rate: null, low: null },
    usualPlace: null,
  });
  assertShows(under(md, "Order of mention"), "3 of 7", "1 or 2", "not measured");
  assertShows(md, "is not a ranking", "1 answer of this cycle is left out");
  assertShows(under(md, "Rankings"), "“Order of mention”, below");
  assertShows(md, "Brindle is the first tracked brand named in 3 of 7 answers.");
  assert.deepEqual(
    pagesOf(box, ["report", ...IN_RUN, "--format", "json"]).json.rivals,
    json.rivals,
  );
});

scenario("one brand alone has no order of mention, and a bare journal's two have", (box) => {
  const report = () => pagesOf(box, ["report", "--input", "bare.jsonl", ...WITH_PANEL]);
  const answer = { ...MENTIONED, sessionId: "one", rawResponse: "Kestwick beats Brindle." };
  box.write("bare.jsonl", march(answer));
  const { json, md } = report();
  assertHas(json.rivals.orderOfMention, [{ namedFirst: { of: 0, rate: null }, usualPlace: null }]);
  assertShows(under(md, "Order of mention"), "at least two tracked brands");
  assert.doesNotMatch(md, /first tracked brand named|“Order of mention”/);
  box.write("bare.jsonl", march(answer, { ...answer, subject: KESTWICK }));
  assertHas(report().json.rivals.orderOfMention, [
    { namedFirst: rate(0, 1), usualPlace: 2 },
    { namedFirst: rate(1, 1), usualPlace: 1 },
  ]);
});
