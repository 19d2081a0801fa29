import assert from "node:assert/strict";
import { capture, IN_RUN, OFFERS_BRINDLE, SIGNED, startCycle } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { assertShows, scenario } from "../../support/sandbox.mjs";
import { checkEveryRow, readSheet, toCsv, utf16 } from "../../support/sheet.mjs";

const RANKED =
  "Top 3, ranked:\n\n1. **Kestwick** is best.\n2. **Brindle** is déjà good.\n3. **Other**";
const JOURNAL = "run/observations.jsonl";

const exported = (box) => readSheet(box, box.accepts(["review", "export", ...IN_RUN]).out);

/** The rows of a run with three answers: a control, then two for each of the others. */
function queue(box) {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  capture(box, RANKED, { prompt: "buy-2" });
  capture(box, "Brindle makes invoicing software.", { prompt: "who-1" });
  return exported(box);
}

const rankedBrindle = (rows) => rows.find((row) => row.position === "2");

function importing(box, content) {
  return ["review", "import", box.write("back.csv", content), "--reviewer", "Zoé", ...IN_RUN];
}

scenario("the sheet holds the suggestions and their grounds, unsure rows first", (box) => {
  const rows = queue(box);
  assert.equal(rows.length, 5);
  assert.match(rows.map((row) => row.sure).join(), /^no(,no)*(,yes)+$/);
  assert.ok(rows.every((row) => row.checked === "" && row.identity === ""));
  const offer = rows.find((row) => row.cited === "yes");
  assertHas(offer, { subject: "Brindle", mentioned: "yes", recommended: "yes", ordered: "no" });
  assertHas(offer, { answer: OFFERS_BRINDLE, links: "https://brindle.example/plans" });
  assert.equal(box.read(`run/${offer.evidence}`), OFFERS_BRINDLE);
  assertShows(offer.passages, "Named: “I recommend Brindle");
  assertHas(rankedBrindle(rows), { length: "3", question: "Which billing app works offline?" });
  assertShows(rankedBrindle(rows).answer, "ranked: ¶ 1.");
  assert.match(box.list("run/reviews")[0], /^\d{4}-\d\d-\d\d\.csv$/);
});

scenario("no cell is a formula, or too long for Excel", (box) => {
  startCycle(box);
  for (const start of ["=1+1", "+1", "- Brindle", "@A1", "\u200B =1", "＝1"])
    capture(box, start + " x");
  capture(box, "🧾 word ".repeat(9000));
  const rows = exported(box);
  assert.equal(rows.filter((row) => row.answer.startsWith("'")).length, 12);
  for (const cell of rows.flatMap(Object.values)) assert.ok(cell.length <= 32767);
  assert.equal(rows.filter((row) => row.answer.includes("cut short")).length, 2);
});

scenario("--format csv is UTF-8 with commas, and an empty queue writes nothing", (box) => {
  startCycle(box);
  assertHas(box.accepts(["review", "export", ...IN_RUN]), { rows: 0, out: null });
  capture(box, "Déjà vu");
  const args = ["review", "export", "--format", "csv", "--out", "s.csv", ...IN_RUN];
  box.accepts(args);
  assertShows(box.read("s.csv"), '\uFEFF"subject","sure"', '"Déjà vu"');
  box.refuses(args, { rule: "output-exists" });
});

scenario("only checked rows are recorded, and a second import adds the rest", (box) => {
  const rows = queue(box);
  Object.assign(rankedBrindle(rows), { checked: "x", recommended: "no", position: "3" });
  assertHas(box.accepts(importing(box, toCsv(rows))), { recorded: 1, unchecked: 4, pending: 3 });
  assertHas(box.readRecords(JOURNAL), [
    {
      reviewedBy: "Zoé",
      rawResponse: RANKED,
      classification: { mentioned: true, recommended: false },
      ranking: { explicitlyOrdered: true, subjectPosition: 3, listLength: 3 },
    },
  ]);
  assert.equal(exported(box).length, 4);
  const again = box.accepts(importing(box, toCsv(checkEveryRow(rows))));
  assertHas(again, { recorded: 4, unchanged: 1, pending: 0 });
  rows.find((row) => row.checked).position = "1";
  box.refuses(importing(box, toCsv(rows)), { rule: "review-conflict", shows: "amend" });
});

scenario("a blank order leaves the ranking unreviewed", (box) => {
  const row = { ...rankedBrindle(queue(box)), checked: "1", ordered: "", position: "", length: "" };
  box.accepts(importing(box, toCsv([row])));
  const [{ ranking, classification }] = box.readRecords(JOURNAL);
  assert.deepEqual([ranking ?? null, classification.mentioned], [null, true]);
});

