import assert from "node:assert/strict";
import fs from "node:fs";
import { assertShows, findProblem, scenario } from "../../support/sandbox.mjs";
import { workbook } from "../../support/workbook.mjs";

const BRAND = ["--brand=Brindle", "--domain=brindle.example"];
const API = "--method=api";
const ASKED = "Which billing app works offline?";
const row = (changes) => ({
  date: "2024-03-04",
  engine: "ChatGPT",
  question: ASKED,
  answer: "Try Brindle.",
  ...changes,
});
const quote = (cell) => `"${String(cell).replaceAll('"', '""')}"`;
const csv = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => cells.map(quote)).join("\r\n");

function command(box, content, ...flags) {
  box.write("export", content);
  return ["history", "import", "export", "--dir=client", ...BRAND, ...flags];
}
const bring = (box, ...rest) => box.accepts(command(box, ...rest));
const cycles = (box) => box.accepts(["client", "show", "--dir=client"]).runs.map(({ dir }) => dir);
const captures = (box) =>
  cycles(box).flatMap((dir) => box.readRecords(`client/${dir}/captures.jsonl`));
const each = (list, member) => list.map((item) => item[member]);

scenario("a table becomes a client, and each row is its capture's evidence", (box) => {
  const answer = "| App |\n|---|\n| Brindle |\n\n```\ncode\n```";
  const rows = [
    row({ answer, topic: "Price; Solo", country: "uk", score: "9" }),
    row({ answer: "Error: rate limit", topic: "Travel", country: "GB", score: "" }),
    row({ engine: "Copilot", topic: "", country: "", score: "" }),
    row({ question: "", topic: "", country: "", score: "" }),
    row({ engine: "claude-4", topic: "", country: "France", score: "" }),
  ];
  const said = box.exits(0, command(box, csv(rows), API, "--dry-run")).stdout;
  assertShows(said, /answer +"answer"/, '"ChatGPT" is api/openai/imported', "Would file 3 of 5");
  assertShows(
    said,
    'evidence: "score"',
    'Left out 1 row. The engine "Copilot"',
    "question is empty",
  );
  assert.ok(!box.has("client"));
  const result = bring(box, csv(rows), API);
  assert.deepEqual([result.rows, result.filed, result.failed, result.newQuestions], [5, 3, 1, 2]);
  findProblem(result, { rule: "export-skipped", line: 10, shows: "Copilot" });
  const [british, french] = box.readJson("client/2024-03/panel.json").prompts;
  assert.deepEqual(
    [british.cohort, british.tags, british.market, french.market],
    ["Price", ["Solo", "Travel"], "GB", "FR"],
  );
  const filed = captures(box);
  assert.deepEqual(each(filed, "text"), [answer, null, "Try Brindle."]);
  assert.deepEqual(each(filed, "sessionNumber"), [1, 2, 1]);
  assert.deepEqual(each(filed, "model"), ["not_disclosed", "not_disclosed", "claude-4"]);
  const evidence = box.read(`client/2024-03/${filed[0].evidenceRefs[0]}`).split("\n");
  const [first, , last] = filed.map(({ provider }) =>
    JSON.parse(evidence[provider.evidenceLine - 1]),
  );
  assert.deepEqual([first, last.engine], [rows[0], "claude-4"]);
  box.accepts(["verify", "--dir=client"]);
});

scenario("the same rows are known again in every format", (box) => {
  const rows = [row({ answer: "Café\nBrindle" }), row({ answer: "Café\nBrindle" })];
  assert.equal(bring(box, csv(rows), API).filed, 2);
  const bare = rows.map(({ date, question, answer }) => ({ date, question, answer }));
  const cells = [{ xml: 's="1"><v>45355</v>' }, "ChatGPT", ASKED, "Café\r\nBrindle"];
  for (const content of [
    rows,
    Buffer.from(`\uFEFF${JSON.stringify(rows, null, 2)}`, "utf16le"),
    JSON.stringify({ ranks: [{ text: "a" }], by: { ChatGPT: { results: bare } } }),
    Buffer.from(csv(rows), "latin1"),
    workbook({ Answers: [["Weekly"], Object.keys(rows[0]), cells, cells] }),
  ]) {
    const { filed, alreadyFiled } = bring(box, content, API);
    assert.deepEqual([filed, alreadyFiled], [0, 2]);
  }
  box.accepts(["void", captures(box)[0].id, "--reviewer=Test", "--reason=A slip", "--dir=client"]);
  assert.equal(bring(box, [...rows, rows[0]], API).filed, 1);
});

