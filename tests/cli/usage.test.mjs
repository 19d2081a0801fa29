import assert from "node:assert/strict";
import fs from "node:fs";
import { report, validate } from "../support/commands.mjs";
import { capture, IN_RUN, OFFERS_KESTWICK, startCycle } from "../support/cycle.mjs";
import { march } from "../support/fixtures.mjs";
import { assertShows, findProblem, scenario } from "../support/sandbox.mjs";

const COMMANDS =
  "init draft validate import report compare validate-actions schema demo repair".split(" ");
const ACTION_STEPS = ["add", "implement", "retest", "close", "list"].map(
  (step) => `action ${step}`,
);

scenario("--help lists the everyday commands, and says how many there are in all", (box) => {
  const namesIn = (help) => help.match(/(?<=^ {2})\S+( \S+)?(?= {2}|$)/gm);
  const help = box.exits(0, ["--help"]).stdout;
  assert.equal(
    namesIn(help).join(),
    "demo,serve,panel new,init,subject add,plan,status,capture,collect,review export,review import,report,compare",
  );
  const all = namesIn(box.exits(0, ["help", "--all"]).stdout);
  assertShows(help, `geoloop --help --all\` lists all ${all.length} commands`);
});

scenario("--help --all lists every command", (box) => {
  const rows = [...COMMANDS, "action"].map((name) => new RegExp(`^ +${name} `, "m"));
  assertShows(box.exits(0, ["--help", "--all"]).stdout, ...rows);
});

for (const command of [...COMMANDS, ...ACTION_STEPS])
  scenario(`${command} --help gives an example and does nothing else`, (box) => {
    const files = box.list();
    const { stdout, stderr } = box.exits(0, [...command.split(" "), "--help"]);
    assertShows(stdout, new RegExp(`Example[^]*geoloop ${command}`, "i"));
    assert.equal(stderr, "");
    assert.deepEqual(box.list(), files);
  });

/** Each of these means different things in different commands. */
const HOMONYMS = "at before category client cycle dir engine from list out since to";

scenario("a flag calls its value the same in every command", (box) => {
  const page = box.exits(0, ["man"]).stdout.replaceAll("\\-", "-");
  const names = new Map();
  for (const [, flag, value] of page.matchAll(/^\.B\n\\&--([a-z-]+)(.*)/gm))
    names.set(flag, new Set(names.get(flag)).add(value));
  assert.ok(names.size > 150);
  const differing = [...names.keys()].filter((flag) => names.get(flag).size > 1);
  assert.deepEqual(differing.sort(), HOMONYMS.split(" "));
});

scenario("a flag's earlier name does the same, and the help sets it apart", (box) => {
  startCycle(box);
  const { id } = capture(box, OFFERS_KESTWICK);
  capture(box, "Ask an accountant.", { prompt: "buy-2", surface: "gemini" });
  const ask = (line) => box.accepts([...line.split(" "), ...IN_RUN]);
  const market = box.readJson("run/panel.json").prompts[0].market;
  const now = `--prompt buy-1 --subject kestwick --surface perplexity --market=${market}`;
  const earlier = `--question buy-1 --brand kestwick --engine perplexity --country=${market}`;
  const listed = ask(`answer list --label mentioned ${now}`);
  assert.deepEqual([listed.total, listed.answers[0].id], [1, id]);
  assert.deepEqual(ask(`answer list --label mentioned ${earlier}`), listed);
  for (const flag of ["--id ", "--id="])
    assert.deepEqual(ask(`answer show ${flag}${id}`), ask(`answer show ${id}`));
  const twice = ["figures", "tone", "--engine=gemini", "--surface=gemini", ...IN_RUN];
  findProblem(box.answers(2, twice), { shows: "--surface is given twice" });
  const wrong = ["figures", "tone", "--engine=bing", ...IN_RUN];
  findProblem(box.answers(2, wrong), { shows: "--surface cannot be" });
  const help = box.exits(0, ["answer", "list", "--help"]).stdout.split("Earlier names");
  assert.doesNotMatch(help[0], /--engine|--brand/);
  assert.match(help[1], /^ {2}--engine +is now --surface$/m);
});

