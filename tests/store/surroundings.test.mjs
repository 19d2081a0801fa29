// Every command of the table, in surroundings that are not the usual ones.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import { text } from "node:stream/consumers";
import { readState, writeState } from "../support/disk.mjs";
import { startOf, worldOf } from "../support/matrix-tests.mjs";
import { findProblem, GEOLOOP, scenario, WITH_PANEL } from "../support/sandbox.mjs";
import { commandCases, WRITES_NOTHING } from "../support/write-cases.mjs";
import { envIn } from "../support/writers.mjs";

const NOBODY = 65534;
const READERS = Object.entries(WRITES_NOTHING).map(([name, rest]) => [...name.split(" "), ...rest]);

const writersOf = (box) => Object.values(commandCases(worldOf(box)));

async function run(box, args, { program = GEOLOOP, closed, env, ...options }) {
  const child = box.launch(program, args, { env: { ...envIn(options.cwd), ...env }, ...options });
  if (closed) for (const stream of [child.stdout, child.stderr]) stream.destroy();
  const [[status], stdout] = await Promise.all([
    once(child, "close"),
    closed || text(child.stdout),
  ]);
  return { status, stdout, what: `geoloop ${args.join(" ")}\n${stdout}` };
}

scenario("with spaces and accents in every path, and nobody reading the output", async (box) => {
  const world = box.path("Été 2024 – l'œuvre");
  const renamed = (name) => name.replace(/^run(?=\/|$)/, "mon café").replace(/^out/, "ré sultat");
  for (const writer of writersOf(box)) {
    const start = new Map([...startOf(box, writer)].map(([name, bytes]) => [renamed(name), bytes]));
    writeState(world, start);
    const cwd = `${world}/${writer.within}`;
    const options = { cwd, closed: true, env: writer.env };
    const { status, what } = await run(box, writer.args.map(renamed), options);
    assert.equal(status, 0, what);
    assert.notDeepEqual(readState(world), start, what);
    if (writer.args[0] === "bundle") box.accepts(["verify", `${world}/ré sultat.zip`]);
  }
});

scenario("in a read-only folder every writer says so, and every reader works", async (box) => {
  const world = box.path("world");
  writeState(world, new Map(worldOf(box).state).set("here", null));
  /* Some have nothing to write until their own state is prepared. */
  const writers = writersOf(box);
  const homeOf = (writer) =>
    writer.prepare ? `${world}/prepared-${writers.indexOf(writer)}` : world;
  for (const writer of writers.filter(({ prepare }) => prepare))
    writeState(homeOf(writer), startOf(box, writer));
  const before = readState(world);
  fs.copyFileSync(GEOLOOP, box.path("geoloop"));
  fs.chmodSync(box.folder, 0o755);
  const user = {
    program: box.path("geoloop"),
    ...(process.getuid() || { uid: NOBODY, gid: NOBODY }),
  };
  box.spawn("chmod", ["-R", "a=rX", world]);
  try {
    for (const writer of writers) {
      const { status, stdout, what } = await run(box, [...writer.args, "--json"], {
        ...user,
        cwd: `${homeOf(writer)}/${writer.within}`,
      });
      assert.equal(status, 3, what);
      findProblem(JSON.parse(stdout), { rule: "io", shows: "permissions" });
    }
    fs.mkdirSync(box.path("open"));
    fs.chmodSync(box.path("open"), 0o777);
    const elsewhere = ["report", "bundle"].map((name) => [
      name,
      "--dir=run",
      `--out=../open/${name}`,
    ]);
    for (const args of [...READERS, ...elsewhere]) {
      const { status, what } = await run(box, args, { ...user, cwd: world });
      assert.equal(status, 0, what);
    }
  } finally {
    box.spawn("chmod", ["-R", "u+w", world]);
  }
  assert.deepEqual(readState(world), before);
});

scenario("a run of a newer format is refused, untouched, by every command", async (box) => {
  const world = box.path("world");
  const newer = new Map(worldOf(box).state);
  newer.set("run/run.json", Buffer.from('{"format": "geoloop-run/3", "panel": 7}'));
  newer.set("run/observations.jsonl.pending", Buffer.from("geoloop-pending/1 0\n"));
  writeState(world, newer);
  const log = "run/observations.jsonl";
  const commands = [
    ...writersOf(box).map(({ args }) => args),
    ...READERS,
    ["serve", "--dir", "run", "--port", "0"],
    ["repair", "--log", log],
    ["validate", "--input", log, ...WITH_PANEL],
    ["import", "--input", "new.jsonl", "--log", log, ...WITH_PANEL],
    ["report", "--input", log, "--out", "out", ...WITH_PANEL],
    ["compare", "earlier", "run", "--out", "out"],
    ["action", "retest", "a2", "--dir", "earlier", "--observations", "run"],
    ["panel", "new", "questions.txt", "--from", "run", "--out", "out.json"],
  ].filter((args) => args.some((word) => word === "run" || word === log));
  for (const args of commands) {
    const { status, stdout, what } = await run(box, [...args, "--json"], { cwd: world });
    assert.equal(status, 1, what);
    findProblem(JSON.parse(stdout), { rule: "run-format", shows: "geoloop-run/3" });
  }
  assert.deepEqual(readState(world), newer);
});

scenario("a run is private to its owner, however it was made", (box) => {
  for (const name of ["here", "empty"]) fs.mkdirSync(box.path(name), { mode: 0o755 });
  box.accepts(["init", "--dir", "new"]);
  box.accepts(["init", "--dir", "empty", "--from", "new"]);
  box.accepts(["init", "--dir", "."], { cwd: box.path("here") });
  for (const name of ["new", "empty", "here"])
    assert.equal(fs.statSync(box.path(name)).mode & 0o777, 0o700, name);
});
