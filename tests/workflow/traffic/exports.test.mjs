// Importing what analytics tools and engines let a site's owner download.
import assert from "node:assert/strict";
import { assertShows, findProblem, scenario, WITH_PANEL } from "../../support/sandbox.mjs";
import { ACQUISITION, ga4, ga4Period, lines, PLAUSIBLE } from "../../support/traffic-exports.mjs";
import { workbook } from "../../support/workbook.mjs";
import { zip } from "../../support/zip.mjs";

const CLIENT = ["--dir", "brindle"];
const JOURNAL = "brindle/traffic/imports.jsonl";
const SEPTEMBER = ["--from", "2024-09-01", "--to", "2024-09-30"];

const withClient = (name, body) =>
  scenario(name, (box) => {
    box.accepts(["client", "new", "Brindle", ...CLIENT]);
    body(box);
  });

function importing(box, files, ...flags) {
  const names = Object.entries(files).map(([name, content]) => box.write(name, content));
  return ["traffic", "import", ...names, ...flags, ...CLIENT];
}
const imports = (box, ...rest) => box.accepts(importing(box, ...rest));
const pick = (items, ...members) => items.map((item) => members.map((member) => item[member]));
const sessionsOf = ({ referrals }) => pick(referrals, "assistant", "sessions");
const periodsOf = (result) => pick(result.imports, "origin", "from", "to");

withClient("a GA4 report gives each assistant's sessions, and nothing of a visitor", (box) => {
  imports(box, { "report.csv": ga4(ACQUISITION) });
  const [chatgpt, perplexity, ...others] = box.accepts(["traffic", "show", ...CLIENT]).referrals;
  assert.deepEqual(others, []);
  assert.deepEqual(chatgpt, {
    assistant: "chatgpt",
    origin: "ga4",
    from: "2024-09-01",
    to: "2024-09-30",
    scope: "Brindle, UK",
    sessions: 1234,
    visitors: null,
    visitorsAtLeast: null,
    keyEvents: 3.5,
    byFirstVisit: false,
    landingPages: [{ page: "/plans", sessions: 1230, keyEvents: 3.5 }],
    import: chatgpt.import,
  });
  assert.deepEqual(pick([perplexity], "sessions", "keyEvents"), [[17, null]]);
  assert.doesNotMatch(box.read(JOURNAL), /email|ann@|yearly|direct/);
  const { stdout } = box.exits(0, ["traffic", "show", ...CLIENT]);
  assertShows(stdout, "Google Analytics for Brindle, UK", "ChatGPT: 1,234 sessions, 3.50 key");
});

withClient("the same figures change nothing, however they were saved again", (box) => {
  const text = ga4(ACQUISITION);
  imports(box, { "report.csv": text });
  const before = box.read(JOURNAL);
  const rows = text.trim().split("\n");
  const cells = (row) => (row[0] === "#" ? [row] : row.split(","));
  const asNumber = (cell) => (/^[\d.]+$/.test(cell) ? Number(cell) : cell);
  const inFrench = (cell) => cell.replace(/^(\d)\.(\d+)$/, "$1,$2").replace("1200", "1\u00a0200");
  const again = imports(box, {
    "renamed.txt": text,
    "zipped.zip": zip({ "__MACOSX/._report.csv": "\0\x05", "report.csv": text }),
    "excel.csv": Buffer.from(
      rows.map((row) => `${cells(row).map(inFrench).join(";")};;\r\n`).join(""),
      "latin1",
    ),
    "book.xlsx": workbook({ Sheet1: rows.map((row) => cells(row).map(asNumber)) }),
    "one-column.xlsx": workbook({ Sheet1: rows.map((row) => [row]) }),
  });
  assert.deepEqual(pick(again.imports, "new").flat(), [false, false, false, false, false]);
  assert.equal(box.read(JOURNAL), before);
});

