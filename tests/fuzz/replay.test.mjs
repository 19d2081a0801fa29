// Replays the fuzzers' corpus: the seeds, and each input that has made a target fail.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { assertStatus, GEOLOOP, ROOT, scenario } from "../support/sandbox.mjs";

const REPLAY = path.join(path.dirname(GEOLOOP), "fuzz/replay");
const CORPUS = path.join(ROOT, "fuzz/corpus");
const TARGETS = fs.readdirSync(CORPUS).sort();

scenario("every target, and so every adapter, has a corpus", (box) => {
  assert.deepEqual(box.spawn(REPLAY, []).stdout.trim().split("\n").sort(), TARGETS);
});

for (const target of TARGETS)
  scenario(`the ${target} corpus keeps every property`, (box) => {
    const files = fs.readdirSync(path.join(CORPUS, target));
    const paths = files.map((file) => path.join(CORPUS, target, file));
    assertStatus(box.spawn(REPLAY, [target, ...paths]), 0);
  });