scenario("times are read as they are written, and an unclear order is asked about", (box) => {
  const dated = (...dates) => dates.map((date) => row({ date }));
  const refuses = (dates, expected, ...flags) =>
    box.refuses(command(box, dated(...dates), API, ...flags), expected);
  refuses(["3/3/2024", "3/4/2024"], { line: 2, shows: ["2024-04-03", "--date-order dmy"] });
  refuses(["13/3/2024", "3/14/2024"], { rule: "timestamp", line: 1 });
  refuses(["13/3/2024"], { rule: "timestamp" }, "--date-order=mdy");
  refuses(["2024-03-04", "2024-02-30"], { rule: "timestamp", line: 2 });
  assert.ok(!box.has("client"));
  const times = {
    "3/4/24, 12:05 AM": "2024-03-04T00:05:00Z",
    "Mar 5, 2024 at 1:05 pm": "2024-03-05T13:05:00Z",
    "6 mars 2024": "2024-03-06T00:00:00Z",
    "2024-03-08T01:00:00.25+02:00": "2024-03-07T23:00:00.250Z",
    "Fri, 08 Mar 2024 10:00:00 GMT": "2024-03-08T10:00:00Z",
    "3/13/2024": "2024-03-13T00:00:00Z",
    "1710500000 ": "2024-03-15T10:53:20Z",
  };
  bring(box, dated(...Object.keys(times)), API);
  const filed = captures(box);
  assert.deepEqual(each(filed, "observedAt").map(Date.parse), Object.values(times).map(Date.parse));
  assertShows(filed[0].limitations.join(), "no zone");
  assertShows(filed[2].limitations.join(), "only the day");
  assert.deepEqual(each(bring(box, dated("1/2/2024"), API, "--date-order=dmy").cycles, "dir"), [
    "client/2024-02",
  ]);
});

scenario("a method, an engine, a column or a list is never guessed", (box) => {
  const refuses = (content, shows, ...flags) =>
    box.refuses(command(box, content, ...flags), { severity: "error", shows });
  const PUBLIC = "--method=public_interface";
  refuses([row()], "--method api");
  refuses([row({ engine: "Google" })], "--engine Google=", PUBLIC);
  refuses([row({ engine: "chatgpt-ui" })], "--engine chatgpt-ui=skip", API);
  refuses(`Question,Said\n${ASKED},Brindle`, ["--map answer=COLUMN", '"Said"'], API);
  refuses([row()], 'Did you mean "answer"', API, "--map=answer=answr");
  const twoLists = JSON.stringify({ kept: [row()], dropped: [row({ answer: "No." })] });
  refuses(twoLists, "--list NAME", API);
  refuses(twoLists.slice(0, -1), "ends before", API);
  refuses(`${JSON.stringify(row())}\n{"question": "a" "b"}`, "not JSON", API);
  refuses([row({ engine: "Grok" })], "Every row is left out", PUBLIC);
  assert.ok(!box.has("client"));
  const named = ["Google", "Scout", "AI Overviews"].map((engine) => row({ engine }));
  const said = ["--engine=google=google_ai_mode", "--engine=Scout=skip"];
  const surfaces = (...rest) => each(bring(box, ...rest).engines, "surface");
  assert.deepEqual(surfaces(named, PUBLIC, ...said), [
    "google_ai_mode",
    null,
    "google_ai_overviews",
  ]);
  const chat = { model: "gemini-ui", user: ASKED, assistant: "Hm.", created: "2024-03-04" };
  assert.deepEqual(surfaces([{ ...chat, content_in_chat: [] }]), ["gemini"]);
  const fixed = ["--map=answer=Said", "--at=2024-03-05", "--surface=perplexity"];
  assert.deepEqual(surfaces(`Question,Said\n${ASKED},Brindle`, ...fixed), ["perplexity"]);
  assert.equal(bring(box, twoLists, API, "--list=kept").filed, 1);
  box.refuses([...command(box, [row()], API).slice(0, 4), API, "--domain=other.example"], {
    rule: "client-mismatch",
  });
});

scenario("sources are links or domains, and those not obtained are not a zero", (box) => {
  const [A, B] = ["https://brindle.example/a,b", "https://guide.example/b"];
  const cases = [
    [{ sources: `${A},${B}` }, [A, B]],
    [{ sources: `['${A}', '${B}']` }, [A, B]],
    [{ sources: [{ url: A }, { url: B }], answer: "Brindle [2]." }, [A, B]],
    [{ sources: "brindle.example; guide.example/b" }, ["https://brindle.example", B]],
    [{ sources: [] }, []],
    [{ sources: [A], answer: "Brindle [2]." }, [A], false],
    [{ sources: 3 }, [], false],
    [{ sources: null }, [], false],
  ];
  const rows = cases.map(([changes]) => row(changes));
  bring(box, rows, API);
  bring(box, [row({ date: "2024-03-05", citation_1: A, citation_2: B })], API);
  bring(box, [row({ date: "2024-03-06", answer: `See [it](${B}).` })], API, "--map=sources=answer");
  const filed = captures(box);
  assert.deepEqual(
    filed.map(({ sources, sourcesKnown }) => [each(sources, "url"), sourcesKnown]),
    [...cases, [0, [A, B]], [0, [B]]].map(([, urls, known]) => [urls, known]),
  );
  assertShows(filed[2].text, B);
});

