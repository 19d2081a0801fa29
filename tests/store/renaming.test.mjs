// A run that is renamed while it is written to. It never comes back under its old name.
import assert from "node:assert/strict";
import fs from "node:fs";
import { COLLECT, collecting, QUESTIONS } from "../support/collecting.mjs";
import {
  acceptSuggestions,
  capture,
  capturing,
  IN_RUN,
  OFFERS_BRINDLE,
  SIGNED,
  startCycle,
} from "../support/cycle.mjs";
import { faultAt, traceOperations } from "../support/faults.mjs";
import { assertShows, GEOLOOP, scenario } from "../support/sandbox.mjs";
import { answer } from "../support/service-server.mjs";
import { checkEveryRow, readSheet, toCsv } from "../support/sheet.mjs";

function restore(box) {
  for (const name of ["run", "run-moved"])
    fs.rmSync(box.path(name), { recursive: true, force: true });
  fs.cpSync(box.path("start"), box.path("run"), { recursive: true });
}

/** Each gives a command line, for a run with one reviewed answer. */
const WRITERS = {
  capture: (box) => capturing(box, "Kestwick is fine."),
  "review import": (box) => {
    capture(box, "Kestwick is fine.");
    box.accepts(["review", "export", ...IN_RUN, "--out", "next.csv"]);
    box.write("next.csv", toCsv(checkEveryRow(readSheet(box, "next.csv"))));
    return ["review", "import", "next.csv", "--reviewer", "Test Reviewer", ...IN_RUN];
  },
  void: (box) => ["void", box.readRecords("run/captures.jsonl")[0].id, ...SIGNED, ...IN_RUN],
  report: () => ["report", "--format", "json", ...IN_RUN],
  bundle: () => ["bundle", "--out", "run/sent/today.zip", ...IN_RUN],
};

for (const [name, prepare] of Object.entries(WRITERS))
  scenario(`${name} stops when the run is renamed before any of its steps`, (box) => {
    startCycle(box);
    capture(box, OFFERS_BRINDLE);
    acceptSuggestions(box);
    const args = prepare(box);
    fs.cpSync(box.path("run"), box.path("start"), { recursive: true });
    const steps = traceOperations(box, args);
    for (const [i, step] of steps.entries()) {
      if (step.startsWith("write ")) continue;
      restore(box);
      const { env } = faultAt("moved", i + 1);
      const result = box.spawn(GEOLOOP, args, { env: { ...env, FAULT_MOVE: box.path("run") } });
      assert.deepEqual([box.has("run"), box.has("run-moved")], [false, true], step);
      if (result.status !== 0) assert.match(result.stderr, /renamed/, step);
      box.accepts(["verify", "--dir", "run-moved"]);
    }
  });

for (const replaced of [false, true])
  collecting(
    `collect stops when its run is ${replaced ? "replaced by a copy" : "renamed"}`,
    async (site, server, box) => {
      site.engine("chat", "--concurrency", "1");
      server.script = () => async (request, response) => {
        if (server.requests.length === 3) {
          await site.filed(2);
          fs.renameSync(box.path("run"), box.path("moved"));
          if (replaced) fs.cpSync(box.path("moved"), box.path("run"), { recursive: true });
        }
        answer()(request, response);
      };
      assertShows((await site.exits(3, COLLECT)).stderr, "renamed", "could not be filed");
      assert.equal(box.has("run"), replaced);
      assert.equal(site.captures.length, replaced ? 2 : 0);
      server.script = () => undefined;
      await site.answers(0, ["collect", "--dir", "moved"]);
      assert.equal(box.readRecords("moved/captures.jsonl").length, QUESTIONS);
    },
  );

for (const mode of [0o700, 0o750])
  scenario(`the folders of a run with the mode ${mode.toString(8)} are no more open`, (box) => {
    startCycle(box);
    fs.chmodSync(box.path("run"), mode);
    capture(box, OFFERS_BRINDLE);
    acceptSuggestions(box);
    box.accepts(["report", ...IN_RUN]);
    box.accepts(["bundle", "--out", "run/sent/today.zip", ...IN_RUN]);
    const folders = fs
      .readdirSync(box.path("run"), { recursive: true })
      .map((name) => fs.statSync(box.path(`run/${name}`)))
      .filter((status) => status.isDirectory());
    assert.deepEqual(
      folders.map((status) => status.mode & 0o777 & ~mode),
      [0, 0, 0, 0],
    );
  });