withClient("first visits, totals and other periods are never added to sessions", (box) => {
  const first = ["First user source / medium,Active users", "claude.ai / referral,8"];
  const sessions = (count) => ["Session source / medium,Sessions", `claude.ai / referral,${count}`];
  const card = (rows) => ["", ...ga4Period(), ...rows];
  const snapshot = ga4(["Active users,New users", "90,80", ...card(first), ...card(sessions(11))]);
  assert.deepEqual(sessionsOf(imports(box, { "snapshot.csv": snapshot })), [["claude", 11]]);

  const people = imports(box, { "people.csv": ga4([...first, "claude.ai / (not set),1"]) });
  assert.deepEqual(pick(people.referrals, "sessions", "visitors", "byFirstVisit"), [
    [null, 9, true],
  ]);
  const paid = ga4Period("20240915", "20241014", "Mobile traffic");
  const compared = imports(box, { "two.csv": ga4([...sessions(11), "", ...paid, ...sessions(5)]) });
  assert.deepEqual(pick(compared.referrals, "scope", "from", "sessions"), [
    ["Brindle, UK", "2024-09-01", 11],
    ["Brindle, UK, Mobile traffic", "2024-09-15", 5],
  ]);
  const explored = lines(
    ["# -------", "# Brindle", "# Free form-Tab 1", "# 20240801-20240831", "# -------", ""],
    ["Date,Session source,Sessions,Conversions", ",,60,4,Grand total"],
    ["20240802,copilot.com,7,1", "20240803,copilot,3,0", "20240803,google,50,3"],
  );
  const { referrals } = imports(box, { "download.csv": explored });
  assert.deepEqual(pick(referrals, "assistant", "scope", "to", "sessions", "keyEvents"), [
    ["copilot", "Brindle", "2024-08-31", 10, 1],
  ]);
});

withClient("GA4 is read in French and German, and Matomo in UTF-16", (box) => {
  const french = lines(
    ["# Date de début\u00a0: 20240501", "# Date de fin\u00a0: 20240531"],
    ["Source/Support de la session,Page de destination,Sessions,Événements clés"],
    ["chat.mistral.ai / referral,/tarifs,12,2"],
  );
  const german = lines(
    ["# Alle Nutzer", "# Startdatum: 20240601", "# Enddatum: 20240630"],
    [
      "Sitzung – Quelle/Medium;Sitzungen;Schlüsselereignisse",
      "gemini.google.com / referral;1.050;3",
    ],
  );
  const matomo = lines(
    ["Websites,,,,", "Label,Unique visitors,Visits,Actions,Conversions"],
    ["ChatGPT,30,41,90,2", "perplexity.ai/search,5,6,9,", "forum.example,70,80,99,1"],
  );
  const files = {
    "fr.csv": french,
    "de.csv": german,
    "m.csv": Buffer.from(`\ufeff${matomo}`, "utf16le"),
  };
  const { referrals } = imports(box, files, ...SEPTEMBER);
  assert.deepEqual(pick(referrals, "origin", "from", "assistant", "sessions", "keyEvents"), [
    ["ga4", "2024-05-01", "le-chat", 12, 2],
    ["ga4", "2024-06-01", "gemini", 1050, 3],
    ["matomo", "2024-09-01", "chatgpt", 41, 2],
    ["matomo", "2024-09-01", "perplexity", 6, null],
  ]);
});

withClient("Plausible counts visitors, and only a chart by days tells its period", (box) => {
  const result = imports(box, { "export.zip": zip(PLAUSIBLE) });
  assert.deepEqual(periodsOf(result), [["plausible", "2024-09-01", "2024-09-02"]]);
  assert.deepEqual(pick(result.referrals, "assistant", "sessions", "visitors", "visitorsAtLeast"), [
    ["chatgpt", null, null, 21],
    ["gemini", null, 2, 2],
  ]);
  assert.deepEqual(pick(imports(box, PLAUSIBLE).imports, "new"), [[false]]);

  const monthly = { "visitors.csv": lines("date,visitors", "2024-08-01,5", "2024-09-01,7") };
  const asked = { rule: "traffic-period", shows: ["--from", "--to"] };
  box.refuses(importing(box, { "6m.zip": zip({ ...PLAUSIBLE, ...monthly }) }), asked);
  const alone = importing(box, { "renamed.csv": PLAUSIBLE["sources.csv"] });
  box.refuses(alone, asked);
  assertShows(box.exits(0, [...alone, ...SEPTEMBER]).stdout, "ChatGPT: at least 21 visitors");
});

const FILTERS = lines("Filter,Value", "Search type,Web", "Date,Last 3 months");