scenario("--version gives the name and a number", (box) => {
  assert.match(box.exits(0, ["--version"]).stdout, /^geoloop \d+\.\d+\.\d+\n/);
});

const WRONG = [
  [["reprot"], "reprot", /Did you mean .?report/],
  [["action", "clsoe"], "clsoe", /Did you mean .*close/],
  [["schema", "pannel"], "pannel", /Did you mean .?panel/],
  [["validate", "--inptu", "a"], "--inptu", /Did you mean .?--input/],
  [["validate"], "--input"],
  [["validate", "--input", "a", "stray"], "stray"],
  [["validate", "--input", "a", "--input", "b"], "--input"],
  [["validate", "--input", "a", "--threads", "many"], "many"],
  [["validate", "--input", "a", "--threads", "-1"], "-1"],
  [["report", "--input", "a", "--out", "b", "--format", "pdf"], "pdf", "html"],
];

for (const [args, ...shows] of WRONG)
  scenario(`geoloop ${args.join(" ")} is wrong usage`, (box) => {
    findProblem(box.answers(2, args), { rule: "usage", shows });
    const { stdout, stderr } = box.exits(2, args);
    assert.equal(stdout, "");
    assertShows(stderr, ...shows);
  });

scenario("a flag with no value is wrong usage", (box) => {
  assertShows(box.exits(2, ["validate", "--input"]).stderr, "--input");
});

scenario("values may follow = and hold any character, in the C locale too", (box) => {
  const { stdout } = box.exits(0, ["init", "--dir=étude d’été"], { env: { LC_ALL: "C" } });
  assertShows(stdout, "étude d’été");
  assert.ok(box.has("étude d’été/run.json"));
});

scenario("without --json a problem goes to standard error, with place, value and remedy", (box) => {
  const args = validate(box, march({}, { market: "IE" }));
  const { remedy } = box.refuses(args, { rule: "panel-mismatch" });
  const { stdout, stderr } = box.exits(1, args);
  assert.equal(stdout, "");
  assertShows(stderr.replace(/\s+/g, " "), "in.jsonl:2", "/market", "panel-mismatch", "IE", remedy);
});

scenario("a path that cannot be written is the machine's fault", (box) => {
  const args = report(box, march({}), "n".repeat(300));
  findProblem(box.answers(3, args), { rule: "io", shows: "too long" });
});

scenario("output that cannot be written is not a success", (box) => {
  const full = fs.openSync("/dev/full", "w");
  const { stderr } = box.exits(3, ["schema", "panel"], { stdio: ["ignore", full, "pipe"] });
  fs.closeSync(full);
  assertShows(stderr, /output/);
});

scenario("nothing is ever written under the name -, and no file under a folder's name", (box) => {
  startCycle(box);
  capture(box, OFFERS_KESTWICK);
  const files = [
    ["memo", ...IN_RUN, "--out"],
    ["bundle", ...IN_RUN, "--out"],
    ["review", "export", ...IN_RUN, "--out"],
    ["panel", "new", box.write("q.txt", "Which till?\n"), ...IN_RUN, "--out"],
    ["import", "--input", box.write("none.jsonl", ""), "--log"],
    ["repair", "--log"],
  ];
  const folders = [
    ["init", "--dir"],
    ["demo", "--out"],
    ["report", ...IN_RUN, "--out"],
    ["trend", ...IN_RUN, "--out"],
    ["export", "--format", "csv", ...IN_RUN, "--out"],
  ];
  const before = box.list();
  const refuses = (command, shows) => assertShows(box.exits(2, command).stderr, shows);
  for (const command of files) {
    refuses([...command, "-"], "must be a file");
    refuses([...command, "new/"], "names a folder");
  }
  for (const command of folders) refuses([...command, "-"], "must be a folder");
  assert.deepEqual(box.list(), before);
});

scenario("a command that acts on a client asks for a client's folder", (box) => {
  for (const command of [["client", "rename"], ["digest"]])
    assertShows(box.exits(0, [...command, "--help"]).stdout, /--dir CLIENT +the client's folder/);
});
