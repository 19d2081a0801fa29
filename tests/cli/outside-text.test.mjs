// One run whose every free text is hostile, shown by every command and on every page.
import assert from "node:assert/strict";
import { usePanel } from "../support/commands.mjs";
import { IN_RUN, acceptSuggestions, capturing } from "../support/cycle.mjs";
import { BRINDLE, PANEL } from "../support/fixtures.mjs";
import { GEOLOOP, WITH_PANEL, assertStatus, scenario } from "../support/sandbox.mjs";
import { readSheet } from "../support/sheet.mjs";
import { workbenchScenario } from "../support/workbench.mjs";

const HOSTILE = `=taint" taint='1'><taint>|[taint](x)\x1b[2J\u009b\u202e');--%n\n# taint`;
const PRINTABLE = HOSTILE.split("\x1b")[0];
const tainted = (word) => `${HOSTILE} ${word}`;
const PROMPT = tainted("id");
const SIGNED = ["--reviewer", tainted("reviewer"), "--reason", tainted("reason")];

const STEERS_TERMINAL = /[^\P{Cc}\n]|\u202e|^# taint/mu;
const SHAPES_HTML = /<taint|taint" taint=|<[^>]* taint='1'/;
const SHAPES_MARKDOWN = /(?<!\\)<taint>|(?<!\\)\|\\?\[taint|(?<!\\)\[taint\]\(|^# taint/m;

function assertInert(text, pattern, where) {
  const found = pattern.exec(text);
  const near = found && text.slice(Math.max(found.index - 80, 0), found.index + 40);
  assert.ok(!found, `${where} shows ${JSON.stringify(near)}`);
}

function say(box, args, status = 0) {
  const result = box.spawn(GEOLOOP, args);
  assertStatus(result, status, args.join(" "));
  assertInert(result.stdout + result.stderr, STEERS_TERMINAL, args.slice(0, 2).join(" "));
}

function hostilePanel() {
  const kind = tainted("kind");
  const prompts = [PROMPT, tainted("other")].map((id) => {
    return { ...PANEL.prompts[0], id, text: `${id}?`, cohort: tainted("a"), subjectKind: kind };
  });
  // A review sheet cannot carry control characters in the id that it must bring back.
  const id = PRINTABLE;
  const identitySubject = { ...BRINDLE, id, name: tainted("name"), kind };
  return { version: tainted("version"), identitySubject, prompts };
}

function fillRun(box) {
  usePanel(box, hostilePanel());
  const inRun = (...args) => say(box, [...args, ...IN_RUN]);
  inRun("init", ...WITH_PANEL);
  inRun("subject", "add", tainted("rival"), "--domain", "r.example", "--alias", tainted("alias"));
  inRun("plan", "--surface", "perplexity", "--sessions", "4");
  const answer = `1. ${tainted("name")} is best [${tainted("link")}](https://brindle.example/'<taint>)`;
  const file = (text, options) =>
    say(box, capturing(box, text, { prompt: PROMPT, model: tainted("model"), ...options }));
  for (const ending of "ab") file(`${answer} ${ending}`, { from: "markdown" });
  file(null, { outcome: "failed", reason: tainted("failure") });
  acceptSuggestions(box);
  const [first, second] = box.readRecords("run/captures.jsonl");
  inRun("amend", first.id, "--cited", "no", "--ordered", "yes", "--length", "2", ...SIGNED);
  inRun("void", second.id, ...SIGNED);
  file(`${answer} c`, { from: "markdown" });
  const change = ["--url", "https://brindle.example/", "--change", tainted("change")];
  inRun("action", "add", "--prompt", PROMPT, "--id", tainted("action"), ...change);
  inRun("action", "implement", tainted("action"), "--patch", tainted("patch"));
}

const SHOWING = [
  ["status"],
  ["plan", "--list"],
  ["subject", "list"],
  ["action", "list"],
  ["report", "--out", "out"],
  ["report", "--basis", "suggested"],
  ["suggest"],
  ["validate"],
  ["verify"],
  ["bundle"],
  ["index"],
  ["schema", "observation"],
  ["draft", "--prompt", PROMPT],
  ["review", "export", "--out", "pending.csv"],
  ["engine", "add", "chat", "--model", PRINTABLE, "--base-url", "http://127.0.0.1:9"],
  ["engine", "list"],
  ["collect", "--dry-run"],
];

scenario("outside text stays text on the terminal, and in every saved file", (box) => {
  fillRun(box);
  for (const args of SHOWING) say(box, [...args, ...IN_RUN]);
  say(box, ["panel", "check", WITH_PANEL[1]]);
  say(box, ["panel", "diff", "v2", WITH_PANEL[1]]);
  say(box, ["validate", "--input", box.write(tainted("file"), [{ [HOSTILE]: 1 }])], 1);
  say(box, ["void", tainted("unknown"), ...SIGNED, ...IN_RUN], 1);

  assert.match(box.read("out/report.html"), /&lt;taint&gt;/);
  assertInert(box.read("out/report.html"), SHAPES_HTML, "report.html");
  assertInert(box.read("out/report.md"), SHAPES_MARKDOWN, "report.md");
  assertInert(box.read("out/report.md"), STEERS_TERMINAL, "report.md");
  const cells = readSheet(box, "pending.csv").flatMap(Object.values);
  assert.ok(cells.some((cell) => cell.startsWith("'=taint")));
  for (const cell of cells) assertInert(cell, /^[=+@-]|\p{Cc}/u, "the review sheet");
});

workbenchScenario("outside text stays text on every page", async (box, serve) => {
  fillRun(box);
  const bench = await serve();
  const paths = new Set(["/run/run/", `/run/run/answers?q=${encodeURIComponent(HOSTILE)}`]);
  const visits = {};
  for (const path of paths) {
    const route = path.split(/[/?]/)[3];
    visits[route] = (visits[route] ?? 0) + 1;
    if (route === "evidence" || visits[route] > 12) continue;
    const { status, text } = await bench.request(path);
    assert.ok(status < 400, `${path} gave ${status}`);
    assertInert(text, SHAPES_HTML, path);
    for (const [, link] of text.matchAll(/href="(\/run\/[^"#]*)/g))
      paths.add(link.replaceAll("&amp;", "&"));
  }
  for (const route of ["capture", "review", "answers", "answer", "report", "actions"])
    assert.ok(visits[route], `${route} was never reached`);
});
