import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { assertHas } from "../../support/expect.mjs";
import { PANEL } from "../../support/fixtures.mjs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";
import { utf16 } from "../../support/sheet.mjs";

const BRAND = ["--brand", "Café Brindle", "--domain", "https://www.brindle.example/"];

function making(box, content, flags = BRAND) {
  box.remove("new.json");
  return ["panel", "new", box.write("in.csv", content), "--out", "new.json", ...flags];
}

function make(box, content, flags) {
  const answer = box.accepts(making(box, content, flags));
  return { ...box.readJson("new.json"), answer };
}

function revise(box, content) {
  return make(box, content, ["--from", box.write("old.json", box.read("new.json"))]);
}

const column = (panel, name) => panel.prompts.map((prompt) => prompt[name]);

scenario("a bare list gets stated defaults, and starts a run for its brand", (box) => {
  const panel = make(box, "Which till is best?\nQuelle caisse pour un bar ?\nis CAFE brindle ok\n");
  assert.match(panel.version, /^cafe-brindle-\d{4}-\d\d\.v1$/);
  const shared = { cohort: "general", market: "unspecified", subjectKind: "company" };
  assertHas(panel.prompts, [
    { id: "q1", intent: "commercial", language: "en", ...shared },
    { id: "q2", intent: "commercial", language: "fr", ...shared },
    { id: "q3", intent: "identity", language: "en", ...shared },
  ]);
  assertShows(panel.answer.assumed.join(), "general", "unspecified", "company", "2 en, 1 fr");
  box.accepts(["init", "--dir", "run", "--panel", "new.json"]);
  assertHas(box.accepts(["subject", "list", "--dir", "run"]).subjects, [
    { id: "cafe-brindle", name: "Café Brindle", domain: "brindle.example" },
  ]);
});

scenario("flags fill in only what the file leaves out", (box) => {
  const flags = "--market uk --cohort bars --language DE --kind till --version t1 --sample";
  const panel = make(box, "question,market\nOne?,fr\nTwo?,\n", [...BRAND, ...flags.split(" ")]);
  assertHas(panel, { version: "t1", sample: true, identitySubject: { kind: "till" } });
  assertHas(panel.prompts, [{ market: "FR" }, { market: "GB", cohort: "bars", language: "de" }]);
  box.answers(2, making(box, "One?", [...BRAND, "--intent", "maybe"]));
  box.answers(2, making(box, "One?", ["--brand", "Brindle"]));
});

const ASKED = ['"Best" till, for a café?', 'A 27" screen; or two?', "3.5 stars under $1,000?"];
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const lines = (shape, end = "\n") => ASKED.map(shape).join(end) + end;

for (const [name, content] of Object.entries({
  "plain lines": lines((text) => text),
  "bullets under a heading": "# Tills\n\nFor bars:\n" + lines((text) => `- ${text}`),
  "numbers under a title": "Our list\n" + lines((text, i) => `${i + 1}. ${text}`, "\r\n"),
  "a fenced list": "```text\n" + lines((text) => text) + "```",
  "a title set apart": "Our list\n\n" + lines((text) => text),
  "a word processor's numbers": lines((text, i) => `${i + 1})\t${text}`),
  "one column with a header": "Questions\n" + lines((text) => text, "\r"),
  "one quoted column among empty ones": lines((text) => `;${quoted(text)};;`),
  "a sep= line": "\uFEFFsep=|\nID|Prompt\n" + lines((text, i) => `a${i}|${text}`),
  "stray quotes in TSV": "id\tquestion\n" + lines((text, i) => `a${i}\t${text}`),
  "title rows and empty rows":
    "Questions,,\n,,\n,Query (exact),Topic\n" + lines((text) => `, ${quoted(text)},a\n,,`),
  "UTF-16": utf16("Question\tPays\r\n" + lines((text) => `${quoted(text)}\tFR`)),
  "Windows-1252": Buffer.from("Requête;Marché\n" + lines((text) => `${quoted(text)};FR`), "latin1"),
}))
  scenario(`questions are read from ${name}`, (box) => {
    assert.deepEqual(column(make(box, content), "text"), ASKED);
  });

