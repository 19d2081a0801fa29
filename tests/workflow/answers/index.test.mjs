import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { list, search } from "../../support/answers.mjs";
import { startRun } from "../../support/commands.mjs";
import * as cycle from "../../support/cycle.mjs";
import * as fixtures from "../../support/fixtures.mjs";
import { GEOLOOP, ROOT, assertStatus, scenario, toLines } from "../../support/sandbox.mjs";
import { workbenchScenario } from "../../support/workbench.mjs";

const { IN_RUN, SIGNED } = cycle;
const INDEX = "run/index.sqlite";
const LOG = "run/observations.jsonl";
const MANUAL = fs
  .readFileSync(path.join(ROOT, "docs/reference/warehouse.md"), "utf8")
  .split("## The index")[1];
const NOBODY = 65534;

const saying = (number, rawResponse) => fixtures.observation(number, { rawResponse });
const FRUIT = [saying(1, "Apples"), saying(2, "Pears"), saying(3, "Plums")];
const append = (box, ...records) => fs.appendFileSync(box.path(LOG), toLines(records));

/** The rows of a query, each as the shell prints it. */
function sql(box, query) {
  const result = box.spawn("sqlite3", ["-readonly", "-nullvalue", "NULL", INDEX, query]);
  assertStatus(result, 0, query);
  return result.stdout.split("\n").slice(0, -1);
}