withClient("ordinary search gives only its queries", (box) => {
  const figures = "Clics,Impressions,CTR,Position";
  const ordinary = {
    "Dates.csv": lines(`Date,${figures}`, "2024-09-02,5,90,5.5%,3", "2024-09-01,0,0,,"),
    "Pages.csv": lines(
      `Pages les plus populaires,${figures}`,
      "https://brindle.example/,5,90,1%,3",
    ),
    "Requêtes.csv": lines(`Requêtes les plus fréquentes,${figures}`, '#facture,2,40,"2,17 %",3'),
    "Filtres.csv": lines("Filtre,Valeur", "Type de recherche,Web", "Pays,France"),
  };
  const search = imports(box, ordinary);
  assert.deepEqual(
    pick(search.reports, "origin", "scope", "to", "impressions", "pages", "queries"),
    [
      [
        ...["search-console", "Pays: France", "2024-09-02", null, null],
        [{ name: "#facture", impressions: 40, clicks: 2, citations: null }],
      ],
    ],
  );
  assert.deepEqual(pick(imports(box, { "all.zip": zip(ordinary) }).imports, "new"), [[false]]);
  box.refuses(["traffic", "import", "Dates.csv", ...CLIENT], { shows: "no AI figure" });
});

withClient("the Generative AI report has its own name, and the total of its days", (box) => {
  const weekly = zip({
    "Chart.csv": lines(
      "Date,Impressions",
      "2024-09-02 - 2024-09-08,70",
      "2024-09-09 - 2024-09-15,",
    ),
    "Pages.csv": lines("Top pages,Impressions", "https://brindle.example/?id=7,66"),
    "Filters.csv": FILTERS,
  });
  const withClicks = workbook({
    Chart: [
      ["Date", "Clicks", "Impressions", "CTR"],
      [{ xml: 's="1"><v>45566</v>' }, 3, 50, 0.06],
    ],
    Filters: [
      ["Filter", "Value"],
      ["Search type", "Web (text-based)"],
    ],
  });
  const { reports, referrals } = imports(box, { "a.zip": weekly, "b.xlsx": withClicks });
  assert.deepEqual(pick(reports, "origin", "from", "to", "impressions", "clicks"), [
    ["search-console-ai", "2024-09-02", "2024-09-15", 70, null],
    ["search-console-ai", "2024-10-01", "2024-10-01", 50, 3],
  ]);
  assert.equal(reports[0].pages[0].name, "https://brindle.example/");
  assert.deepEqual(referrals, []);
  const discover = zip({ "Chart.csv": lines("Date,Clicks,Impressions,CTR", "2024-09-01,1,9,11%") });
  box.refuses(importing(box, { "discover.zip": discover }), { rule: "traffic-report" });
});

withClient("Bing's tables take the overview's days, and a doubtful date is asked about", (box) => {
  const bing = (...rows) => `\ufeff${rows.map((row) => `"${row.join('","')}"\r\n`).join("")}`;
  const overview = (...days) =>
    bing(["Date", "Citations", "Cited Pages"], ...days.map((day) => [day, 20, 3]));
  const result = imports(box, {
    "queries.csv": bing(["Grounding Query", "Citations", "Citation Share"], ["a, b", 9, "17.40%"]),
    "overview.csv": overview("9/1/2024 12:00:00 AM", "9/2/2024 12:00:00 AM"),
    "pages.csv": bing(["Page", "Citations"], ["https://brindle.example/plans", "1,031"]),
  });
  assert.deepEqual(periodsOf(result), Array(3).fill(["bing-ai", "2024-09-01", "2024-09-02"]));
  assert.deepEqual(pick(result.reports, "citations").flat(), [null, 40, null]);
  assert.equal(result.reports[0].queries[0].name, "a, b");
  assert.equal(result.reports[2].pages[0].citations, 1031);
  findProblem(result, { rule: "likely-slip", file: "pages.csv", shows: "2024-09-02" });

  const resaved = importing(box, { "resaved.csv": overview("03/04/2024", "04/04/2024") });
  box.refuses(resaved, { rule: "traffic-period", line: 2, shows: ["03/04/2024", "--date-order"] });
  assert.equal(box.accepts([...resaved, "--date-order", "dmy"]).imports[0].from, "2024-04-03");
});

