// An append is whole or absent, whichever file operation is the last or fails.
import assert from "node:assert/strict";
import fs from "node:fs";
import { importInto, LOG, report, validateFile } from "../support/commands.mjs";
import { runWithFault, traceOperations } from "../support/faults.mjs";
import { march, may } from "../support/fixtures.mjs";
import { findProblem, scenario, toLines, WITH_PANEL } from "../support/sandbox.mjs";

const OLD = march({}, {});
const NEW = may({}, {}, {});
const MARKER = `${LOG}.pending`;

function resetLog(box, text = toLines(OLD)) {
  box.remove("store");
  box.write(LOG, text);
}

function recordsSeenByReader(box) {
  const bytes = box.read(LOG);
  box.remove("seen");
  box.accepts(["report", "--input", LOG, "--out", "seen", "--format", "json", ...WITH_PANEL]);
  assert.equal(box.read(LOG), bytes, "a reader must not recover");
  return box.readJson("seen/report.json").totals.attempts;
}

/** Spoils each operation of the command in turn, from the state that `prepare` makes. */
function forEachFault(box, kind, prepare, check) {
  const operations = traceOperations(box, prepare());
  assert.ok(operations.length >= 3, "the fault library must see the file operations");
  for (const [index, operation] of operations.entries()) {
    const result = runWithFault(box, prepare(), kind, index + 1);
    if (result.status === 3) findProblem(JSON.parse(result.stdout), { rule: "io" });
    check(result, operation);
  }
}

function assertImportCanBeRepeated(box) {
  box.accepts([...importInto(box, NEW), "--skip-existing"]);
  assert.deepEqual(box.readRecords(LOG), [...OLD, ...NEW]);
  assert.deepEqual(box.list("store"), ["log.jsonl"]);
}

/** Leaves half of an append in the log, and its marker beside it. */
function tearAppend(box) {
  resetLog(box);
  const at = traceOperations(box, importInto(box, NEW)).indexOf(`write ${LOG}`) + 1;
  resetLog(box);
  runWithFault(box, importInto(box, NEW), "kill", at);
  assert.ok(box.has(MARKER) && box.read(LOG).length > toLines(OLD).length);
}

scenario("an append syncs its marker, then its records, then the marker's removal", (box) => {
  resetLog(box);
  const steps = traceOperations(box, importInto(box, NEW));
  const marker = steps.slice(0, -4).join();
  assert.match(marker, /write \S*pending.*sync \S*pending.*,sync store$/);
  assert.deepEqual(steps.slice(-4), [
    `write ${LOG}`,
    `sync ${LOG}`,
    `unlink ${MARKER}`,
    "sync store",
  ]);
});

const LOGS = { "a log": toLines(OLD), "a log with no last line break": toLines(OLD).trimEnd() };

for (const kind of ["kill", "enospc", "eio"]) {
  for (const [name, text] of Object.entries(LOGS))
    scenario(`${kind} at any step of an import into ${name}`, (box) => {
      const prepare = () => {
        resetLog(box, text);
        return importInto(box, NEW);
      };
      forEachFault(box, kind, prepare, ({ status }, operation) => {
        const seen = recordsSeenByReader(box);
        assert.ok(seen === 5 || (seen === 2 && status !== 0), `${seen} records after ${operation}`);
        if (/^(write|sync)/.test(operation)) assert.notEqual(status, 0, operation);
        assertImportCanBeRepeated(box);
      });
    });

  scenario(`${kind} at any step of a recovery`, (box) => {
    const prepare = () => {
      tearAppend(box);
      return importInto(box, []);
    };
    forEachFault(box, kind, prepare, (_, operation) => {
      assert.equal(recordsSeenByReader(box), 2, operation);
      assertImportCanBeRepeated(box);
    });
  });

  scenario(`${kind} at any step of a report leaves the folder whole or absent`, (box) => {
    const prepare = () => {
      box.remove("out");
      return report(box, OLD);
    };
    forEachFault(box, kind, prepare, ({ status }, operation) => {
      if (!box.has("out")) return assert.notEqual(status, 0, operation);
      assert.equal(box.readJson("out/report.json").totals.attempts, 2, operation);
      assert.match(box.read("out/report.html"), /<\/html>\s*$/, operation);
    });
  });
}

scenario("an empty import undoes a torn append", (box) => {
  tearAppend(box);
  box.accepts(importInto(box, []));
  assert.equal(box.read(LOG), toLines(OLD));
  assert.equal(box.has(MARKER), false);
});

scenario("a tail that geoloop did not write is reported and kept", (box) => {
  tearAppend(box);
  fs.appendFileSync(box.path(LOG), "typed by someone else\n");
  const bytes = box.read(LOG);
  for (const args of [importInto(box, NEW), validateFile(LOG)])
    box.refuses(args, { rule: "journal-interrupted", shows: ".pending" });
  assert.equal(box.read(LOG), bytes);
});