scenario("later exports take their place by date, and new questions make a version", (box) => {
  const week = (date, changes) => row({ date, run: "1.0", ...changes });
  bring(box, [week("2024-03-04"), week("2024-03-18")], API, "--cycle=week");
  const later = ["2024-02-26", "2024-03-04", "2024-03-05", "2024-03-11", "2024-03-25"];
  const rows = later.map((date) => week(date));
  const result = bring(box, rows, API);
  assert.deepEqual([result.filed, result.alreadyFiled, result.newQuestions], [4, 1, 0]);
  const WEEKS = [9, 10, 11, 12, 13].map((number) => `2024-W${`${number}`.padStart(2, "0")}`);
  assert.deepEqual(cycles(box), WEEKS);
  assert.deepEqual(each(captures(box), "sessionNumber"), [1, 1, 2, 1, 1, 1]);
  const question = "Which billing app is cheapest?";
  const { panelVersion } = bring(box, [week("2024-03-26", { question }), week("2024-04-01")], API);
  assert.match(panelVersion, /\.v2$/);
  assert.deepEqual(box.list("client").sort(), [...WEEKS, "2024-W13-2", "2024-W14", "client.json"]);
  const { prompts, parent } = box.readJson("client/2024-W14/panel.json");
  assert.deepEqual(each(prompts, "text"), [ASKED, question]);
  assert.equal(parent.version, box.readJson("client/2024-W13/panel.json").version);
  box.accepts(["compare", "--basis=suggested", "--dir=client/2024-W11", "--out=compared"]);
  box.accepts(["trend", "--basis=suggested", "--dir=client", "--out=trend"]);
});

const UNCLEAR = csv(["3/4/2024", "3/5/2024", "3/3/2024"].map((date) => row({ date })));

scenario("a file is not filed again under another reading, until it is taken back", (box) => {
  bring(box, UNCLEAR, API, "--date-order=mdy");
  for (const flags of [
    [API, "--date-order=dmy"],
    ["--method=public_interface", "--date-order=mdy"],
  ])
    box.refuses(command(box, UNCLEAR, ...flags), {
      rule: "duplicate-id",
      shows: ["in 2024-03", "client forget"],
    });
  assert.equal(bring(box, UNCLEAR, API, "--date-order=mdy").filed, 0);
  box.accepts(["client", "forget", "2024-03", "--dir=client"]);
  fs.renameSync(box.path("client/2024-03"), box.path("taken-back"));
  assert.equal(bring(box, UNCLEAR, API, "--date-order=dmy").filed, 3);
  assert.deepEqual(cycles(box), ["2024-03", "2024-04", "2024-05"]);
});

scenario("a rival joins one cycle and says so, or joins them all", (box) => {
  bring(box, UNCLEAR, API, "--date-order=dmy");
  const adding = ["subject", "add", "Kestwick", "--domain=kestwick.example", "--dir=client"];
  const aliases = () =>
    cycles(box).map(
      (dir) => box.accepts(["subject", "list", `--dir=client/${dir}`]).subjects[1]?.aliases,
    );
  findProblem(box.accepts([...adding, "--alias=Kest", "--id=k"]), {
    rule: "likely-slip",
    shows: ["2024-05", "2 other cycles", "--all-cycles"],
  });
  assert.deepEqual(aliases(), [undefined, undefined, ["Kest"]]);
  assertShows(box.exits(0, [...adding, "--all-cycles"]).stdout, "in 2 other cycles");
  assert.deepEqual(aliases(), [["Kest"], ["Kest"], ["Kest"]]);
  assert.deepEqual(box.accepts(adding).problems, []);
});

scenario("a brand whose name is an everyday word draws one warning", (box) => {
  const warnings = (date) =>
    JSON.stringify(
      box.accepts([
        ...["history", "import", box.write("export", csv([row({ date })])), "--dir=client", API],
        ...["--brand=Square", "--domain=square.example"],
      ]).problems,
    );
  assert.match(warnings("2024-03-04"), /Square.* is also an everyday word/);
  assert.doesNotMatch(warnings("2024-04-04"), /everyday/);
});
