// Workbooks, as lists of questions, review sheets and exports.
import assert from "node:assert/strict";
import { capture, IN_RUN, OFFERS_BRINDLE, startCycle } from "../../support/cycle.mjs";
import { assertHas } from "../../support/expect.mjs";
import { findProblem, scenario } from "../../support/sandbox.mjs";
import { readWorkbook, workbook, workbookParts } from "../../support/workbook.mjs";
import { zip } from "../../support/zip.mjs";

function making(box, bytes) {
  box.remove("new.json");
  const brand = ["--brand", "Brindle", "--domain", "brindle.example"];
  return ["panel", "new", box.write("in.xlsx", bytes), "--out", "new.json", ...brand];
}

function make(box, bytes) {
  const { problems } = box.accepts(making(box, bytes));
  return { problems, prompts: box.readJson("new.json").prompts };
}

const HEADER = ["Question", "Topic"];
const ROWS = [
  ["Which invoicing tool suits a café?", "Price"],
  ["Which app chases late payers?", "Reminders"],
];
const ORDINARY = {
  plain: { List: [HEADER, ...ROWS] },
  "a title and empty rows": { List: [["Our list"], [], HEADER, [], ROWS[0], [], ROWS[1], [" "]] },
  "moved columns, not from A": { List: [HEADER, ...ROWS].map(([a, b]) => ["", b, "", a]) },
  "an untidy header": { List: [[" QUESTION\u00A0", "topic (main)"], ...ROWS] },
  "a note beside a row": { List: [HEADER, [...ROWS[0], "", "check this"], ROWS[1]] },
  "a cover and a hidden sheet first": {
    Cover: [["Made in March"]],
    "(Old)": [HEADER, ["Which old one?", "Old"]],
    List: [HEADER, ...ROWS],
  },
};

scenario("a workbook gives the same questions however it is laid out", (box) => {
  for (const [name, sheets] of Object.entries(ORDINARY)) {
    const { problems, prompts } = make(box, workbook(sheets));
    assert.deepEqual(
      [problems, prompts.map(({ text, cohort }) => [text, cohort])],
      [[], ROWS],
      name,
    );
  }
  const bare = make(box, workbook({ Empty: [], List: ROWS.map(([text], n) => [n + 1, text]) }));
  assert.equal(bare.prompts[1].text, ROWS[1][0]);
  const two = make(box, workbook({ France: [HEADER, ROWS[0]], Spain: [HEADER, ROWS[1]] }));
  findProblem(two, { severity: "warning", shows: '"Spain" is passed over' });
});

scenario("a cell that is merged downwards belongs to each of its rows", (box) => {
  const topics = ["Price", "", "", "", "Setup", ""];
  const parts = workbookParts({
    List: [HEADER, ...topics.map((topic, n) => [`Which tool has ${n} plans?`, topic])],
  });
  const merges = ["B2:B4", "B6:C9", "D1:F1"].map((range) => `<mergeCell ref="${range}"/>`);
  const path = "xl/sheets/1.xml";
  parts[path] = parts[path].replace(
    "</sheetData>",
    `$&<mergeCells>${merges.join("")}</mergeCells>`,
  );
  assert.deepEqual(
    make(box, zip(parts)).prompts.map(({ cohort }) => cohort),
    ["Price", "Price", "Price", "general", "Setup", "Setup"],
  );
});

scenario("a cell is read as it shows", (box) => {
  const cells = [
    [{ runs: "<r><t>Pri</t></r><r><t>ce</t></r><rPh><t>puraisu</t></rPh>" }, "Price"],
    [{ xml: 't="inlineStr"><is><t>In_x005F_x0041_ _x00E9_</t></is>' }, "In_x0041_ é"],
    [{ xml: 't="str"><f>A1&amp;"x"</f><v>Worked out</v>' }, "Worked out"],
    [0.1 + 0.2, "0.3"],
    [true, "TRUE"],
    [{ xml: 's="1"><v>45355</v>' }, "2024-03-04"],
    [{ xml: 's="2"><v>45355.375</v>' }, "2024-03-04T09:00:00"],
    [{ xml: 's="1"><v>59</v>' }, "1900-02-28"],
    [{ xml: 's="3"><v>30</v>' }, "30"],
  ];
  const rows = cells.map(([cell], n) => [`Which tool has ${n} plans?`, cell]);
  assert.deepEqual(
    make(box, workbook({ List: [HEADER, ...rows] })).prompts.map(({ cohort }) => cohort),
    cells.map(([, shown]) => shown),
  );
  const mac = workbook({ List: [HEADER, rows[5]] }, '<workbookPr date1904="1"/>');
  assert.equal(make(box, mac).prompts[0].cohort, "2028-03-05");
});

scenario("what is not a sound workbook is refused, with the row where there is one", (box) => {
  const parts = workbookParts(ORDINARY.plain);
  const withSheet = (xml) => zip({ ...parts, "xl/sheets/1.xml": xml });
  const refuses = (bytes, expected) => box.refuses(making(box, bytes), expected);
  refuses(workbook({ List: [HEADER, [], [], ["", "Price"]] }), { rule: "sheet-value", line: 4 });
  refuses(zip({ mimetype: "spreadsheet" }), { rule: "sheet-format", shows: ".ods" });
  refuses(Buffer.from("d0cf11e0a1b11ae1", "hex"), { rule: "sheet-format", shows: "password" });
  refuses(zip(parts).subarray(0, 300), { rule: "sheet-format" });
  refuses(withSheet('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), { shows: "damaged" });
  refuses(withSheet("<a>".repeat(100_000)), { shows: "damaged" });
  refuses(withSheet('<row><c t="s"><v>99</v></c></row>'), { shows: "text is missing" });
  refuses(zip(parts, { claimedSize: 2 ** 31 }), { rule: "limit" });
});

scenario("a review goes out as a workbook and comes back, and so do the tables", (box) => {
  startCycle(box);
  const odd = "=1+1 _x000D_ \u0007 two\nlines";
  capture(box, `${odd} ${"long 😀 ".repeat(6000)}`, { prompt: "buy-2" });
  capture(box, OFFERS_BRINDLE);
  box.accepts(["review", "export", "--out", "review.xlsx", ...IN_RUN]);
  const rows = readWorkbook(box, "review.xlsx");
  const { answer } = rows.find((row) => row.answer.startsWith("="));
  assert.match(answer, /^=1\+1 _x005F_x000D_ +two\nlines long 😀.*cut short/s);
  assert.ok(answer.length <= 32767);

  const signed = ["--reviewer", "Zoé", ...IN_RUN];
  box.refuses(["review", "import", "review.xlsx", ...signed], { shows: "No row is marked" });
  const titles = ["record", "mentioned", "recommended", "cited", "checked"];
  const marked = rows.map((row) => titles.map((title) => row[title] ?? title === "checked"));
  box.write("back.xlsx", workbook({ Review: [titles, ...marked] }));
  assert.equal(box.accepts(["review", "import", "back.xlsx", ...signed]).recorded, 4);

  const { out } = box.accepts(["export", "--format", "xlsx", ...IN_RUN]);
  const mention = readWorkbook(box, out, 2).find(
    (row) => row.level === "summary" && row.metric === "mention" && row.subjectId === "brindle",
  );
  assertHas(mention, { count: 1, of: 2, rate: 0.5 });
  assert.ok(readWorkbook(box, out, 1).every((row) => !("identityAccuracy" in row)));
});
