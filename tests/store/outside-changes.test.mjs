// A run that file sharing or git has handled.
import assert from "node:assert/strict";
import fs from "node:fs";
import {
  acceptSuggestions,
  capture,
  IN_RUN,
  OFFERS_BRINDLE,
  SIGNED,
  startCycle,
} from "../support/cycle.mjs";
import { assertStatus, findProblem, scenario } from "../support/sandbox.mjs";

const copyRun = (box, to) => fs.cpSync(box.path("run"), box.path(to), { recursive: true });
const importing = (input) => ["import", "--input", input, ...IN_RUN];

scenario("status, verify and the figures name each conflicted copy, and no other file", (box) => {
  startCycle(box);
  const copies = [
    "Copy of subjects.json",
    "captures-LAPTOP-7.jsonl",
    "captures.sync-conflict-20240304-101500-AB12.jsonl",
    "observations (Ada's conflicted copy 2024-03-04).jsonl",
    "observations 2.jsonl",
  ];
  for (const name of [...copies, "reviewed.jsonl", "observations-to-import.jsonl", "panel-2.json"])
    box.write(`run/${name}`, "");
  for (const command of [["status"], ["verify"], ["report", "--out", "report.html"]]) {
    const { problems } = box.accepts([...command, ...IN_RUN]);
    assert.deepEqual(
      problems.map(({ rule, file }) => [rule, file]),
      copies.map((name) => ["file-copy", `run/${name}`]),
    );
  }
});

function checkOutWithCrlf(box, to) {
  const git = (...args) => assertStatus(box.spawn("git", args), 0);
  box.remove("run/.git");
  git("-C", "run", "init", "-q");
  git("-C", "run", "add", "-A");
  git("-C", "run", "-c", "user.name=T", "-c", "user.email=t@t.example", "commit", "-qm", "A run");
  git("clone", "-q", "-c", "core.autocrlf=true", "run", to);
}

scenario("git's autocrlf leaves a new run whole, and is named where it did not", (box) => {
  startCycle(box);
  capture(box, `${OFFERS_BRINDLE}\n\nIt has a free plan.\n`);
  checkOutWithCrlf(box, "new");
  assert.deepEqual(box.accepts(["verify", "--dir", "new"]).problems, []);

  box.remove("run/.gitattributes");
  checkOutWithCrlf(box, "old");
  const { message } = box.refuses(["status", "--dir", "old"], { rule: "panel-altered" });
  assert.match(message, /Only this file's line ends.*autocrlf/);
  assert.doesNotMatch(message, /wording/);
  const verified = box.answers(1, ["verify", "--dir", "old"]);
  findProblem(verified, { rule: "evidence-altered", shows: "line ends" });

  box.write("old/panel.json", box.read("old/panel.json").replace("?", "!"));
  box.refuses(["status", "--dir", "old"], { rule: "panel-altered", shows: "New wording" });
});

scenario("reviews made in a copy are imported only where the run has their captures", (box) => {
  startCycle(box);
  capture(box, OFFERS_BRINDLE);
  copyRun(box, "copy");
  capture(box, OFFERS_BRINDLE, { dir: "copy", prompt: "buy-2" });
  acceptSuggestions(box, "copy");
  const records = box.readRecords("copy/observations.jsonl");
  const shared = records.filter(({ promptId }) => promptId === "buy-1");

  box.refuses(importing("copy/observations.jsonl"), { rule: "capture-missing" });
  const edited = shared.map((record) => ({ ...record, model: "another" }));
  box.refuses(importing(box.write("edited.jsonl", edited)), { rule: "capture-mismatch" });
  assert.equal(box.read("run/observations.jsonl"), "");

  box.accepts(importing(box.write("shared.jsonl", shared)));
  box.accepts(["void", shared[0].id, ...SIGNED, ...IN_RUN]);
  const again = [...importing("shared.jsonl"), "--skip-existing"];
  box.refuses(again, { rule: "amendment-mismatch", shows: "A slip" });
  box.accepts(["bundle", ...IN_RUN]);
});