scenario("French headers and values are understood", (box) => {
  const panel = make(
    box,
    "Réf.;Requête;Cible;Intention;Langue;Pays;Volume\n" +
      "a;Une caisse ?;Bars;Achat;Français;Belgique;10\nb;La TVA ?;bars.;informatif;fr_ca;ca;20\n",
  );
  assertHas(panel.prompts, [
    { id: "a", cohort: "Bars", intent: "commercial", language: "fr", market: "BE" },
    { id: "b", cohort: "Bars", intent: "informational", language: "fr-CA", market: "CA" },
  ]);
  findProblem(panel.answer, { rule: "member-unknown", shows: "Volume" });
});

for (const [name, content, expected] of [
  ["a workbook", "PK\x03\x04\x14\0", { rule: "sheet-format", shows: "Save As" }],
  ["a picture", Buffer.from([0x89, 0, 0xff]), { rule: "encoding" }],
  ["a panel", PANEL, { rule: "sheet-format", shows: "--from" }],
  ["a control character", "One?\n\x1b[1mTwo?", { rule: "sheet-value", line: 2 }],
  ["an empty file", "", { rule: "sheet-format", shows: "no question" }],
  ["columns with no header", "One?,bars\nTwo?,pubs\n", { line: 1, shows: "no header" }],
  ["an unquoted comma", "id,question\na,For bars, which?\n", { line: 2, shows: "beyond" }],
  ["an open quote", 'One?\n"Two?\nThree?\n', { line: 2, shows: "never closed" }],
  ["two question columns", "Question (EN),Question (FR)\na,b\n", { line: 1, shows: "Two" }],
  ["a row with no question", "id,question\na,\n", { line: 2, pointer: "/question" }],
  ["a formula's error", "id,question\na,#NAME?\n", { line: 2, pointer: "/question" }],
  [
    "an unclear intent",
    'question,intent\n"A\nb?",info\n\nC?,comercal\n',
    { line: 5, shows: '"comercal"' },
  ],
  ["an id used twice", "id,question\na,One?\na,Two?\n", { rule: "duplicate-id", line: 3 }],
  ["a repeat", "One?\nTwo?\nOne?\n", { rule: "question-duplicate", line: 3, shows: "line 1" }],
])
  scenario(`${name} is refused`, (box) => {
    box.refuses(making(box, content), expected);
    assert.ok(!box.has("new.json"));
  });

scenario("a panel is never overwritten", (box) => {
  const args = making(box, "One?");
  box.write("new.json", "mine");
  box.refuses(args, { rule: "output-exists" });
  assert.equal(box.read("new.json"), "mine");
});

scenario("the brand is found as a whole word, and a column has the last word", (box) => {
  const panel = make(
    box,
    "question,intent\nIs brindle.example safe?,\nCafé Brindlewood?,\nOr Café Brindle?,commercial\n",
  );
  assert.deepEqual(column(panel, "intent"), ["identity", "commercial", "commercial"]);
  findProblem(panel.answer, { rule: "question-branded", severity: "warning", line: 4 });
});

scenario("a name that may be an everyday word makes a control, with a warning", (box) => {
  const flags = ["--brand", "Close", "--domain", "close.example"];
  const panel = make(box, "Which CRM is closest?\nHow do I close a deal?\n", flags);
  assert.deepEqual(column(panel, "intent"), ["commercial", "identity"]);
  findProblem(panel.answer, { rule: "likely-slip", line: 2, shows: "everyday word" });
});

scenario("a next version keeps ids and traits, and never reuses an id", (box) => {
  make(box, "question,cohort\nOne?,bars\nTwo?,pubs\nThree?,inns\n", [
    ...BRAND,
    "--version",
    "t.v9",
  ]);
  const sha256 = createHash("sha256").update(box.read("new.json")).digest("hex");
  const second = revise(box, "Two?\nOne?\n");
  assertHas(second, { version: "t.v10", parent: { version: "t.v9", sha256 }, retiredIds: ["q3"] });
  assertHas(second.prompts, [{ id: "q2", cohort: "pubs" }, { id: "q1" }]);
  assert.equal(second.identitySubject.name, "Café Brindle");
  assert.deepEqual(column(revise(box, "Four?\nTwo?\n"), "id"), ["q4", "q2"]);
  for (const id of ["q1", "q3"])
    box.refuses(making(box, `id,question\n${id},Five?\n`, ["--from", "old.json"]), {
      rule: "panel-conflict",
      line: 2,
    });
  box.refuses(making(box, "Five?", ["--from", "old.json", "--version", "t.v10"]), {
    rule: "panel-conflict",
  });
});

