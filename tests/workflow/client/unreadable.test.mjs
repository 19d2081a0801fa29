// A history is whole, or says what it lacks, whatever its files and their neighbours are like.
import assert from "node:assert/strict";
import fs from "node:fs";
import { faultAt } from "../../support/faults.mjs";
import { findProblem, GEOLOOP, scenario, WITH_PANEL } from "../../support/sandbox.mjs";
import { assertAccessible, click, sees, workbenchScenario } from "../../support/workbench.mjs";

const ACME = ["--dir", "acme"];
const DIFF = ["panel", "diff", "--dir", "acme/april"];
const names = (box) => box.readJson("acme/client.json").runs.map((run) => run.dir);

function startClient(box) {
  box.accepts(["client", "new", "Brindle", ...ACME]);
  box.accepts(["init", "--dir", "acme/march", ...WITH_PANEL]);
  box.accepts(["init", "--dir", "acme/april"]);
}

function startChain(box) {
  box.accepts(["init", "--dir", "acme/march", ...WITH_PANEL]);
  box.accepts(["init", "--dir", "acme/april", "--from", "acme/march"]);
}

/** Whichever read fails, the command fails with it or prints what it does undisturbed. */
function assertWholeOrFailed(box, args) {
  const whole = box.exits(0, args).stdout;
  for (let at = 1; ; at++) {
    const { env } = faultAt("unreadable", at);
    const trace = { FAULT_UNDER: box.folder, FAULT_TRACE: box.path(box.write("trace", "")) };
    const { status, stdout, stderr } = box.spawn(GEOLOOP, args, { env: { ...env, ...trace } });
    if (!box.read("trace").includes("struck")) return assert.ok(at > 3);
    if (status !== 3) assert.deepEqual([status, stdout], [0, whole], `${at}: ${stderr}`);
  }
}

scenario("a failing disk never shortens a client's history", (box) => {
  startClient(box);
  fs.renameSync(box.path("acme/march"), box.path("acme/renamed"));
  assertWholeOrFailed(box, ["client", "list"]);
  assertWholeOrFailed(box, ["panel", "diff", ...ACME]);
});

scenario("a failing disk never shortens the history of a run of no client", (box) => {
  startChain(box);
  fs.renameSync(box.path("acme/march"), box.path("acme/renamed"));
  assertWholeOrFailed(box, DIFF);
});

scenario("a client.json in UTF-16 is read, and a damaged one is reported", (box) => {
  startClient(box);
  const text = box.read("acme/client.json");
  fs.writeFileSync(box.path("acme/client.json"), `\ufeff${text}`, "utf16le");
  box.accepts(["init", "--dir", "acme/may"]);
  assert.deepEqual(names(box), ["march", "april", "may"]);

  for (const damaged of ["", text.slice(0, 12), "\0".repeat(64)]) {
    box.write("acme/client.json", damaged);
    assert.match(box.exits(1, ["status", ...ACME]).stderr, /acme\/client\.json/);
    assert.match(box.exits(1, ["init", "--dir", "acme/june"]).stderr, /acme\/client\.json/);
    findProblem(box.accepts(DIFF), { rule: "cycle-left-out" });
    assert.equal(box.read("acme/client.json"), damaged);
  }
});

scenario("another program's client.json is passed over", (box) => {
  startChain(box);
  const files = [{ installed: { client_id: "geoloop-client/1" } }, { format: "oauth" }, [1]];
  for (const [index, file] of files.entries()) {
    box.write("acme/client.json", JSON.stringify(file));
    assert.deepEqual(box.accepts(DIFF).problems ?? [], []);
    box.accepts(["init", "--dir", `acme/other-${index}`, ...WITH_PANEL]);
    assert.deepEqual(box.accepts(["client", "list"]).clients, []);
  }
});

scenario("neighbours that this user may not read fail no command", (box) => {
  startChain(box);
  box.accepts(["init", "--dir", "acme/theirs", ...WITH_PANEL]);
  box.write("acme/private/run.json", "{}");
  box.write("client.json", "{}");
  const user = process.getuid() ? {} : { uid: 65534, gid: 65534 };
  fs.copyFileSync(GEOLOOP, box.path("geoloop"));
  box.spawn("chmod", ["-R", "a+rX", box.folder]);
  for (const name of ["acme/theirs/run.json", "acme/private", "client.json"])
    fs.chmodSync(box.path(name), 0);
  const { status, stdout, stderr } = box.spawn(box.path("geoloop"), [...DIFF, "--json"], user);
  fs.chmodSync(box.path("acme/private"), 0o700);
  assert.equal(status, 0, stdout + stderr);
  findProblem(JSON.parse(stdout), { rule: "cycle-left-out", shows: "may not read" });
});

workbenchScenario("Home forgets a cycle, while it is missing", async (box, serve) => {
  startClient(box);
  fs.renameSync(box.path("acme/april"), box.path("april"));
  const page = await (await serve("acme")).open();
  await assertAccessible(page);
  fs.renameSync(box.path("april"), box.path("acme/april"));
  await click(page, "Forget april");
  await sees(page, "no longer a missing cycle");
  assert.deepEqual(names(box), ["march", "april"]);

  box.remove("acme/april");
  await page.goto(new URL("/", page.url()).href);
  await click(page, "Forget april");
  await sees(page, "off its client's list");
  assert.deepEqual(names(box), ["march"]);
});