const FRENCH = { mentioned: "VRAI", recommended: "FAUX", ordered: "Oui", position: "2,0" };
for (const [name, save] of Object.entries({
  "French Excel": (row) =>
    Buffer.from(toCsv([{ ...row, ...FRENCH, passages: "é" }], ";"), "latin1"),
  "Unicode text": (row) => utf16(toCsv([{ ...row, checked: "TRUE", length: "3.00E+00" }], "\t")),
  "a keyboard with wide digits": (row) => toCsv([{ ...row, position: "２", length: "３" }]),
  "reversed columns": (row) => toCsv([row], ",", Object.keys(row).reverse()),
  "a title and notes": (row) => "Review\n\n" + toCsv([{ ...row, checked: "✓", mine: "a\nb" }]),
}))
  scenario(`a sheet comes back from ${name}`, (box) => {
    box.accepts(
      importing(box, save({ ...rankedBrindle(queue(box)), recommended: "0", checked: "X" })),
    );
    assertHas(box.readRecords(JOURNAL), [
      {
        subject: { id: "brindle" },
        classification: { mentioned: true, recommended: false },
        ranking: { explicitlyOrdered: true, subjectPosition: 2, listLength: 3 },
      },
    ]);
  });

scenario("a faulty row is named by line and column, and nothing is filed", (box) => {
  const rows = checkEveryRow(queue(box));
  const ranked = rankedBrindle(rows);
  const control = rows.find((row) => row.identity);
  for (const [row, change, expected] of [
    [ranked, { checked: "later" }, { pointer: "/checked", shows: '"later"' }],
    [ranked, { mentioned: "yes?" }, { pointer: "/mentioned" }],
    [ranked, { recommended: "" }, { pointer: "/recommended" }],
    [ranked, { position: "2,5" }, { pointer: "/position" }],
    [ranked, { length: "3,000" }, { pointer: "/length" }],
    [ranked, { length: "" }, { pointer: "/length" }],
    [ranked, { ordered: "" }, { pointer: "/position" }],
    [ranked, { identity: "yes" }, { pointer: "/identity" }],
    [ranked, { record: "" }, { pointer: "/record" }],
    [ranked, { record: "c-other/brindle" }, { rule: "record-unknown" }],
    [ranked, { mentioned: "no", recommended: "yes" }, { rule: "recommended-unmentioned" }],
    [control, { identity: "" }, { pointer: "/identity" }],
  ]) {
    const edited = rows.map((other) => (other === row ? { ...row, ...change } : other));
    box.refuses(importing(box, toCsv(edited)), { line: rows.indexOf(row) + 2, ...expected });
  }
  assert.equal(box.read(JOURNAL), "");
});

scenario("a sheet that cannot be used says why", (box) => {
  const rows = queue(box);
  box.refuses(importing(box, toCsv(rows)), { shows: "No row is marked" });
  box.refuses(importing(box, toCsv(rows, ",", ["record", "checked"])), { shows: '"mentioned"' });
  box.refuses(importing(box, "One?\nTwo?\n"), { shows: "not a review sheet" });
  const [header, first, ...rest] = toCsv(checkEveryRow(rows)).split("\r\n");
  box.refuses(importing(box, [first, header, ...rest].join("\n")), { line: 1, shows: "above" });
  assert.equal(box.read(JOURNAL), "");
});

scenario("an old sheet does not undo a void, and a new one reviews the answer again", (box) => {
  const old = toCsv(checkEveryRow(queue(box)));
  box.accepts(importing(box, old));
  const [{ id }] = box.readRecords(JOURNAL);
  for (let round = 0; round < 2; round++) {
    box.accepts(["void", id, ...SIGNED, ...IN_RUN]);
    const again = box.accepts(importing(box, old));
    assertHas(again, { recorded: 0, unchanged: 4, pending: 1 });
    assertShows(again.problems[0].message, id, "retracted after this sheet was written");
    const fresh = toCsv(checkEveryRow(exported(box)));
    assertHas(box.accepts(importing(box, fresh)), { recorded: 1, pending: 0 });
  }
  box.accepts(["verify", ...IN_RUN]);
});

scenario("a sheet of many blocks is read whole, in UTF-16 and with line breaks in cells", (box) => {
  const answer = 'Déjà "vu" 😀,\r\nagain\n'.repeat(40_000);
  const rows = checkEveryRow(queue(box)).map((row) => ({ ...row, answer }));
  assert.equal(box.accepts(importing(box, utf16(toCsv(rows)))).recorded, 5);
  rows[4].mentioned = "perhaps";
  box.refuses(importing(box, toCsv(rows)), { rule: "sheet-value", line: 2 + 4 * 80_001 });
});