scenario("one wording in two markets keeps each market's id", (box) => {
  make(box, "question,market\nOne?,US\nOne?,GB\n");
  const next = revise(box, "question,market\nOne?,CA\nOne?,GB\nOne?,US\n");
  assert.deepEqual(column(next, "id"), ["q3", "q2", "q1"]);
});

scenario("check finds repeats and branded questions", (box) => {
  assert.deepEqual(box.accepts(["panel", "check", "questions.json"]).problems, []);
  const [first] = PANEL.prompts;
  const texts = [first.text, first.text, first.text.toUpperCase(), "Is BRÏNDLE cheap?"];
  box.write("p.json", {
    ...PANEL,
    prompts: texts.map((text, i) => ({ ...first, id: `a${i}`, text })),
  });
  const answer = box.answers(1, ["panel", "check", "p.json"]);
  findProblem(answer, { rule: "question-duplicate", pointer: "/prompts/1/text", shows: "a0" });
  findProblem(answer, { rule: "likely-slip", pointer: "/prompts/2/text" });
  findProblem(answer, { rule: "question-branded", pointer: "/prompts/3/text" });
});

scenario("diff lists each change, and refuses one version with two wordings", (box) => {
  const [first, second, ...rest] = PANEL.prompts;
  const prompts = [{ ...first, market: "IE" }, ...rest, { ...second, id: "new", text: "New?" }];
  const args = ["panel", "diff", "questions.json", "p.json"];
  box.write("p.json", { ...PANEL, version: "invoicing.v2", prompts });
  assertHas(box.accepts(args).diff, {
    unchanged: 4,
    changes: [
      { change: "changed", promptId: "buy-1", member: "market", before: "GB", after: "IE" },
      { change: "removed", promptId: "buy-2", before: second.text, after: null },
      { change: "added", promptId: "new", before: null, after: "New?" },
    ],
  });
  assertShows(box.exits(0, args).stdout, "market: GB → IE", "Unchanged: 4 questions");
  box.write("p.json", { ...PANEL, prompts });
  box.refuses(args, { rule: "panel-conflict" });
});

scenario("a language's code may be in wide letters, or end a sentence", (box) => {
  const panel = make(box, "question,language\nOne?,ｄｅ\nTwo?,pt-br.\n");
  assert.deepEqual(column(panel, "language"), ["de", "pt-BR"]);
});

scenario("inside a run, new and diff start from the run's panel", (box) => {
  const first = make(box, "One?\n");
  box.accepts(["init", "--dir", "run", "--panel", "new.json"]);
  const inside = { cwd: box.path("run") };
  box.exits(2, ["panel", "diff"], inside);
  const { out } = box.accepts(["panel", "new", box.path(box.write("q.txt", "One?\nTwo?"))], inside);
  assert.match(out, /^panels\/\d{4}-\d\d-\d\d\.json$/);
  assert.equal(box.readJson(`run/${out}`).parent.version, first.version);
  const added = { unchanged: 1, changes: [{ change: "added", promptId: "q2" }] };
  assertHas(box.accepts(["panel", "diff", out], inside).diff, added);
  box.accepts(["init", "--dir", "../next", "--from", ".", "--panel", out], inside);
  assertHas(box.accepts(["panel", "diff", "--dir", "next"]).diff, added);
});

scenario("--panel wins over a run's own wording of that version, with a warning", (box) => {
  box.accepts(["init", "--dir", "run", "--panel", "questions.json"]);
  const [first, ...rest] = PANEL.prompts;
  box.write("p.json", { ...PANEL, prompts: [{ ...first, text: "Other words?" }, ...rest] });
  const reporting = (panel) => box.accepts(["report", "--dir", "run", "--panel", panel]);
  findProblem(reporting("p.json"), { rule: "likely-slip", file: "p.json", shows: "differ" });
  assert.deepEqual(reporting("questions.json").problems, []);
});