scenario("the manual's tables are the file's, and its queries give the right rows", (box) => {
  cycle.startCycle(box);
  cycle.capture(box, cycle.OFFERS_BRINDLE, { surface: "gemini" });
  cycle.acceptSuggestions(box);
  const wrong = fixtures.checked({ verdict: "incorrect" }, { category: "feature" });
  append(box, ...fixtures.march(wrong, fixtures.FAILED, fixtures.control(true)));
  const { answers, observations } = box.accepts(["index", ...IN_RUN]);
  assert.deepEqual([answers, observations], [4, 5]);

  const tables = [...MANUAL.matchAll(/^\| `(\w+)` \|.*\| (.*) \|$/gm)];
  assert.equal(tables.length, 5);
  for (const [, table, columns] of tables)
    assert.deepEqual(
      sql(box, `SELECT name FROM pragma_table_info('${table}')`),
      columns.replaceAll("`", "").split(", "),
    );
  assert.deepEqual(
    [...MANUAL.matchAll(/```sql\n([^`]*)```/g)].map(([, query]) => sql(box, query)),
    [
      ["brindle.example|3", "tradetalk.example|2"],
      ["brindle|gemini|1|1", "brindle|perplexity|1|1", "kestwick|gemini|0|1"],
      ["obs-1|buy-1|perplexity", "obs-3|who-1|perplexity"],
      ["brindle|price|£9 a month"],
    ],
  );
  assert.deepEqual(
    sql(box, "SELECT mentioned, identity_correct, claims FROM observations WHERE id LIKE 'obs-%'"),
    ["1|NULL|2", "NULL|NULL|NULL", "1|1|NULL"],
  );
});

workbenchScenario("it follows appends and edits, and keeps the other rows", async (box, serve) => {
  startRun(box, "run", FRUIT);
  const workbench = await serve();
  const rows = () => sql(box, "SELECT n, text FROM answers");
  assert.deepEqual(await search(workbench, "pears"), ["obs-2"]);
  append(box, saying(4, "Pears again"));
  assert.deepEqual(await search(workbench, "pears"), ["obs-4", "obs-2"]);

  fs.writeFileSync(box.path(LOG), box.read(LOG).replace("Pears", "Limes"));
  assert.deepEqual(await search(workbench, "limes"), ["obs-2"]);
  assert.deepEqual(await search(workbench, "pears"), ["obs-4"]);
  assert.deepEqual(rows(), ["1|Apples", "3|Plums", "4|Pears again", "5|Limes"]);

  box.write(LOG, [FRUIT[2], FRUIT[0]]);
  assert.deepEqual(await search(workbench, "apples"), ["obs-1"]);
  assert.deepEqual(rows(), ["1|Apples", "3|Plums"]);
});

scenario("it notices an edit that was made while nothing was running", (box) => {
  startRun(box, "run", FRUIT);
  box.accepts(["index", ...IN_RUN]);
  fs.writeFileSync(box.path(LOG), box.read(LOG).replace("Apples", "Grapes"));
  append(box, saying(4, "Figs"));
  box.accepts(["index", ...IN_RUN]);
  assert.deepEqual(sql(box, "SELECT text FROM answers"), ["Pears", "Plums", "Grapes", "Figs"]);
});

workbenchScenario("it follows amendments, voids and new subjects", async (box, serve) => {
  cycle.startCycle(box);
  const { id } = cycle.capture(box, cycle.OFFERS_BRINDLE);
  cycle.acceptSuggestions(box);
  const workbench = await serve();
  const listed = async (filters) => (await list(workbench, filters)).ids;
  assert.deepEqual(await listed({ label: "recommended" }), [id]);

  box.accepts(["amend", `${id}/brindle`, "--recommended", "no", ...SIGNED, ...IN_RUN]);
  assert.deepEqual(await listed({ label: "recommended" }), []);
  assert.deepEqual(sql(box, "SELECT count(*), sum(recommended) FROM observations"), ["2|0"]);

  assert.deepEqual(await listed({ review: "pending" }), []);
  box.accepts(["subject", "add", "Tarvik", "--domain", "tarvik.example", ...IN_RUN]);
  assert.deepEqual(await listed({ review: "pending", subjectId: "tarvik" }), [id]);
  assert.deepEqual(await listed({ review: "pending", subjectId: "brindle" }), []);

  box.accepts(["void", id, ...SIGNED, ...IN_RUN]);
  assert.deepEqual(await search(workbench, "plumber"), []);
  for (const table of ["answers", "sources", "observations", "ledger"])
    assert.deepEqual(sql(box, `SELECT count(*) FROM ${table}`), ["0"], table);
});

workbenchScenario("the queue's order follows subjects.json", async (box, serve) => {
  cycle.startCycle(box);
  const [plain, tarvik, control] = [
    cycle.capture(box, "Send a paper invoice."),
    cycle.capture(box, "Some like tarvik.", { prompt: "buy-2" }),
    cycle.capture(box, "I do not know.", { prompt: "who-1" }),
  ].map(({ id }) => id);
  const workbench = await serve();
  /** Skips through the queue, and once round. */
  async function walk() {
    const ids = [];
    while (ids.length < 4) {
      const { text } = await workbench.request(`/run/run/review?after=${ids.at(-1) ?? ""}`);
      ids.push(/id="labels"[^>]*\/review\/([^"]+)"/.exec(text)[1]);
    }
    return ids;
  }
  assert.deepEqual(await walk(), [control, plain, tarvik, control]);
  const rival = { id: "tarvik", name: "Tarvik", domain: "tarvik.example" };
  box.write("run/subjects.json", JSON.stringify([...box.readJson("run/subjects.json"), rival]));
  assert.deepEqual(await walk(), [tarvik, control, plain, tarvik]);
  box.remove(INDEX);
  assert.deepEqual(await walk(), [tarvik, control, plain, tarvik]);
});

workbenchScenario("observations are joined to a capture that comes later", async (box, serve) => {
  cycle.startCycle(box);
  const { id } = cycle.capture(box, cycle.OFFERS_BRINDLE);
  cycle.acceptSuggestions(box);
  const captures = box.read("run/captures.jsonl");
  box.write("run/captures.jsonl", "");
  const workbench = await serve();
  assert.deepEqual(await search(workbench, "recommend"), [`${id}/kestwick`, `${id}/brindle`]);
  fs.appendFileSync(box.path("run/captures.jsonl"), captures);
  assert.deepEqual(await search(workbench, "recommend"), [id]);
  assert.deepEqual(sql(box, "SELECT id FROM answers"), [id]);
});

workbenchScenario("the file can be lost or spoilt while it is served", async (box, serve) => {
  startRun(box, "run", FRUIT);
  const workbench = await serve();
  await search(workbench, "pears");
  const file = box.path(INDEX);
  const early = fs.readFileSync(file);
  const mishaps = {
    "put back": () => fs.writeFileSync(file, early),
    deleted: () => box.remove(INDEX),
    emptied: () => fs.truncateSync(file),
    halved: () => fs.truncateSync(file, early.length / 2),
    overwritten: () => fs.writeFileSync(file, "Not a database. ".repeat(500)),
    scrambled: () => fs.writeFileSync(file, Buffer.from(early).fill(0xa5, 4096)),
    "a table dropped": () => box.spawn("sqlite3", [INDEX, "DROP TABLE search"]),
    "of another version": () => box.spawn("sqlite3", [INDEX, "PRAGMA user_version = 99"]),
  };
  let number = FRUIT.length;
  for (const [name, befall] of Object.entries(mishaps)) {
    append(box, saying(++number, `Quince${number}x`));
    await search(workbench, "pears");
    befall();
    assert.deepEqual(await search(workbench, `quince${number}x`), [`obs-${number}`], name);
    const state = sql(box, "PRAGMA integrity_check; SELECT count(*) FROM answers");
    assert.deepEqual(state, ["ok", `${number}`], name);
  }
});

workbenchScenario("two workbenches share one file", async (box, serve) => {
  startRun(box, "run", FRUIT);
  const both = await Promise.all([serve(), serve()]);
  for (let number = 4; number < 16; number++) {
    append(box, saying(number, `Quince${number}x`));
    if (number % 3 === 0) box.write(LOG, box.readRecords(LOG).slice(1));
    if (number % 5 === 0) box.remove(INDEX);
    const found = await Promise.all(both.map((each) => search(each, `quince${number}x`)));
    assert.deepEqual(found, [[`obs-${number}`], [`obs-${number}`]]);
  }
  assert.deepEqual(
    sql(box, "SELECT id FROM answers").sort(),
    box
      .readRecords(LOG)
      .map(({ id }) => id)
      .sort(),
  );
});

workbenchScenario("in a read-only folder it is kept in memory", async (box, serve) => {
  startRun(box, "run", FRUIT);
  // No permission binds root, so the workbench runs as nobody, from a copy that nobody can reach.
  const user = process.getuid() === 0 && { uid: NOBODY, gid: NOBODY, program: box.path("geoloop") };
  if (user) fs.copyFileSync(GEOLOOP, user.program);
  box.spawn("chmod", ["-R", "a+rX", "."]);
  fs.chmodSync(box.path("run"), 0o555);
  try {
    const workbench = await serve("run", {}, { ...user });
    assert.deepEqual(await search(workbench, "pears"), ["obs-2"]);
    append(box, saying(4, "Figs"));
    assert.deepEqual(await search(workbench, "figs"), ["obs-4"]);
    assert.ok(!box.has(INDEX));
  } finally {
    fs.chmodSync(box.path("run"), 0o755);
  }
});

workbenchScenario("a file that is locked, or is a link, is left alone", async (box, serve) => {
  startRun(box, "run", FRUIT);
  box.accepts(["index", ...IN_RUN]);
  const before = fs.readFileSync(box.path(INDEX));
  append(box, saying(4, "Figs"));
  const shell = box.launch("sqlite3", [INDEX]);
  shell.stdin.write("BEGIN EXCLUSIVE; SELECT 1;\n");
  await once(shell.stdout, "data");
  try {
    assert.deepEqual(await search(await serve(), "figs"), ["obs-4"]);
  } finally {
    shell.stdin.end();
    await once(shell, "close");
  }
  assert.deepEqual(fs.readFileSync(box.path(INDEX)), before);

  box.remove(INDEX);
  fs.symlinkSync(box.path(box.write("notes.txt", "Mine")), box.path(INDEX));
  box.exits(3, ["index", ...IN_RUN]);
  assert.equal(box.read("notes.txt"), "Mine");
});