withClient("each unusable file is told why, and keeps the good ones out with it", (box) => {
  const bad = {
    "channels.csv": [
      ga4(["Session primary channel group,Sessions", "AI Assistant,13"]),
      "Session source / medium",
    ],
    "events.csv": [ga4(["Session source,Event name,Sessions", "claude.ai,click,3"]), "Event name"],
    "pivot.csv": [ga4(["Session source,Sessions,Sessions", "claude.ai,1,2"]), "pivot table"],
    "words.csv": [ga4(["Session source,Sessions", "claude.ai,many"]), '"many"'],
    "negative.csv": [ga4(["Session source,Sessions", "claude.ai,-3"]), "not a count"],
    "slipped.csv": [ga4(["Session source,Sessions", "claude.ai,1,200"]), "beyond the header"],
    "day.csv": [lines("Date,Citations", "2024-02-30,1"), "not a day"],
    "countries.csv": [lines("Label,Visits", "France,5"), "In Matomo"],
    "browsers.csv": [PLAUSIBLE["browsers.csv"], "In Plausible"],
    "report.pdf": ["%PDF-1.7", "as CSV"],
    "empty.csv": ["", "no export"],
    "bomb.zip": [zip({ "a.csv": Buffer.alloc(65 << 20, "\n") }), "64 MiB"],
  };
  const files = Object.fromEntries(Object.entries(bad).map(([name, [text]]) => [name, text]));
  const answer = box.answers(1, importing(box, { "good.csv": ga4(ACQUISITION), ...files }));
  for (const [file, [, shows]] of Object.entries(bad)) findProblem(answer, { file, shows });
  assert.ok(!box.has("brindle/traffic"));
  box.exits(2, ["traffic", "import", "good.csv", "--from", "2024-09-01", ...CLIENT]);
});

scenario("imports follow a run into its client, and a removed one leaves no trace", (box) => {
  const many = Array.from({ length: 1200 }, (_, n) => `claude.ai,/page-${n},2`);
  box.write("many.csv", ga4(["Session source,Landing page,Sessions", ...many]));
  box.accepts(["init", "--dir", "run", ...WITH_PANEL]);
  const [{ id }] = box.accepts(["traffic", "import", "many.csv", "--dir", "run"]).imports;
  box.accepts(["traffic", "import", box.write("few.csv", ga4(ACQUISITION)), "--dir", "run"]);
  box.accepts(["client", "adopt", "run", ...CLIENT]);
  assert.equal(box.accepts(["traffic", "import", "many.csv", ...CLIENT]).imports[0].new, false);
  const shown = () => sessionsOf(box.accepts(["traffic", "show", ...CLIENT]));
  const kept = [
    ["chatgpt", 1234],
    ["perplexity", 17],
  ];
  assert.deepEqual(shown(), [["claude", 2400], ...kept]);

  box.accepts(["traffic", "remove", id, ...CLIENT]);
  assert.deepEqual(shown(), kept);
  assert.doesNotMatch(box.read("run/traffic/imports.jsonl"), /claude/);
  box.refuses(["traffic", "remove", id, ...CLIENT], { rule: "record-unknown" });
});

scenario("an export that names only other sites draws a warning", (box) => {
  box.accepts(["init", ...CLIENT, ...WITH_PANEL]);
  const warning = (content) =>
    (imports(box, { "a.csv": content }, ...SEPTEMBER).problems ?? []).map((p) => p.message).join();
  const pages = (...hosts) =>
    lines("Page,Citations", ...hosts.map((host) => `https://${host}/plans,3`));
  const byHost = (...hosts) =>
    ga4(["Session source,Hostname,Sessions", ...hosts.map((host) => `chatgpt.com,${host},3`)]);
  const named = (property) => ga4(ACQUISITION).replace("Brindle, UK", property);
  for (const content of [
    pages("www.kestwick.example"),
    byHost("kestwick.example", "(not set)"),
    named("www.kestwick.example - GA4"),
  ])
    assertShows(warning(content), "it names kestwick.example, and never brindle.example");
  assertShows(warning(byHost("brindle.example", "kestwick.example")), "also counts visits");
  for (const content of [
    pages("kestwick.example", "blog.brindle.example"),
    byHost("www.brindle.example", "localhost", "127.0.0.1"),
    named("Brindle.ai v1.2"),
  ])
    assert.equal(warning(content), "");
});
